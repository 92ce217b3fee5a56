#pragma once

#include <functional>
#include <string>
#include <vector>

#include "engine/rules/action.hpp"

namespace gridwright::editor {

class Editor;
struct Settings;

/// When a command is on offer. Two may share a shortcut if they are never on offer together.
/// `history` is while editing a level or a project, and `project` while a project's own tab is in front.
enum class Scope { always, level, editing, playing, history, project };
/// Whether both can hold at once.
bool can_clash(Scope a, Scope b);

/// One row of the table that feeds the menus, the toolbar, the command palette, the shortcuts and their help.
struct Command {
  std::string id;
  std::string menu;  ///< "File", or "View/Overlays" for a submenu.
  std::string title;
  /// Each is "Ctrl+", "Alt+" and "Shift+" as needed, in that order, then the key: "Ctrl+Shift+P", "F5", "Up".
  std::vector<std::string> shortcuts;
  Scope scope = Scope::always;
  std::function<void(Editor&)> run;
  std::function<bool(const Editor&)> enabled{};  ///< Asked only within its scope.
  std::function<bool(const Editor&)> checked{};
  bool starts_group = false;
  bool repeats = false;  ///< While its key is held.
  std::string help{};    ///< For its tooltip. Left empty, it is looked up with `help_for_command`.
  /// Why the level forbids it, or empty. It is then disabled, and its key and its tooltip say this.
  std::function<std::string(const Editor&)> refusal{};
};

using Commands = std::vector<Command>;

const Commands& all_commands();
/// Throws std::out_of_range for an id that is not in the table.
const Command& find_command(std::string_view id);
/// Followed by the action's name, it is the id of an own action's command.
inline constexpr std::string_view kOwnActionPrefix = "action.";
/// For the actions that the level in play has beside the standard seven. Each gets the key that the level asks for, or
/// if that is taken or there is none, a free one.
Commands own_action_commands(const Editor& editor);
/// The table, with the own actions after the standard ones.
Commands commands_with_own_actions(const Editor& editor);
void play_action(Editor& editor, Action action);

bool is_enabled(const Command& command, const Editor& editor);
/// False for the command of a standard action that the level in play does not offer.
bool is_offered_in_play(const Command& command, const Editor& editor);
/// Whether it has no use in the game that is showing, so that menus and buttons leave it out.
bool is_withheld(const Command& command, const Editor& editor);
/// Why a PuzzleScript game that is showing cannot have what the command makes. Empty if it can, or there is none.
std::string game_refusal(const Command& command, const Editor& editor);
/// Its `refusal`, within its scope.
std::string refusal_of(const Command& command, const Editor& editor);
/// Does nothing and returns false if it is not enabled. It also runs own actions.
bool run_command(Editor& editor, std::string_view id);

const std::vector<std::string>& shortcuts_of(const Command& command, const Settings& settings);
/// The command in scope that has this shortcut, or null.
const Command* command_for(const Editor& editor, const std::string& chord);
/// Whether a command that is in scope, or an own action, has this shortcut. It runs if it is enabled.
bool run_shortcut(Editor& editor, const std::string& chord, bool is_repeat = false);
/// Takes each chord from any command that it would clash with, and returns the titles of those.
std::vector<std::string> rebind(Settings& settings, const Command& command, const std::vector<std::string>& chords);

/// For the palette: the enabled commands whose menu and title have every word of the query.
Commands search_commands(const Editor& editor, const std::string& query);

std::string help_for_command(std::string_view id);

void add_file_commands(Commands& commands);
void add_edit_commands(Commands& commands);
void add_project_commands(Commands& commands);
void add_tool_commands(Commands& commands);
void add_art_commands(Commands& commands);
void add_level_commands(Commands& commands);
void add_solver_commands(Commands& commands);
void add_analysis_commands(Commands& commands);
void add_play_commands(Commands& commands);
void add_campaign_commands(Commands& commands);
void add_debug_commands(Commands& commands);
void add_view_commands(Commands& commands);

}  // namespace gridwright::editor
