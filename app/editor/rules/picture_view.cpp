#include "app/editor/rules/picture_view.hpp"

#include <algorithm>
#include <cmath>

#include "app/editor/model/layers.hpp"
#include "app/editor/ui/widgets.hpp"

namespace gridwright::editor {
namespace {

// Tiles look the same in either theme, as the board does.
constexpr ImU32 kTileGround = IM_COL32(58, 63, 76, 255);
constexpr ImU32 kTileInk = IM_COL32(12, 14, 20, 225);
constexpr ImU32 kIntentColour = IM_COL32(255, 214, 70, 255);
constexpr ImU32 kGroupColour = IM_COL32(200, 150, 255, 255);
constexpr ImU32 kCrossColour = IM_COL32(255, 84, 84, 255);

float tile_side(const Ui& ui) { return std::floor(ui.px(32)); }
float part_gap(const Ui& ui) { return std::floor(ui.px(5)); }

ImVec2 part_size(const Ui& ui, const RulePicture::Part& part) {
  const float side = tile_side(ui);
  const float length = (side + 1) * static_cast<float>(part.tiles.size()) - 1;
  if (!part.tiles.empty()) return part.is_upright ? ImVec2(side, length) : ImVec2(length, side);
  return {part.word.empty() ? std::floor(ui.px(16)) : text_size(part.word).x + ui.px(4), side};
}

/// Small, on a dark plate across the tile. `height` says how far down, from 0 to 1.
void draw_tag(const Ui& ui, const std::string& words, ImVec2 corner, float side, float height, ImU32 colour) {
  constexpr float kShrink = 0.72F;
  std::string shown = as_line(words);
  if (text_size(shown).x * kShrink > side) shown = cut_to_width(words, side / kShrink);
  const ImVec2 size = text_size(shown) * kShrink;
  const ImVec2 first(std::floor(corner.x + (side - size.x) / 2), std::floor(corner.y + (side - size.y) * height));
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(first - ImVec2(1, 0), first + size + ImVec2(1, 0), kTileInk, ui.px(2));
  list.AddText(nullptr, ImGui::GetFontSize() * kShrink, first, colour, displayed(shown).c_str());
}

/// A head at the edge that it points to, which leaves the sprite in view.
void draw_intent(ImVec2 corner, float side, Offset way, bool is_alone) {
  const ImVec2 along(static_cast<float>(way.x), static_cast<float>(way.y));
  const ImVec2 across(-along.y, along.x);
  const float size = side * (is_alone ? 0.3F : 0.2F);
  const ImVec2 point = corner + ImVec2(side, side) * 0.5F + along * (side * 0.5F - 1);
  const ImVec2 back = point - along * size;
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddTriangle(point, back + across * size, back - across * size, kTileInk, side / 11);
  list.AddTriangleFilled(point, back + across * size, back - across * size, kIntentColour);
}

void draw_cross(ImVec2 corner, float side) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const float near = side * 0.16F;
  const float far = side - near;
  for (const auto& [colour, thickness] : {std::pair(kTileInk, side / 12 + 2), std::pair(kCrossColour, side / 12)}) {
    list.AddLine(corner + ImVec2(near, near), corner + ImVec2(far, far), colour, thickness);
    list.AddLine(corner + ImVec2(far, near), corner + ImVec2(near, far), colour, thickness);
  }
}

/// The corner and side of one of several things that share a square, two of them corner to corner.
std::pair<ImVec2, float> share_of(ImVec2 corner, float side, std::size_t index, std::size_t count) {
  constexpr std::array<std::pair<float, float>, 4> kCorners{{{0, 0}, {1, 1}, {1, 0}, {0, 1}}};
  if (count == 1) return {corner, side};
  const float own = std::floor(side * (count > 2 ? 0.54F : 0.7F));
  const auto [x, y] = kCorners.at(index % kCorners.size());
  return {corner + ImVec2(x, y) * (side - own), own};
}

void draw_term(Ui& ui, const RulePicture::Term& term, ImVec2 corner, float side) {
  bool is_seen = false;
  for (std::size_t i = 0; i < term.specs.size(); ++i) {
    const Piece piece = ui.document().resolver().resolve(term.specs[i]);
    is_seen = is_seen || !ui.editor.textures.painter().draw_cell({&piece, 1}, 0).empty();
    const auto [place, own] = share_of(corner, side, i, term.specs.size());
    draw_piece_at(ui, piece, place, own);
  }
  if (term.specs.size() > 1)
    ImGui::GetWindowDrawList()->AddRect(corner, corner + ImVec2(side, side), kGroupColour, ui.px(2));
  if (!is_seen) draw_tag(ui, term.name, corner, side, 0.5F, IM_COL32_WHITE);
  if (term.is_absent) draw_cross(corner, side);
}

Layer layer_of_term(const Ui& ui, const RulePicture::Term* term) {
  const Piece* piece = term->specs.empty() ? nullptr : ui.document().resolver().prefab(term->specs.front().prefab);
  return piece != nullptr ? layer_of(*piece) : Layer::actors;
}

void draw_tile(Ui& ui, const RulePicture::Tile& tile, ImVec2 corner) {
  const float side = tile_side(ui);
  ImDrawList& list = *ImGui::GetWindowDrawList();
  if (tile.is_ellipsis) {
    for (const float x : {0.25F, 0.5F, 0.75F})
      list.AddCircleFilled(corner + ImVec2(x, 0.5F) * side, ui.px(2), ui.theme.faint);
    return;
  }
  list.AddRectFilled(corner, corner + ImVec2(side, side), kTileGround, ui.px(2));
  std::vector<const RulePicture::Term*> present;
  std::vector<const RulePicture::Term*> absent;
  for (const RulePicture::Term& term : tile.terms) (term.is_absent ? absent : present).push_back(&term);
  std::ranges::stable_sort(present, {}, [&](const RulePicture::Term* term) { return layer_of_term(ui, term); });
  // Over any ground, the pieces are staggered so that none is hidden.
  const std::size_t ground = present.size() > 1 && layer_of_term(ui, present.front()) == Layer::terrain ? 1 : 0;
  if (ground > 0) draw_term(ui, *present.front(), corner, side);
  for (std::size_t i = ground; i < present.size(); ++i) {
    const auto [place, own] = share_of(corner, side, i - ground, present.size() - ground);
    draw_term(ui, *present[i], place, own);
  }
  const float small = tile.terms.size() == 1 ? side : std::floor(side / 2);
  for (std::size_t i = 0; i < std::min<std::size_t>(absent.size(), 4); ++i) {
    const ImVec2 place = corner + ImVec2(i % 2 == 0 ? side - small : 0, i < 2 ? 0 : side - small);
    list.AddRectFilled(place, place + ImVec2(small, small), kTileGround, ui.px(2));
    draw_term(ui, *absent[i], place, small);
  }
  if (!tile.fields.empty()) draw_tag(ui, tile.fields, corner, side, 1, IM_COL32(130, 230, 240, 255));
  for (const RulePicture::Term* term : present) {
    for (const Offset way : term->arrows) draw_intent(corner, side, way, term->arrows.size() == 1);
    if (!term->intent.empty())
      draw_tag(ui, term->intent == "stationary" ? "still" : term->intent, corner, side, 0, kIntentColour);
  }
}

}  // namespace

ImVec2 picture_size(const Ui& ui, const RulePicture& picture) {
  ImVec2 size(-part_gap(ui), 0);
  for (const RulePicture::Part& part : picture.parts) {
    const ImVec2 own = part_size(ui, part);
    size = {size.x + part_gap(ui) + own.x, std::max(size.y, own.y)};
  }
  return size;
}

void draw_picture(Ui& ui, const RulePicture& picture, ImVec2 corner) {
  const float height = picture_size(ui, picture).y;
  const ImVec2 tile(tile_side(ui), tile_side(ui));
  for (const RulePicture::Part& part : picture.parts) {
    const ImVec2 size = part_size(ui, part);
    ImVec2 at(std::floor(corner.x), std::floor(corner.y + (height - size.y) / 2));
    for (const RulePicture::Tile& each : part.tiles) {
      if (ImGui::IsRectVisible(at, at + tile)) draw_tile(ui, each, at);
      if (ImGui::IsMouseHoveringRect(at, at + tile)) tip(each.words);
      (part.is_upright ? at.y : at.x) += tile.x + 1;
    }
    if (part.tiles.empty()) {
      const std::string words = part.word.empty() ? icon::kForward : part.word;
      ImGui::GetWindowDrawList()->AddText(at + (size - text_size(words)) * 0.5F, ui.theme.faint, words.c_str());
    }
    corner.x += size.x + part_gap(ui);
  }
}

}  // namespace gridwright::editor
