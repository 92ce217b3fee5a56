// Gridwright's own formats on disk. The runtime reads and writes their bytes.

#include <algorithm>
#include <set>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/formats/level_writer.hpp"
#include "engine/formats/shipping.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/platform/memory.hpp"
#include "engine/play/transcript.hpp"

namespace gridwright {
namespace {

std::string index_path_of(const std::string& folder_or_index) {
  std::error_code error;
  return fs::is_directory(folder_or_index, error) ? file_named(folder_or_index, kPackIndexName) : folder_or_index;
}

Result<std::vector<Level>> load_project_levels(const std::string& folder_or_file, const Catalog& catalog) {
  const Result<std::vector<std::string>> paths = list_pack(folder_or_file);
  if (!paths) return paths.error();
  std::vector<Level> levels;
  for (const std::string& path : *paths) {
    Result<Level> level = load_level(path, catalog);
    if (!level) return level.error();
    levels.push_back(*std::move(level));
  }
  return levels;
}

}  // namespace

Result<Level> load_level(const std::string& path, const Catalog& catalog) {
  const Result<Value> document = read_json_file(path);
  if (!document) return document.error();
  Result<Level> level = level_from_file_value(*document, path, catalog);
  if (!level) return level.error().in_file(path);
  return level;
}

Result<std::string> text_to_save(const Level& level, const std::string& path, const Catalog& catalog,
                                 std::string_view commented) try {
  Result<std::string> json = write_checked(placed_at(level, path), catalog, commented);
  if (!json) return Error{path, json.error().place, "not saved, as " + json.error().message};
  return json;
} catch (const std::bad_alloc&) {
  return Error{path, "", "not saved, as there is not enough memory"};
}

Result<std::string> save_with_comments(const Level& level, const std::string& path, std::string_view commented,
                                       const Catalog& catalog) {
  if (const Result<Done> free = check_replaceable(path); !free) return free.error();
  Result<std::string> json = text_to_save(level, path, catalog, commented);
  if (!json) return json;
  if (const Result<Done> written = write_file(path, *json); !written) return written.error();
  return json;
}

Result<std::string> save_level(const Level& level, const std::string& path, const Catalog& catalog) {
  return save_with_comments(level, path, "", catalog);
}

std::vector<Error> pack_warnings(const std::string& folder_or_index) {
  constexpr std::size_t kMostWarnings = 20;
  if (is_project(folder_or_index)) {
    const auto project = load_project(folder_or_index);
    return project ? project_warnings(**project) : std::vector<Error>{};
  }
  std::error_code error;
  const std::string path = index_path_of(folder_or_index);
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

Result<std::vector<Level>> load_pack(const std::string& folder_or_index, const Catalog& catalog) {
  if (is_project(folder_or_index)) return load_project_levels(folder_or_index, catalog);
  const fs::path index = index_path_of(folder_or_index);
  const std::string index_name = index.filename();
  const auto path_of = [&](const std::string& name) { return name == index_name ? index : index.parent_path() / name; };
  std::vector<std::string> asked;
  const PackFiles files = [&](const std::string& name) { return read_file(path_of(asked.emplace_back(name))); };
  Result<std::vector<Level>> levels = read_within_memory([&] { return parse_pack(files, index_name, catalog); });
  if (levels) return levels;
  // Running out of memory names no file.
  const std::string name = levels.error().file.empty() && !asked.empty() ? asked.back() : levels.error().file;
  if (name != index_name) {
    // For a level that is missing, the index's warning gives the nearest name.
    const std::vector<Error> warnings = pack_warnings(index);
    const auto missing = std::ranges::find(warnings, pointer_to("/levels", asked.size() - 2), &Error::place);
    if (missing != warnings.end()) return *missing;
  }
  return levels.error().in_file(path_of(name));
}

Result<Transcript> load_transcript(const std::string& path) {
  const Result<std::string> bytes = read_file(path);
  if (!bytes) return bytes.error();
  Result<Transcript> transcript = read_within_memory([&] { return parse_transcript(*bytes); });
  if (!transcript) return transcript.error().in_file(path);
  return transcript;
}

Result<Done> save_transcript(const Transcript& transcript, const std::string& path) {
  const Result<std::string> bytes = write_transcript(transcript);
  return bytes ? write_file(path, *bytes) : bytes.error().in_file(path);
}

}  // namespace gridwright
