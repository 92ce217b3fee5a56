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

}  // namespace

const Traits Laser::traits{
    .shelf = kWeaponsShelf, .glyph = {'L', 70}, .draw_text = print_beams, .link_role = kPowerRole};
const Traits Mirror::traits{
    .shelf = kWeaponsShelf, .glyph_of = mirror_glyph, .orientation = mirror_orientation, .directed = true};
const Traits Receiver::traits{.shelf = kWeaponsShelf, .glyph = {'Y', 80}};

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
