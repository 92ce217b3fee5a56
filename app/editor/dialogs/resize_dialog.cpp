#include <fmt/core.h>

#include "app/editor/dialogs/dialog_view.hpp"
#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

void draw_anchors(Ui& ui, ResizePlan& plan) {
  const float side = ImGui::GetFrameHeight();
  for (int y = 0; y < 3; ++y) {
    for (int x = 0; x < 3; ++x) {
      const std::string name = fmt::format("anchor{}{}", x, y);
      if (x > 0) ImGui::SameLine(0, ImGui::GetStyle().ItemSpacing.y);
      if (sized_button(ui, name, "", "Keep this part of the board where it is.", {side, side})) plan.anchor = {x, y};
      if (plan.anchor == Offset{x, y})
        ImGui::GetWindowDrawList()->AddRectFilled(ImGui::GetItemRectMin(), ImGui::GetItemRectMax(), ui.theme.accent,
                                                  ui.px(4));
    }
  }
}

void draw_losses(const Ui& ui, const Selection& cut) {
  if (cut.empty()) return faint(ui, "No pieces are cut off.");
  std::map<std::string, int> counts;
  for (const Spot spot : cut) ++counts[ui.document().spec(spot).prefab];
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [prefab, count] : counts)
    parts.push_back(fmt::format("{} {}", count, prefab.empty() ? "other" : prefab));
  wrapped("Cuts off what is shaded red: " + printable(join(parts, ", ")) + ".", ui.theme.bad);
}

}  // namespace

void draw_resize_dialog(Ui& ui, DialogState& state, ResizePlan& plan) {
  if (ui.editor.tab() == nullptr) return state.finish();
  if (begin_form(ui, "size", 60)) {
    for (const auto& [label, side] : {std::pair("Width", &plan.size.width), std::pair("Height", &plan.size.height)}) {
      const Tip help = form_row(label, "In cells.");
      if (state.is_new && side == &plan.size.width) ImGui::SetKeyboardFocusHere();
      *side = static_cast<int>(number_input(ui, label, help, *side, 1, kLargestSide, 1));
    }
    form_row("Anchor", "The side or corner that stays where it is.");
    draw_anchors(ui, plan);
    ImGui::EndTable();
  }
  if (!state.cut || state.cut->first.size != plan.size || state.cut->first.anchor != plan.anchor)
    state.cut = {plan, cut_by(ui.document(), plan)};
  draw_losses(ui, state.cut->second);
  if (!accept_or_cancel(ui, state, "Resize", "Resize it, as one undo step  (Enter)") &&
      (state.is_new || !enter_pressed()))
    return;
  state.finish([&ui, plan] {
    resize(ui.document(), plan);
    ui.tab().camera.fits = true;
  });
}

}  // namespace gridwright::editor
