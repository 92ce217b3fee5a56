#pragma once

#include "engine/ecs/world.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

/// The output of a plate, a switch, a receiver or a trigger.
struct Source {
  Symbol channel;
  bool on = false;

  static Schema declare();
};

enum class Needs { any, all };

/// The input of a gate, a conveyor, a laser or a turret: the sources on its channel or wired to it.
struct Powered {
  Symbol channel;
  Needs needs = Needs::any;
  bool inverted = false;
  bool on = false;

  static Schema declare();
};

struct Wire {
  static Schema declare();
};

/// What is not `powered` at all always runs.
inline bool is_running(const World& world, Entity entity) {
  const auto* powered = world.try_get<Powered>(entity);
  return powered == nullptr || powered->on;
}

/// The cells of the wires that a source which is on feeds, for drawing.
std::vector<Cell> live_wires(const State& state);

/// Turns an entity's source on or off, if it has one. Says whether that changed anything.
bool set_source(World& world, Entity entity, bool on);

void add_power(Ruleset& rules);

}  // namespace gridwright
