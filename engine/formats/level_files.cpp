#include "engine/formats/level_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/files.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/formats/sokoban.hpp"

namespace gridwright {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kPackFormat = "gridwright-pack";

std::string extension_of(const std::string& path) { return lower_case(fs::path(path).extension().string()); }

Result<LevelFile> from_json(std::string_view text) {
  Result<Level> level = parse_level(text);
  if (!level) return level.error();
  return LevelFile{{*std::move(level)}};
}

Result<LevelFile> from_text(const std::string& text) {
  const std::string_view start = trim(text);
  if (start.empty()) return Error{"", "", "the file is empty"};
  if (start.starts_with("<?xml")) return Error{"", "line 1", "XML is not a level format that Gridwright reads"};
  if (start.starts_with('{') || text.find(fmt::format("\"{}\"", kLevelFormat)) != std::string::npos)
    return from_json(text);
  Result<std::vector<Level>> levels = parse_sokoban(text);
  if (!levels) return levels.error();
  if (levels->empty()) return Error{"", "", "no level found: it is neither level JSON nor Sokoban text"};
  return LevelFile{*std::move(levels), true};
}

Result<Done> check_index(const Value& index) {
  if (const Result<Done> known = check_format(index, kPackFormat, 1); !known) return known.error();
  if (!index["levels"].is_list() || !std::ranges::all_of(index["levels"].items(), &Value::is_text)) {
    return Error{"", "/levels", "must be a list of file names"};
  }
  return Done{};
}

/// Notes and licences are .txt files too.
bool is_other_text(const fs::path& path) {
  if (extension_of(path) != ".txt") return false;
  const Result<std::string> bytes = read_file(path);
  if (!bytes) return false;
  const auto levels = parse_sokoban(decode_text(*bytes));
  return levels && levels->empty();
}

/// Pads every number, so that plain comparison orders them by value.
std::string sort_key(std::string_view name) {
  constexpr std::size_t kDigits = 20;
  std::string key;
  for (std::size_t i = 0; i < name.size();) {
    const std::size_t digits = std::min(name.find_first_not_of("0123456789", i), name.size()) - i;
    if (digits > 0 && digits < kDigits) key.append(kDigits - digits, '0');
    key += name.substr(i, std::max<std::size_t>(digits, 1));
    i += std::max<std::size_t>(digits, 1);
  }
  return lower_case(key);
}

}  // namespace

Result<LevelFile> parse_levels(std::string_view bytes) { return from_text(decode_text(bytes)); }

Result<LevelFile> load_levels(const std::string& path) {
  const Result<std::string> bytes = read_file(path);
  if (!bytes) return bytes.error();
  const std::string text = decode_text(*bytes);
  Result<LevelFile> file = extension_of(path) == ".json" && !trim(text).empty() ? from_json(text) : from_text(text);
  if (!file) return file.error().in_file(path);
  return file;
}

bool has_level_extension(const std::string& path) {
  const std::string extension = extension_of(path);
  return extension == ".json" || extension == ".xsb" || extension == ".sok" || extension == ".txt";
}

bool is_pack(const std::string& path) {
  std::error_code error;
  if (fs::path(path).filename() != kPackIndexName) return fs::is_directory(path, error);
  const Result<Value> index = read_json_file(path);
  return index && (*index)["format"] == kPackFormat;
}

Result<std::vector<std::string>> list_pack(const std::string& folder_or_index) {
  std::error_code error;
  fs::path folder = folder_or_index;
  if (!fs::is_directory(folder, error)) folder = folder.has_parent_path() ? folder.parent_path() : ".";
  std::map<std::string, std::size_t> listed;
  std::vector<std::string> names;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    const fs::path& path = entry->path();
    std::error_code unreadable;
    if (path.filename().string().starts_with('.') || !has_level_extension(path) || !entry->is_regular_file(unreadable))
      continue;
    if (path.filename() == kPackIndexName) {
      const Result<Value> index = read_json_file(path);
      if (!index) return index.error();
      if ((*index)["format"] != kLevelFormat) {
        if (const Result<Done> known = check_index(*index); !known) return known.error().in_file(path);
        for (const Value& name : (*index)["levels"].items()) listed.try_emplace(name.text(), listed.size());
        continue;
      }
    }
    if (!is_other_text(path)) names.push_back(path.filename());
  }
  if (error) return Error{folder, "", "cannot list the folder: " + error.message()};
  std::ranges::sort(names, natural_less);
  std::ranges::stable_sort(
      names, {}, [&](const std::string& name) { return listed.contains(name) ? listed.at(name) : listed.size(); });
  for (std::string& name : names) name = folder / name;
  return names;
}

Result<Done> save_pack_order(const std::string& folder, const std::vector<std::string>& paths) {
  const std::string index_path = fs::path(folder) / kPackIndexName;
  if (std::error_code error; fs::exists(index_path, error) && !is_pack(index_path)) {
    return Error{index_path, "", "the order of levels is kept in a file of this name, and this one is something else"};
  }
  Value::List names;
  for (const std::string& path : paths) names.emplace_back(fs::path(path).filename().string());
  const Value index = Value::object({{"format", kPackFormat}, {"version", 1}, {"levels", Value::list(names)}});
  return write_file(index_path, to_json_file(index, {"levels"}));
}

Result<std::vector<std::string>> save_numbered(const std::vector<Level>& levels, const std::string& folder,
                                               const Catalog& catalog) {
  if (const Result<Done> made = make_folder(folder); !made) return made.error();
  std::vector<std::string> paths;
  for (const Level& level : levels) {
    paths.push_back(fs::path(folder) / (numbered_stem(paths.size(), levels.size(), level.name) + ".json"));
    if (const auto saved = save_level(level, paths.back(), catalog); !saved) return saved.error();
  }
  return paths;
}

bool natural_less(std::string_view a, std::string_view b) {
  return std::pair(sort_key(a), a) < std::pair(sort_key(b), b);
}

}  // namespace gridwright
