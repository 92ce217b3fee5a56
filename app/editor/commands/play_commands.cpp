#include <algorithm>
#include <cctype>
#include <set>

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

Command acting(Action action, std::string title, std::vector<std::string> keys, std::string id = "") {
  return {id.empty() ? "play." + std::string(action_name(action)) : std::move(id),
          "Play",
          std::move(title),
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

Commands own_action_commands(const Editor& editor) {
  Commands commands;
  if (!editor.is_playing()) return commands;
  const ActionTable& table = editor.tab()->play->state().actions();
  std::set<std::string> keys;
  for (const Action action : table.all().subspan(kActions.size())) {
    const ActionInfo& info = table[action];
    std::string title = info.name;
    std::ranges::replace(title, '_', ' ');
    title[0] = static_cast<char>(std::toupper(title[0]));
    Command& command = commands.emplace_back(acting(action, std::move(title), {}, "action." + info.name));
    command.help = info.help.empty() ? "Plays one turn with this action." : info.help;
    if (!info.key.empty() && command_for(editor, info.key) == nullptr && keys.insert(info.key).second)
      command.shortcuts = {info.key};
  }
  return commands;
}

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
