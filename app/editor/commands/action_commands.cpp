#include <algorithm>
#include <cctype>
#include <iterator>
#include <set>

#include "app/editor/commands/action_keys.hpp"
#include "app/editor/commands/command.hpp"
#include "app/editor/core/editor.hpp"
#include "app/editor/workspace/campaign.hpp"
#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

char capital(char letter) { return static_cast<char>(std::toupper(static_cast<unsigned char>(letter))); }

/// As the command table spells it, whatever its case. Empty if no key has that name.
std::string chord_named(std::string_view written) {
  std::string rest = lower_case(written);
  std::string chord;
  for (const std::string held : {"Ctrl+", "Alt+", "Shift+"}) {
    if (!rest.starts_with(lower_case(held))) continue;
    chord += held;
    rest.erase(0, held.size());
  }
  constexpr std::string_view kTyped = "abcdefghijklmnopqrstuvwxyz0123456789-=[]\\;'`,./";
  if (rest.size() == 1 && kTyped.find(rest[0]) != std::string_view::npos) return chord + capital(rest[0]);
  for (const std::string_view key : split("Space Enter Tab Backspace Delete Insert Home End PageUp PageDown Up Down "
                                          "Left Right F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12",
                                          ' ')) {
    if (lower_case(key) == rest) return chord.append(key);
  }
  return "";
}

/// The likeliest first: X for `action`, as in PuzzleScript, then the name's own letters, then whatever is left.
std::vector<std::string> keys_to_try(const std::string& name) {
  const std::string keys = (name == "action" ? "x" : "") + name + "1234567890abcdefghijklmnopqrstuvwxyz";
  std::vector<std::string> chords;
  for (const char* held : {"", "Shift+"}) {
    // AZERTY types its digits with Shift, so those are no keys of their own.
    for (const char key : keys) {
      if (key != '_' && (*held == 0 || key >= 'a')) chords.push_back(std::string(held) + capital(key));
    }
  }
  for (char key = 'A'; key <= 'Z'; ++key) chords.push_back(std::string("Alt+") + key);
  return chords;
}

std::vector<Action> own_actions_of(const ActionTable& table) {
  std::vector<Action> actions;
  std::ranges::copy_if(table.offered(), std::back_inserter(actions), is_own_action);
  return actions;
}

bool table_offers(const ActionTable& table, const Command& command) {
  constexpr std::string_view kPrefix = "play.";
  return !command.id.starts_with(kPrefix) || std::ranges::none_of(kActions, [&](Action action) {
    return !table[action].is_offered && std::string_view(command.id).substr(kPrefix.size()) == action_name(action);
  });
}

Command command_of(Action action, const ActionInfo& info) {
  std::string title = info.name;
  std::ranges::replace(title, '_', ' ');
  title[0] = capital(title[0]);
  return {.id = std::string(kOwnActionPrefix) + info.name,
          .menu = "Play",
          .title = std::move(title),
          .shortcuts = {},
          .scope = Scope::playing,
          .run = [action](Editor& editor) { play_action(editor, action); },
          .starts_group = static_cast<std::size_t>(action) == kActions.size(),
          .repeats = true,
          .help = info.help.empty() ? "Plays one turn with this action." : info.help};
}

Commands commands_with_keys(const ActionTable& table, const Settings& settings) {
  Commands commands;
  const std::vector<Action> actions = own_actions_of(table);
  if (actions.empty()) return commands;
  std::set<std::string> taken;
  const auto reserve = [&](const Command& command) {
    const std::vector<std::string>& chords = shortcuts_of(command, settings);
    if (can_clash(Scope::playing, command.scope) && table_offers(table, command))
      taken.insert(chords.begin(), chords.end());
  };
  std::ranges::for_each(all_commands(), reserve);
  for (const Action action : actions) reserve(commands.emplace_back(command_of(action, table[action])));

  const auto give = [&](Command& command, const std::string& chord) {
    // One that the user has rebound has its key among those taken, and keeps it as its usual one.
    const bool is_own = std::ranges::count(shortcuts_of(command, settings), chord) > 0;
    if (chord.empty() || !(taken.insert(chord).second || is_own)) return false;
    command.shortcuts = {chord};
    return true;
  };
  // The keys that the level asks for come first, so that no default takes one.
  for (std::size_t i = 0; i < actions.size(); ++i) give(commands[i], chord_named(table[actions[i]].key));
  for (std::size_t i = 0; i < actions.size(); ++i) {
    if (!commands[i].shortcuts.empty()) continue;
    for (const std::string& chord : keys_to_try(table[actions[i]].name)) {
      if (give(commands[i], chord)) break;
    }
  }
  // PuzzleScript has two more keys for it, which are free where there is no waiting.
  const auto action = std::ranges::find(commands, std::string(kOwnActionPrefix) + "action", &Command::id);
  for (const char* chord : {"Space", "Enter"}) {
    if (action != commands.end() && !table[Action::wait].is_offered && taken.insert(chord).second)
      action->shortcuts.emplace_back(chord);
  }
  return commands;
}

/// Empty if the action has the key that it asks for, or asks for none.
std::string key_refusal(const ActionInfo& info, const Command& command, const Settings& settings) {
  const std::string chord = chord_named(info.key);
  if (info.key.empty() || std::ranges::count(command.shortcuts, chord) > 0) return "";
  const std::vector<std::string>& given = shortcuts_of(command, settings);
  return "The level asks for " + info.key + (chord.empty() ? ", which is no key." : ", which is in use.") +
         (given.empty() ? "" : " The action's key is " + given.front() + ".");
}

}  // namespace

void play_action(Editor& editor, Action action) {
  editor.tab()->play->act(action);
  note_campaign_win(editor);
}

bool is_offered_in_play(const Command& command, const Editor& editor) {
  return !editor.is_playing() || table_offers(editor.tab()->play->state().actions(), command);
}

Commands own_action_commands(const Editor& editor) {
  if (!editor.is_playing()) return {};
  const ActionTable& table = editor.tab()->play->state().actions();
  Commands commands = commands_with_keys(table, editor.settings);
  for (std::size_t i = 0; i < commands.size(); ++i) {
    const std::string refusal = key_refusal(table[own_actions_of(table)[i]], commands[i], editor.settings);
    if (!refusal.empty()) commands[i].help += "\n" + refusal;
  }
  return commands;
}

std::map<std::string, std::string> refused_action_keys(const ActionTable& table, const Settings& settings) {
  std::map<std::string, std::string> refused;
  const Commands commands = commands_with_keys(table, settings);
  for (std::size_t i = 0; i < commands.size(); ++i) {
    const ActionInfo& info = table[own_actions_of(table)[i]];
    const std::string refusal = key_refusal(info, commands[i], settings);
    if (!refusal.empty()) refused[info.name] = refusal;
  }
  return refused;
}

}  // namespace gridwright::editor
