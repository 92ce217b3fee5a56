#include "app/editor/ui/command_controls.hpp"

#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

bool is_ticked(const Ui& ui, const Command& command) {
  return is_enabled(command, ui.editor) && command.checked && command.checked(ui.editor);
}

/// `draw` is given the command, and returns whether its control was used.
template <class Draw>
void draw_for_command(Ui& ui, const Command& command, Draw draw) {
  ImGui::BeginDisabled(!is_enabled(command, ui.editor));
  if (draw(command)) ui.run_later(command.id);
  ImGui::EndDisabled();
}

}  // namespace

void command_button(Ui& ui, const std::string& command_id, const std::string& label, bool is_primary) {
  draw_for_command(ui, find_command(command_id),
                   [&](const Command& command) { return button(ui, label, command_tip(ui, command), is_primary); });
  ui.mark(command_id);
}

void command_icon(Ui& ui, const std::string& command_id, const char* glyph) {
  draw_for_command(ui, find_command(command_id), [&](const Command& command) {
    return icon_button(ui, glyph, command_id, command_tip(ui, command), is_ticked(ui, command));
  });
}

void command_item(Ui& ui, const Command& command) {
  draw_for_command(ui, command, [&](const Command& /*same*/) {
    return menu_item(ui, "menu:" + command.id, command.title, command_tip(ui, command),
                     {.is_checked = is_ticked(ui, command), .aside = shortcut_text(ui, command)});
  });
}

void command_item(Ui& ui, const std::string& command_id) { command_item(ui, find_command(command_id)); }

void command_check_box(Ui& ui, const std::string& command_id, const std::string& label) {
  draw_for_command(ui, find_command(command_id), [&](const Command& command) {
    bool is_on = is_ticked(ui, command);
    return check_box(ui, command_id, label, command_tip(ui, command), is_on);
  });
}

bool counts_as_in_play(const Ui& ui, const Command& command) {
  return command.scope == Scope::playing || (can_clash(Scope::playing, command.scope) && ui.editor.is_playing());
}

std::optional<std::string> chord_label(const Ui& ui, const Command& command, const std::string& chord) {
  return ui.keys.label(chord, counts_as_in_play(ui, command));
}

std::vector<std::string> shortcut_labels(const Ui& ui, const Command& command) {
  std::vector<std::string> labels;
  for (const std::string& chord : shortcuts_of(command, ui.editor.settings)) {
    if (std::optional<std::string> label = chord_label(ui, command, chord)) labels.push_back(*std::move(label));
  }
  return labels;
}

Tip command_tip(const Ui& ui, const Command& command) {
  const std::vector<std::string> keys = shortcut_labels(ui, command);
  const std::string refusal = refusal_of(command, ui.editor);
  return command.title + (keys.empty() ? "" : "  (" + as_line(join(keys, " or ")) + ")") + "\n" +
         (refusal.empty() ? command.help : refusal);
}

std::string shortcut_text(const Ui& ui, const std::string& command_id) {
  return shortcut_text(ui, find_command(command_id));
}

std::string shortcut_text(const Ui& ui, const Command& command) {
  const std::vector<std::string> keys = shortcut_labels(ui, command);
  return keys.empty() ? "" : as_line(keys.front());
}

std::string with_shortcut(const Ui& ui, const std::string& words, const std::string& command_id) {
  const std::string key = shortcut_text(ui, command_id);
  return key.empty() ? words : words + " (" + key + ")";
}

}  // namespace gridwright::editor
