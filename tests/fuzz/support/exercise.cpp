#include "tests/fuzz/support/exercise.hpp"

#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iostream>

#include "engine/formats/level_json.hpp"
#include "engine/level/validate.hpp"
#include "engine/play/reducer.hpp"

namespace gridwright::testing {
namespace {

// A few bytes can ask for a huge board, which would be played correctly and starve the fuzzer.
constexpr std::size_t kMostCellsPlayed = 64 * 64;

struct ScratchFolder {
  ScratchFolder() { std::filesystem::create_directories(path); }
  ScratchFolder(const ScratchFolder&) = delete;
  ScratchFolder& operator=(const ScratchFolder&) = delete;
  ~ScratchFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
  }

  std::filesystem::path path = std::filesystem::temp_directory_path() / ("gridwright-fuzz-" + std::to_string(getpid()));
};

}  // namespace

void require(bool holds, std::string_view what) {
  if (holds) return;
  std::cerr << "Does not hold: " << what << '\n';
  std::abort();
}

std::string scratch_file(const std::string& name, std::string_view bytes) {
  static const ScratchFolder folder;
  const std::filesystem::path path = folder.path / name;
  std::ofstream(path, std::ios::binary) << bytes;
  return path.string();
}

void exercise(const Level& level) {
  if (level.size().area() > kMostCellsPlayed) return;
  const std::string saved = write_level(level);
  const Result<Level> again = parse_level(saved);
  require(static_cast<bool>(again), "a saved level can be read: " + again.error().text());
  require(write_level(*again) == saved, "saving twice gives the same bytes");

  if (first_error(validate(level, standard_catalog()))) return;
  Result<Play> start = Reducer::init(level);
  require(static_cast<bool>(start), "a level without errors starts: " + start.error().text());
  Play play = *std::move(start);
  for (const Action action : kActions) {
    if (std::optional<Play> next = Reducer::apply(play, action)) play = *std::move(next);
  }
}

}  // namespace gridwright::testing
