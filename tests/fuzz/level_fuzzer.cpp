#include "engine/formats/level_writer.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/interchange/level_mending.hpp"
#include "engine/platform/files.hpp"
#include "tests/fuzz/support/exercise.hpp"
#include "tests/fuzz/support/files.hpp"

using namespace gridwright;
using namespace gridwright::testing;

/// Opens a level as the editor does, mistakes and all, and saves it with its comments.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  constexpr unsigned kMostCells = 1024;
  const std::string path = scratch_file("level.json", as_text(data, size));
  const Result<MendableLevel> opened = load_for_mending(path, standard_catalog());
  if (!opened) exercise_file(path);
  if (!opened || opened->level.size().area() > kMostCells) return 0;
  exercise(opened->level);
  const Result<std::string> saved = write_checked(opened->level, standard_catalog(), commented_text(path));
  require(static_cast<bool>(saved), "what opens can be saved: " + saved.error().text());
  return 0;
}
