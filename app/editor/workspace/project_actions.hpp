#pragma once

#include <functional>
#include <string>

#include "app/editor/workspace/workspace.hpp"

/// Opening, saving and closing projects, with the questions that keep work from being lost.
namespace gridwright::editor {

/// Takes the folder, its gridwright.json or a PuzzleScript game, and finds it if it is open. It is not brought to the
/// front. Says what is wrong, and gives null, if it cannot.
OpenProject* open_project(Workspace& workspace, const std::string& path);
/// Shows one of its levels, saved or not, in a tab. Null after saying why not.
Tab* open_project_level(Workspace& workspace, OpenProject& project, const std::string& file);
/// Null if it has been closed.
OpenProject* project_with_key(const Workspace& workspace, std::uint64_t key);
std::vector<Tab*> tabs_of(const Workspace& workspace, const OpenProject& project);
/// Null if that level is not open.
Tab* tab_of(const Workspace& workspace, const OpenProject& project, const std::string& file);

/// For a tab whose path is set.
void join_project(Tab& tab, OpenProject& project);
/// Brings the open levels up to their projects.
void follow_projects(Workspace& workspace);

/// Makes the edit, or tells the designer why not.
bool edit_project(Workspace& workspace, OpenProject& project, ProjectEdit edit);
/// Of its last change, wherever that was made.
void undo_in_project(Workspace& workspace, OpenProject& project);
void redo_in_project(Workspace& workspace, OpenProject& project);

/// Whether it, or any level of it that is open, has changes to save.
bool has_unsaved_work(const Workspace& workspace, const OpenProject& project);
/// The project and those levels, all or none. `then` runs once they are safely on disk, and not otherwise.
void save_project(Workspace& workspace, OpenProject& project, const std::function<void()>& then = {});
/// The same, with only the levels of the tabs that have these keys.
void save_project_with(Workspace& workspace, OpenProject& project, const std::vector<std::uint64_t>& tabs,
                       const std::function<void()>& then = {});
/// `then` runs once there is nothing of the project's own to lose.
void ask_to_save_project(Workspace& workspace, OpenProject& project, const std::function<void()>& then);
/// With its levels.
void close_project(Workspace& workspace, OpenProject& project);
/// Reloads what has changed on disk, and asks where that would replace unsaved changes. Returns whether anything had.
bool notice_change_on_disk(Workspace& workspace, OpenProject& project);

}  // namespace gridwright::editor
