#include <fmt/core.h>

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/formats/level_writer.hpp"
#include "engine/formats/pack_index.hpp"
#include "engine/interchange/free_names.hpp"
#include "engine/interchange/new_project.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/interchange/puzzlescript/game_projects.hpp"
#include "engine/interchange/puzzlescript/kept_text.hpp"
#include "engine/interchange/puzzlescript/map_characters.hpp"
#include "engine/interchange/puzzlescript/own_language.hpp"
#include "engine/interchange/puzzlescript/statements.hpp"
#include "engine/language/game_line.hpp"
#include "engine/level/resolver.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/render/texture_map.hpp"

namespace gridwright::puzzlescript {
namespace {

KeptText text_to_keep(const Game& game, const language::Program& program) {
  const language::GameText& text = *program.script.game;
  std::set<std::string> elsewhere{"title"};
  for (const std::string& line : setting_lines(program.settings())) elsewhere.insert(line.substr(0, line.find(' ')));
  std::multimap<int, std::string> prelude;
  for (const auto& [setting, value] : text.prelude) {
    if (!elsewhere.contains(setting)) prelude.emplace(value.span.line, trim(setting + " " + value.text));
  }
  KeptText kept;
  for (auto& [number, line] : prelude) kept.prelude.push_back(std::move(line));

  const int sounds = text.heading(language::Section::sounds);
  int depth = 0;
  for (int number = sounds; sounds > 0 && number < text.heading(language::Section::layers); ++number) {
    const SourceLine line = scanned_line(program.lines[static_cast<std::size_t>(number - 1)], depth);
    depth = line.depth;
    if (number == sounds && depth > 0) kept.sounds.push_back(line.text.substr(line.end));
    if (line.kind == SourceLine::Kind::blank) add_blank_line(kept.sounds);
    if (number > sounds && line.kind != SourceLine::Kind::equals && line.kind != SourceLine::Kind::blank)
      kept.sounds.emplace_back(trim(line.text));
  }
  if (!kept.sounds.empty() && kept.sounds.back().empty()) kept.sounds.pop_back();

  kept.closing_messages = closing_messages(game);
  return kept;
}

/// So that a level's file shows the map in the game's own characters.
std::vector<LegendEntry> legend_of(const Level& level, const GameObjects& objects, const MapCharacters& glyphs) {
  const Result<CellGrid> grid = objects.grid_of(level.board);
  std::vector<LegendEntry> legend;
  if (!grid) return legend;
  for (const Objects& whole : grid->contents) {
    Objects bare = whole;
    std::erase(bare, objects.background_in(grid->at({0, 0})));
    std::optional<std::string> character = glyphs.find(bare);
    if (!character) character = glyphs.find(whole);
    if (!character) continue;
    LegendEntry& entry = legend.emplace_back(LegendEntry{*character, {}});
    for (const int object : whole) entry.prefabs.push_back(language::folded(objects[object].name.text));
  }
  return legend;
}

Result<Done> add_level_files(const Game& game, PlannedProject& plan, const Catalog& catalog) {
  const Result<GameObjects> objects = GameObjects::of(game.project->definitions.rules);
  if (!objects) return objects.error();
  const MapCharacters glyphs(*objects, SourceText(game));
  const auto project = std::make_shared<const Project>(plan.project);
  for (std::size_t i = 0; i < game.levels.size(); ++i) {
    const Level& map = game.levels[i];
    const std::string& file = project->levels[i].file;
    Level level;
    level.name = map.name;
    level.message = map.message;
    level.board = map.board;
    level.legend = legend_of(map, *objects, glyphs);
    Result<std::string> text = write_checked(joined(std::move(level), project, link_from(*project, file)), catalog);
    if (!text) return Error{path_in(*project, file), text.error().place, "not saved, as " + text.error().message};
    plan.changes.push_back({file, file_text(*std::move(text))});
  }
  return Done{};
}

}  // namespace

Result<PlannedProject> plan_project_of_game(const std::string& folder, const Game& game, const std::string& name,
                                            const Catalog& catalog) {
  PlannedProject plan{{.folder = project_folder(fs::path(folder) / kProjectFileName)}};
  Project& project = plan.project;
  const std::string file = file_named(project.folder, kProjectFileName);
  if (is_project(project.folder)) return Error{file, "", "there is a project here already"};
  if (file_stamp(file) != 0) return Error{file, "", "a project needs this name for its own file: rename this one"};
  if (game.levels.size() > kMostLevels) return Error{file, "", too_many_levels()};

  const Level whole = joined({}, game.project, "");
  const std::shared_ptr<const language::Program> program = Resolver(whole, catalog).program(whole.rules);
  Result<OwnRules> rules = in_own_language(*program);
  if (!rules) return rules.error();
  const auto& prelude = program->script.game->prelude;
  project.name = name.empty() && prelude.contains("title") ? prelude.at("title").text : replace_invalid_utf8(name);
  if (project.name.empty()) project.name = name_of_folder(project.folder);
  project.definitions = {game.project->definitions.components, whole.prefabs, std::move(rules->lines)};
  for (const Prefab& prefab : catalog.prefabs) {
    if (whole.find_prefab(prefab.name) == nullptr) project.hidden_prefabs.push_back(prefab.name);
  }
  for (const Prefab& brush : catalog.brushes) project.hidden_prefabs.push_back(brush.name);
  text_to_keep(game, *program).store_in(project);

  FreeNames names(project.folder);
  project.rules_file = names.take("rules.txt");
  project.textures = names.take(fmt::format("art/{}", kTextureMapName));
  for (std::size_t i = 0; i < game.levels.size(); ++i)
    project.levels.push_back(
        {names.take(fmt::format("levels/{}.json", numbered_stem(i, game.levels.size(), game.levels[i].name)))});
  TextureMap art = game.project->art.get() != nullptr ? *game.project->art.get() : TextureMap{};
  art.base = kUsualBase;
  art.folder = project.folder + "/art";
  plan.changes.push_back({project.textures, file_text(write_texture_map(art))});
  project.art = SharedArt(std::move(art));
  if (const Result<Done> added = add_level_files(game, plan, catalog); !added) return added.error();
  plan.changes.push_back({project.rules_file, file_text(write_rules_file(project.definitions.rules))});
  plan.changes.push_back({std::string(kProjectFileName), file_text(write_project(project))});

  plan.notes.push_back("the sprites are in " + project.textures);
  if (!rules->dropped.empty()) {
    plan.notes.push_back(fmt::format("{} has a comment for what PuzzleScript drops, from {}", project.rules_file,
                                     counted(std::ssize(rules->dropped), "line")));
  }
  return plan;
}

}  // namespace gridwright::puzzlescript
