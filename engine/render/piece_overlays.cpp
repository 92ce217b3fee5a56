#include "engine/render/piece_overlays.hpp"

#include <algorithm>
#include <bit>

#include "engine/pieces/guards/guards.hpp"
#include "engine/pieces/guards/moving.hpp"
#include "engine/pieces/hazards/bombs.hpp"
#include "engine/pieces/hazards/turrets.hpp"
#include "engine/pieces/items/counters.hpp"
#include "engine/pieces/motion/conveyors.hpp"
#include "engine/pieces/motion/ground.hpp"
#include "engine/pieces/motion/shoving.hpp"
#include "engine/pieces/motion/twins.hpp"
#include "engine/pieces/signals/gates.hpp"
#include "engine/pieces/signals/power.hpp"
#include "engine/render/marks.hpp"
#include "engine/rules/collision.hpp"

namespace gridwright {
namespace {

// The bottom right corner is for a group's mark.
constexpr Vec2 kTopLeft{0, 0};
constexpr Vec2 kTopRight{1, 0};
constexpr Vec2 kBottomLeft{0, 1};

constexpr Rgba kPlain{255, 255, 255};
constexpr Rgba kWarning{255, 196, 84};
constexpr Rgba kLoss{255, 146, 132};
constexpr Rgba kGain{140, 245, 150};
constexpr Rgba kUnlit{110, 116, 130};

void draw_heading(const Piece& piece, DrawList& list) {
  constexpr int kMostTriangles = 24;  // More could not be told apart.
  const auto moving = piece.get<Moving>();
  if (!moving) return;
  const int count = std::min(moving->speed, kMostTriangles);
  const Vec2 ahead = as_vector(moving->heading());
  const Affine frame{kCellCentre, ahead, {-ahead.y, ahead.x}};
  const double length = std::min(0.15, 0.9 / std::max(count, 1));
  for (int i = 0; i < count; ++i) {
    const double tip = 0.46 - i * length;
    const std::vector<Vec2> triangle{frame({tip, 0}), frame({tip - length, 0.12}), frame({tip - length, -0.12})};
    list.push_back({.points = {triangle[0], triangle[1], triangle[2], triangle[0]},
                    .line_width = 0.05,
                    .colour = {20, 22, 30, 255}});
    list.push_back({.points = triangle});
  }
}

void draw_numbers(const Piece& piece, DrawList& list) {
  if (const auto bomb = piece.get<Bomb>())
    draw_badge(std::to_string(bomb->fuse), kBottomLeft, piece.has<Lit>() ? kWarning : kPlain, list);
  if (const auto turret = piece.get<Turret>())
    draw_badge(std::to_string(turret->countdown), kBottomLeft, kWarning, list);
  if (const auto toll = piece.get<Toll>()) draw_badge(std::to_string(-toll->amount), kBottomLeft, kLoss, list);
  if (const auto refill = piece.get<Refill>())
    draw_badge("+" + std::to_string(refill->amount), kBottomLeft, kGain, list);
  if (const auto counter = piece.get<Counter>()) draw_badge(std::to_string(counter->amount), kTopLeft, kWarning, list);
  if (const auto strength = piece.get<Strength>())
    draw_badge(std::to_string(strength->boxes), kBottomLeft, kPlain, list);
  // One step is the usual case, and a field of ones would only hide the others.
  if (const auto crumbling = piece.get<Crumbling>(); crumbling && crumbling->steps > 1)
    draw_badge(std::to_string(crumbling->steps), kTopRight, kPlain, list);
}

/// A lamp, which is barred if the input is inverted and doubled if it needs all its sources.
void draw_power(const Piece& piece, DrawList& list) {
  const auto powered = piece.get<Powered>();
  // A belt's own picture shows whether it runs, and a lamp on each of its cells would be clutter.
  if (!powered || (piece.has<Conveyor>() && powered->needs == Needs::any && !powered->inverted)) return;
  for (int i = 0; i < (powered->needs == Needs::all ? 2 : 1); ++i) {
    const Vec2 centre{0.14 + 0.22 * i, 0.14};
    list.push_back(disc(centre, 0.13, kMarkEdge));
    list.push_back(disc(centre, 0.085, powered->on ? kGain : kUnlit));
    if (powered->inverted) list.push_back(band(centre + Vec2{-0.08, 0.08}, centre + Vec2{0.08, -0.08}, 0.05, kLoss));
  }
}

void draw_latch(const Piece& piece, DrawList& list) {
  const auto gate = piece.get<Gate>();
  if (!gate || gate->mode != Closing::latch) return;
  list.push_back(disc({0.83, 0.17}, 0.16, kMarkEdge));
  list.push_back({.points = {{0.79, 0.08}, {0.79, 0.24}, {0.9, 0.24}}, .line_width = 0.05});
}

void draw_mirroring(const Piece& piece, DrawList& list) {
  const Mirroring mirror = piece.get<Twin>().value_or(Twin{}).mirror;
  if (mirror == Mirroring::none) return;
  constexpr Vec2 kCentre{0.8, 0.2};
  list.push_back(disc(kCentre, 0.19, kMarkEdge));
  for (const Offset direction : kDirections) {
    if (mirror == (direction.x == 0 ? Mirroring::left_right : Mirroring::up_down)) continue;
    const Vec2 ahead = as_vector(direction);
    const Affine frame{kCentre, ahead, {-ahead.y, ahead.x}};
    const double base = mirror == Mirroring::both ? 0.07 : 0.03;
    list.push_back({.points = {frame({0.16, 0}), frame({base, 0.13 - base}), frame({base, base - 0.13})}});
  }
}

/// A pip for each bit that a mask leaves out or, if those are the more, for each that it has. So a mover has the
/// colours of the obstacles that it passes.
void draw_masks(const Piece& piece, DrawList& list) {
  constexpr int kBits = 16;
  constexpr int kMostPips = 4;
  const auto collision = piece.get<Collision>();
  if (!collision) return;
  int pips = 0;
  for (const int mask : {collision->from, collision->into}) {
    const bool shows_gaps = std::popcount(static_cast<unsigned>(mask)) > kBits / 2;
    for (int bit = 0; bit < kBits && pips < kMostPips; ++bit) {
      if (((mask >> bit & 1) == 0) != shows_gaps) continue;
      const Vec2 centre{0.86 - 0.22 * pips++, 0.14};
      list.push_back(disc(centre, 0.13, kMarkEdge));
      list.push_back(disc(centre, 0.1, from_hsv((180 + 137 * bit) % 360, 0.7, 1)));
      if (shows_gaps) list.push_back(disc(centre, 0.05, kMarkEdge));
    }
  }
}

void draw_alert(const Piece& piece, DrawList& list) {
  if (piece.get<GuardMemory>().value_or(GuardMemory{}).alert == 0) return;
  list.push_back(disc({0.8, 0.2}, 0.19, kMarkEdge));
  list.push_back(band({0.8, 0.06}, {0.8, 0.23}, 0.08, kWarning));
  list.push_back(disc({0.8, 0.31}, 0.045, kWarning));
}

}  // namespace

std::vector<Overlay> standard_overlays() {
  return {{"heading", draw_heading},     {"numbers", draw_numbers}, {"power", draw_power}, {"latch", draw_latch},
          {"mirroring", draw_mirroring}, {"masks", draw_masks},     {"alert", draw_alert}};
}

}  // namespace gridwright
