#include "app/editor/commands/command.hpp"
#include "app/editor/core/editor.hpp"
#include "app/editor/workspace/campaign.hpp"
#include "app/editor/workspace/play_actions.hpp"

namespace gridwright::editor {
namespace {

void back_to_editing(Editor& editor) { stop_play(*editor.tab()); }

void toggle_play(Editor& editor) {
  if (editor.is_playing()) return back_to_editing(editor);
  editor.start_play();
}

Command acting(Action action, const char* title, std::vector<std::string> keys) {
  return {"play." + std::string(action_name(action)),
          "Play",
          title,
          std::move(keys),
          Scope::playing,
          [action](Editor& editor) {
            editor.tab()->play->act(action);
            note_campaign_win(editor);
          },
          {},
          {},
          action == Action::up,
          true};
}

}  // namespace

void add_play_commands(Commands& commands) {
  commands.insert(commands.end(),
                  {
                      {"play.toggle", "Play", "Play", {"P", "F5"}, Scope::level, toggle_play, {}, &Editor::is_playing},
                      {"play.stop", "Play", "Back to editing", {"Escape"}, Scope::playing, back_to_editing},
                      {"play.take_back",
                       "Play",
                       "Take back",
                       {"Z", "Ctrl+Z", "Backspace"},
                       Scope::playing,
                       [](Editor& editor) { editor.tab()->play->take_back(); },
                       {},
                       {},
                       true,
                       true},
                      {"play.restart",
                       "Play",
                       "Restart",
                       {"R"},
                       Scope::playing,
                       [](Editor& editor) { editor.tab()->play->restart(); }},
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
