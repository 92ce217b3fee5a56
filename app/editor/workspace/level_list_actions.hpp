#pragma once

#include "app/editor/workspace/level_table.hpp"
#include "app/editor/workspace/workspace.hpp"

/// What can be done in a project's table of levels, with the questions that go with it.
namespace gridwright::editor {

/// Brings the project's survey, and so its table, up to its document and its tabs.
void follow_levels(Workspace& workspace, OpenProject& project);

/// It follows the level that is showing or selected, and opens in a tab.
void add_new_level(Workspace& workspace, OpenProject& project);
/// A level file in the project's folder is listed where it is. Any other file, or a folder's, is copied.
void add_level_files(Workspace& workspace, OpenProject& project, const std::string& path);
void ask_for_level_files(Workspace& workspace, OpenProject& project);
/// The level that is showing, which is in no project. Asks which, if several are open.
void add_tab_to_a_project(Workspace& workspace);

void play_project_level(Workspace& workspace, OpenProject& project, const std::string& file);

// These act on the selection, which must not be empty.
void duplicate_selected_levels(Workspace& workspace, OpenProject& project);
void name_selected_files(Workspace& workspace, OpenProject& project);
void delete_selected_levels(Workspace& workspace, OpenProject& project);
void shift_selection(Workspace& workspace, OpenProject& project, bool is_later);
void drop_selection(Workspace& workspace, OpenProject& project, std::size_t place, const std::string& chapter);
void ask_to_group(Workspace& workspace, OpenProject& project);
void ask_to_rename_level(Workspace& workspace, OpenProject& project);
void ask_to_rename_chapter(Workspace& workspace, OpenProject& project);
void dissolve_current_chapter(Workspace& workspace, OpenProject& project);
/// Of the table's current level. Empty if it is in none.
std::string current_chapter(const OpenProject& project);

void ask_to_rename_project(Workspace& workspace, OpenProject& project);

/// Of what went wrong with the art of levels that have come into a project. It names the first few.
void tell_of_art_warnings(Workspace& workspace, const std::vector<std::string>& warnings);

/// The best wins, proved shortest or not, of the levels whose minimum or stored solution the shared edits have
/// outdated.
std::map<std::string, Solution> solutions_to_store(const OpenProject& project);
bool has_solutions_to_store(const OpenProject& project);
void store_new_solutions(Workspace& workspace, OpenProject& project);

}  // namespace gridwright::editor
