#include "app/editor/rules/code_line.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "app/editor/platform/imgui_text.hpp"
#include "app/editor/ui/display_text.hpp"
#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

using Role = language::Token::Role;

ImU32 role_colour(const Ui& ui, Role role) {
  const bool is_light = ui.editor.settings.light_theme;
  switch (role) {
    case Role::keyword: return is_light ? IM_COL32(130, 50, 190, 255) : IM_COL32(200, 150, 255, 255);
    case Role::modifier: return is_light ? ui.theme.changed : ui.theme.star;
    case Role::command: return is_light ? IM_COL32(190, 30, 120, 255) : IM_COL32(255, 140, 200, 255);
    case Role::field: return is_light ? IM_COL32(0, 120, 140, 255) : IM_COL32(100, 210, 225, 255);
    case Role::value:
    case Role::text: return ui.theme.good;
    case Role::punctuation: return ui.theme.accent;
    case Role::comment: return ui.theme.faint;
    case Role::name: break;
  }
  return ImGui::GetColorU32(ImGuiCol_Text);
}

}  // namespace

CodeLine::CodeLine(const std::string& text, std::span<const language::Token> tokens, float wrap_width) {
  // Nothing longer compiles, and a line is set anew in each frame.
  const std::string_view shown = std::string_view(text).substr(0, 2 * language::kLongestLine);
  const auto add_up_to = [&](std::size_t end, Role role) {
    end = std::min(end, shown.size());
    if (end > size_) add(shown.substr(size_, end - size_), size_, role);
    size_ = std::max(size_, end);
  };
  for (const language::Token& token : tokens) {
    add_up_to(token.span.begin, Role::name);
    add_up_to(token.span.end, token.role);
  }
  add_up_to(shown.size(), Role::name);
  end_ = {width_, 0};
  if (width_ > wrap_width && !has_right_to_left(shown)) wrap(wrap_width);
}

void CodeLine::wrap(float width) {
  const float indent = ImGui::GetFontSize();
  pitch_ = std::floor(pitch_);
  end_ = {};
  width_ = 0;
  for (std::size_t i = 0; i < glyphs_.size(); ++i) {
    Glyph& glyph = glyphs_[i];
    // A word moves down whole, unless it is longer than a row. A space never does.
    float needed = glyph.shown == " " ? 0 : glyph.width;
    if (needed > 0 && i > 0 && glyphs_[i - 1].shown == " ") {
      float word = 0;
      for (std::size_t j = i; j < glyphs_.size() && glyphs_[j].shown != " "; ++j) word += glyphs_[j].width;
      if (word <= width - indent) needed = word;
    }
    if (needed > 0 && end_.x + needed > width && end_.x > indent) end_ = {indent, end_.y + pitch_};
    glyph.x = std::exchange(end_.x, end_.x + glyph.width);
    glyph.y = end_.y;
    if (needed > 0) width_ = std::max(width_, end_.x);
  }
}

void CodeLine::add(std::string_view text, std::size_t byte, Role role) {
  const std::size_t first = glyphs_.size();
  const std::vector<std::string_view> letters = characters(text);
  const VisualLine visual = has_right_to_left(text) ? visual_line(code_points(text)) : VisualLine{};
  std::vector<std::size_t> order(letters.size());
  std::iota(order.begin(), order.end(), 0);
  for (std::size_t i = 0; i < letters.size(); ++i) {
    Glyph glyph{.byte = byte, .role = role};
    if (visual.places.size() == letters.size()) {
      glyph.shown = drawable(visual.characters.substr(visual.places[i].index, 1));
      glyph.is_reversed = visual.places[i].is_reversed;
      order[visual.places[i].index] = i;
    } else {
      glyph.shown = letters[i] == "\t" ? " " : displayed(printable(letters[i]));
    }
    glyph.width = ImGui::CalcTextSize(glyph.shown.c_str()).x;
    glyphs_.push_back(std::move(glyph));
    byte += letters[i].size();
  }
  for (const std::size_t i : order) glyphs_[first + i].x = std::exchange(width_, width_ + glyphs_[first + i].width);
}

ImVec2 CodeLine::place_of(std::size_t byte) const {
  const auto glyph = std::ranges::lower_bound(glyphs_, byte, {}, &Glyph::byte);
  if (glyph == glyphs_.end()) return end_;
  return {glyph->is_reversed ? glyph->x + glyph->width : glyph->x, glyph->y};
}

std::size_t CodeLine::byte_at(ImVec2 place) const {
  const float y = std::clamp(std::floor(place.y / pitch_) * pitch_, 0.0F, end_.y);
  std::optional<std::size_t> row_start;
  for (std::size_t i = 0; i < glyphs_.size(); ++i) {
    const Glyph& glyph = glyphs_[i];
    if (glyph.y < y) continue;
    if (glyph.y > y) return place.x < ImGui::GetFontSize() * 2 ? row_start.value_or(0) : glyphs_[i - 1].byte;
    row_start = row_start.value_or(glyph.byte);
    if (place.x < glyph.x || place.x >= glyph.x + glyph.width) continue;
    if ((place.x < glyph.x + glyph.width / 2) != glyph.is_reversed) return glyph.byte;
    return i + 1 < glyphs_.size() ? glyphs_[i + 1].byte : size_;
  }
  return place.x < end_.x ? row_start.value_or(0) : size_;
}

std::vector<CodeLine::Extent> CodeLine::extents(std::size_t begin, std::size_t end) const {
  std::vector<Extent> rows;
  for (const Glyph& glyph : glyphs_) {
    if (glyph.byte < begin || glyph.byte >= end) continue;
    if (rows.empty() || rows.back().y != glyph.y) rows.push_back({glyph.x, glyph.x, glyph.y});
    rows.back().left = std::min(rows.back().left, glyph.x);
    rows.back().right = std::max(rows.back().right, glyph.x + glyph.width);
  }
  if (rows.empty()) rows.push_back({place_of(begin).x, place_of(begin).x, place_of(begin).y});
  return rows;
}

void CodeLine::draw(const Ui& ui, ImVec2 corner) const {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  for (const Glyph& glyph : glyphs_) {
    const float x = corner.x + glyph.x;
    if (x + glyph.width >= list.GetClipRectMin().x && x <= list.GetClipRectMax().x)
      list.AddText({x, corner.y + glyph.y}, role_colour(ui, glyph.role), glyph.shown.c_str());
  }
}

}  // namespace gridwright::editor
