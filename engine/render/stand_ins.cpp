#include "engine/render/stand_ins.hpp"

#include <algorithm>
#include <cmath>

#include "engine/level/from_state.hpp"
#include "engine/level/looks.hpp"
#include "engine/level/traits.hpp"
#include "engine/render/style.hpp"

namespace gridwright {
namespace {

/// A square with round corners about the cell's centre. Lengths are in cells.
struct StandIn {
  Rgba colour{};
  double radius = 0.5;
  double corner = 0;
  bool is_turned = false;
  bool is_hollow = false;
};

Rgba dimmed(Rgba colour, double share) {
  constexpr Rgba kNight{38, 42, 54};
  const auto mix = [&](int dark, int own) { return static_cast<std::uint8_t>(dark + (own - dark) * share); };
  return {mix(kNight.red, colour.red), mix(kNight.green, colour.green), mix(kNight.blue, colour.blue)};
}

StandIn stand_in_for(const Piece& piece, Rgba colour) {
  const Appearance look = *piece.get<Appearance>();
  if (piece.has<Agent>()) return {{244, 240, 228}, 0.34, 0.34};
  if (look.background && piece.has<Blocking>()) return {{112, 120, 140}, 0.5};
  if (look.background)
    return {dimmed(colour, is_placed_as(piece, Placing::floor) || piece.components.size() == 1 ? 0.06 : 0.45), 0.5};
  if (layer_of(piece) == Layer::actors || piece.has<Blocking>()) return {colour, 0.36, 0.08};
  if (look.icon) return {colour, 0.24, 0.05, true};
  return {colour, 0.42, 0.16, false, true};
}

StandIn stand_in_for(const std::string& appearance, const State& state) {
  const Rgba colour = stable_colour(appearance);
  const Symbol name(appearance);
  for (const auto [entity, look] : state.world().view<Appearance>()) {
    if (look.name == name) return stand_in_for(piece_of(state, entity), colour);
  }
  return {colour, 0.24, 0.05, true};
}

}  // namespace

void draw_stand_in(Image& image, const std::string& appearance, const State& state) {
  constexpr double kRim = 0.02;
  constexpr double kRing = 0.12;
  const StandIn shape = stand_in_for(appearance, state);
  for (unsigned number = 0; number < image.size.area(); ++number) {
    const Cell pixel = image.size.cell(number);
    Vec2 at{(pixel.x + 0.5) / image.size.width - 0.5, (pixel.y + 0.5) / image.size.height - 0.5};
    if (shape.is_turned) at = Vec2{at.x + at.y, at.x - at.y} * std::sqrt(0.5);
    const Vec2 past{std::abs(at.x) - shape.radius + shape.corner, std::abs(at.y) - shape.radius + shape.corner};
    const Vec2 out{std::max(past.x, 0.0), std::max(past.y, 0.0)};
    double depth = shape.corner - std::sqrt(out.x * out.x + out.y * out.y) - std::min(std::max(past.x, past.y), 0.0);
    if (shape.is_hollow) depth = std::min(depth, kRing - depth);
    Rgba colour = depth < kRim ? dimmed(shape.colour, 0.7) : shape.colour;
    colour.alpha = static_cast<std::uint8_t>(255 * std::clamp(depth * image.size.width + 0.51, 0.0, 1.0));
    image.pixels[number] = colour;
  }
}

}  // namespace gridwright
