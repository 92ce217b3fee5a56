#include "app/editor/commands/command.hpp"
#include "app/editor/core/editor.hpp"
#include "app/editor/workspace/play_actions.hpp"
#include "engine/language/program.hpp"

namespace gridwright::editor {
namespace {

void back_to_editing(Editor& editor) { stop_play(*editor.tab()); }

void toggle_play(Editor& editor) {
  if (editor.is_playing()) return back_to_editing(editor);
  editor.start_play();
}

Command acting(Action action, std::string title, std::vector<std::string> keys) {
  return {"play." + std::string(action_name(action)),
          "Play",
          std::move(title),
          std::move(keys),
          Scope::playing,
          [action](Editor& editor) { play_action(editor, action); },
          {},
          {},
          action == Action::up,
          true};
}

/// A command that one of the rules' settings takes from the player.
Command unless_set(bool language::Settings::*setting, const std::string& name, Command command) {
  command.refusal = [setting, name](const Editor& editor) {
    const language::Program* program = editor.tab()->play->start().setup().program.get();
    return program != nullptr && program->settings().*setting
               ? "The rules say " + name + ". The timeline can still go back."
               : "";
  };
  return command;
}

}  // namespace

void add_play_commands(Commands& commands) {
  commands.insert(commands.end(),
                  {
                      {"play.toggle", "Play", "Play", {"P", "F5"}, Scope::level, toggle_play, {}, &Editor::is_playing},
                      {"play.stop", "Play", "Back to editing", {"Escape"}, Scope::playing, back_to_editing},
                      unless_set(&language::Settings::noundo, "noundo",
                                 {"play.take_back",
                                  "Play",
                                  "Take back",
                                  {"Z", "Ctrl+Z", "Backspace"},
                                  Scope::playing,
                                  [](Editor& editor) { editor.tab()->play->take_back(); },
                                  {},
                                  {},
                                  true,
                                  true}),
                      unless_set(&language::Settings::norestart, "norestart",
                                 {"play.restart",
                                  "Play",
                                  "Restart",
                                  {"R"},
                                  Scope::playing,
                                  [](Editor& editor) { editor.tab()->play->restart(); }}),
                      {"play.pause",
                       "Play",
                       "Pause real time",
                       {"Shift+Space"},
                       Scope::playing,
                       [](Editor& editor) { editor.tab()->play->is_clock_paused ^= true; },
                       [](const Editor& editor) { return editor.tab()->play->tick_seconds().has_value(); },
                       [](const Editor& editor) { return editor.tab()->play->is_clock_paused; }},
                      acting(Action::up, "Go up", {"Up", "W"}),
                      acting(Action::down, "Go down", {"Down", "S"}),
                      acting(Action::left, "Go left", {"Left", "A"}),
                      acting(Action::right, "Go right", {"Right", "D"}),
                      acting(Action::pick_up, "Pick up", {"E", "Enter"}),
                      acting(Action::use_key, "Use key", {"F"}),
                      acting(Action::wait, "Wait", {"Space", "."}),
                  });
}

}  // namespace gridwright::editor
