#include "app/editor/workspace/game_conversion.hpp"

#include "app/editor/model/game_file.hpp"
#include "app/editor/workspace/file_actions.hpp"
#include "app/editor/workspace/game_actions.hpp"
#include "app/editor/workspace/level_list_actions.hpp"
#include "app/editor/workspace/project_actions.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/new_project.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/interchange/puzzlescript/game_projects.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"

namespace gridwright::editor {
namespace {

Result<Done> write_project_of(const std::string& text, const std::string& folder, const Catalog& catalog) {
  if (Result<Done> free = check_new_project_folder(folder); !free) return free;
  const Result<puzzlescript::Game> game = puzzlescript::read_game(text, catalog);
  if (!game) return game.error();
  const Result<PlannedProject> plan = puzzlescript::plan_project_of_game(folder, *game, "", catalog);
  return plan ? change_files(plan->project.folder, plan->changes) : plan.error();
}

Result<std::vector<SourceLevel>> levels_in_front(const Workspace& workspace) {
  const OpenProject* open = workspace.project();
  if (open == nullptr) return std::vector<SourceLevel>{{workspace.tab()->document.level(), workspace.tab()->title()}};
  std::vector<SourceLevel> levels;
  for (const ListedLevel& listed : open->document->project().levels) {
    Tab* tab = tab_of(workspace, *open, listed.file);
    if (tab != nullptr) tab->document.follow_project();
    Result<Level> level = tab != nullptr ? tab->document.level() : open->document->contents().level(listed.file);
    if (!level) return level.error();
    levels.push_back({*std::move(level), listed.file});
  }
  return levels;
}

/// The file dialog has asked about a file that is there. Only a game is replaced, and never a project's rules.
void write_exported_game(Workspace& workspace, const puzzlescript::WrittenGame& game, const std::string& path) {
  const Result<Done> written = file_stamp(path) == 0 || is_game_file(path)
                                   ? write_file(path, game.text)
                                   : Error{path, "", "not replaced, as it is no PuzzleScript game"};
  if (!written) return workspace.complain("The game was not exported", written.error());
  const std::string name = printable(fs::path(path).filename().string());
  if (game.notes.empty()) return workspace.notify("Exported " + name);
  std::string text = name + " is written, and plays the same.\n";
  for (const std::string& note : game.notes) text += "\n    " + printable(note);
  workspace.ask(Question{"Exported, with changes", text});
}

}  // namespace

void make_project_of_game(Workspace& workspace) {
  const OpenProject& game = *game_in_front(workspace);
  const Result<std::string> text = edited_game_text(workspace, game);
  if (!text) return workspace.complain("The project was not made", text.error());
  const auto make = [&workspace, text = *text](const std::string& folder) {
    if (const Result<Done> made = write_project_of(text, folder, workspace.catalog); !made)
      return workspace.complain("The project was not made", made.error());
    open_path(workspace, folder);
  };
  const fs::path path = game.document->path();
  workspace.ask(FileRequest{
      "Make a project: name its new folder", FileRequest::Kind::new_folder, {}, path.parent_path(), path.stem(), make});
}

void export_to_puzzlescript(Workspace& workspace) {
  const auto game = [&]() -> Result<puzzlescript::WrittenGame> {
    const Result<std::vector<SourceLevel>> levels = levels_in_front(workspace);
    if (!levels) return levels.error();
    const ArtSubject subject = levels->empty() ? ArtSubject{} : art_subject(levels->front().level);
    return puzzlescript::write_game(*levels, workspace.textures.art_for(subject).painter, workspace.catalog);
  }();
  if (!game) return workspace.complain("This cannot be a PuzzleScript game", game.error());
  const OpenProject* open = workspace.project();
  const std::string title = open != nullptr ? open->document->title() : workspace.tab()->title();
  workspace.ask(
      FileRequest{"Export a PuzzleScript game",
                  FileRequest::Kind::save_file,
                  {".txt"},
                  working_folder(workspace),
                  safe_file_stem(title) + ".txt",
                  [&workspace, game = *game](const std::string& path) { write_exported_game(workspace, game, path); }});
}

}  // namespace gridwright::editor
