#include "tests/fuzz/support/files.hpp"

#include <algorithm>

#include "engine/interchange/level_files.hpp"
#include "engine/pictures/image_files.hpp"
#include "tests/fuzz/support/exercise.hpp"

namespace gridwright::testing {

std::string scratch_files(std::string_view input, std::initializer_list<const char*> names) {
  constexpr std::string_view kCut = "\n====\n";
  static const std::string image = scratch_file("tiles.png", *encode_png(Image({32, 32}, {})));
  std::string first;
  for (const char* name : names) {
    const std::string_view part = input.substr(0, input.find(kCut));
    input.remove_prefix(std::min(input.size(), part.size() + kCut.size()));
    const std::string path = scratch_file(name, part);
    if (first.empty()) first = path;
  }
  return first;
}

void exercise_file(const std::string& path, const Mapping& mapping) {
  constexpr std::size_t kMostExercised = 3;
  const Result<LevelFile> file = load_levels(path, mapping, standard_catalog());
  if (!file)
    return require(!file.error().file.empty() && !file.error().message.empty(), "a refusal names file and cause");
  require(!file->levels.empty(), "a file that is read has a level");
  for (std::size_t i = 0; i < std::min(file->levels.size(), kMostExercised); ++i) exercise(file->levels[i]);
}

}  // namespace gridwright::testing
