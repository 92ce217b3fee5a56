#include "app/editor/model/game_file.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/editor/model/document.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/puzzlescript/kept_text.hpp"
#include "engine/interchange/puzzlescript/source_text.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"

namespace gridwright::editor {

GameFile::GameFile(std::string full_path, puzzlescript::Game read, std::vector<std::string> parts,
                   const GameFile* earlier)
    : path(std::move(full_path)), game(std::move(read)) {
  Project made = *game.project;
  made.folder = fs::path(path).parent_path();
  made.rules_file = fs::path(path).filename();
  parts.resize(game.levels.size());
  for (std::size_t i = 0; i < parts.size(); ++i) {
    made.levels.push_back({parts[i].empty() ? new_map_part() : parts[i]});
    texts[made.levels.back().file] = map_part(game.levels[i]);
  }
  texts[made.rules_file] = outline_part(made);
  project = std::make_shared<const Project>(std::move(made));
  if (earlier == nullptr) return;
  removed = earlier->removed;
  std::erase_if(removed, [this](const auto& entry) { return texts.contains(entry.first); });
  puzzlescript::SourceText source(earlier->game);
  for (std::size_t i = 0; i < source.maps.size(); ++i) {
    const std::string& part = earlier->project->levels[i].file;
    if (!texts.contains(part))
      removed[part] = std::make_shared<const puzzlescript::MapLines>(std::move(source.maps[i]));
  }
}

std::optional<std::size_t> GameFile::origin_of(const std::string& part) const {
  const auto found = std::ranges::find(project->levels, part, &ListedLevel::file);
  if (found == project->levels.end()) return std::nullopt;
  return static_cast<std::size_t>(found - project->levels.begin());
}

std::vector<std::string> GameFile::closing_messages() const {
  std::vector<std::string> messages = puzzlescript::closing_messages(game);
  std::erase(messages, "");
  return messages;
}

bool is_game_file(const std::string& path) {
  if (std::error_code error; !fs::is_regular_file(path, error)) return false;
  if (lower_case(fs::path(path).extension().string()) == ".json") return false;
  const Result<std::string> bytes = read_file(path);
  return bytes && puzzlescript::is_game(*bytes);
}

// No file's name has a slash, so none is the outline's.
std::string new_map_part() { return fmt::format("maps/{}", unique_number()); }

FileText map_part(const Level& level) {
  std::map<std::vector<std::string>, std::size_t> numbers;
  Value::List stacks;
  Value::List cells;
  for (int y = 0; y < level.size().height; ++y) {
    for (int x = 0; x < level.size().width; ++x) {
      std::vector<std::string> names;
      for (const EntitySpec& spec : level.board.at({x, y})) names.push_back(spec.prefab);
      const auto [known, is_new] = numbers.try_emplace(names, stacks.size());
      if (is_new) stacks.push_back(Value::list({names.begin(), names.end()}));
      cells.emplace_back(known->second);
    }
  }
  return file_text(to_json(Value::object({{"message", replace_invalid_utf8(level.message)},
                                          {"width", level.size().width},
                                          {"stacks", Value::list(std::move(stacks))},
                                          {"cells", Value::list(std::move(cells))}})));
}

Result<Level> read_map_part(const std::string& text) {
  const Result<Value> read = parse_json(text);
  if (!read) return read.error();
  const Error damaged{"", "", "the map is damaged"};
  std::vector<Stack> stacks;
  for (const Value& names : (*read)["stacks"].items()) {
    std::vector<EntitySpec> specs;
    for (const Value& name : names.items()) specs.push_back(EntitySpec::of(name.text()));
    stacks.emplace_back(std::move(specs));
  }
  const Value::List& cells = (*read)["cells"].items();
  const std::int64_t width = (*read)["width"].integer().value_or(0);
  if (width < 1 || width > kLargestSide || std::ssize(cells) % width != 0 || std::ssize(cells) / width > kLargestSide)
    return damaged;
  Level level;
  level.message = (*read)["message"].text();
  level.board = Board({static_cast<int>(width), static_cast<int>(std::ssize(cells) / width)});
  std::int64_t place = 0;
  for (const Value& cell : cells) {
    const auto number = static_cast<std::size_t>(cell.integer().value_or(-1));
    if (number >= stacks.size()) return damaged;
    level.board.set({static_cast<int>(place % width), static_cast<int>(place / width)}, stacks[number]);
    ++place;
  }
  return level;
}

FileText outline_part(const Project& project) {
  const std::vector<std::string>& lines = project.definitions.rules;
  Value::List maps;
  for (const ListedLevel& listed : project.levels) maps.emplace_back(listed.file);
  return file_text(to_json(
      Value::object({{"lines", Value::list({lines.begin(), lines.end()})}, {"maps", Value::list(std::move(maps))}})));
}

Result<Project> with_outline(Project project, const std::string& text, const Catalog& catalog) {
  const Result<Value> read = parse_json(text);
  if (!read) return read.error();
  project.definitions.rules.clear();
  project.levels.clear();
  for (const Value& line : (*read)["lines"].items()) project.definitions.rules.push_back(line.text());
  for (const Value& part : (*read)["maps"].items()) project.levels.push_back({part.text()});
  follow_game_text(project, catalog);
  return project;
}

void follow_game_text(Project& project, const Catalog& catalog) {
  Result<Project> read = puzzlescript::project_of(project.definitions.rules, catalog);
  if (!read) return;
  project.name = std::move(read->name);
  project.definitions.prefabs = std::move(read->definitions.prefabs);
  project.definitions.components = std::move(read->definitions.components);
  // The same map keeps its pictures loaded.
  if (project.art != read->art) project.art = read->art;
}

std::string game_level_title(std::size_t place) { return fmt::format("Level {}", place + 1); }

std::string not_in_a_game(std::string_view what) {
  return fmt::format("A PuzzleScript game has no {}. For that, make a project of it from the File menu.", what);
}

}  // namespace gridwright::editor
