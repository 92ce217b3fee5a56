#include <fmt/core.h>

#include "engine/level/from_state.hpp"
#include "engine/pieces/hazards/contact.hpp"
#include "engine/pieces/hazards/lasers.hpp"
#include "engine/pieces/kit.hpp"
#include "engine/pieces/signals/power.hpp"

namespace gridwright {
namespace {

bool is_falling(const Mirror& mirror) { return mirror.slant == Slant::falling; }

Glyph mirror_glyph(const World& world, Entity entity) {
  return {is_falling(world.get<Mirror>(entity)) ? '\\' : '/', 60};
}

Orientation mirror_orientation(const Piece& piece) {
  return is_falling(*piece.get<Mirror>()) ? kFlipHorizontal : Orientation{};
}

/// On bare cells only, so that no piece is hidden.
void print_beams(const State& state, std::vector<std::string>& rows) {
  std::vector<Cell> cells;
  for (const auto [entity, laser, position] : state.world().view<Laser, Position>()) {
    beam_of(state, entity, cells);
    for (Cell from = position; const Cell cell : cells) {
      char& symbol = rows[static_cast<std::size_t>(cell.y)][static_cast<std::size_t>(cell.x)];
      if (symbol == ' ') symbol = cell.y == from.y ? '-' : '|';
      from = cell;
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

void lint_laser(const Piece& piece, Linter& linter) {
  linter.supply("laser");
  lint_aim<Laser>(piece, linter);
}

void lint_receiver(const Piece& piece, Linter& linter) {
  lint_sensor<Receiver>(piece, linter);
  linter.warn("the level has no laser to light this receiver", "laser");
}

/// Such as "ends on box #4 at (2, 0)".
std::string beam_end_text(const State& state, const std::vector<Cell>& cells) {
  if (cells.empty()) return "runs off the board";
  const World& world = state.world();
  const Cell end = cells.back();
  Entity screen;
  each_covering(world, end, [&](Entity entity) {
    if (world.has<Receiver>(entity) ||
        (is_body(world, entity) && is_upright(world, entity) && !world.has<Mirror>(entity)))
      screen = entity;
  });
  return screen ? fmt::format("ends on {} at ({}, {})", entity_label(state, screen), end.x, end.y)
                : fmt::format("runs off the board at ({}, {})", end.x, end.y);
}

void why_laser_is_dark(const State& state, Entity laser, std::vector<Lack>& lacks) {
  if (!is_running(state.world(), laser)) return lacks.push_back({laser, "is dark until it has power"});
  std::vector<Cell> cells;
  beam_of(state, laser, cells);
  lacks.push_back({laser, "has a beam that " + beam_end_text(state, cells)});
}

void why_receiver_is_off(const State& state, Entity receiver, std::vector<Lack>& lacks) {
  const World& world = state.world();
  if (!is_source_off(world, receiver)) return;
  std::vector<Lack> lasers;
  std::vector<Cell> cells;
  for (const auto [entity, laser, position] : world.view<Laser, Position>()) {
    beam_of(state, entity, cells);
    if (!cells.empty() && cells.back() == world.cell_of(receiver))
      return lacks.push_back({receiver, "goes on when consequences next settle"});
    why_laser_is_dark(state, entity, lasers);
  }
  lacks.push_back({receiver, lasers.empty() ? "is off: there is no laser" : "is off: no beam reaches it"});
  lacks.insert(lacks.end(), lasers.begin(), lasers.end());
}

}  // namespace

const Traits Laser::traits{.shelf = kWeaponsShelf,
                           .glyph = {'L', 70},
                           .draw_text = print_beams,
                           .link_role = kPowerRole,
                           .why_not = why_laser_is_dark,
                           .wounds = true};
const Traits Mirror::traits{
    .shelf = kWeaponsShelf, .glyph_of = mirror_glyph, .orientation = mirror_orientation, .directed = true};
const Traits Receiver::traits{.shelf = kWeaponsShelf, .glyph = {'Y', 80}, .why_not = why_receiver_is_off};

void add_lasers(Kit& kit) {
  add_laser_rules(kit.rules);
  kit.add_prefabs(R"({
    "laser": {"appearance": {"name": "laser", "priority": 3}, "blocking": {}, "laser": {}},
    "mirror": {"appearance": {"name": "mirror", "priority": 3}, "blocking": {}, "mirror": {}},
    "mirror_box": {"appearance": {"name": "mirror_box", "priority": 2}, "blocking": {}, "collidable": {},
                   "mirror": {}, "pushable": {}},
    "receiver": {"appearance": {"name": "receiver", "priority": 3}, "blocking": {}, "receiver": {},
                 "source": {"channel": "a"}}})");
  kit.board_overlays.push_back({"beams", &schema_of<Laser>(), draw_beams});
  kit.lints.push_back({"laser", &schema_of<Laser>(), lint_laser});
  kit.lints.push_back({"receiver", &schema_of<Receiver>(), lint_receiver});
}

}  // namespace gridwright
