#pragma once

#include "engine/ecs/world.hpp"
#include "engine/level/links.hpp"
#include "engine/level/lint.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

/// The output of a plate, a switch, a receiver or a trigger.
struct Source {
  Symbol channel;
  bool on = false;

  static Schema declare();
  static const Traits traits;
};

enum class Needs { any, all };

/// The input of a gate, a conveyor, a laser or a turret: the sources on its channel or wired to it.
struct Powered {
  Symbol channel;
  Needs needs = Needs::any;
  bool inverted = false;
  bool on = false;

  static Schema declare();
  static const Traits traits;
};

struct Wire {
  static Schema declare();
  static const Traits traits;
};

/// What is not `powered` at all always runs.
inline bool is_running(const World& world, Entity entity) {
  const auto* powered = world.try_get<Powered>(entity);
  return powered == nullptr || powered->on;
}

/// Whether it has a source, and that is off.
inline bool is_source_off(const World& world, Entity entity) {
  const auto* source = world.try_get<Source>(entity);
  return source != nullptr && !source->on;
}

/// The cells of the wires that a source which is on feeds, for drawing.
std::vector<Cell> live_wires(const State& state);

/// Turns an entity's source on or off, if it has one. Says whether that changed anything.
bool set_source(World& world, Entity entity, bool on);

/// The `link_role` of the components on whose pieces `powered` means something.
inline constexpr std::string_view kPowerRole = "powered";

/// Puts a source and a piece that can be powered on one channel. Nothing if they are not such a pair.
std::optional<LinkMade> share_channel(Linker& linker, Spot source, Spot consumer);

LinkRole power_link_role();

/// For a component that turns its piece's source on.
template <class T>
void lint_sensor(const Piece& piece, Linter& linter) {
  if (!piece.has<Source>()) linter.warn("this " + schema_of<T>().name + " has no source to turn on");
}

void add_power_rules(Ruleset& rules);

}  // namespace gridwright
