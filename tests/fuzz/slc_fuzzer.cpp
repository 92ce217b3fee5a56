#include "tests/fuzz/support/exercise.hpp"
#include "tests/fuzz/support/files.hpp"

using namespace gridwright::testing;

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  exercise_file(scratch_file("levels.slc", as_text(data, size)));
  return 0;
}
