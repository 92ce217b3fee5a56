#include "app/editor/rules/code_view.hpp"

#include <algorithm>
#include <cmath>

#include "app/editor/platform/imgui_compat.hpp"
#include "app/editor/rules/completion_list.hpp"
#include "app/editor/rules/picture_view.hpp"
#include "app/editor/ui/controls.hpp"
#include "engine/base/text.hpp"
#include "engine/language/program.hpp"

namespace gridwright::editor {
namespace {

CodeLine code_line(const Ui& ui, const CodeLayout& layout, std::size_t row) {
  const std::vector<std::vector<language::Token>>& tokens = ui.document().program().script.tokens;
  ImGui::PushFont(ui.theme.code);
  CodeLine line(ui.tab().rules.editor.text().lines().at(row),
                row < tokens.size() ? std::span(tokens[row]) : std::span<const language::Token>(), layout.wrap_width());
  ImGui::PopFont();
  return line;
}

bool is_under_popup(const Ui& ui) {
  return !ui.editor.dialogs.empty() || ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
}

void take_characters(Ui& ui) {
  RuleEditor& editor = ui.tab().rules.editor;
  // Some field has taken the keyboard.
  if (ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown() && !ImGui::IsMouseReleased(ImGuiMouseButton_Left))
    editor.set_focus(false);
  if (editor.has_focus() && !is_under_popup(ui)) {
    if (const std::string typed = compat::take_typed_text(); !typed.empty()) {
      ui.later([&editor, typed] { editor.type(typed); });
      ui.flush();
    }
  }
  editor.follow();
  ui.tab().rules.breakpoints.follow(ui.document().level().rules);
}

void draw_wavy_line(const Ui& ui, ImVec2 from, float end, ImU32 colour) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float step = ui.px(2.5F);
  from.x = std::max(from.x, list.GetClipRectMin().x);
  const auto steps = static_cast<int>((std::min(end, list.GetClipRectMax().x) - from.x) / step);
  for (int i = 0; i <= steps; ++i)
    list.PathLineTo(from + ImVec2(static_cast<float>(i) * step, i % 2 == 0 ? 0 : ui.px(2)));
  list.PathStroke(colour, 0, ui.px(1.2F));
}

void draw_caption(const Ui& ui, std::string_view caption, ImVec2 foot, float right) {
  if (caption.empty()) return;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float top = foot.y - std::floor(ui.px(CodeLayout::kCaptionHeight));
  list.AddRectFilled({foot.x, top}, {right, foot.y - 1}, with_alpha(ui.theme.accent, 28));
  list.AddText({foot.x + std::floor(ui.px(6)), std::floor((top + foot.y - ImGui::GetFontSize()) / 2)}, ui.theme.accent,
               caption.data(), caption.data() + caption.size());
}

}  // namespace

void CodeView::draw(Ui& ui) {
  take_characters(ui);
  RuleEditor& editor = ui.tab().rules.editor;
  RuleMargin margin(ui);
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const float inset = margin.width() + std::floor(ui.px(6));
  layout_.follow(ui, room.x - inset - ImGui::GetStyle().ScrollbarSize - ui.px(4));

  ImGui::SetNextWindowContentSize(layout_.size() + ImVec2(inset, ui.px(4)));
  ImGui::PushStyleColor(ImGuiCol_ChildBg,
                        ui.editor.settings.light_theme ? IM_COL32_WHITE : ImGui::GetColorU32(ImGuiCol_FrameBg));
  ImGui::BeginChild(std::to_string(ui.tab().key).c_str(), {}, false, ImGuiWindowFlags_HorizontalScrollbar);
  ImGui::PopStyleColor();
  const ImVec2 corner = ImGui::GetWindowPos();
  origin_ = ImGui::GetCursorScreenPos() + ImVec2(inset, 0);
  first_ = corner + ImVec2(margin.width(), 0);
  last_ =
      corner + ImGui::GetWindowSize() -
      ImVec2(ImGui::GetScrollMaxY() > 0 ? 1 : 0, ImGui::GetScrollMaxX() > 0 ? 1 : 0) * ImGui::GetStyle().ScrollbarSize;
  use_pointer(ui);
  draw_rows(ui, margin);
  follow_caret(ui, margin.current_line());
  bool is_hovered = ImGui::IsWindowHovered(ImGuiHoveredFlags_AllowWhenBlockedByActiveItem);
  ImGui::SetCursorScreenPos(corner);
  ImGui::Dummy({});
  ImGui::EndChild();
  if (!editor.has_focus() || is_under_popup(ui)) return;

  ImGui::GetWindowDrawList()->AddRect(corner - ImVec2(1, 1), corner + room + ImVec2(1, 1), ui.theme.accent);
  const TextPlace caret = editor.text().caret();
  const CodeLine line = code_line(ui, layout_, caret.row);
  const float height = ImGui::GetFontSize() + ui.px(3);
  compat::want_text_input(text_corner(caret.row) + line.place_of(caret.byte), height);
  is_hovered |= draw_completions(ui, text_corner(caret.row) + line.place_of(editor.completed_byte()), height);
  if (!is_hovered && (ImGui::IsMouseClicked(ImGuiMouseButton_Left) || ImGui::IsMouseClicked(ImGuiMouseButton_Right)))
    editor.set_focus(false);
}

ImVec2 CodeView::text_corner(std::size_t row) const {
  const CodeLayout::Row& place = layout_.rows().at(row);
  return origin_ + ImVec2(0, place.top + std::floor((place.band - ImGui::GetFontSize()) / 2));
}

void CodeView::use_pointer(Ui& ui) {
  RuleEditor& editor = ui.tab().rules.editor;
  ImGui::SetCursorScreenPos(first_);
  text_area(ui, "rules.text", last_ - first_);
  if (!ImGui::IsItemActive() || !ImGui::IsMousePosValid()) return;
  const ImVec2 pointer = ImGui::GetMousePos() - origin_;
  const std::size_t row = layout_.row_at(pointer.y);
  const TextPlace place{pointer.y > layout_.size().y ? row + 1 : row,
                        code_line(ui, layout_, row).byte_at(pointer - ImVec2(0, layout_.rows()[row].top))};
  if (ImGui::IsItemActivated()) {
    editor.set_focus(true);
    editor.place(place, ImGui::GetIO().KeyShift);
    is_dragging_ = !ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    if (!is_dragging_) editor.select_word();
  } else if (is_dragging_ && ImGui::IsMouseDragging(ImGuiMouseButton_Left, 2) && place != editor.text().caret()) {
    editor.place(place, true);
  }
}

void CodeView::draw_rows(Ui& ui, RuleMargin& margin) {
  const RuleEditor& editor = ui.tab().rules.editor;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float left = first_.x - margin.width();
  const std::size_t first = layout_.row_at(first_.y - origin_.y);
  const std::size_t last = layout_.row_at(last_.y - origin_.y);
  list.AddRectFilled({left, first_.y}, {first_.x, last_.y}, ui.theme.bar);
  ImGui::PushClipRect(first_, last_, true);
  for (std::size_t i = first; i <= last; ++i) {
    const CodeLayout::Row& row = layout_.rows()[i];
    const auto tint = [&](ImU32 colour) {
      list.AddRectFilled({left, origin_.y + row.top}, {last_.x, origin_.y + row.top + row.height}, colour);
    };
    if (static_cast<int>(i + 1) == margin.current_line()) tint(with_alpha(ui.theme.changed, 56));
    if (editor.has_focus() && i == editor.text().caret().row) tint(with_alpha(ui.theme.faint, 20));
    draw_caption(ui, row.caption, {first_.x, origin_.y + row.top}, last_.x);
    draw_text(ui, i);
    draw_asides(ui, row);
  }
  if (ui.document().level().rules.empty()) {
    list.AddText(nullptr, 0, text_corner(0) + ImVec2(ui.px(4), 0), ui.theme.faint,
                 "Type a rule. This one pulls boxes:   [ < agent | box ] -> [ < agent | < box ]", nullptr,
                 layout_.wrap_width());
  }
  ImGui::PopClipRect();
  for (std::size_t i = first; i <= last; ++i)
    margin.draw(static_cast<int>(i + 1), {left, origin_.y + layout_.rows()[i].top}, layout_.rows()[i].band);
  if (ui.is_reporting) ui.report.set("current_rule", margin.current_line());
}

void CodeView::draw_text(Ui& ui, std::size_t row) {
  const RuleEditor& editor = ui.tab().rules.editor;
  const TextBuffer& text = editor.text();
  const CodeLine line = code_line(ui, layout_, row);
  const ImVec2 corner = text_corner(row);
  const float top = corner.y - ui.px(2);
  const float foot = corner.y + ImGui::GetFontSize() + ui.px(2);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (text.has_selection() && row >= text.first().row && row <= text.last().row) {
    const bool goes_on = row < text.last().row;
    for (const auto& [left, right, y] : line.extents(row == text.first().row ? text.first().byte : 0,
                                                     goes_on ? text.lines()[row].size() : text.last().byte)) {
      list.AddRectFilled({corner.x + left, top + y}, {corner.x + right + (goes_on ? ui.px(6) : 0), foot + y},
                         with_alpha(ui.theme.accent, editor.has_focus() ? 90 : 40));
    }
  }
  ImGui::PushFont(ui.theme.code);
  line.draw(ui, corner + ImVec2(0, -std::floor(ui.px(1))));
  ImGui::PopFont();
  for (const language::Diagnostic& diagnostic : layout_.rows()[row].diagnostics) {
    for (const auto& [left, right, y] : line.extents(diagnostic.span.begin, diagnostic.span.end)) {
      const float end = corner.x + std::max(right, left + ui.px(8));
      draw_wavy_line(ui, {corner.x + left, foot + y - ui.px(2)}, end,
                     diagnostic.is_error ? ui.theme.bad : ui.theme.warning);
      if (ImGui::IsMouseHoveringRect({corner.x + left, top + y}, {end, foot + y})) tip(printable(diagnostic.message));
    }
  }
  if (!editor.has_focus() || row != text.caret().row) return;
  const ImVec2 caret = line.place_of(text.caret().byte);
  const float x = std::floor(corner.x + caret.x);
  list.AddRectFilled({x - 1, top + caret.y}, {x - 1 + std::ceil(ui.px(1.5F)), foot + caret.y},
                     ImGui::GetColorU32(ImGuiCol_Text));
}

void CodeView::draw_asides(Ui& ui, const CodeLayout::Row& row) const {
  // These stay in view as the text scrolls sideways. A picture that is too wide scrolls only as far as its end.
  const ImVec2 fixed = origin_ + ImVec2(ImGui::GetScrollX(), 0);
  if (row.picture) {
    const ImVec2 corner = fixed + row.picture_at;
    const float hidden = corner.x + picture_size(ui, *row.picture).x - last_.x;
    draw_picture(ui, *row.picture, corner - ImVec2(std::clamp(hidden, 0.0F, ImGui::GetScrollX()), 0));
  }
  if (row.note.empty()) return;
  const float wrap = std::max(last_.x - fixed.x - row.note_at.x, ui.px(20));
  ImGui::GetWindowDrawList()->AddText(nullptr, 0, fixed + row.note_at, row.is_error ? ui.theme.bad : ui.theme.warning,
                                      displayed(row.note, wrap).c_str(), nullptr, wrap);
}

void CodeView::scroll_to(std::size_t row, std::optional<float> x) {
  // The start of the range wins, if it cannot all be shown.
  const auto showing = [](float scroll, float room, float low, float high) {
    return std::max(0.0F, std::min(std::max(scroll, high - room), low));
  };
  const ImVec2 room = last_ - first_;
  const CodeLayout::Row& place = layout_.rows().at(row);
  ImGui::SetScrollY(showing(ImGui::GetScrollY(), room.y, row == 0 ? 0 : place.top, place.top + place.height));
  const float spare = ImGui::GetFontSize() * 1.5F;
  if (x) ImGui::SetScrollX(showing(ImGui::GetScrollX(), room.x, *x - spare, *x + spare));
}

void CodeView::follow_caret(Ui& ui, int debugged_line) {
  const RuleEditor& editor = ui.tab().rules.editor;
  if (std::exchange(shown_line_, debugged_line) != debugged_line && debugged_line > 0)
    scroll_to(static_cast<std::size_t>(debugged_line - 1), std::nullopt);
  const std::pair caret(ui.tab().key, editor.moves());
  // A game's text opens at its rules. The window takes a frame to learn how long the text is.
  if (int& frames = ui.tab().rules.frames_to_open[ui.editor.is_playing() ? 1 : 0];
      frames > 0 && ui.document().program().script.game) {
    --frames;
    ui.wants_frame = true;
    if (debugged_line == 0) ImGui::SetScrollY(layout_.rows().at(editor.text().caret().row).top);
    // Following the caret would leave its line at the foot.
    shown_caret_ = caret;
    frames_to_follow_ = 0;
  }
  // A scroll bar that comes or goes changes the room a frame later.
  const bool is_same_tab = shown_caret_.first == caret.first;
  if (std::exchange(shown_caret_, caret) != caret && (is_same_tab || editor.has_focus())) frames_to_follow_ = 2;
  if (frames_to_follow_ == 0) return;
  --frames_to_follow_;
  ui.wants_frame = true;
  const TextPlace place = editor.text().caret();
  scroll_to(place.row, code_line(ui, layout_, place.row).place_of(place.byte).x);
}

}  // namespace gridwright::editor
