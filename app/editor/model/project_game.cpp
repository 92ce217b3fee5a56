// A ProjectDocument that has a PuzzleScript game's one file behind it.

#include <algorithm>
#include <set>

#include "app/editor/model/game_file.hpp"
#include "app/editor/model/game_maps.hpp"
#include "app/editor/model/game_sections.hpp"
#include "app/editor/model/project_document.hpp"
#include "engine/base/json.hpp"
#include "engine/interchange/puzzlescript/game_writer.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/platform/output_mark.hpp"

namespace gridwright::editor {
namespace {

Result<puzzlescript::Game> load_game_text(const std::string& path, const Catalog& catalog) {
  const Result<std::string> bytes = read_file(path);
  Result<puzzlescript::Game> game = bytes ? puzzlescript::read_game(*bytes, catalog) : bytes.error();
  return game ? std::move(game) : game.error().in_file(path);
}

/// For each map of a new reading: the part that it was, so that its tab stays with it. A changed map takes a part that
/// is left over, in order.
std::vector<std::string> parts_for(const puzzlescript::Game& game, const GameFile& earlier) {
  std::multimap<std::string, std::string> by_text;
  for (const ListedLevel& listed : earlier.project->levels)
    by_text.emplace(*earlier.texts.at(listed.file), listed.file);
  std::vector<std::string> parts(game.levels.size());
  for (std::size_t i = 0; i < parts.size(); ++i) {
    const auto [same, end] = by_text.equal_range(*map_part(game.levels[i]));
    if (same != end) parts[i] = by_text.extract(same).mapped();
  }
  const std::set<std::string> taken(parts.begin(), parts.end());
  auto gap = parts.begin();
  for (const ListedLevel& listed : earlier.project->levels) {
    gap = std::find(gap, parts.end(), "");
    if (gap != parts.end() && !taken.contains(listed.file)) *gap = listed.file;
  }
  return parts;
}

}  // namespace

Result<std::shared_ptr<ProjectDocument>> ProjectDocument::open_game(const std::string& path, const Catalog& catalog) {
  const std::int64_t stamp = file_stamp(path);
  Result<puzzlescript::Game> game = load_game_text(path, catalog);
  if (!game) return game.error();
  const auto file = std::make_shared<const GameFile>(path, *std::move(game));
  auto document = std::make_shared<ProjectDocument>(file->project, catalog);
  document->contents_.game = file;
  document->told_stamps_[path] = stamp;
  return document;
}

Result<TextChanges> ProjectDocument::game_texts(Project& changed) const {
  const auto refuse = [](std::string_view what) { return Error{"", "", not_in_a_game(what)}; };
  if (changed.name != project().name) return refuse("name but the title in its text");
  if (changed.art != project().art) return refuse("art but the sprites in its text");
  if (changed.definitions.prefabs != project().definitions.prefabs ||
      changed.definitions.components != project().definitions.components ||
      changed.hidden_prefabs != project().hidden_prefabs)
    return refuse("pieces but the objects in its text");
  if (std::ranges::any_of(changed.levels, [](const ListedLevel& listed) { return !listed.chapter.empty(); }))
    return refuse("chapters");
  if (changed.levels.empty() && !project().levels.empty())
    return Error{"", "", "A PuzzleScript game needs at least one level."};
  if (changed.definitions.rules != project().definitions.rules) follow_game_text(changed, *contents_.catalog);
  return TextChanges{{changed.rules_file, {*contents_.text(changed.rules_file), outline_part(changed)}}};
}

Result<std::string> ProjectDocument::game_text(const std::map<std::string, FileText>& levels) const {
  const GameFile& file = *contents_.game;
  std::vector<puzzlescript::EditedMap> maps;
  for (const ListedLevel& listed : project().levels) {
    const auto open = levels.find(listed.file);
    const FileText text = open != levels.end() ? open->second : *contents_.text(listed.file);
    const std::optional<std::size_t> origin = file.origin_of(listed.file);
    const bool is_as_read = origin && same_text(text, file.texts.at(listed.file));
    Result<Level> level = is_as_read ? file.game.levels[*origin] : contents_.level(listed.file, text);
    if (!level) return level.error();
    const auto removed = file.removed.find(listed.file);
    maps.push_back({*std::move(level), origin, "", removed != file.removed.end() ? removed->second : nullptr});
  }
  Result<std::string> bytes =
      puzzlescript::rewrite_game(file.game, project().definitions.rules, maps, *contents_.catalog);
  return bytes ? std::move(bytes) : bytes.error().in_file(file.path);
}

bool ProjectDocument::has_game_changed() const {
  const Result<FileText> found = read_file_if_there(path());
  return found && *found != nullptr && (is_on_older_game_ || **found != contents_.game->game.bytes);
}

Result<Done> ProjectDocument::save_game(const std::map<std::string, FileText>& levels) {
  const Result<std::string> bytes = game_text(levels);
  Result<puzzlescript::Game> game = bytes ? puzzlescript::read_game(*bytes, *contents_.catalog) : bytes.error();
  if (!game) return game.error().in_file(path());
  if (const Result<std::string> found = read_file(path()); !found || *found != *bytes) {
    if (const Result<Done> written = write_file(path(), *bytes); !written) return written;
  }
  std::vector<std::string> parts;
  for (const ListedLevel& listed : project().levels) parts.push_back(listed.file);
  const auto file = std::make_shared<const GameFile>(path(), *std::move(game), std::move(parts), contents_.game.get());
  // With the last step's origin, so that Undo in that level can still get past it.
  const std::vector<std::string>& lines = file->project->definitions.rules;
  if (lines != project().definitions.rules) {
    std::ignore = edit({.label = kLegendLinesLabel,
                        .change = [&](Project& changed) { changed.definitions.rules = lines; },
                        .origin = history_[current_].edit.origin});
  }
  take_game(file);
  return Done{};
}

void ProjectDocument::take_game(std::shared_ptr<const GameFile> file) {
  contents_.game = std::move(file);
  is_on_older_game_ = false;
  forget_unsaved();
}

Result<Done> ProjectDocument::reload_game() {
  Result<puzzlescript::Game> game = load_game_text(path(), *contents_.catalog);
  if (!game) return game.error();
  std::vector<std::string> parts = parts_for(*game, *contents_.game);
  const auto file = std::make_shared<const GameFile>(path(), *std::move(game), std::move(parts), contents_.game.get());
  Step step{{.label = "Reload from disk"}, file->project, changes_to(file->texts)};
  if (!step.texts.empty()) record(std::move(step));
  take_game(file);
  return Done{};
}

TextChanges ProjectDocument::changes_to(const std::map<std::string, FileText>& parts) const {
  TextChanges changes;
  for (const ListedLevel& listed : project().levels) changes[listed.file].before = *contents_.text(listed.file);
  for (const auto& [part, text] : parts) changes[part] = {*contents_.text(part), text};
  std::erase_if(changes, [](const auto& entry) { return same_text(entry.second.before, entry.second.after); });
  return changes;
}

// The names of parts last only as long as the editor runs, so the copy has every map, and says where each was.
TextChanges ProjectDocument::game_copy(const std::map<std::string, FileText>& levels) const {
  TextChanges copy;
  for (const ListedLevel& listed : project().levels) {
    const auto open = levels.find(listed.file);
    const std::optional<std::size_t> origin = contents_.game->origin_of(listed.file);
    copy[listed.file] = {origin ? file_text(std::to_string(*origin)) : nullptr,
                         open != levels.end() ? open->second : *contents_.text(listed.file)};
  }
  copy[""] = {file_text(is_on_older_game_ ? "" : checksum_of(contents_.game->game.bytes)), outline_part(project())};
  return copy;
}

Result<Done> ProjectDocument::recover_game(const TextChanges& copy) {
  const Error damaged{path(), "", "the copy of the unsaved work is damaged"};
  const auto outline = copy.find("");
  if (outline == copy.end() || !outline->second.before || !outline->second.after) return damaged;
  Result<Project> recovered = with_outline(project(), *outline->second.after, *contents_.catalog);
  if (!recovered) return damaged;
  const std::vector<ListedLevel>& read = contents_.game->project->levels;
  std::map<std::string, FileText> parts;
  for (ListedLevel& listed : recovered->levels) {
    const auto map = copy.find(listed.file);
    if (map == copy.end() || !map->second.after) return damaged;
    const Result<Value> place = parse_json(map->second.before ? *map->second.before : "");
    const auto origin = static_cast<std::size_t>(place ? place->integer().value_or(-1) : -1);
    listed.file = origin < read.size() ? read[origin].file : new_map_part();
    parts[listed.file] = map->second.after;
  }
  // Its maps have followed what was renamed, but a rename may be half done.
  ProjectEdit followed;
  follow_renamed_objects(followed, project(), *recovered);
  parts[recovered->rules_file] = outline_part(*recovered);
  Step step{{.label = "Recover unsaved work"}, std::make_shared<const Project>(*recovered), changes_to(parts)};
  if (step.texts.empty()) return Done{};
  record(std::move(step));
  is_on_older_game_ = *outline->second.before != checksum_of(contents_.game->game.bytes);
  return Done{};
}

}  // namespace gridwright::editor
