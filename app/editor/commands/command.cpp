#include "app/editor/commands/command.hpp"

#include <algorithm>
#include <stdexcept>

#include "app/editor/core/editor.hpp"
#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

bool is_in_scope(Scope scope, const Editor& editor) {
  switch (scope) {
    case Scope::always: return true;
    case Scope::level: return editor.tab() != nullptr;
    case Scope::editing: return editor.is_editing();
    case Scope::playing: return editor.is_playing();
    case Scope::project: return editor.shown_project() != nullptr;
    case Scope::history: return editor.is_editing() || editor.shown_project() != nullptr;
  }
  return false;
}

/// AZERTY types its digits with Shift. Any other chord stays as it is.
std::string unshifted_digit(const std::string& chord) {
  const std::size_t shift = chord.find("Shift+");
  const bool is_shifted_digit =
      shift != std::string::npos && chord.size() == shift + 7 && chord.back() >= '0' && chord.back() <= '9';
  return is_shifted_digit ? chord.substr(0, shift) + chord.back() : chord;
}

}  // namespace

bool can_clash(Scope a, Scope b) {
  const auto needs_level = [](Scope scope) {
    return scope == Scope::level || scope == Scope::editing || scope == Scope::playing;
  };
  if ((a == Scope::project && needs_level(b)) || (b == Scope::project && needs_level(a))) return false;
  const auto edits = [](Scope scope) { return scope == Scope::editing || scope == Scope::history; };
  return !(edits(a) && b == Scope::playing) && !(a == Scope::playing && edits(b));
}

const Commands& all_commands() {
  static const Commands commands = [] {
    Commands all;
    add_file_commands(all);
    add_edit_commands(all);
    add_project_commands(all);
    add_tool_commands(all);
    add_art_commands(all);
    add_level_commands(all);
    add_solver_commands(all);
    add_analysis_commands(all);
    add_play_commands(all);
    add_debug_commands(all);
    add_campaign_commands(all);
    add_view_commands(all);
    for (Command& command : all) {
      if (command.help.empty()) command.help = help_for_command(command.id);
    }
    return all;
  }();
  return commands;
}

const Command& find_command(std::string_view id) {
  const auto found = std::ranges::find(all_commands(), id, &Command::id);
  if (found == all_commands().end()) throw std::out_of_range("no command " + std::string(id));
  return *found;
}

bool is_enabled(const Command& command, const Editor& editor) {
  return is_in_scope(command.scope, editor) && is_offered_in_play(command, editor) &&
         (!command.enabled || command.enabled(editor)) && refusal_of(command, editor).empty();
}

std::string refusal_of(const Command& command, const Editor& editor) {
  if (!is_in_scope(command.scope, editor)) return "";
  const std::string why = game_refusal(command, editor);
  return why.empty() && command.refusal ? command.refusal(editor) : why;
}

Commands commands_with_own_actions(const Editor& editor) {
  Commands all = all_commands();
  const Commands own = own_action_commands(editor);
  all.insert(std::ranges::find(all, "play.wait", &Command::id) + 1, own.begin(), own.end());
  std::erase_if(all, [&](const Command& command) { return !is_offered_in_play(command, editor); });
  return all;
}

bool run_command(Editor& editor, std::string_view id) {
  if (id.starts_with(kOwnActionPrefix)) {
    const Commands own = own_action_commands(editor);
    const auto found = std::ranges::find(own, id, &Command::id);
    if (found != own.end()) found->run(editor);
    return found != own.end();
  }
  const Command& command = find_command(id);
  if (!is_enabled(command, editor)) return false;
  command.run(editor);
  return true;
}

const std::vector<std::string>& shortcuts_of(const Command& command, const Settings& settings) {
  const auto rebound = settings.shortcuts.find(command.id);
  return rebound != settings.shortcuts.end() ? rebound->second : command.shortcuts;
}

const Command* command_for(const Editor& editor, const std::string& chord) {
  const auto found = std::ranges::find_if(all_commands(), [&](const Command& command) {
    return is_in_scope(command.scope, editor) &&
           std::ranges::count(shortcuts_of(command, editor.settings), chord) > 0 && is_offered_in_play(command, editor);
  });
  if (found != all_commands().end()) return &*found;
  const std::string plain = unshifted_digit(chord);
  return plain != chord ? command_for(editor, plain) : nullptr;
}

bool run_shortcut(Editor& editor, const std::string& chord, bool is_repeat) {
  const Command* found = command_for(editor, chord);
  if (found != nullptr) {
    if (std::string why = refusal_of(*found, editor); !why.empty() && !is_repeat) editor.notify(std::move(why));
    if (!is_repeat || found->repeats) run_command(editor, found->id);
    return true;
  }
  const Commands own = own_action_commands(editor);
  const auto action = std::ranges::find_if(own, [&](const Command& command) {
    return std::ranges::any_of(shortcuts_of(command, editor.settings), [&](const std::string& each) {
      return each == chord || each == unshifted_digit(chord);
    });
  });
  if (action != own.end()) action->run(editor);
  return action != own.end();
}

std::vector<std::string> rebind(Settings& settings, const Command& command, const std::vector<std::string>& chords) {
  const auto bind = [&](const Command& bound, std::vector<std::string> to) {
    if (to == bound.shortcuts) {
      settings.shortcuts.erase(bound.id);
    } else {
      settings.shortcuts[bound.id] = std::move(to);
    }
  };
  std::vector<std::string> robbed;
  for (const Command& other : all_commands()) {
    std::vector<std::string> kept = shortcuts_of(other, settings);
    if (other.id == command.id || !can_clash(other.scope, command.scope)) continue;
    if (std::erase_if(kept, [&](const std::string& chord) { return std::ranges::count(chords, chord) > 0; }) == 0)
      continue;
    bind(other, std::move(kept));
    robbed.push_back(other.title);
  }
  for (auto& [id, kept] : settings.shortcuts) {
    if (!id.starts_with(kOwnActionPrefix) || id == command.id || !can_clash(Scope::playing, command.scope)) continue;
    if (std::erase_if(kept, [&](const std::string& chord) { return std::ranges::count(chords, chord) > 0; }) > 0)
      robbed.push_back(id.substr(kOwnActionPrefix.size()));
  }
  bind(command, chords);
  return robbed;
}

Commands search_commands(const Editor& editor, const std::string& query) {
  Commands found;
  for (Command& command : commands_with_own_actions(editor)) {
    const auto has_word = [&](std::string_view word) {
      return contains_ignoring_case(command.menu + " " + command.title, word);
    };
    if (is_enabled(command, editor) && std::ranges::all_of(split(query, ' '), has_word))
      found.push_back(std::move(command));
  }
  std::stable_partition(found.begin(), found.end(), [&](const Command& command) {
    return lower_case(command.title).starts_with(lower_case(query));
  });
  return found;
}

}  // namespace gridwright::editor
