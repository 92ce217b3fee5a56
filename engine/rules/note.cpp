#include "engine/rules/note.hpp"

#include "engine/rules/turn.hpp"

namespace gridwright {

void note_blocked(const Turn& turn, Entity entity, Cell cell) {
  const World& world = turn.world();
  Entity obstacle;
  for (const Entity there : turn.state().entities_at(cell)) {
    const bool solid = world.has<Blocking>(there) || world.has<Pushable>(there);
    if (there != entity && (solid || (!obstacle && world.has<Collidable>(there)))) obstacle = there;
  }
  turn.note({Note::Kind::blocked, entity, obstacle, cell});
}

}  // namespace gridwright
