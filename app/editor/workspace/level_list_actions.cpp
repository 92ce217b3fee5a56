#include "app/editor/workspace/level_list_actions.hpp"

#include <algorithm>

#include "app/editor/workspace/file_actions.hpp"
#include "app/editor/workspace/project_actions.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/interchange/project_art.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/platform/filesystem.hpp"

namespace gridwright::editor {
namespace {

/// A project may be closed while a question about it waits.
bool conclude(Workspace& workspace, OpenProject& project, const std::string& title, const Refusal& refusal) {
  if (refusal) workspace.ask(Question{title, "Nothing was changed. " + *refusal});
  follow_projects(workspace);
  follow_levels(workspace, project);
  return !refusal;
}

/// The levels that an edit has made become the selection.
bool conclude(Workspace& workspace, OpenProject& project, const std::string& title, const Result<LevelFiles>& made) {
  if (!conclude(workspace, project, title, made ? Refusal() : made.error().text())) return false;
  project.table->select(*made);
  return true;
}

void ask_for_name(Workspace& workspace, const OpenProject& project, const std::string& title, const std::string& name,
                  std::function<Refusal(ProjectDocument&, const std::string&)> rename) {
  workspace.ask(
      Prompt{title, "Name", name,
             [&workspace, key = project.key, rename = std::move(rename)](const std::string& typed) -> Refusal {
               OpenProject* same = project_with_key(workspace, key);
               if (same == nullptr) return {};
               Refusal refusal = rename(*same->document, std::string(trim(typed)));
               conclude(workspace, *same, "", Refusal());
               return refusal;
             }});
}

/// The file under which the project can list this one where it is. Empty if it has to be copied.
std::string file_to_keep(const Project& project, const Level& level, const std::string& path) {
  const std::string file = path.empty() ? "" : file_in(project, path);
  const bool is_anothers = level.membership && level.membership->project->folder != project.folder;
  const bool is_out_of_reach = file.starts_with('.') || file.find("/.") != std::string::npos;
  return is_anothers || is_out_of_reach ? "" : file;
}

Result<Done> read_incoming(Workspace& workspace, const Project& project, const std::string& path,
                           std::vector<IncomingLevel>& incoming) {
  if (const Tab* tab = tab_for(workspace, path); tab != nullptr && tab->is_modified())
    return Error{path, "", "it is open with unsaved changes: save it first, or add it from its tab"};
  Result<LevelFile> file = load_levels(path, mapping_for(project, {}), workspace.catalog);
  if (!file) return file.error();
  for (const std::string& warning : import_warnings(file->report)) workspace.notify(printable(warning));
  for (Level& level : file->levels) {
    const std::string kept = file->imported ? "" : file_to_keep(project, level, path);
    if (level.name.empty() && kept.empty()) level.name = replace_invalid_utf8(fs::path(path).stem().string());
    incoming.push_back({std::move(level), kept});
  }
  return Done{};
}

void add_tab_to(Workspace& workspace, OpenProject& project, Tab& tab) {
  IncomingLevel incoming{tab.document.level(),
                         file_to_keep(project.document->project(), tab.document.level(), tab.path)};
  if (incoming.level.name.empty() && incoming.file.empty()) incoming.level.name = tab.title();
  const bool is_moved = !incoming.file.empty() && project.document->game() == nullptr;
  if (is_moved && tab.has_unsaved_play())
    return workspace.notify("Its play has bookmarks or branches. Save the play first.");
  std::vector<std::string> warnings;
  const Result<LevelFiles> added = add_levels(*project.document, {std::move(incoming)}, "", &warnings);
  if (!conclude(workspace, project, "Cannot add the level", added)) return;
  // A tab stays if it has anything that the project's level lacks: a play, or edits to a file elsewhere.
  if (is_moved || (!tab.has_unsaved_play() && (tab.path.empty() || !tab.is_modified()))) workspace.remove_tab(tab);
  open_project_level(workspace, project, added->front());
  workspace.notify("Added to " + project.document->title() + " as " +
                   (project.document->game() != nullptr ? workspace.tab()->title() : printable(added->front())));
  tell_of_art_warnings(workspace, warnings);
}

bool has_new_solution(const LevelSurvey& survey, const EditEffect& effect) {
  return effect.kind != EditEffect::Kind::unknown && survey.row(effect.place).measures->best_length();
}

}  // namespace

void tell_of_art_warnings(Workspace& workspace, const std::vector<std::string>& warnings) {
  constexpr std::size_t kMostTold = 3;
  for (std::size_t i = 0; i < std::min(warnings.size(), kMostTold); ++i) workspace.notify(printable(warnings[i]));
  if (warnings.size() > kMostTold)
    workspace.notify("And " + counted(static_cast<long long>(warnings.size() - kMostTold), "more warning") + ".");
}

void follow_levels(Workspace& workspace, OpenProject& project) {
  std::vector<LevelSurvey::Edited> edited;
  for (const auto& tab : workspace.tabs()) {
    if (workspace.project_of(*tab) != &project) continue;
    tab->document.follow_project();
    if (tab->is_modified()) edited.push_back({tab->document.file(), tab->document.revision(), &tab->document.level()});
  }
  project.survey->follow(edited, workspace.now);
}

void add_new_level(Workspace& workspace, OpenProject& project) {
  follow_levels(workspace, project);
  const std::vector<ListedLevel>& listed = project.document->project().levels;
  std::string after = workspace.tab() != nullptr ? workspace.tab()->document.file() : project.table->current();
  if (after.empty() && !listed.empty()) after = listed.back().file;
  const LevelSurvey::Snapshot& now = project.survey->snapshot();
  const Result<Level> neighbour = current_level(now.contents, now.open, after);
  const Size size = neighbour ? neighbour->board.size() : Size{};
  // A smaller one would be little but its walls.
  Level level = std::min(size.width, size.height) >= 5 ? starter_level(size) : starter_level();
  // A game fills empty cells with its background.
  if (now.contents.game) level.board = Board(neighbour ? size : level.size());
  // One that was made of a game has no use for the built-in room either.
  const std::vector<std::string>& hidden = project.document->project().hidden_prefabs;
  if (!now.contents.game && neighbour && std::ranges::count(hidden, "floor") > 0 &&
      std::ranges::count(hidden, "agent") > 0) {
    level.board = Board(size);
    if (const Stack& corner = neighbour->board.at({0, 0}); !corner.empty()) level.board.fill(Stack({corner[0]}));
  }
  level.name = "Level " + std::to_string(listed.size() + 1);
  // It is won and moved in as its neighbour is, unless that names pieces of its own.
  if (neighbour) {
    if (neighbour->move.parameters.members().empty()) level.move = neighbour->move;
    if (neighbour->objective.parameters.members().empty()) level.objective = neighbour->objective;
  }
  const Result<LevelFiles> added = add_levels(*project.document, {{std::move(level)}}, after);
  if (conclude(workspace, project, "Cannot add a level", added)) open_project_level(workspace, project, added->front());
}

void add_level_files(Workspace& workspace, OpenProject& project, const std::string& path) {
  const Project& game = project.document->project();
  const bool is_many = is_pack(path);
  const Result<std::vector<std::string>> paths = is_many ? list_pack(path) : std::vector{path};
  if (!paths) return workspace.complain("Cannot add the levels", paths.error());
  std::vector<IncomingLevel> incoming;
  for (const std::string& each : *paths) {
    if (project.survey->find(file_in(game, each)) != nullptr) continue;
    if (const Result<Done> read = read_incoming(workspace, game, each, incoming); !read)
      return workspace.complain("Cannot add the levels", read.error());
  }
  if (incoming.empty())
    return workspace.notify(paths->empty() ? "That folder has no levels." : "The project has that already.");
  std::vector<std::string> warnings;
  const Result<LevelFiles> added =
      add_levels(*project.document, std::move(incoming), project.table->current(), &warnings);
  if (!conclude(workspace, project, "Cannot add the levels", added)) return;
  tell_of_art_warnings(workspace, warnings);
  // Such a tab shows the level as it was outside the project.
  for (const std::string& file : *added) {
    Tab* tab = tab_of(workspace, project, file);
    if (tab != nullptr && workspace.project_of(*tab) == nullptr && !tab->has_unsaved_play()) workspace.remove_tab(*tab);
  }
}

void ask_for_level_files(Workspace& workspace, OpenProject& project) {
  workspace.ask(FileRequest{"Add a level file, or a folder of them", FileRequest::Kind::open_file_or_folder,
                            level_extensions(), project.document->project().folder, "",
                            [&workspace, key = project.key](const std::string& path) {
                              if (OpenProject* same = project_with_key(workspace, key))
                                add_level_files(workspace, *same, path);
                            }});
}

void add_tab_to_a_project(Workspace& workspace) {
  if (OpenProject* own = workspace.project()) return add_tab_to(workspace, *own, *workspace.tab());
  if (workspace.projects().size() == 1) return add_tab_to(workspace, *workspace.projects().front(), *workspace.tab());
  Question question{"Add to a project", "Which project is " + workspace.tab()->title() + " to join?", {}};
  for (const auto& project : workspace.projects()) {
    question.choices.push_back({std::to_string(question.choices.size() + 1) + ". " + project->document->title(),
                                [&workspace, key = project->key, tab_key = workspace.tab()->key] {
                                  OpenProject* same = project_with_key(workspace, key);
                                  Tab* tab = workspace.find_tab(tab_key);
                                  if (same != nullptr && tab != nullptr) add_tab_to(workspace, *same, *tab);
                                }});
  }
  question.choices.push_back({"Cancel"});
  workspace.ask(std::move(question));
}

void play_project_level(Workspace& workspace, OpenProject& project, const std::string& file) {
  if (open_project_level(workspace, project, file) != nullptr && workspace.start_play())
    workspace.tab()->play->set_debugging(false);
}

void duplicate_selected_levels(Workspace& workspace, OpenProject& project) {
  follow_levels(workspace, project);
  conclude(workspace, project, "Cannot duplicate",
           duplicate_levels(*project.document, project.table->selection(), project.survey->snapshot().open));
}

void name_selected_files(Workspace& workspace, OpenProject& project) {
  follow_levels(workspace, project);
  conclude(workspace, project, "Cannot rename the files",
           name_files_after_levels(*project.document, project.table->selection(), project.survey->snapshot().open));
}

void delete_selected_levels(Workspace& workspace, OpenProject& project) {
  const LevelFiles files = project.table->selection();
  if (!conclude(workspace, project, "Cannot delete", delete_levels(*project.document, files))) return;
  const bool is_one = files.size() == 1;
  std::string text = "Deleted " + counted(std::ssize(files), "level") + ". ";
  if (project.document->game() == nullptr)
    text += is_one ? "The file goes when you save. " : "The files go when you save. ";
  workspace.notify(text + (is_one ? "Undo brings it back." : "Undo brings them back."));
}

void shift_selection(Workspace& workspace, OpenProject& project, bool is_later) {
  conclude(workspace, project, "Cannot move", shift_levels(*project.document, project.table->selection(), is_later));
  project.table->reveal = project.table->current();
}

void drop_selection(Workspace& workspace, OpenProject& project, std::size_t place, const std::string& chapter) {
  conclude(workspace, project, "Cannot move",
           move_levels(*project.document, project.table->selection(), place, chapter));
}

void ask_to_group(Workspace& workspace, OpenProject& project) {
  const std::vector<ListedLevel>& listed = project.document->project().levels;
  std::set<std::string> chapters;
  for (const ListedLevel& each : listed) chapters.insert(each.chapter);
  std::size_t number = chapters.size() - chapters.count("") + 1;
  while (chapters.contains("Chapter " + std::to_string(number))) ++number;
  ask_for_name(workspace, project, "Group into a chapter", "Chapter " + std::to_string(number),
               [files = project.table->selection()](ProjectDocument& document, const std::string& name) {
                 return group_levels(document, files, name);
               });
}

void ask_to_rename_level(Workspace& workspace, OpenProject& project) {
  const std::string file = project.table->current();
  const LevelSurvey::Snapshot& now = project.survey->snapshot();
  const Result<Level> level = current_level(now.contents, now.open, file);
  if (!level) return workspace.complain("Cannot rename the level", level.error());
  ask_for_name(
      workspace, project, "Rename level", level->name.empty() ? project.survey->find(file)->name() : level->name,
      [file](ProjectDocument& document, const std::string& name) { return rename_level(document, file, name); });
}

std::string current_chapter(const OpenProject& project) {
  const Project& game = project.document->project();
  const std::size_t place = place_of(game, project.table->current());
  return place < game.levels.size() ? game.levels[place].chapter : "";
}

void ask_to_rename_chapter(Workspace& workspace, OpenProject& project) {
  ask_for_name(workspace, project, "Rename chapter", current_chapter(project),
               [file = project.table->current()](ProjectDocument& document, const std::string& name) {
                 return rename_chapter(document, file, name);
               });
}

void dissolve_current_chapter(Workspace& workspace, OpenProject& project) {
  conclude(workspace, project, "Cannot dissolve the chapter",
           dissolve_chapter(*project.document, project.table->current()));
}

void ask_to_rename_project(Workspace& workspace, OpenProject& project) {
  ask_for_name(workspace, project, "Rename project", project.document->title(), rename_project);
}

std::map<std::string, Solution> solutions_to_store(const OpenProject& project) {
  std::map<std::string, Solution> solutions;
  for (const EditEffect& effect : project.survey->effects()) {
    const LevelSurvey::Row& row = project.survey->row(effect.place);
    if (has_new_solution(*project.survey, effect)) solutions[row.file] = row.measures->solution;
  }
  return solutions;
}

bool has_solutions_to_store(const OpenProject& project) {
  return std::ranges::any_of(project.survey->effects(),
                             [&](const EditEffect& effect) { return has_new_solution(*project.survey, effect); });
}

void store_new_solutions(Workspace& workspace, OpenProject& project) {
  follow_levels(workspace, project);
  auto solutions = solutions_to_store(project);
  const LevelSurvey::Snapshot& now = project.survey->snapshot();
  // A file out of view may have changed on disk since it was searched.
  std::erase_if(solutions, [&](const auto& entry) { return project.survey->recheck(entry.first); });
  Document* origin = workspace.tab() != nullptr ? &workspace.tab()->document : nullptr;
  if (conclude(workspace, project, "Cannot store the solutions",
               store_solutions(*project.document, solutions, now.open, origin)))
    workspace.notify("Stored the new solution of " + counted(std::ssize(solutions), "level") + ".");
}

}  // namespace gridwright::editor
