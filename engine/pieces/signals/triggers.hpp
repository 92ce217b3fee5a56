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
};

/// What the triggers that fired in the latest turn have to say, in entity order.
std::vector<std::string> messages_of(const State& state);

void add_triggers(Ruleset& rules);

}  // namespace gridwright
