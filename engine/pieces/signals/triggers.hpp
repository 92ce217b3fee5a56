#pragma once

#include <string>
#include <vector>

#include "engine/ecs/schema.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

enum class When { agent, body, powered, gone, at_least, at_most };

struct Trigger {
  When when = When::agent;
  int amount = 0;
  Entity watched{};
  Symbol counter{};
  Entity open{};
  Entity remove{};
  Symbol spawn{};
  Vec2 spawn_offset{};
  Symbol message{};
  bool fired = false;
  bool spawning = false;
  bool showing = false;

  Cell spawn_cell(Cell own) const {
    return own + Offset{static_cast<int>(spawn_offset.x), static_cast<int>(spawn_offset.y)};
  }
  static Schema declare();
  static const Traits traits;
};

void add_trigger_rules(Ruleset& rules);

}  // namespace gridwright
