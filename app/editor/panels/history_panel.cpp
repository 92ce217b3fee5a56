#include <algorithm>
#include <array>

#include "app/editor/panels/panel.hpp"

namespace gridwright::editor {
namespace {

class HistoryPanel {
 public:
  void operator()(Ui& ui) {
    Document& document = ui.document();
    const std::uint64_t project = document.project() != nullptr ? document.project()->revision() : 0;
    const bool has_changed = std::exchange(seen_, {document.revision(), project, document.history().size()}) !=
                             Seen{document.revision(), project, document.history().size()};
    if (has_changed) {
      entries_ = document.entries();
      current_ = static_cast<std::size_t>(std::ranges::count(entries_, true, &Document::Entry::is_done)) - 1;
    }
    const float row = ImGui::GetTextLineHeightWithSpacing();
    const float current = ImGui::GetCursorPosY() + row * static_cast<float>(current_);
    const bool is_in_view =
        current >= ImGui::GetScrollY() && current + row <= ImGui::GetScrollY() + ImGui::GetWindowHeight();
    if (has_changed && !is_in_view) ImGui::SetScrollFromPosY(current + row - ImGui::GetScrollY(), 1);
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(entries_.size()), row);
    while (clipper.Step()) {
      for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) draw_step(ui, static_cast<std::size_t>(i));
    }
    if (entries_.size() == 1) faint(ui, "Each edit will be listed here. Click one to go back to it.");
  }

 private:
  using Seen = std::array<std::uint64_t, 3>;

  void draw_step(Ui& ui, std::size_t index) const {
    Document& document = ui.document();
    const Document::Entry& step = entries_[index];
    const bool is_saved = step.serial == ui.tab().saved_revision && !ui.tab().path.empty();
    ImGui::PushID(static_cast<int>(index));
    ImGui::PushStyleColor(ImGuiCol_Text, index > current_ ? ui.theme.faint : ImGui::GetColorU32(ImGuiCol_Text));
    if (list_row(ui, "step:" + std::to_string(index), step.label + (is_saved ? "  (saved)" : ""),
                 "Click to go back or forward to just after this step.", index == current_)) {
      ui.later([&document, index] { document.go_to_entry(index); });
    }

    ImGui::PopStyleColor();
    ImGui::PopID();
  }

  Seen seen_{};
  std::vector<Document::Entry> entries_;
  std::size_t current_ = 0;
};

}  // namespace

Panel history_panel() {
  return {"History", Dock::bottom, Scope::editing, "Every edit, to go back or forward to.", HistoryPanel()};
}

}  // namespace gridwright::editor
