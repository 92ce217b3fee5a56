#include <algorithm>

#include "app/editor/commands/command.hpp"
#include "app/editor/core/editor.hpp"
#include "app/editor/core/searches.hpp"
#include "app/editor/workspace/file_actions.hpp"
#include "app/editor/workspace/game_actions.hpp"
#include "app/editor/workspace/game_conversion.hpp"
#include "app/editor/workspace/importer.hpp"
#include "app/editor/workspace/level_list_actions.hpp"
#include "app/editor/workspace/playtests/playtest_actions.hpp"
#include "app/editor/workspace/project_actions.hpp"
#include "app/editor/workspace/project_starter.hpp"

namespace gridwright::editor {
namespace {

/// The browser, if there is one, comes first, then the projects, then the levels.
void show_neighbour(Editor& editor, int step) {
  using Shown = std::pair<OpenProject*, Tab*>;
  std::vector<Shown> order;
  if (editor.browser) order.emplace_back();
  for (const auto& project : editor.projects()) order.emplace_back(project.get(), nullptr);
  for (const auto& tab : editor.tabs()) order.emplace_back(nullptr, tab.get());
  if (order.empty()) return;
  const auto place = std::ranges::find(order, Shown(editor.shown_project(), editor.tab())) - order.begin();
  const auto [project, tab] = order[static_cast<std::size_t>((place + std::ssize(order) + step) % std::ssize(order))];
  project != nullptr ? editor.show_project(project) : editor.show(tab);
}

void close_shown(Editor& editor) {
  if (editor.tab() != nullptr) return close(editor, *editor.tab());
  if (editor.shown_project() != nullptr) return close_project(editor, *editor.shown_project());
  editor.browser.reset();
  show_neighbour(editor, 0);
}

void save_shown(Editor& editor) {
  Tab* tab = editor.tab();
  if (tab == nullptr) return save_project(editor, *editor.shown_project());
  if (!tab->document.is_in_game()) return save(editor, *tab);
  // A game is one file, so all of it is saved.
  save_game_from(editor, *tab);
}

void new_level(Editor& editor) {
  if (editor.project() != nullptr) return add_new_level(editor, *editor.project());
  editor.add_tab(starter_level());
}

bool is_showing_folder(const Editor& editor) {
  return editor.tab() == nullptr && editor.shown_project() == nullptr && editor.browser && editor.browser->is_folder();
}

void show_playtests(Editor& editor) {
  editor.panels_hidden = false;
  editor.panel_to_show = "Playtests";
}

bool has_example(const Editor& /*editor*/) { return example_game() != nullptr; }

}  // namespace

void add_file_commands(Commands& commands) {
  using Kind = FileRequest::Kind;
  const auto has_tabs = [](const Editor& editor) {
    return !editor.tabs().empty() || editor.browser || !editor.projects().empty();
  };
  commands.insert(
      commands.end(),
      {
          {"file.new_project",
           "File",
           "New project...",
           {},
           Scope::always,
           [](Editor& editor) { ask_for_new_project(editor); }},
          {"file.open_project", "File", "Open project...", {}, Scope::always, ask_for_project_to_open},
          {"file.make_project",
           "File",
           "Make this folder a project...",
           {},
           Scope::always,
           offer_to_make_project,
           is_showing_folder},
          {"file.convert_game",
           "File",
           "Make a project of this game...",
           {},
           Scope::always,
           make_project_of_game,
           [](const Editor& editor) { return game_in_front(editor) != nullptr; }},
          {"file.play_example",
           "File/Example game",
           "Play the example game",
           {},
           Scope::always,
           play_example_game,
           has_example},
          {"file.copy_example",
           "File/Example game",
           "Start a copy of the example game...",
           {},
           Scope::always,
           [](Editor& editor) { ask_for_new_project(editor, example_game()); },
           has_example},
          {"file.new", "File", "New level", {"Ctrl+N"}, Scope::always, new_level, {}, {}, true},
          {"file.open",
           "File",
           "Open...",
           {"Ctrl+O"},
           Scope::always,
           [](Editor& editor) { ask_what_to_open(editor, Kind::open_file_or_folder); }},
          {"file.open_folder",
           "File",
           "Open folder...",
           {"Ctrl+Shift+O"},
           Scope::always,
           [](Editor& editor) { ask_what_to_open(editor, Kind::open_folder); }},
          {"file.save",
           "File",
           "Save",
           {"Ctrl+S"},
           Scope::always,
           save_shown,
           [](const Editor& editor) { return editor.tab() != nullptr || editor.shown_project() != nullptr; },
           {},
           true},
          {"file.save_as",
           "File",
           "Save as...",
           {"Ctrl+Shift+S"},
           Scope::level,
           [](Editor& editor) { save_as(editor, *editor.tab()); }},
          {"file.save_project",
           "File",
           "Save project and its levels",
           {"Ctrl+Alt+Shift+S"},
           Scope::always,
           [](Editor& editor) { save_project(editor, *editor.project()); },
           [](const Editor& editor) { return editor.project() != nullptr; },
           {},
           false,
           false,
           "Writes the project and every level of it that has changed, all or none."},
          {"file.export",
           "File",
           "Export level...",
           {"Ctrl+E"},
           Scope::level,
           [](Editor& editor) { editor.searches->exporting.ask(false); },
           {},
           {},
           true},
          {"file.export_pack",
           "File",
           "Export project or pack...",
           {"Ctrl+Shift+E"},
           Scope::always,
           [](Editor& editor) { editor.searches->exporting.ask(true); },
           [](const Editor& editor) { return editor.project() != nullptr || editor.browser != nullptr; }},
          {"file.export_web",
           "File",
           "Export web page...",
           {},
           Scope::always,
           [](Editor& editor) { editor.searches->exporting.ask_for_page(); },
           [](const Editor& editor) {
             return editor.project() != nullptr || editor.browser != nullptr || editor.tab() != nullptr;
           }},
          {"playtests.add", "File/Playtests", "Add playtests...", {}, Scope::always, ask_for_playtests},
          {"playtests.paste", "File/Playtests", "Paste a playtest", {}, Scope::always, paste_playtests},
          {"playtests.show", "File/Playtests", "Show the playtests", {}, Scope::always, show_playtests, has_tabs},
          {"file.import", "File", "Import from Tiled or LDtk...", {}, Scope::always, ask_what_to_import, {}, {}, true},
          {"file.export_tiled",
           "File",
           "Export to Tiled...",
           {},
           Scope::level,
           [](Editor& editor) { export_to_tiled(editor, *editor.tab()); }},
          {"file.export_sokoban",
           "File",
           "Export to Sokoban text...",
           {},
           Scope::level,
           [](Editor& editor) { export_to_sokoban(editor, *editor.tab()); }},
          {"file.export_puzzlescript",
           "File",
           "Export to PuzzleScript...",
           {},
           Scope::always,
           export_to_puzzlescript,
           [](const Editor& editor) {
             return (editor.project() != nullptr || editor.tab() != nullptr) && game_in_front(editor) == nullptr;
           }},
          {"file.next_tab",
           "File",
           "Next tab",
           {"Ctrl+Tab", "Ctrl+PageDown"},
           Scope::always,
           [](Editor& editor) { show_neighbour(editor, 1); },
           has_tabs,
           {},
           true},
          {"file.previous_tab",
           "File",
           "Previous tab",
           {"Ctrl+Shift+Tab", "Ctrl+PageUp"},
           Scope::always,
           [](Editor& editor) { show_neighbour(editor, -1); },
           has_tabs},
          {"file.close", "File", "Close tab", {"Ctrl+W"}, Scope::always, close_shown, has_tabs},
          {"file.preferences",
           "File",
           "Preferences...",
           {"Ctrl+,"},
           Scope::always,
           [](Editor& editor) { editor.ask(DialogId::preferences); },
           {},
           {},
           true},
          {"file.quit", "File", "Quit", {"Ctrl+Q"}, Scope::always, quit},
      });
}

}  // namespace gridwright::editor
