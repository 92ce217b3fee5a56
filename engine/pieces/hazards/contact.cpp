#include "engine/pieces/hazards/contact.hpp"

#include "engine/pieces/guards/guards.hpp"
#include "engine/pieces/guards/moving.hpp"
#include "engine/pieces/guards/pathfinding.hpp"
#include "engine/pieces/hazards/bombs.hpp"
#include "engine/pieces/items/effects.hpp"
#include "engine/rules/damage.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {

bool is_upright(const World& world, Entity body) {
  return world.has<Blocking>(body) || world.has<Pushable>(body) ||
         !(world.has<Damage>(body) || world.has<LethalDamage>(body)) || is_player(world, body) ||
         world.has<Health>(body) || world.has<Moving>(body) || world.has<Pathfinding>(body) || world.has<Guard>(body);
}

Entity upright_at(const World& world, Cell cell, Entity except) {
  Entity found;
  each_body_at(world, cell, [&](Entity body) {
    if (!found && body != except && is_upright(world, body)) found = body;
  });
  return found;
}

[[gnu::noinline]] void harm(Turn& turn, Entity source, Entity target, int amount) {
  World& world = turn.world();
  if (amount == 0 || !world.has<Health>(target) || world.has<Dead>(target)) return;
  const bool shielded = static_cast<bool>(use_effect<Immunity, Phasing>(world, target));
  turn.note({shielded ? Note::Kind::shielded : Note::Kind::hurt, target, source, world.cell_of(target)});
  if (shielded) return;
  hurt(world, target, amount);
}

[[gnu::noinline]] void strike(Turn& turn, Entity source, Cell cell, int amount) {
  const World& world = turn.world();
  each_body_at(world, cell, [&](Entity body) {
    if (body == source) return;
    light_bomb(turn, source, body);
    if (!world.has<Health>(body) || turn.marked(component_id<Health>, body, source)) return;
    turn.mark(component_id<Health>, body, source);
    harm(turn, source, body, amount);
  });
}

}  // namespace gridwright
