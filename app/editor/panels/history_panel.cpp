#include "app/editor/panels/panel.hpp"

namespace gridwright::editor {
namespace {

class HistoryPanel {
 public:
  void operator()(Ui& ui) {
    Document& document = ui.document();
    const float row = ImGui::GetTextLineHeightWithSpacing();
    const float current = ImGui::GetCursorPosY() + row * static_cast<float>(document.current_step());
    const bool is_in_view =
        current >= ImGui::GetScrollY() && current + row <= ImGui::GetScrollY() + ImGui::GetWindowHeight();
    if (std::exchange(revision_, document.revision()) != document.revision() && !is_in_view)
      ImGui::SetScrollFromPosY(current + row - ImGui::GetScrollY(), 1);
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(document.history().size()), row);
    while (clipper.Step()) {
      for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) draw_step(ui, static_cast<std::size_t>(i));
    }
    if (document.history().size() == 1) faint(ui, "Each edit will be listed here. Click one to go back to it.");
  }

 private:
  static void draw_step(Ui& ui, std::size_t index) {
    Document& document = ui.document();
    const Document::Step& step = document.history()[index];
    const bool is_saved = step.revision == ui.tab().saved_revision && !ui.tab().path.empty();
    ImGui::PushID(static_cast<int>(index));
    ImGui::PushStyleColor(ImGuiCol_Text,
                          index > document.current_step() ? ui.theme.faint : ImGui::GetColorU32(ImGuiCol_Text));
    if (list_row(ui, "step:" + std::to_string(index), step.label + (is_saved ? "  (saved)" : ""),
                 "Click to go back or forward to just after this step.", index == document.current_step())) {
      ui.later([&document, index] { document.go_to_step(index); });
    }

    ImGui::PopStyleColor();
    ImGui::PopID();
  }

  std::uint64_t revision_ = 0;
};

}  // namespace

Panel history_panel() {
  return {"History", Dock::bottom, Scope::editing, "Every edit, to go back or forward to.", HistoryPanel()};
}

}  // namespace gridwright::editor
