#include "app/editor/workspace/game_actions.hpp"

#include <algorithm>
#include <iterator>
#include <set>

#include "app/editor/model/game_file.hpp"
#include "app/editor/model/game_maps.hpp"
#include "app/editor/model/level_list_edits.hpp"
#include "app/editor/workspace/file_actions.hpp"
#include "app/editor/workspace/level_list_actions.hpp"
#include "app/editor/workspace/project_actions.hpp"
#include "engine/base/text.hpp"
#include "engine/language/program.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"

namespace gridwright::editor {
namespace {

std::map<std::string, FileText> edited_maps(const Workspace& workspace, const OpenProject& game) {
  std::map<std::string, FileText> texts;
  for (Tab* tab : tabs_of(workspace, game)) {
    if (!tab->is_modified()) continue;
    tab->document.follow_project();
    texts[tab->document.file()] = map_part(tab->document.level());
  }
  return texts;
}

void write_game_copy(Workspace& workspace, OpenProject& game, const std::string& path) {
  if (std::error_code error; fs::equivalent(path, game.document->path(), error)) return save_project(workspace, game);
  const Result<std::string> bytes = edited_game_text(workspace, game);
  Result<Done> written = bytes ? Result(Done{}) : bytes.error();
  if (file_stamp(path) != 0 && !is_game_file(path))
    written = Error{path, "", "not replaced, as it is no PuzzleScript game"};
  if (written) written = write_file(path, *bytes);
  if (!written) return workspace.complain("The game was not saved", written.error());
  workspace.settings.remember_file(path);
  workspace.notify("Saved a copy of the game as " + printable(fs::path(path).filename().string()));
}

/// Puts a deleted level back, as the last. Returns whether the game now lists it.
bool keep_in_game(Workspace& workspace, Tab& tab) {
  if (is_listed_in_game(tab)) return true;
  const std::string& part = tab.document.file();
  const bool is_back = edit_project(workspace, *workspace.project_of(tab),
                                    {.label = "Add level",
                                     .change = [&](Project& game) { game.levels.push_back({part}); },
                                     .files = {{part, map_part(tab.document.level())}}});
  if (is_back) workspace.notify("Put the deleted level back as " + tab.title());
  return is_back;
}

/// Those of the maps and the colours. Validation gives the rest, and keeps them up to date.
std::vector<std::string> reading_notes(const puzzlescript::Game& game, const Catalog& catalog) {
  if (game.warnings.empty()) return {};
  const Level& first = game.levels.front();
  const auto program = Resolver(first, catalog).program(first.rules);
  std::set<std::string> validated;
  for (const language::Diagnostic& diagnostic : program->diagnostics) validated.insert(printable(diagnostic.text()));
  std::vector<std::string> notes;
  for (const Error& warning : game.warnings) {
    if (!validated.contains(warning.text())) notes.push_back(warning.text());
  }
  return notes;
}

}  // namespace

OpenProject* game_in_front(const Workspace& workspace) {
  OpenProject* project = workspace.project();
  return project != nullptr && project->document->game() != nullptr ? project : nullptr;
}

void tell_of_game_warnings(Workspace& workspace, const GameFile& file) {
  const std::vector<Error>& warnings = file.game.warnings;
  if (warnings.empty()) return;
  const std::string more = warnings.size() == 1 ? "" : "; and " + counted(std::ssize(warnings) - 1, "more warning");
  workspace.notify(printable(warnings.front().text()) + more);
}

Tab* open_game_level(Workspace& workspace, OpenProject& game, const std::string& part) {
  const ProjectContents& contents = game.document->contents();
  Result<Level> level = contents.level(part);
  if (!level) {
    workspace.complain("Cannot open the level", level.error());
    return nullptr;
  }
  Tab& tab = workspace.add_tab(*std::move(level));
  tab.source = game.document->path();
  tab.staged = *contents.text(part);
  tab.document.join(game.document, part);
  tab.import_notes = reading_notes(contents.game->game, workspace.catalog);
  return &tab;
}

void hold_game_brush(Workspace& workspace) {
  Toolbox& toolbox = workspace.toolbox;
  const Document& document = workspace.tab()->document;
  const std::vector<Prefab>& objects = document.level().prefabs;
  const EntitySpec& brush = toolbox.options().brush;
  const bool is_object = document.level().find_prefab(brush.prefab) != nullptr;
  const bool fits = is_object && brush.is_plain() && !toolbox.has_foreign_brush() && !toolbox.options().paints_tiles;
  if (fits || objects.empty()) return;
  const CollisionLayers layers(document);
  const auto first =
      std::ranges::find_if(objects, [&](const Prefab& each) { return !layers.is_background(each.name); });
  toolbox.hold_brush(EntitySpec::of(is_object ? brush.prefab : first != objects.end() ? first->name : objects[0].name));
}

std::vector<std::string> add_game_levels(Workspace& workspace, OpenProject& game, std::span<const Level> levels) {
  std::vector<IncomingLevel> incoming;
  // The messages are those of the level that they were made from.
  for (const Level& level : levels) incoming.emplace_back(IncomingLevel{level}).level.message.clear();
  const std::string after = workspace.tab() != nullptr ? workspace.tab()->document.file() : "";
  const Result<LevelFiles> added = add_levels(*game.document, std::move(incoming), after);
  if (!added) {
    workspace.complain("Cannot add the levels", added.error());
    return {};
  }
  follow_levels(workspace, game);
  game.table->select(*added);
  return *added;
}

std::vector<std::string> messages_in_play(const Workspace& workspace) {
  const Tab& tab = *workspace.tab();
  std::vector<std::string> messages = tab.play->readout().messages;
  if (!is_listed_in_game(tab) || tab.play->state().status() != GameStatus::won) return messages;
  const ProjectDocument& game = *tab.document.project();
  if (game.project().levels.back().file == tab.document.file())
    std::ranges::move(game.game()->closing_messages(), std::back_inserter(messages));
  return messages;
}

bool is_listed_in_game(const Tab& tab) {
  if (!tab.document.is_in_game()) return false;
  const Project& game = tab.document.project()->project();
  return place_of(game, tab.document.file()) < game.levels.size();
}

bool is_deleted_from_game(const Tab& tab) { return tab.document.is_in_game() && !is_listed_in_game(tab); }

std::string putting_back_text(const Tab& tab) {
  return "This level has been deleted from the game. Saving it puts it back as " +
         game_level_title(tab.document.project()->project().levels.size()) + ".";
}

void save_game_from(Workspace& workspace, Tab& tab) {
  if (is_listed_in_game(tab)) return save_project(workspace, *workspace.project_of(tab));
  const auto saving = [&workspace, key = tab.key](bool puts_back) {
    return [&workspace, key, puts_back] {
      Tab* same = workspace.find_tab(key);
      if (same != nullptr && (!puts_back || keep_in_game(workspace, *same)))
        save_project(workspace, *workspace.project_of(*same));
    };
  };
  workspace.ask(Question{"Put the level back?",
                         putting_back_text(tab),
                         {{"Put it back", saving(true)}, {"Save the game without it", saving(false)}, {"Cancel"}}});
}

void save_game_level(Workspace& workspace, Tab& tab, const std::function<void()>& then) {
  if (keep_in_game(workspace, tab)) save_project_with(workspace, *workspace.project_of(tab), {tab.key}, then);
}

Result<std::string> edited_game_text(const Workspace& workspace, const OpenProject& game) {
  return game.document->game_text(edited_maps(workspace, game));
}

void save_game_copy(Workspace& workspace, OpenProject& game) {
  const fs::path path = game.document->path();
  workspace.ask(FileRequest{"Save a copy of the game",
                            FileRequest::Kind::save_file,
                            {".txt"},
                            path.parent_path(),
                            path.stem().string() + "-copy.txt",
                            [&workspace, key = game.key](const std::string& chosen) {
                              if (OpenProject* same = project_with_key(workspace, key))
                                write_game_copy(workspace, *same, chosen);
                            }});
}

Recovery::Unsaved unsaved_game(const Workspace& workspace, const OpenProject& game) {
  std::uint64_t revision = game.document->revision();
  for (const Tab* tab : tabs_of(workspace, game)) {
    if (tab->is_modified()) revision = revision * 1'000'003 + tab->document.own_revision();
  }
  const auto copy = std::make_shared<const TextChanges>(game.document->game_copy(edited_maps(workspace, game)));
  return {game.key, revision, game.document->path(), {}, {}, copy};
}

}  // namespace gridwright::editor
