#include <limits>

#include "app/editor/commands/command.hpp"
#include "app/editor/core/editor.hpp"
#include "app/editor/workspace/level_list_actions.hpp"
#include "app/editor/workspace/project_actions.hpp"

namespace gridwright::editor {
namespace {

using ProjectAction = std::function<void(Workspace&, OpenProject&)>;
using ProjectTest = std::function<bool(const OpenProject&)>;

bool has_current_level(const OpenProject& project) { return !project.table->current().empty(); }
bool is_in_chapter(const OpenProject& project) { return !current_chapter(project).empty(); }

/// With `Scope::always` it is on offer in the tabs of the project's levels too.
Command of_project(const char* id, const char* title, std::vector<std::string> keys, Scope scope, ProjectAction act,
                   ProjectTest test = {}) {
  return {id,
          "Project",
          title,
          std::move(keys),
          scope,
          [act = std::move(act)](Editor& editor) {
            follow_levels(editor, *editor.project());
            act(editor, *editor.project());
          },
          [test = std::move(test)](const Editor& editor) {
            return editor.project() != nullptr && (!test || test(*editor.project()));
          }};
}

Command on_selection(const char* id, const char* title, std::vector<std::string> keys, ProjectAction act) {
  return of_project(id, title, std::move(keys), Scope::project, std::move(act), has_current_level);
}

Command after_a_line(Command command) {
  command.starts_group = true;
  return command;
}

Command shifting(const char* id, const char* title, const char* key, bool is_later) {
  Command command = on_selection(id, title, {key}, [is_later](Workspace& workspace, OpenProject& project) {
    shift_selection(workspace, project, is_later);
  });
  command.repeats = true;
  command.refusal = [](const Editor& editor) {
    return editor.project()->table->is_in_play_order()
               ? ""
               : "Levels move only while the table is in play order, with no search.";
  };
  return command;
}

Command selecting(const char* id, const char* title, std::vector<std::string> keys,
                  std::function<void(LevelTable&)> act) {
  Command command =
      of_project(id, title, std::move(keys), Scope::project,
                 [act = std::move(act)](Workspace& /*workspace*/, OpenProject& project) { act(*project.table); });
  command.menu = "Project/Select";
  command.repeats = true;
  return command;
}

Command picking(const char* id, const char* title, const char* key, int distance,
                LevelTable::Pick how = LevelTable::Pick::only) {
  return selecting(id, title, {key}, [=](LevelTable& table) { table.step(distance, how); });
}

void show_levels_of(Workspace& workspace, OpenProject& project) {
  const Tab* tab = workspace.tab();
  if (tab != nullptr && project.survey->find(tab->document.file()) != nullptr)
    project.table->select({tab->document.file()});
  workspace.show_project(&project);
}

void show_effects_of(Workspace& workspace, OpenProject& project) {
  project.table->page = LevelTable::Page::effects;
  workspace.show_project(&project);
}

bool can_add_tab(const Editor& editor) {
  const OpenProject* own = editor.project();
  return own == nullptr ? !editor.projects().empty() : own->survey->find(editor.tab()->document.file()) == nullptr;
}

}  // namespace

void add_project_commands(Commands& commands) {
  using Pick = LevelTable::Pick;
  constexpr int kPage = 10;
  constexpr int kFar = std::numeric_limits<int>::max();
  commands.insert(
      commands.end(),
      {
          of_project("project.levels", "Show the project's levels", {"Ctrl+L"}, Scope::always, show_levels_of),
          of_project("project.rename", "Rename the project...", {}, Scope::always, ask_to_rename_project),
          of_project("project.add_files", "Add level files...", {}, Scope::always, ask_for_level_files),
          {"project.add_tab",
           "Project",
           "Add this level to the project",
           {},
           Scope::level,
           add_tab_to_a_project,
           can_add_tab},

          after_a_line(on_selection("project.open_level", "Open level", {"Enter"},
                                    [](Workspace& workspace, OpenProject& project) {
                                      open_project_level(workspace, project, project.table->current());
                                    })),
          of_project(
              "project.play", "Play from here", {"P", "F5"}, Scope::project,
              [](Workspace& workspace, OpenProject& project) {
                const std::string file = project.table->current();
                play_project_level(workspace, project, file.empty() ? project.survey->row(0).file : file);
              },
              [](const OpenProject& project) { return !project.document->project().levels.empty(); }),
          on_selection("project.rename_level", "Rename level...", {"F2"}, ask_to_rename_level),
          on_selection("project.name_files", "Name files after their levels", {}, name_selected_files),
          on_selection("project.duplicate", "Duplicate levels", {"Ctrl+D"}, duplicate_selected_levels),
          on_selection("project.delete", "Delete levels", {"Delete"}, delete_selected_levels),
          shifting("project.move_earlier", "Move levels earlier", "Alt+Up", false),
          shifting("project.move_later", "Move levels later", "Alt+Down", true),
          selecting("project.search", "Search the levels", {"Ctrl+F"},
                    [](LevelTable& table) { table.wants_search = true; }),
          selecting("project.select_all", "All levels", {"Ctrl+A"}, &LevelTable::select_all),
          selecting("project.select_none", "No levels", {"Escape"}, [](LevelTable& table) { table.select({}); }),
          picking("project.select_previous", "The level above", "Up", -1),
          picking("project.select_next", "The level below", "Down", 1),
          picking("project.extend_up", "The level above too", "Shift+Up", -1, Pick::range),
          picking("project.extend_down", "The level below too", "Shift+Down", 1, Pick::range),
          picking("project.page_up", "Ten levels up", "PageUp", -kPage),
          picking("project.page_down", "Ten levels down", "PageDown", kPage),
          picking("project.select_first", "The top level", "Home", -kFar),
          picking("project.select_last", "The bottom level", "End", kFar),

          after_a_line(on_selection("project.group", "Group into a chapter...", {"Ctrl+G"}, ask_to_group)),
          of_project("project.rename_chapter", "Rename chapter...", {}, Scope::project, ask_to_rename_chapter,
                     is_in_chapter),
          of_project("project.dissolve_chapter", "Dissolve chapter", {"Ctrl+Shift+G"}, Scope::project,
                     dissolve_current_chapter, is_in_chapter),

          after_a_line(
              of_project("project.effects", "Show what shared edits changed", {}, Scope::always, show_effects_of)),
          of_project("project.store", "Store the new minimums and solutions", {}, Scope::always, store_new_solutions,
                     has_solutions_to_store),
          of_project(
              "project.dismiss", "Clear the list of changes", {}, Scope::always,
              [](Workspace& /*workspace*/, OpenProject& project) { project.survey->dismiss_effects(); },
              [](const OpenProject& project) { return !project.survey->effects().empty(); }),
      });
}

}  // namespace gridwright::editor
