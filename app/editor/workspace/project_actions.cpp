#include "app/editor/workspace/project_actions.hpp"

#include <algorithm>

#include "app/editor/model/game_file.hpp"
#include "app/editor/workspace/file_actions.hpp"
#include "app/editor/workspace/game_actions.hpp"
#include "app/editor/workspace/play_actions.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"

namespace gridwright::editor {
namespace {

/// A project may be closed while a question about it waits, so answers find it again by its key.
std::function<void()> with_project(Workspace& workspace, const OpenProject& project,
                                   std::function<void(OpenProject&)> act) {
  return [&workspace, key = project.key, act = std::move(act)] {
    if (OpenProject* found = project_with_key(workspace, key)) act(*found);
  };
}

std::string listed_files(const std::vector<std::string>& files) {
  constexpr std::size_t kMostListed = 8;
  std::string text;
  for (std::size_t i = 0; i < std::min(files.size(), kMostListed); ++i) text += "\n    " + printable(files[i]);
  return files.size() > kMostListed ? text + "\n    and " + std::to_string(files.size() - kMostListed) + " more" : text;
}

/// A game's map has no file of its own, so all that it holds counts.
FileText staged_text(const Tab& tab) {
  if (tab.document.is_in_game()) return *tab.document.project()->contents().text(tab.document.file());
  const TextChanges& unsaved = *tab.document.project()->contents().unsaved;
  const auto found = unsaved.find(tab.document.file());
  return found == unsaved.end() ? nullptr : found->second.after;
}

bool is_deleted(const Tab& tab) {
  return staged_text(tab) == nullptr &&
         (tab.document.is_in_game() || tab.document.project()->contents().unsaved->contains(tab.document.file()));
}

/// A tab with no edits of its own shows what its file now holds, and closes if that has gone.
void follow_staged_file(Workspace& workspace, Tab& tab) {
  tab.document.follow_project();
  const ProjectContents& contents = tab.document.project()->contents();
  const FileText staged = staged_text(tab);
  if (std::exchange(tab.staged, staged) == staged && !is_deleted(tab)) return;
  if (tab.is_modified()) return;
  if (contents.stamp(tab.document.file()) == 0) {
    if (!tab.has_unsaved_play()) return workspace.remove_tab(tab);
    tab.saved_revision = 0;
    return;
  }
  Result<Level> level = contents.level(tab.document.file());
  if (!level) return;
  level->legend = tab.document.level().legend;
  if (own_part(*level) == own_part(tab.document.level())) return;
  tab.document.replace("Follow the project", *std::move(level));
  tab.saved_revision = tab.document.own_revision();
}

void write_project_files(Workspace& workspace, OpenProject& project, const std::vector<std::uint64_t>& keys,
                         const std::function<void()>& then) {
  ProjectDocument& document = *project.document;
  const auto fail = [&](const Error& error) {
    workspace.ask(Question{document.game() != nullptr ? "The game was not saved" : "The project was not saved",
                           error.text() + "\n\nYour work is still here."});
  };
  std::map<std::string, FileText> texts;
  std::vector<std::pair<Tab*, bool>> rewritten;
  for (Tab* tab : tabs_of(workspace, project)) {
    tab->document.follow_project();
    const std::string& file = tab->document.file();
    const bool is_saved = std::ranges::count(keys, tab->key) > 0;
    if (is_saved || (staged_text(*tab) && file_stamp(tab->path) == tab->disk_stamp))
      rewritten.emplace_back(tab, is_saved);
    if (!is_saved) continue;
    const auto text = document.contents().text_for(tab->document.level(), file, tab->version.commented);
    if (!text) return fail(text.error());
    texts[file] = *text;
  }
  if (const Result<Done> saved = document.save(texts); !saved) return fail(saved.error());
  for (const auto& [tab, is_saved] : rewritten) {
    if (is_saved) tab->saved_revision = tab->document.own_revision();
    tab->told_stamp = tab->disk_stamp = file_stamp(tab->path);
    tab->version = read_file_version(tab->path);
    tab->staged = nullptr;
  }
  const bool leaves_out =
      std::ranges::any_of(tabs_of(workspace, project), [](const Tab* tab) { return is_deleted_from_game(*tab); });
  workspace.notify("Saved " +
                   (document.game() != nullptr ? printable(document.project().rules_file) : document.title()) +
                   (leaves_out ? " without the deleted level, which stays in its tab" : ""));
  // Saving may have added legend lines.
  if (document.game() != nullptr) follow_projects(workspace);
  workspace.recovery.keep(workspace.unsaved());
  if (then) then();
}

/// The tabs of a game show its one file, so they give up their edits too, each as an undo step.
Result<Done> reload_own_files(Workspace& workspace, OpenProject& project) {
  if (const Result<Done> read = project.document->reload(); !read || project.document->game() == nullptr) return read;
  for (Tab* tab : tabs_of(workspace, project)) {
    if (is_deleted(*tab)) continue;
    tab->saved_revision = tab->document.own_revision();
    tab->staged = nullptr;
  }
  return Done{};
}

/// Gives up what was to be written to these files, and takes what they hold.
void keep_files_on_disk(Workspace& workspace, OpenProject& project, const std::vector<std::string>& files) {
  ProjectDocument& document = *project.document;
  const bool has_own = std::ranges::any_of(files, [&](const std::string& file) { return document.is_own_file(file); });
  Result<Done> taken = has_own ? reload_own_files(workspace, project) : Done{};
  for (const std::string& file : files) {
    if (!taken || document.is_own_file(file)) continue;
    taken = document.take_from_disk(file);
    if (Tab* tab = tab_of(workspace, project, file); tab != nullptr && taken) reload(workspace, *tab);
  }
  if (!taken) workspace.complain("Cannot reload the project", taken.error());
  follow_projects(workspace);
}

void reload_project(Workspace& workspace, OpenProject& project) {
  if (const Result<Done> read = reload_own_files(workspace, project); !read)
    return workspace.notify("Changed on disk, and cannot be read: " + read.error().text());
  follow_projects(workspace);
  workspace.notify(project.document->title() +
                   " changed on disk and was reloaded. Undo in its tab brings back what was here.");
}

/// A step that changed a level as well goes through that level, so that neither half is left alone.
void travel_in_project(Workspace& workspace, OpenProject& project, bool forwards) {
  ProjectDocument& shared = *project.document;
  if (!(forwards ? shared.can_redo() : shared.can_undo())) return;
  const std::uint64_t serial = shared.history()[shared.current_step() + (forwards ? 1 : 0)].edit.serial;
  Tab* maker = nullptr;
  std::size_t step = 0;
  for (Tab* tab : tabs_of(workspace, project)) {
    const auto& history = tab->document.history();
    const auto half = std::ranges::find(history, serial, &Document::Step::serial);
    if (half == history.end()) continue;
    maker = tab;
    step = static_cast<std::size_t>(half - history.begin());
  }
  const char* title = forwards ? "Cannot redo" : "Cannot undo";
  if (maker != nullptr && !forwards && maker->document.current_step() > step)
    return workspace.ask(
        Question{title, "That also changed " + maker->title() + ", which has been edited since. Undo in its tab."});
  const bool is_next_there = maker != nullptr && maker->document.current_step() == (forwards ? step - 1 : step);
  if (const Refusal refusal = forwards ? shared.redo() : shared.undo()) return workspace.ask(Question{title, *refusal});
  if (is_next_there) maker->document.go_to_step(forwards ? step : step - 1);
  follow_projects(workspace);
}

}  // namespace

OpenProject* open_project(Workspace& workspace, const std::string& path) {
  const bool is_game = is_game_file(path);
  std::error_code error;
  const std::string place = is_game ? fs::canonical(path, error).string() : project_folder(path);
  for (const auto& open : workspace.projects()) {
    if (open->document->path() == place) return open.get();
  }
  const auto document =
      is_game ? ProjectDocument::open_game(place, workspace.catalog) : ProjectDocument::open(path, workspace.catalog);
  if (!document) {
    workspace.complain(is_game ? "Cannot open the game" : "Cannot open the project", document.error());
    return nullptr;
  }
  if (is_game) tell_of_game_warnings(workspace, *(*document)->game());
  for (const Error& warning : project_warnings((*document)->project())) workspace.notify(warning.text());
  return &workspace.add_project(*document);
}

std::vector<Tab*> tabs_of(const Workspace& workspace, const OpenProject& project) {
  std::vector<Tab*> tabs;
  for (const auto& tab : workspace.tabs()) {
    if (tab->document.project() == project.document.get()) tabs.push_back(tab.get());
  }
  return tabs;
}

OpenProject* project_with_key(const Workspace& workspace, std::uint64_t key) {
  const auto found = std::ranges::find(workspace.projects(), key, &OpenProject::key);
  return found == workspace.projects().end() ? nullptr : found->get();
}

Tab* tab_of(const Workspace& workspace, const OpenProject& project, const std::string& file) {
  const std::string path = path_in(project.document->project(), file);
  for (const auto& tab : workspace.tabs()) {
    if (tab->document.project() == project.document.get() ? tab->document.file() == file : tab->path == path)
      return tab.get();
  }
  return nullptr;
}

void join_project(Tab& tab, OpenProject& project) {
  tab.document.join(project.document, file_in(project.document->project(), tab.path));
  tab.staged = staged_text(tab);
}

Tab* open_project_level(Workspace& workspace, OpenProject& project, const std::string& file) {
  if (Tab* open = tab_of(workspace, project, file)) {
    workspace.show(open);
    return open;
  }
  const ProjectContents& contents = project.document->contents();
  if (contents.game) return open_game_level(workspace, project, file);
  const std::string path = path_in(*contents.project, file);
  const FileSighting seen(path);
  Result<Level> level = contents.level(file);
  if (!level || !level->membership || level->membership->project != contents.project) {
    // It may need mending, or be in another format or project.
    if (!contents.unsaved->contains(file)) return open_file(workspace, path) ? workspace.tab() : nullptr;
    if (!level || level->membership) {
      workspace.complain("Cannot open the level", level ? Error{path, "", "it is not in this project"} : level.error());
      return nullptr;
    }
  }
  Tab& tab = workspace.add_tab(*std::move(level));
  tab.path = path;
  // One that does not name the project stays out of it, since joining could change how it plays.
  if (tab.document.level().membership) {
    join_project(tab, project);
  } else {
    tab.staged = contents.unsaved->at(file).after;
  }
  base_on(tab, seen);
  if (tab.staged) tab.version.commented = tab.staged;
  return &tab;
}

void follow_projects(Workspace& workspace) {
  for (const auto& project : workspace.projects()) {
    if (std::exchange(project->followed, project->document->revision()) == project->document->revision()) continue;
    for (Tab* tab : tabs_of(workspace, *project)) follow_staged_file(workspace, *tab);
  }
}

bool edit_project(Workspace& workspace, OpenProject& project, ProjectEdit edit) {
  const std::string label = edit.label;
  const Refusal refusal = project.document->edit(std::move(edit));
  if (refusal) workspace.ask(Question{label, "Nothing was changed. " + *refusal});
  follow_projects(workspace);
  return !refusal;
}

void undo_in_project(Workspace& workspace, OpenProject& project) { travel_in_project(workspace, project, false); }
void redo_in_project(Workspace& workspace, OpenProject& project) { travel_in_project(workspace, project, true); }

bool has_unsaved_work(const Workspace& workspace, const OpenProject& project) {
  const auto has_edits = [](const Tab* tab) { return tab->is_modified() && !is_deleted_from_game(*tab); };
  return project.document->is_modified() || std::ranges::any_of(tabs_of(workspace, project), has_edits);
}

void save_project_with(Workspace& workspace, OpenProject& project, const std::vector<std::uint64_t>& tabs,
                       const std::function<void()>& then) {
  std::vector<std::string> files = project.document->conflicts();
  for (Tab* tab : tabs_of(workspace, project)) {
    const std::int64_t stamp = file_stamp(tab->path);
    if (std::ranges::count(tabs, tab->key) == 0 || stamp == 0 || stamp == tab->disk_stamp) continue;
    tab->told_stamp = stamp;
    if (std::ranges::count(files, tab->document.file()) == 0) files.push_back(tab->document.file());
  }
  if (files.empty()) return write_project_files(workspace, project, tabs, then);
  const auto replace = [&workspace, tabs, then](OpenProject& same) {
    write_project_files(workspace, same, tabs, then);
  };
  const auto keep = [&workspace, files](OpenProject& same) { keep_files_on_disk(workspace, same, files); };
  workspace.ask(Question{"Files have changed on disk",
                         "Something else has written these since they were read:\n" + listed_files(files) +
                             "\n\nSaving would replace that. If you reload them, Undo brings yours back.",
                         {{"Reload them", with_project(workspace, project, keep)},
                          {"Replace them", with_project(workspace, project, replace)},
                          {"Cancel"}}});
}

void save_project(Workspace& workspace, OpenProject& project, const std::function<void()>& then) {
  std::vector<std::uint64_t> keys;
  for (const Tab* tab : tabs_of(workspace, project)) {
    // A deleted level comes back only if it is saved in its own tab.
    if (tab->is_modified() && !is_deleted(*tab)) keys.push_back(tab->key);
  }
  save_project_with(workspace, project, keys, then);
}

void ask_to_save_project(Workspace& workspace, OpenProject& project, const std::function<void()>& then) {
  if (!project.document->is_modified()) return then();
  workspace.show_project(&project);
  const auto save_it = [&workspace, then](OpenProject& same) { save_project_with(workspace, same, {}, then); };
  workspace.ask(Question{"Unsaved changes",
                         std::string("Save the changes to the ") +
                             (project.document->game() != nullptr ? "game " : "project ") + project.document->title() +
                             "?",
                         {{"Save", with_project(workspace, project, save_it)}, {"Discard", then}, {"Cancel"}}});
}

void close_project(Workspace& workspace, OpenProject& project) {
  std::vector<std::uint64_t> keys;
  for (const Tab* tab : tabs_of(workspace, project)) keys.push_back(tab->key);
  const auto remove =
      with_project(workspace, project, [&workspace](OpenProject& same) { workspace.remove_project(same); });
  ask_to_save_tabs(workspace, keys, with_project(workspace, project, [&workspace, remove](OpenProject& same) {
                     ask_to_save_project(workspace, same, remove);
                   }));
}

bool notice_change_on_disk(Workspace& workspace, OpenProject& project) {
  ProjectDocument& document = *project.document;
  if (!document.notice_change_on_disk()) return false;
  std::vector<std::string> files = document.conflicts();
  std::erase_if(files, [&](const std::string& file) { return !document.is_own_file(file); });
  if (document.game() != nullptr && file_stamp(document.path()) == 0) {
    workspace.notify(printable(document.path()) + " is no longer on disk. Save to put it back.");
    return true;
  }
  if (files.empty() || !has_unsaved_work(workspace, project)) {
    reload_project(workspace, project);
    return true;
  }
  workspace.ask(Question{
      document.game() != nullptr ? "The game has changed on disk" : "The project has changed on disk",
      "Something else has written these, and you have unsaved changes to them:\n" + listed_files(files) +
          "\n\nIf you reload" + (document.game() != nullptr ? ", Undo in each tab" : " the project, Undo in its tab") +
          " brings yours back.",
      {{"Reload",
        with_project(workspace, project, [&workspace](OpenProject& same) { reload_project(workspace, same); })},
       {"Keep mine"}}});
  return true;
}

}  // namespace gridwright::editor
