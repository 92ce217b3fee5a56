#pragma once

#include <optional>
#include <span>

#include "engine/base/cell.hpp"
#include "engine/ecs/entity.hpp"
#include "engine/rules/action.hpp"

namespace gridwright {

/// One match of a designer's rule that has changed something or given a command.
struct RuleMatch {
  int line = 0;
  Offset direction;
  std::span<const Cell> cells;  ///< Bracket by bracket, without those that an ellipsis skips.
};

/// What a piece is about to do. A piece with a collision layer has the intent of its layer on its cell, and no
/// `entity`.
struct IntentChange {
  std::size_t number = 0;  ///< Tells whose it is from the others', until all are cleared.
  Entity entity;
  Cell cell;
  std::optional<Action> action;  ///< Nothing once it is gone. `Program::intent_name` names it.
};

}  // namespace gridwright
