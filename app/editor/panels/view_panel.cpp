#include "app/editor/panels/panel.hpp"
#include "app/editor/workspace/overlays.hpp"

namespace gridwright::editor {
namespace {

void draw_layer(Ui& ui, Layer layer) {
  const auto index = static_cast<std::size_t>(layer);
  const std::string name(layer_name(layer));
  const bool hidden = ui.editor.toolbox.options().layers.hidden.at(index);
  const bool locked = ui.editor.toolbox.options().layers.locked.at(index);
  if (icon_button(ui, hidden ? icon::kHidden : icon::kShown, "hide:" + name,
                  hidden ? "Show this layer" : "Hide this layer. Tools leave a hidden layer alone.", hidden)) {
    ui.editor.toolbox.change_options().layers.hidden.at(index) = !hidden;
  }
  ImGui::SameLine(0, ui.px(2));
  if (icon_button(ui, locked ? icon::kLocked : icon::kUnlocked, "lock:" + name,
                  locked ? "Unlock this layer" : "Lock this layer, so that tools leave it alone", locked)) {
    ui.editor.toolbox.change_options().layers.locked.at(index) = !locked;
  }
  ImGui::SameLine(0, ui.px(7));
  text(name, hidden || locked ? ui.theme.faint : ImGui::GetColorU32(ImGuiCol_Text));
}

void draw_view_panel(Ui& ui) {
  ImGui::PushStyleVar(ImGuiStyleVar_FramePadding, ImVec2(ui.px(4), ui.px(2)));
  ImGui::PushStyleVar(ImGuiStyleVar_ItemSpacing, ImVec2(ui.px(6), ui.px(2)));
  for (const Layer layer : {Layer::actors, Layer::items, Layer::terrain}) draw_layer(ui, layer);
  ImGui::Separator();
  if (ImGui::BeginTable("overlays", 2)) {
    for (const OverlayChoice& overlay : kOverlays) {
      ImGui::TableNextColumn();
      command_check_box(ui, std::string("overlay.") + overlay.id, overlay.name);
    }
    ImGui::EndTable();
  }
  ImGui::PopStyleVar(2);
}

}  // namespace

Panel view_panel() {
  return {"Layers and overlays", Dock::left_lower, Scope::editing, "What the board shows, and what tools may touch.",
          draw_view_panel};
}

}  // namespace gridwright::editor
