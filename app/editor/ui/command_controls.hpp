#pragma once

#include <string>

#include "app/editor/commands/command.hpp"
#include "app/editor/ui/controls.hpp"

/// Controls that run a command. Each is disabled when the command is, and its tooltip has the command's shortcuts.
namespace gridwright::editor {

void command_button(Ui& ui, const std::string& command_id, const std::string& label, bool is_primary = false);
void command_icon(Ui& ui, const std::string& command_id, const char* glyph);
/// As a row of a menu.
void command_item(Ui& ui, const std::string& command_id);
void command_item(Ui& ui, const Command& command);
void command_check_box(Ui& ui, const std::string& command_id, const std::string& label);

/// Its title and shortcuts, and under them its help.
Tip command_tip(const Ui& ui, const Command& command);
/// The command's first shortcut, or nothing.
std::string shortcut_text(const Ui& ui, const std::string& command_id);
std::string shortcut_text(const Ui& ui, const Command& command);
/// The words, followed by that shortcut in brackets if there is one.
std::string with_shortcut(const Ui& ui, const std::string& words, const std::string& command_id);
/// Whether the command's keys go by their names in play, which `KeyLayout::in_play` gives.
bool counts_as_in_play(const Ui& ui, const Command& command);
/// One of a command's shortcuts as it is on this keyboard, if it is there.
std::optional<std::string> chord_label(const Ui& ui, const Command& command, const std::string& chord);
/// All of them that are.
std::vector<std::string> shortcut_labels(const Ui& ui, const Command& command);

}  // namespace gridwright::editor
