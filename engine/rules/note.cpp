#include "engine/rules/note.hpp"

#include "engine/rules/bodies.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {

void note_blocked(const Turn& turn, Entity entity, Cell cell) {
  const World& world = turn.world();
  if (has_refined_blocking(world) && world.has<Position>(entity)) {
    const Approach approach{entity, cell, direction_between(world.cell_of(entity), cell), Room::own};
    const std::optional<Entity> obstacle = find_obstacle(world, approach, std::span(&entity, 1));
    return turn.note({Note::Kind::blocked, entity, obstacle.value_or(Entity{}), cell});
  }
  Entity obstacle;
  for (const Entity there : turn.state().entities_at(cell)) {
    const bool solid = world.has<Blocking>(there) || world.has<Pushable>(there);
    if (there != entity && (solid || (!obstacle && world.has<Collidable>(there)))) obstacle = there;
  }
  turn.note({Note::Kind::blocked, entity, obstacle, cell});
}

}  // namespace gridwright
