#include "engine/render/board_overlays.hpp"

#include <algorithm>

#include "engine/pieces/guards/guards.hpp"
#include "engine/pieces/hazards/bombs.hpp"
#include "engine/pieces/hazards/lasers.hpp"
#include "engine/pieces/motion/ground.hpp"
#include "engine/pieces/signals/power.hpp"
#include "engine/render/marks.hpp"
#include "engine/rules/bodies.hpp"
#include "engine/rules/state.hpp"

namespace gridwright {
namespace {

/// From a cell's centre, in cells.
Vec2 towards(Offset direction, double length) { return kCellCentre + as_vector(direction) * length; }

Rgba faded(Rgba colour, std::uint8_t alpha) { return {colour.red, colour.green, colour.blue, alpha}; }

/// Tints cells, and draws a line just inside their outline.
void draw_area(std::vector<Cell> cells, Rgba colour, std::uint8_t strength, BoardArt& art) {
  constexpr double kLine = 0.05;
  std::ranges::sort(cells, reads_before);
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
  for (const Cell cell : cells) {
    art.add_over(cell, band({0, 0.5}, {1, 0.5}, 1, faded(colour, strength)));
    for (const Offset side : kDirections) {
      if (std::ranges::binary_search(cells, cell + side, reads_before)) continue;
      art.add_over(cell, band(towards(side, 0.5 - kLine), towards(side, 0.5), 1, faded(colour, 190)));
    }
  }
}

void draw_wires(const State& state, BoardArt& art) {
  constexpr Rgba kLive{255, 214, 74};
  constexpr Rgba kDead{176, 112, 66};
  const World& world = state.world();
  std::vector<Cell> live = live_wires(state);
  std::ranges::sort(live, reads_before);
  for (const auto [entity, wire, position] : world.view<Wire, Position>()) {
    const Cell cell = position;
    const Rgba colour = std::ranges::binary_search(live, cell, reads_before) ? kLive : kDead;
    for (const auto& [width, shade] : {std::pair(0.17, kMarkEdge), std::pair(0.09, colour)}) {
      for (const Offset side : kDirections) {
        const Cell next = cell + side;
        if (!world.any_at<Wire, Source, Powered>(next)) continue;
        art.add_under(cell, band(kCellCentre, towards(side, 0.5), width, shade));
        if (!world.any_at<Wire>(next))
          art.add_under(next, band(towards(-side, 0.5), towards(-side, 0.25), width, shade));
      }
    }
  }
}

void draw_beam_part(Cell cell, Vec2 from, Vec2 to, BoardArt& art) {
  art.add_over(cell, band(from, to, 0.22, {255, 40, 40, 90}));
  art.add_over(cell, band(from, to, 0.11, {255, 48, 48}));
  art.add_over(cell, band(from, to, 0.035, {255, 232, 226}));
}

void draw_beams(const State& state, BoardArt& art) {
  const World& world = state.world();
  std::vector<Cell> cells;
  for (const auto [entity, laser, position] : world.view<Laser, Position>()) {
    beam_of(state, entity, cells);
    for (std::size_t i = 0; i < cells.size(); ++i) {
      const Cell cell = cells[i];
      const Offset back = direction_between(cell, i == 0 ? Cell(position) : cells[i - 1]);
      const bool is_last = i + 1 == cells.size();
      if (is_last && (is_occupied(world, cell) || world.any_at<Receiver, Mirror>(cell))) {
        const double depth = world.any_at<Receiver, Mirror>(cell) ? 0.1 : 0.38;
        draw_beam_part(cell, towards(back, 0.5), towards(back, depth), art);
        art.add_over(cell, disc(towards(back, depth), 0.11, {255, 214, 200, 230}));
        continue;
      }
      draw_beam_part(cell, towards(back, 0.5), kCellCentre, art);
      draw_beam_part(cell, kCellCentre, towards(is_last ? -back : direction_between(cell, cells[i + 1]), 0.5), art);
    }
  }
}

void draw_cones(const State& state, BoardArt& art) {
  const World& world = state.world();
  std::vector<Cell> cells;
  for (const auto [entity, guard, position] : world.view<Guard, Position>()) {
    cone_of(state, entity, cells);
    const auto* memory = world.try_get<GuardMemory>(entity);
    draw_area(cells, memory != nullptr && memory->alert > 0 ? Rgba{255, 70, 70} : Rgba{245, 200, 40}, 52, art);
  }
}

void draw_blasts(const State& state, BoardArt& art) {
  const World& world = state.world();
  std::vector<Cell> cells;
  for (const auto [entity, bomb, position] : world.view<Bomb, Position>()) {
    blast_of(state, entity, cells);
    // An arm ends on a wall, which it does nothing to.
    std::erase_if(cells, [&](Cell cell) {
      return world.any_at<Blocking>(cell) && !world.any_at<Breakable, Bomb, Collidable>(cell);
    });
    draw_area(cells, world.has<Lit>(entity) ? Rgba{255, 76, 30} : Rgba{255, 150, 70}, world.has<Lit>(entity) ? 84 : 16,
              art);
  }
}

void draw_landings(const State& state, BoardArt& art) {
  constexpr Rgba kOrange{255, 150, 60};
  for (const auto [entity, launcher, position] : state.world().view<Launcher, Position>()) {
    const std::optional<Cell> landing = landing_of(state, entity);
    const Offset way = direction_between(position, landing.value_or(position));
    if (way == Offset{}) continue;
    for (Cell cell = Cell(position) + way; cell != *landing; cell = cell + way) {
      for (const double along : {-0.25, 0.25}) {
        art.add_over(cell, disc(towards(way, along), 0.07, kMarkEdge));
        art.add_over(cell, disc(towards(way, along), 0.045, kOrange));
      }
    }
    for (const auto& [width, shade] : {std::pair(0.11, kMarkEdge), std::pair(0.06, kOrange)}) {
      DrawItem ring = disc(kCellCentre, 0.36, shade);
      ring.points.push_back(ring.points.front());
      ring.line_width = width;
      art.add_under(*landing, std::move(ring));
    }
  }
}

}  // namespace

std::vector<BoardOverlay> standard_board_overlays() {
  return {{"wires", &schema_of<Wire>(), draw_wires},
          {"landings", &schema_of<Launcher>(), draw_landings},
          {"cones", &schema_of<Guard>(), draw_cones},
          {"blasts", &schema_of<Bomb>(), draw_blasts},
          {"beams", &schema_of<Laser>(), draw_beams}};
}

}  // namespace gridwright
