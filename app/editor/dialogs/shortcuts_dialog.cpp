
#include "app/editor/commands/command.hpp"
#include "app/editor/dialogs/dialog_view.hpp"
#include "app/editor/ui/command_controls.hpp"
#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

void set_shortcuts(Editor& editor, const Command& command, const std::vector<std::string>& chords) {
  const std::vector<std::string> robbed = rebind(editor.settings, command, chords);
  if (!robbed.empty()) editor.notify("Taken from " + join(robbed, " and ") + ".");
}

void draw_row(Ui& ui, DialogState& state, const Command& command, std::size_t index) {
  const std::vector<std::string> chords = shortcuts_of(command, ui.editor.settings);
  push_id(command.id);
  ImGui::TableNextColumn();
  ImGui::AlignTextToFramePadding();
  text(command.menu + ":", ui.theme.faint);
  ImGui::SameLine();
  wrapped(command.title);
  tip(command.help);
  ImGui::TableNextColumn();
  for (const std::string& chord : chords) {
    const std::optional<std::string> label = chord_label(ui, command, chord);
    if (!label) continue;
    if (button(ui, *label + " " + icon::kClose, "Remove this shortcut")) {
      std::vector<std::string> kept = chords;
      std::erase(kept, chord);
      set_shortcuts(ui.editor, command, kept);
    }
    ImGui::SameLine();
  }
  if (ui.on_next_chord && state.highlighted == index) {
    ImGui::AlignTextToFramePadding();
    text("Press a key...", ui.theme.accent);
  } else if (icon_button(ui, icon::kAdd, "bind:" + command.id, "Add a shortcut. Escape cancels.")) {
    state.highlighted = index;
    ui.on_next_chord = [&ui, command, chords](const std::string& pressed) {
      const std::string chord = counts_as_in_play(ui, command) ? ui.keys.in_play(pressed) : pressed;
      std::vector<std::string> wanted = chords;
      std::erase(wanted, chord);
      wanted.insert(wanted.begin(), chord);
      if (chord != "Escape") set_shortcuts(ui.editor, command, wanted);
    };
  }
  if (chords != command.shortcuts) {
    ImGui::SameLine(0, 0);
    if (icon_button(ui, icon::kUndo, "reset", "Go back to the usual shortcuts"))
      set_shortcuts(ui.editor, command, command.shortcuts);
  }
  ImGui::PopID();
}

}  // namespace

void draw_shortcuts(Ui& ui, DialogState& state) {
  faint(ui,
        "On the canvas: left paints, right erases, Alt+click picks, the wheel zooms, and the middle button or Space "
        "pans.");
  if (state.is_new) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-FLT_MIN);
  search_field(ui, "query", state.search, "Filter by command or key");
  if (ImGui::BeginTable("shortcuts", 2, ImGuiTableFlags_RowBg | ImGuiTableFlags_ScrollY,
                        {0, ImGui::GetIO().DisplaySize.y * 0.52F})) {
    const Commands commands = commands_with_own_actions(ui.editor);
    for (std::size_t i = 0; i < commands.size(); ++i) {
      const Command& command = commands[i];
      if (state.search.matches(command.menu + " " + command.title + " " + join(shortcut_labels(ui, command), " ")))
        draw_row(ui, state, command, i);
    }
    ImGui::EndTable();
  }
  close_button(ui, state);
  ImGui::SameLine();
  if (button(ui, "Reset all", "Gives every command its usual shortcuts again.")) ui.editor.settings.shortcuts.clear();
}

}  // namespace gridwright::editor
