#include "engine/formats/pack_index.hpp"

#include <algorithm>
#include <filesystem>
#include <set>

#include "engine/base/json.hpp"
#include "engine/base/spelling.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/platform/files.hpp"

namespace gridwright {
namespace {

std::optional<Error> unknown_index_key(const Value& index) {
  return unknown_key(index, "", {"$schema", "format", "version", "levels", "exported", "atlas", "checksums"});
}

}  // namespace

Result<Done> check_pack_index(const Value& index) {
  if (const Result<Done> known = check_format(index, kPackFormat, 1); !known) return known.error();
  const Value& levels = index["levels"];
  if (const auto misspelt = levels.is_null() ? unknown_index_key(index) : std::nullopt) return *misspelt;
  if (!levels.is_list() || !std::ranges::all_of(levels.items(), &Value::is_text))
    return Error{"", "/levels", "must be a list of file names"};
  if (levels.items().size() > kMostLevels) return Error{"", "/levels", too_many_levels()};
  return Done{};
}

std::vector<Error> pack_warnings(const std::string& folder_or_index) {
  namespace fs = std::filesystem;
  constexpr std::size_t kMostWarnings = 20;
  std::error_code error;
  const std::string path =
      fs::is_directory(folder_or_index, error) ? file_named(folder_or_index, kPackIndexName) : folder_or_index;
  if (!fs::is_regular_file(path, error)) return {};
  const Result<Value> index = read_json_file(path);
  if (!index || !check_pack_index(*index)) return {};
  std::vector<Error> warnings;
  if (const auto unknown = unknown_index_key(*index)) warnings.push_back(unknown->in_file(path));

  std::set<std::string> present;
  for (fs::directory_iterator entry(fs::absolute(path, error).parent_path(), error);
       !error && entry != fs::directory_iterator(); entry.increment(error)) {
    if (has_level_extension(entry->path())) present.insert(entry->path().filename());
  }
  std::set<std::string> unlisted = present;
  unlisted.erase(fs::path(path).filename());
  const Value::List& names = (*index)["levels"].items();
  for (const Value& name : names) unlisted.erase(name.text());
  for (std::size_t i = 0; i < names.size() && warnings.size() < kMostWarnings; ++i) {
    if (present.contains(names[i].text())) continue;
    warnings.push_back({path, pointer_to("/levels", i),
                        unknown_name("level file", names[i].text(), {unlisted.begin(), unlisted.end()})});
  }
  return warnings;
}

}  // namespace gridwright
