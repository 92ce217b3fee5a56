#include <algorithm>

#include "app/editor/canvas/solver_marks.hpp"
#include "app/editor/ui/command_controls.hpp"

namespace gridwright::editor {

bool draw_selection_menu(Ui& ui) {
  const Selection& selection = ui.document().selection();
  const Toolbox& toolbox = ui.editor.toolbox;
  if (ImGui::IsMouseClicked(ImGuiMouseButton_Right) && ui.hovered_cell && toolbox.tool().id == "select" &&
      !toolbox.is_pressed() && std::ranges::count(selection, *ui.hovered_cell, &Spot::cell) > 0)
    ImGui::OpenPopup("selection");
  if (!ImGui::BeginPopup("selection")) return false;
  command_item(ui, "intent.toggle");
  ImGui::Separator();
  for (const char* id : {"edit.cut", "edit.copy", "edit.duplicate", "edit.delete"}) command_item(ui, id);
  ImGui::Separator();
  text("Suggest an edit here", ui.theme.faint);
  for (const char* id : {"suggest.solvable", "suggest.longer", "suggest.unique"}) command_item(ui, id);
  ImGui::EndPopup();
  return true;
}

}  // namespace gridwright::editor
