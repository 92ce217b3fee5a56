#include "engine/pieces/motion/throwing.hpp"

#include <array>

#include "engine/mechanisms/flight.hpp"
#include "engine/mechanisms/projectiles.hpp"
#include "engine/rules/bodies.hpp"

namespace gridwright {
namespace {

/// One piece in the air. The board learns only where it lands.
struct Throw {
  const World* world;
  Offset direction;
  Cell at;
  int cells_left;
  bool flying = true;

  std::optional<Cell> next(Entity /*piece*/) const {
    return cells_left > 0 && world->size().contains(at + direction) ? std::optional(at + direction) : std::nullopt;
  }
  /// It flies on for as long as there is somewhere ahead to come down.
  Impact collide(Entity piece, Cell cell) const {
    for (int left = cells_left; left > 0 && world->size().contains(cell); --left, cell = cell + direction) {
      if (!find_obstacle(*world, {piece, cell, direction, room_needed(*world, piece)})) return Impact::advance;
    }
    return Impact::land;
  }
  void advance(Entity /*piece*/, Cell cell) {
    at = cell;
    --cells_left;
  }
  void land(Entity /*piece*/) { flying = false; }
  void consume(Entity piece) { land(piece); }
};

}  // namespace

Cell landing_cell(const World& world, Entity piece, Cell from, Offset direction, int distance) {
  thread_local ProjectilePass<Entity> pass;
  Throw flight{&world, direction, from, distance};
  const FlightResult result = run_flight(
      distance + 1, [&] { return flight.flying; }, [&](int /*pass*/) { pass.run(std::array{piece}, flight); });
  return result.completed ? flight.at : from;
}

}  // namespace gridwright
