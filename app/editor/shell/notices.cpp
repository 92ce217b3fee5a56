#include "app/editor/shell/notices.hpp"

#include <algorithm>
#include <cmath>

#include "app/editor/ui/widgets.hpp"
#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

/// The notices, one above the other, for a given width.
class NoticeStack {
 public:
  NoticeStack(const Ui& ui, float width)
      : padding_(ui.px(12), ui.px(6)), gap_(ui.px(4)), wrap_(std::max(ui.px(100), width - 4 * padding_.x)) {
    for (const Notice& notice : ui.editor.notices) {
      const ImVec2 box = box_of(words_.emplace_back(printable(shortened(notice.text, 400))));
      size_ = {std::max(size_.x, box.x), size_.y + box.y + gap_};
    }
    size_.y += gap_;
  }

  ImVec2 size() const { return size_; }

  void draw(Ui& ui, float middle, float top) const {
    ImDrawList& list = *ImGui::GetForegroundDrawList();
    if (ui.is_reporting)
      ui.report.set("notices", Value::list({middle - size_.x / 2, top, middle + size_.x / 2, top + size_.y}));
    for (const std::string& words : words_) {
      const ImVec2 box = box_of(words);
      const ImVec2 first(std::floor(middle - box.x / 2), std::floor(top + gap_));
      list.AddRectFilled(first, first + box, ImGui::GetColorU32(ImGuiCol_PopupBg), ui.px(6));
      list.AddRect(first, first + box, ui.theme.accent, ui.px(6));
      list.AddText(nullptr, 0, first + padding_, ImGui::GetColorU32(ImGuiCol_Text), displayed(words, wrap_).c_str(),
                   nullptr, wrap_);
      top += box.y + gap_;
    }
  }

 private:
  ImVec2 box_of(const std::string& words) const { return text_size(words, wrap_) + padding_ * 2; }

  ImVec2 padding_;
  float gap_;
  float wrap_;
  std::vector<std::string> words_;
  ImVec2 size_;
};

std::optional<float> free_top(const Ui& ui, ImVec2 size, ImVec2 first, ImVec2 last) {
  const float left = (first.x + last.x - size.x) / 2;
  for (float top = last.y - size.y; top >= first.y;) {
    const auto covered = std::ranges::find_if(ui.clear_areas, [&](const std::pair<ImVec2, ImVec2>& area) {
      return area.first.x < left + size.x && area.second.x > left && area.first.y < top + size.y && area.second.y > top;
    });
    if (covered == ui.clear_areas.end()) return top;
    top = std::floor(covered->first.y - size.y) - 1;
  }
  return std::nullopt;
}

}  // namespace

void draw_notices(Ui& ui, ImVec2 first, ImVec2 last, float strip_bottom) {
  const float strip = std::exchange(ui.notice_strip, 0);
  if (ui.editor.notices.empty() || !ui.editor.dialogs.empty()) {
    ui.wants_frame |= strip > 0;
    return;
  }
  // The strip stays until they have gone, or the window would shake.
  if (strip == 0) {
    const NoticeStack floating(ui, last.x - first.x);
    if (const std::optional<float> top = free_top(ui, floating.size(), first, last))
      return floating.draw(ui, (first.x + last.x) / 2, *top);
  }
  const float width = ImGui::GetIO().DisplaySize.x;
  const NoticeStack stack(ui, width);
  ui.notice_strip = std::ceil(stack.size().y);
  ui.wants_frame |= ui.notice_strip != strip;
  if (ui.notice_strip <= strip) stack.draw(ui, width / 2, strip_bottom - stack.size().y);
}

}  // namespace gridwright::editor
