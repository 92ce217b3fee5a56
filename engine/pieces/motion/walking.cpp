#include "engine/pieces/motion/walking.hpp"

#include <algorithm>

#include "engine/pieces/items/effects.hpp"
#include "engine/pieces/kit.hpp"
#include "engine/pieces/motion/shoving.hpp"
#include "engine/rules/bodies.hpp"
#include "engine/rules/relaxation.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

[[gnu::cold, gnu::noinline]] void note_jammed(Turn& turn, Cell beyond) {
  turn.state().find_at<Pushable>(turn.submove().target, turn.scratch());
  note_blocked(turn, turn.scratch().front(), beyond);
}

[[gnu::cold, gnu::noinline]] void note_if_stuck(const Turn& turn) {
  const Submove& submove = turn.submove();
  if (turn.agent_position() == nullptr || Cell(*turn.agent_position()) != submove.from) return;
  // An empty path aims at the agent's own cell, so what cut it short is on the next one.
  const bool no_path = submove.target == submove.from;
  note_blocked(turn, turn.agent(),
               no_path ? submove.from + kDirections.at(static_cast<std::size_t>(turn.action())) : submove.target);
}

/// Out of line, so that the many submoves with nothing to push pay nothing for it.
[[gnu::noinline]] void push_ahead(Turn& turn) {
  const World& world = turn.world();
  const Submove& submove = turn.submove();
  Cell beyond = submove.target + submove.direction;
  if (turn.state().setup().move.wraps) beyond = wrapped(world.size(), beyond);
  if (is_plainly_occupied(world, beyond) || turn.agent_position() == nullptr) {
    if (turn.is_observed()) note_jammed(turn, beyond);
    return;
  }
  turn.state().find_at<Pushable>(submove.target, turn.scratch());
  for (const Entity pushed : turn.scratch()) turn.move(pushed, beyond, submove.direction);
  turn.move(turn.agent(), submove.target, submove.direction);
}

void push(Turn& turn) {
  if (turn.world().any_at<Pushable>(turn.submove().target)) push_ahead(turn);
}

[[gnu::noinline]] bool use_phasing(Turn& turn) {
  return static_cast<bool>(use_effect<Phasing>(turn.world(), turn.agent()));
}

template <bool Refined>
void move_agent(Turn& turn) {
  World& world = turn.world();
  const Submove& submove = turn.submove();
  const Cell target = submove.target;
  if (world.size().contains(target)) {
    const bool phasing = world.live_count(component_id<Phasing>) != 0 && use_phasing(turn);
    const bool enters = phasing || !(Refined ? is_solid(world, target, turn.agent(), submove.direction)
                                             : is_plainly_solid(world, target));
    if (enters && turn.agent_position() != nullptr) turn.move(turn.agent(), target, submove.direction);
  }
  if (turn.is_observed()) note_if_stuck(turn);
}

bool is_walled_for_good(const State& start, Cell cell) {
  const World& world = start.world();
  bool walled = true;
  // Any agent may come to be the first.
  world.each_live<Agent>([&](Entity agent) {
    bool is_stopped = !world.size().contains(cell);
    world.each_at(cell, [&](Entity wall) {
      is_stopped = is_stopped || (wall.is_scenery() && world.has<Blocking>(wall) && masks_meet(world, agent, wall));
    });
    walled = walled && is_stopped && !world.has<Footprint>(agent);
  });
  return walled;
}

bool never_enters(const State& start, Cell target) {
  return is_walled_for_good(start, target) && start.world().count<Phasing>() == 0 && start.setup().blueprints.empty();
}

/// Whether it covers one cell, and meets whatever any other can.
bool is_plain_body(const World& world, Entity entity) {
  return !world.has<Collision>(entity) && !world.has<Footprint>(entity);
}

/// A stack moves as one, and the agent follows a box out of a wall into it.
bool are_boxes_apart(const State& start) {
  const World& world = start.world();
  return std::ranges::all_of(world.entities_with(component_id<Pushable>), [&](Entity box) {
    const auto* position = world.try_get<Position>(box);
    if (position == nullptr) return true;
    int stacked = 0;
    world.each_at(*position, [&](Entity entity) { stacked += world.has<Pushable>(entity) ? 1 : 0; });
    return stacked == 1 && !is_walled_for_good(start, *position);
  });
}

void relax_pushes(const State& start, Relaxation& relaxation) {
  const World& world = start.world();
  relaxation.is_complete = relaxation.is_complete && are_boxes_apart(start);
  relaxation.may_cover_agent |= !world.has<Collidable>(start.agent()) || !masks_meet(world, {}, start.agent());
  for (const auto [box, pushable, position] : world.view<Pushable, Position>())
    (is_plain_body(world, box) ? relaxation.pushed : relaxation.wanderers).push_back(box);
  const auto bar = [&](Entity body, Cell cell) {
    if (body.is_scenery() && masks_meet(world, {}, body))
      relaxation.barriers.push_back({.cell = cell, .bars_agent = false});
  };
  for (const auto [body, collidable, position] : world.view<Collidable, Position>()) bar(body, position);
  if (world.count<Collision>() == 0) return;
  for (const auto [body, blocking, position] : world.view<Blocking, Position>()) bar(body, position);
}

/// The limit drops before each action, so it helps with one fewer than it says.
int full_charge(const World& world, Entity effect) {
  const auto* limit = world.try_get<TimeLimit>(effect);
  return limit != nullptr ? std::max(0, limit->amount - 1) : Relaxation::Aid::kLasting;
}

int charge(const World& world, Entity effect) {
  if (world.has<Position>(effect)) return Relaxation::Aid::kLying;
  const bool helps = is_held_by(world, effect, world.first_live<Agent>(), Pocket::status) && is_active(world, effect);
  return helps ? full_charge(world, effect) : 0;
}

void relax_walking(const State& start, Relaxation& relaxation) {
  const World& world = start.world();
  relaxation.is_walled = is_walled_for_good;
  for (const auto [sign, one_way, position] : world.view<OneWay, Position>()) {
    if (!sign.is_scenery() || world.has<Footprint>(start.agent()) || world.any_at<Pushable>(position)) continue;
    relaxation.barriers.push_back(
        {position, masks_meet(world, start.agent(), sign), masks_meet(world, {}, sign), offset_of(one_way.facing)});
  }
  for (const Entity effect : world.live_entities()) {
    const auto* speed = world.try_get<Speed>(effect);
    if (speed == nullptr && !world.has<Phasing>(effect)) continue;
    relaxation.aids.push_back({effect, speed != nullptr ? speed->multiplier : 1, world.has<Phasing>(effect),
                               full_charge(world, effect), charge});
  }
}

}  // namespace

bool never_pushes(const State& start, Cell target) {
  // A box that starts in a wall can be pushed out of it. One that gets in later passes it, and the agent cannot follow.
  bool has_box = false;
  each_covering(start.world(), target, [&](Entity box) { has_box = has_box || start.world().has<Pushable>(box); });
  return is_walled_for_good(start, target) && !has_box;
}

void relax_shoves(const State& start, Relaxation& relaxation) {
  const World& world = start.world();
  int strength = 0;
  bool is_plain =
      are_boxes_apart(start) && !world.has<Footprint>(start.agent()) && masks_meet(world, start.agent(), {});
  bool has_odd_box = false;
  for (const Entity piece : world.live_entities()) {
    if (!world.has<Position>(piece)) continue;
    if (world.has<Pushable>(piece) && !is_plain_body(world, piece)) {
      has_odd_box = true;
      each_cell_under(world, piece, world.cell_of(piece),
                      [&](Cell cell) { is_plain = is_plain && !is_walled_for_good(start, cell); });
    }
    if (!is_player(world, piece)) continue;
    strength += std::max(1, strength_of(world, piece));
    is_plain = is_plain && !world.has<Pushable>(piece) && !is_walled_for_good(start, world.cell_of(piece)) &&
               (piece == start.agent() || is_plain_body(world, piece));
  }
  // In a row, an odd box could push a plain one from where the agent cannot stand.
  is_plain = is_plain && (strength == 1 || !has_odd_box);
  if (is_plain) {
    relaxation.pushed_at_once = std::max(relaxation.pushed_at_once, strength);
    return relax_pushes(start, relaxation);
  }
  for (const auto [box, pushable, position] : world.view<Pushable, Position>()) {
    relaxation.wanderers.push_back(box);
    each_cell_under(world, box, position,
                    [&](Cell cell) { relaxation.is_complete &= !is_walled_for_good(start, cell); });
  }
}

void add_walking(Kit& kit) {
  constexpr SystemPromises kPromises{.contained = true, .settled = true, .forgetful = true, .local = true};
  kit.rules.add_system({.name = "push",
                        .help = "The agent pushes what is ahead, if the cell beyond is free.",
                        .run = system_function<push>,
                        .needs = schemas_of<Pushable>(),
                        .promises = kPromises,
                        .is_futile = never_pushes,
                        .relax = relax_pushes});
  kit.rules.add_system({.name = "movement",
                        .help = "The agent enters the next cell, unless it is solid and the agent cannot phase.",
                        .run = system_function<move_agent<false>>,
                        .promises = kPromises,
                        .is_futile = never_enters,
                        .relax = relax_walking});
  kit.rules.add_system({.name = "stride",
                        .help = "As movement, but with collision masks, footprints, one-way cells and twins.",
                        .run = system_function<move_agent<true>>,
                        .needs = schemas_of<Collision, Footprint, OneWay, Twin>(),
                        .promises = kPromises,
                        .is_futile = never_enters,
                        .replaces = {"movement"},
                        .relax = relax_walking});
}

}  // namespace gridwright
