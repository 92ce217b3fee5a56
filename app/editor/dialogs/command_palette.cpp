#include <algorithm>

#include "app/editor/commands/command.hpp"
#include "app/editor/dialogs/dialog_view.hpp"
#include "app/editor/platform/imgui_compat.hpp"

namespace gridwright::editor {

void draw_command_palette(Ui& ui, DialogState& state) {
  if (state.is_new) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-FLT_MIN);
  search_field(ui, "query", state.search, "Type a command");
  const Commands found = search_commands(ui.editor, state.search.query);
  const std::optional<std::size_t> entered = state.search.steer(found.size());

  ImGui::BeginChild("commands", {0, std::min(ui.px(300), ImGui::GetIO().DisplaySize.y * 0.55F)});
  if (found.empty()) faint(ui, "No command that can be used now has those words.");
  for (std::size_t i = 0; i < found.size(); ++i) {
    const Command& command = found[i];
    const bool is_highlighted = i == state.search.highlighted;
    const bool clicked = list_row(ui, "command:" + command.id, command.title, command_tip(ui, command), is_highlighted,
                                  ImGuiSelectableFlags_DontClosePopups);
    if (clicked || entered == i) state.finish([&ui, id = command.id] { run_command(ui.editor, id); });
    if (is_highlighted && state.search.has_moved) ImGui::SetScrollHereY();
    ImGui::SameLine();
    text(command.menu, ui.theme.faint);
    const std::string key = shortcut_text(ui, command);
    align_right(ImGui::CalcTextSize(key.c_str()).x + ui.px(4));
    text(key, ui.theme.accent);
  }
  ImGui::EndChild();
  const bool clicked_outside =
      ImGui::IsMouseClicked(ImGuiMouseButton_Left) &&
      !ImGui::IsMouseHoveringRect(ImGui::GetWindowPos(), ImGui::GetWindowPos() + ImGui::GetWindowSize(), false);
  if (compat::key_pressed(ImGuiKey_Escape) || (clicked_outside && !state.is_new)) state.finish();
}

}  // namespace gridwright::editor
