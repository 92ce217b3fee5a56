#include "engine/render/painter.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/level/from_state.hpp"
#include "engine/level/looks.hpp"
#include "engine/render/marks.hpp"
#include "engine/render/sprite_orientation.hpp"

namespace gridwright {
namespace {

constexpr double kIconSize = 0.4;
constexpr std::array<Vec2, 4> kCorners{
    {{0, 0}, {1 - kIconSize, 0}, {0, 1 - kIconSize}, {1 - kIconSize, 1 - kIconSize}}};

/// First `inner`, then `outer`.
Affine composed(const Affine& outer, const Affine& inner) {
  const Vec2 origin = outer(inner.origin);
  return {origin, outer(inner.origin + inner.right) - origin, outer(inner.origin + inner.down) - origin};
}

void draw_mark(const std::string& group, Rgba colour, DrawList& list) {
  constexpr Vec2 kCentre{0.83, 0.83};
  list.push_back(disc(kCentre, 0.155, kMarkEdge));
  DrawItem mark{.points = stable_mark(group), .colour = colour};
  for (Vec2& point : mark.points) point = kCentre + point * 0.115;
  list.push_back(std::move(mark));
}

}  // namespace

Painter::Painter(TextureMap map, Style style, std::shared_ptr<const ImageSource> images)
    : map_(std::move(map)), style_(std::move(style)), sprites_(std::move(images)) {}

std::optional<std::string> Painter::group_of(const Piece& piece) const {
  const auto& rules = style_.group_rules;
  for (std::size_t i = 0; i < (map_.group_rules ? map_.group_rules->size() : rules.size()); ++i) {
    const auto rule =
        std::ranges::find(rules, map_.group_rules ? (*map_.group_rules)[i] : rules[i].name, &GroupRule::name);
    if (rule == rules.end()) continue;
    if (auto group = rule->group_of(piece)) return group;
  }
  return std::nullopt;
}

Rgba Painter::colour_of(const std::string& group) const {
  const auto chosen = map_.group_colours.find(group);
  return chosen != map_.group_colours.end() ? chosen->second : stable_colour(group);
}

void Painter::draw_piece(const Piece& piece, const Affine& frame, std::uint32_t seed, DrawList& list) {
  const std::size_t first = list.size();
  const std::optional<std::string> group = group_of(piece);
  const Rgba tint = piece.get<Colour>().value_or(Colour{}).tint;
  Affine centred = piece.get<Transform>().value_or(Transform{}).affine();
  centred.origin = centred.origin + Vec2{0.5, 0.5};

  if (const auto appearance = piece.get<Appearance>()) {
    const std::optional<int> hue =
        group ? std::optional(static_cast<int>(std::lround(hue_of(colour_of(*group))))) : std::nullopt;
    const Orientation orientation = sprite_orientation(piece);
    const Affine turned{{}, as_vector(orientation.right), as_vector(orientation.down)};
    const TextureEntry* entry = map_.choose(appearance->name.text(), piece);
    list.push_back({.sprite = entry != nullptr ? sprites_.sprite(map_, *entry, seed, hue)
                                               : sprites_.placeholder(appearance->name.text(), hue),
                    .place = composed(centred, composed(turned, Affine{{-0.5, -0.5}})),
                    .colour = tint});
    if (group) draw_mark(*group, colour_of(*group), list);
  }
  if (const auto shape = piece.get<Shape>()) {
    DrawItem item{.points = shape->vertices(), .line_width = shape->closed ? 0 : 0.07, .colour = tint};
    for (Vec2& point : item.points) point = centred(point);
    list.push_back(std::move(item));
  }
  for (const Overlay& overlay : style_.overlays) {
    if (overlay.component == nullptr || piece.find(*overlay.component) != nullptr) overlay.draw(piece, list);
  }

  const Size span = span_of(piece);
  const Affine spread = composed(frame, {{}, as_vector({span.width, 0}), as_vector({0, span.height})});
  // A wide piece goes over the cells that it reaches into, with its marks.
  const int depth = piece.get<Depth>().value_or(Depth{}).z + (span.area() > 1 ? 1 : 0);
  for (std::size_t i = first; i < list.size(); ++i) {
    DrawItem& item = list[i];
    item.depth += depth;
    item.place = composed(spread, item.place);
    item.line_width *= std::min(spread.right.x, spread.down.y);
    for (Vec2& point : item.points) point = spread(point);
  }
}

DrawList Painter::draw_cell(std::span<const Piece> pieces, std::uint32_t seed) {
  std::vector<Appearance> looks;
  for (const Piece& piece : pieces) looks.push_back(piece.get<Appearance>().value_or(Appearance{}));
  std::vector<std::size_t> order(pieces.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {},
                           [&](std::size_t i) { return std::pair(!looks[i].background, -looks[i].priority); });

  // The main entity is the last that has a picture. Icons under it go to the corners, and are drawn last to be seen.
  std::size_t main = pieces.size();
  for (const std::size_t i : order) main = pieces[i].has<Appearance>() ? i : main;
  const auto is_cornered = [&](std::size_t i) { return looks[i].icon && !looks[i].background && i != main; };
  const auto icons = std::stable_partition(order.begin(), order.end(), std::not_fn(is_cornered));
  std::reverse(icons, order.end());

  DrawList list;
  std::size_t corner = 0;
  for (const std::size_t i : order) {
    if (is_cornered(i) && corner == kCorners.size()) break;
    const std::size_t first = list.size();
    draw_piece(pieces[i], is_cornered(i) ? Affine{kCorners.at(corner++), {kIconSize, 0}, {0, kIconSize}} : Affine{},
               seed, list);
    for (std::size_t item = first; item < list.size(); ++item) {
      list[item].piece = i;
      list[item].is_background = looks[i].background;
    }
  }
  return list;
}

DrawList Painter::draw_cell(const State& state, Cell cell) {
  std::vector<Piece> pieces;
  for (const Entity entity : state.entities_at(cell)) pieces.push_back(piece_of(state, entity));
  return draw_cell(pieces, state.setup().seed);
}

}  // namespace gridwright
