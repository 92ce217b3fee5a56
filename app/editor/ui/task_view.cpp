#include "app/editor/ui/task_view.hpp"

#include <fmt/core.h>

#include "app/editor/ui/controls.hpp"
#include "app/editor/ui/verdict_look.hpp"

namespace gridwright::editor {

bool draw_progress(Ui& ui, const Progress& progress, const SearchMonitor& monitor) {
  const int done = progress.done;
  const int total = progress.total;
  const std::string count = total > 0 ? fmt::format("{} of {}", done, total) : grouped(monitor.states);
  const std::string stage = progress.stage.load();
  const ImVec2 first = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x - button_width("Stop") - ImGui::GetStyle().ItemSpacing.x;
  ImGui::PushStyleColor(ImGuiCol_PlotHistogram, with_alpha(ui.theme.accent, 110));
  ImGui::ProgressBar(total > 0 ? static_cast<float>(done) / static_cast<float>(total) : 0, {width, 0}, "");
  ImGui::PopStyleColor();
  const std::string words = stage.empty() ? "starting" : stage + ": " + count;
  tip(words);
  ImGui::PushClipRect(first, ImGui::GetItemRectMax(), true);
  ImGui::GetWindowDrawList()->AddText(first + ImGui::GetStyle().FramePadding, ImGui::GetColorU32(ImGuiCol_Text),
                                      displayed(words).c_str());
  ImGui::PopClipRect();
  ImGui::SameLine();
  return button(ui, "Stop", "Ends the search, and shows what it has found so far");
}

}  // namespace gridwright::editor
