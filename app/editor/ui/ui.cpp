#include "app/editor/ui/ui.hpp"

#include "app/editor/commands/command.hpp"
#include "app/editor/platform/imgui_compat.hpp"

namespace gridwright::editor {

namespace {

void draw_ring(const Ui& ui) {
  ImDrawList& list = *ImGui::GetForegroundDrawList();
  for (const auto& [out, alpha] : {std::pair(1.5F, 255U), std::pair(4.0F, 90U)}) {
    const ImVec2 margin(ui.px(out), ui.px(out));
    list.AddRect(ImGui::GetItemRectMin() - margin, ImGui::GetItemRectMax() + margin, with_alpha(ui.theme.guide, alpha),
                 ui.px(4 + out), 0, ui.px(2.5F));
  }
}

}  // namespace

void Ui::run_later(const std::string& command_id) {
  later([this, command_id] { run_command(editor, command_id); });
}

void Ui::edit_later(const std::string& label, std::function<void(Draft&)> change) {
  later([this, label, change = std::move(change), gesture = gesture_] { document().edit(label, change, gesture); });
}

void Ui::tell(const std::optional<std::string>& refusal) {
  if (refusal) typing.notify(*refusal);
}

void Ui::flush() {
  typing.before_changes();
  for (const auto& change : std::exchange(deferred_, {})) change();
  typing.after_changes();
  if (!ImGui::IsAnyItemActive() || ImGui::IsMouseClicked(ImGuiMouseButton_Left)) gesture_ = unique_number();
  // Tab goes from one field straight to the next.
  if (std::exchange(gesture_control_, compat::active_control()) != compat::active_control()) gesture_ = unique_number();
  if (editor.tab() != nullptr)
    scene.follow(document(), editor.textures.shown(), editor.toolbox.options().layers, editor.is_editing());
}

void Ui::mark(const std::string& name) {
  // Not while a menu or a dialog is over it.
  if (std::ranges::count(pointed_at, name) > 0 && ImGui::IsItemVisible() &&
      !ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopupId)) {
    draw_ring(*this);
    if (is_reporting) report.set("pointing_at", name);
  }
  if (!is_reporting || !ImGui::IsItemVisible()) return;
  const ImVec2 middle = (ImGui::GetItemRectMin() + ImGui::GetItemRectMax()) * 0.5F;
  if (report.find("controls") == nullptr) report.set("controls", Value::object());
  report.find("controls")->set(name, Value::list({static_cast<int>(middle.x), static_cast<int>(middle.y)}));
}

}  // namespace gridwright::editor
