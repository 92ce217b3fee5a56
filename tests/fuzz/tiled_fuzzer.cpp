#include "tests/fuzz/support/exercise.hpp"
#include "tests/fuzz/support/files.hpp"

using namespace gridwright::testing;

/// Each of the three may be XML or JSON.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  exercise_file(scratch_files(as_text(data, size), {"map", "tileset", "template"}));
  return 0;
}
