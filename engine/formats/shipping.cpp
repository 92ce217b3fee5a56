#include "engine/formats/shipping.hpp"

#include <algorithm>
#include <filesystem>

#include "engine/base/json.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/formats/pack_index.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/platform/files.hpp"

namespace gridwright {

Result<std::vector<Level>> load_pack(const std::string& folder_or_index) {
  namespace fs = std::filesystem;
  std::error_code error;
  const fs::path path =
      fs::is_directory(folder_or_index, error) ? file_named(folder_or_index, kPackIndexName) : folder_or_index;
  const Result<Value> index = read_json_file(path);
  if (!index) return index.error();
  if (const Result<Done> known = check_pack_index(*index); !known) return known.error().in_file(path);
  if ((*index)["levels"].items().empty()) return Error{path, "/levels", "must be a list of file names, and not empty"};
  std::vector<Level> levels;
  for (const Value& name : (*index)["levels"].items()) {
    if (name.text().empty() || name.text().find('/') != std::string::npos) {
      return Error{path, pointer_to("/levels", levels.size()),
                   "must be the name of a file in this folder, not " + excerpt(name)};
    }
    Result<Level> level = load_level(path.parent_path() / name.text());
    if (!level) {
      const std::string place = pointer_to("/levels", levels.size());
      const std::vector<Error> warnings = pack_warnings(path);
      const auto missing = std::ranges::find(warnings, place, &Error::place);
      return missing != warnings.end() ? *missing : level.error();
    }
    levels.push_back(*std::move(level));
  }
  return levels;
}

}  // namespace gridwright
