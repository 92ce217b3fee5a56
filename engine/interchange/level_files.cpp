#include "engine/interchange/level_files.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "engine/base/file_format.hpp"
#include "engine/base/json.hpp"
#include "engine/base/json_comments.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/formats/pack_index.hpp"
#include "engine/interchange/foreign/readers.hpp"
#include "engine/interchange/foreign/xml.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/interchange/puzzlescript/game.hpp"
#include "engine/interchange/sokoban/sokoban.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/platform/memory.hpp"
#include "engine/render/texture_map.hpp"

namespace gridwright {
namespace {

std::string extension_of(const std::string& path) { return lower_case(fs::path(path).extension().string()); }

enum class JsonKind { level, tiled_map, tiled_part, ldtk, mapping, texture_map };

JsonKind kind_of(const Value& document) {
  const auto has = [&](std::string_view key) { return document.find(key) != nullptr; };
  if (document["format"] == kMappingFormat) return JsonKind::mapping;
  if (document["format"] == kTextureMapFormat) return JsonKind::texture_map;
  if (has("format")) return JsonKind::level;
  if (document["type"] == "map" || (has("layers") && has("tilewidth"))) return JsonKind::tiled_map;
  if (document["type"] == "tileset" || document["type"] == "template") return JsonKind::tiled_part;
  return has("jsonVersion") || has("layerInstances") ? JsonKind::ldtk : JsonKind::level;
}

/// A file that says it is a level is not parsed to make sure, and one that is not JSON counts as a broken level.
JsonKind kind_of_file(const std::string& path) {
  if (std::error_code error; !fs::is_regular_file(path, error)) return JsonKind::level;
  const Result<std::string> bytes = read_file(path);
  if (!bytes || bytes->find(fmt::format("\"{}\"", kLevelFormat)) != std::string::npos) return JsonKind::level;
  const Result<Value> document = read_within_memory([&] { return parse_json(lossy_utf8_text(*bytes)); });
  return document ? kind_of(*document) : JsonKind::level;
}

struct Source {
  const std::string& path;
  const Mapping& mapping;
  const Catalog& catalog;
  IsWanted is_wanted{};

  LevelFile levels_of(foreign::File file) const {
    LevelFile made{{}, true};
    made.levels = foreign::make_levels(std::move(file), mapping, catalog, made.report);
    return made;
  }
};

Error part_of_a_map(const std::string& type) {
  return {"", "", fmt::format("this is a Tiled {}, not a map: give the map that uses it", type)};
}

Result<LevelFile> from_json(std::string_view text, const Source& source) {
  const Result<Value> document = read_within_memory([&] { return parse_json(text); });
  if (!document) return document.error();
  switch (kind_of(*document)) {
    case JsonKind::tiled_map: return source.levels_of(foreign::read_tiled(*document, source.path));
    case JsonKind::ldtk:
      return source.levels_of(foreign::read_ldtk(*document, source.path, source.mapping, source.catalog));
    case JsonKind::tiled_part: return part_of_a_map((*document)["type"].text());
    case JsonKind::mapping: return Error{"", "", "this is a mapping, not a level: it is given with --mapping"};
    case JsonKind::texture_map:
    case JsonKind::level: break;
  }
  Result<Level> level = level_from_file_value(*document, source.path, source.catalog);
  if (!level) return level.error();
  return LevelFile{{*std::move(level)}};
}

Result<LevelFile> from_xml(std::string_view bytes, const Source& source) {
  pugi::xml_document document;
  const pugi::xml_node root = foreign::parse_xml(bytes, document);
  const std::string name = root.name();
  if (name == "map") return source.levels_of(foreign::read_tiled(foreign::tiled_from_xml(root), source.path));
  if (name == "SokobanLevels") {
    LevelFile file{{}, true};
    file.levels = foreign::read_slc(root, file.report);
    return file;
  }
  if (name == "tileset" || name == "template") return part_of_a_map(name);
  return Error{"", "", fmt::format("this XML is neither a Tiled map nor Sokoban SLC: its root is <{}>", name)};
}

bool looks_like_xml(std::string_view text) {
  return std::ranges::any_of(split("<?xml <!-- <!DOCTYPE <map <tileset <template <SokobanLevels", ' '),
                             [&](std::string_view start) { return text.starts_with(start); });
}

/// Boards are ASCII, so they play whatever the encoding of the notes. `strict` is the file as `utf8_text` has it.
Result<LevelFile> from_sokoban(std::string_view text, const Result<std::string>& strict, const std::string& extension) {
  Result<std::vector<SokobanPuzzle>> puzzles = scan_sokoban(text);
  if (!puzzles && strict) return puzzles.error();
  if (!puzzles) return Error{"", puzzles.error().place, puzzles.error().message + "; " + strict.error().text()};
  if (puzzles->empty()) {
    return Error{"", "",
                 "no level found: " + (strict ? "it is not level JSON, Sokoban text, PuzzleScript, Tiled or LDtk"
                                              : strict.error().text())};
  }
  for (SokobanPuzzle& puzzle : *puzzles) {
    if (puzzle.variant.empty() && extension == ".hsb") puzzle.variant = "Hexoban";
    if (puzzle.variant.empty() && extension == ".tsb") puzzle.variant = "Trioban";
  }
  LevelFile file{{}, true};
  if (!strict) file.report.notes.push_back(strict.error().text() + "; until then, the bad bytes are replaced");
  Result<std::vector<Level>> levels = sokoban_levels(*std::move(puzzles), file.report);
  if (!levels) return levels.error();
  file.levels = *std::move(levels);
  return file;
}

/// Even in UTF-16, which is then refused aloud.
bool holds_a_game(std::string_view bytes) {
  if (bytes.find('\0') == std::string_view::npos) return puzzlescript::is_game(bytes);
  std::string narrow(bytes);
  std::erase(narrow, '\0');
  return puzzlescript::is_game(narrow);
}

Result<LevelFile> from_game(std::string_view bytes, const Source& source) {
  Result<puzzlescript::Game> game = puzzlescript::read_game(bytes, source.catalog, source.is_wanted);
  if (!game) return game.error();
  LevelFile file{std::move(game->levels), true};
  for (const Error& warning : game->warnings) file.report.notes.push_back(warning.text());
  file.game = std::make_shared<const puzzlescript::Game>(*std::move(game));
  return file;
}

Result<LevelFile> from_bytes(std::string_view bytes, const Source& source) {
  if (holds_a_game(bytes)) return from_game(bytes, source);
  const Result<std::string> strict = utf8_text(bytes);
  const std::string lossy = strict ? "" : lossy_utf8_text(bytes);
  const std::string& text = strict ? *strict : lossy;
  const std::string_view start = trim(text);
  if (start.empty()) return Error{"", "", "the file is empty"};
  const std::string extension = extension_of(source.path);
  try {
    if (looks_like_xml(start) || !foreign::declared_encoding(bytes).empty()) return from_xml(bytes, source);
    if (extension == ".json" || start.starts_with('{') ||
        text.find(fmt::format("\"{}\"", kLevelFormat)) != std::string::npos) {
      return strict ? from_json(text, source) : strict.error();
    }
  } catch (const foreign::Refusal& refusal) {
    return Error{"", "", refusal.what()};
  }
  return from_sokoban(text, strict, extension);
}

/// By the names that they are saved under, so that no other file is read twice.
bool is_record_of_play(const fs::path& path) {
  const std::string name = lower_case(path.filename().string());
  if (name.find(".playtest") == std::string::npos && name.find(".transcript") == std::string::npos) return false;
  const Result<Value> document = read_json_file(path.string());
  return document &&
         ((*document)["format"] == "gridwright-playtest" || (*document)["format"] == "gridwright-transcript");
}

/// Notes and licences are .txt files too, and tilesets, mappings, texture maps and playtests .json files.
bool holds_no_level(const fs::path& path) {
  if (is_record_of_play(path)) return true;
  if (extension_of(path) == ".json") {
    const JsonKind kind = kind_of_file(path);
    return kind == JsonKind::tiled_part || kind == JsonKind::mapping || kind == JsonKind::texture_map;
  }
  if (extension_of(path) != ".txt") return false;
  Result<std::string> bytes = read_file(path);
  if (!bytes || holds_a_game(*bytes)) return false;
  // Boards in UTF-16 are to be refused aloud, not passed over as prose.
  std::erase(*bytes, '\0');
  const auto puzzles = scan_sokoban(lossy_utf8_text(*bytes));
  return puzzles && puzzles->empty();
}

/// Paths start as the argument does, so that messages name them as the user would.
Result<std::vector<std::string>> list_project(const std::string& folder_or_file) {
  const auto project = load_project(folder_or_file);
  if (!project) return project.error();
  std::error_code error;
  const fs::path given = folder_or_file;
  const fs::path folder = fs::is_directory(given, error) ? given : given.parent_path();
  std::vector<std::string> paths;
  for (const ListedLevel& level : (*project)->levels) paths.push_back(folder / level.file);
  return paths;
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

std::vector<std::string> import_warnings(const ImportReport& report) {
  std::vector<std::string> warnings = report.notes;
  if (const std::string unknown = report.unknown_text(5); !unknown.empty())
    warnings.insert(warnings.begin(), "unknown, so kept as decoration: " + unknown);
  return warnings;
}

Result<LevelFile> parse_levels(std::string_view bytes, const Catalog& catalog) {
  return from_bytes(bytes, {"", {}, catalog});
}

Result<LevelFile> load_levels(const std::string& path, const Mapping& mapping, const Catalog& catalog,
                              const IsWanted& is_wanted) {
  const Result<std::string> bytes = read_file(path);
  if (!bytes) return bytes.error();
  Result<LevelFile> file = read_within_memory([&] { return from_bytes(*bytes, {path, mapping, catalog, is_wanted}); });
  if (!file) return file.error().in_file(path);
  return file;
}

Result<Done> check_replaceable(const std::string& path) {
  if (std::error_code error; !fs::is_directory(path, error) && is_project(path))
    return Error{path, "", "not replaced, as it is a project's file: choose another name"};
  if (std::error_code error; fs::is_regular_file(path, error)) {
    if (const Result<std::string> bytes = read_file(path); bytes && holds_a_game(*bytes))
      return Error{path, "", "not replaced, as it is a PuzzleScript game: choose another name"};
  }
  const JsonKind kind = kind_of_file(path);
  if (kind == JsonKind::level || kind == JsonKind::texture_map) return Done{};
  const char* tool = kind == JsonKind::ldtk ? "an LDtk" : "a Tiled";
  return Error{path, "",
               fmt::format("not replaced, as it is {} file: choose another name",
                           kind == JsonKind::mapping ? "a mapping" : tool)};
}

const std::vector<std::string>& level_extensions() {
  static const std::vector<std::string> extensions{".json", ".xsb", ".sok", ".txt", ".slc", ".tmx", ".tmj", ".ldtk"};
  return extensions;
}

bool has_level_extension(const std::string& path) {
  return std::ranges::count(level_extensions(), extension_of(path)) > 0;
}

bool is_pack(const std::string& path) {
  if (is_project(path)) return true;
  std::error_code error;
  if (lower_case(fs::path(path).filename().string()) != kPackIndexName) return fs::is_directory(path, error);
  const Result<Value> index = read_json_file(path);
  return index && (*index)["format"] == kPackFormat;
}

Result<std::vector<std::string>> list_pack(const std::string& folder_or_index) {
  if (is_project(folder_or_index)) return list_project(folder_or_index);
  std::error_code error;
  fs::path folder = folder_or_index;
  if (!fs::is_directory(folder, error)) folder = folder.has_parent_path() ? folder.parent_path() : ".";
  const fs::path index_name = fs::path(file_named(folder, kPackIndexName)).filename();
  std::map<std::string, std::size_t> listed;
  std::vector<std::string> names;
  for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    const fs::path& path = entry->path();
    std::error_code unreadable;
    if (path.filename().string().starts_with('.') || !has_level_extension(path) || !entry->is_regular_file(unreadable))
      continue;
    if (path.filename() == index_name) {
      const Result<Value> index = read_json_file(path);
      if (!index) return index.error();
      if ((*index)["format"] != kLevelFormat) {
        if (const Result<Done> known = check_pack_index(*index); !known) return known.error().in_file(path);
        for (const Value& name : (*index)["levels"].items()) listed.try_emplace(name.text(), listed.size());
        continue;
      }
    }
    if (!holds_no_level(path)) names.push_back(path.filename());
  }
  if (error) return Error{folder, "", "cannot list the folder: " + error.message()};
  std::ranges::sort(names, natural_less);
  std::ranges::stable_sort(
      names, {}, [&](const std::string& name) { return listed.contains(name) ? listed.at(name) : listed.size(); });
  for (std::string& name : names) name = folder / name;
  return names;
}

Result<Done> save_pack_order(const std::string& folder, const std::vector<std::string>& paths) {
  const std::string index_path = file_named(folder, kPackIndexName);
  if (std::error_code error; fs::exists(index_path, error) && !is_pack(index_path)) {
    return Error{index_path, "", "the order of levels is kept in a file of this name, and this one is something else"};
  }
  Value::List names;
  for (const std::string& path : paths) names.emplace_back(fs::path(path).filename().string());
  const Result<Value> old = read_json_file(index_path);
  Value index = Value::object({{"format", kPackFormat}, {"version", 1}});
  if (old) {
    if (const Result<Done> known = check_format(*old, kPackFormat, kPackVersion); !known)
      return known.error().in_file(index_path);
    index = *old;
  }
  index.set("levels", Value::list(std::move(names)));
  return write_file(
      index_path, with_comments(commented_text(index_path), to_json_file(index, {"levels", "exported", "checksums"})));
}

bool natural_less(std::string_view a, std::string_view b) {
  return std::pair(sort_key(a), a) < std::pair(sort_key(b), b);
}

}  // namespace gridwright
