#include "engine/base/text.hpp"
#include "engine/pieces/kit.hpp"
#include "engine/pieces/motion/ground.hpp"
#include "engine/pieces/signals/power.hpp"

namespace gridwright {
namespace {

void draw_steps(const Piece& piece, DrawList& list) {
  // One step is the usual case, and a field of ones would only hide the others.
  if (const int steps = piece.get<Crumbling>()->steps; steps > 1)
    draw_badge(std::to_string(steps), kTopRight, kPlainMark, list);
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

void lint_launcher(const Piece& piece, Linter& linter) {
  if (faces_the_edge<Launcher>(piece, linter)) linter.warn("this launcher faces the edge of the board");
}

void lint_pit(const Piece& piece, Linter& linter) {
  struct Last {
    std::optional<Cell> pit;
    std::optional<Cell> faller;
  };
  const bool is_pit = piece.has<Pit>();
  if (is_pit || piece.has<Crumbling>()) supply_box_sink(piece, linter);
  const bool falls = (is_walker(piece) || piece.has<Pushable>()) && !piece.has<Footprint>() && !piece.has<Collision>();
  if (!is_pit && !falls) return;
  Last& last = linter.notes<Last>();
  if ((is_pit && last.faller == linter.cell()) || (falls && last.pit == linter.cell()))
    linter.warn("a piece that starts on a pit does not fall in");
  if (is_pit) last.pit = linter.cell();
  if (falls) last.faller = linter.cell();
}

void why_no_throw(const State& state, Entity launcher, std::vector<Lack>& lacks) {
  if (!is_running(state.world(), launcher)) return lacks.push_back({launcher, "throws nothing until it has power"});
  const Cell own = state.world().cell_of(launcher);
  if (landing_of(state, launcher).value_or(own) == own)
    lacks.push_back({launcher, "has nowhere to throw: no cell within its distance is free to land on"});
}

void why_not_crumbled(const State& state, Entity tile, std::vector<Lack>& lacks) {
  lacks.push_back({tile, "gives way once it has been left " +
                             counted(std::max(1, state.world().get<Crumbling>(tile).steps), "more time")});
}

}  // namespace

const Traits Ice::traits{.placing = Placing::surface, .shelf = kGroundShelf, .glyph = {'~', 410}};
const Traits Pit::traits{
    .placing = Placing::surface, .shelf = kGroundShelf, .glyph = {'U', 320}, .later_look = "filled_pit"};
const Traits Crumbling::traits{
    .placing = Placing::surface, .shelf = kGroundShelf, .glyph = {',', 400}, .why_not = why_not_crumbled};
const Traits Launcher::traits{.shelf = kGroundShelf, .glyph = {'J', 340}, .throws = true, .why_not = why_no_throw};

void add_ground(Kit& kit) {
  add_ground_rules(kit.rules);
  kit.add_prefabs(R"({
    "ice": {"appearance": {"name": "ice", "priority": 9, "background": true}, "ice": {}},
    "crumbling_floor": {"appearance": {"name": "crumbling_floor", "priority": 9, "background": true},
                        "crumbling": {"steps": 1}},
    "pit": {"appearance": {"name": "pit", "priority": 9, "background": true}, "pit": {}},
    "launcher": {"appearance": {"name": "launcher", "priority": 7}, "launcher": {"distance": 3}}})");
  kit.add_overlay<Crumbling, draw_steps>("numbers");
  kit.board_overlays.push_back({"landings", &schema_of<Launcher>(), draw_landings, /*is_aid=*/true});
  kit.lints.push_back({"launcher", &schema_of<Launcher>(), lint_launcher});
  kit.lints.push_back({"pit", nullptr, lint_pit});
}

}  // namespace gridwright
