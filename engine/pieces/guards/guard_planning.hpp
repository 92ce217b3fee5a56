#pragma once

#include "engine/pieces/guards/guards.hpp"

namespace gridwright {

class SharedWays;

/// A condition that was tested, and its answer; or a leaf that was tried, and whether it acts.
struct TriedNode {
  const Behaviour* node = nullptr;
  bool succeeded = false;
};

/// What a guard means to do. Others may yet keep it from its step.
struct GuardPlan {
  Facing facing = Facing::right;
  Offset step{};
  GuardMemory memory{};
  Entity spotted{};  ///< Its target, if that has just put it on the alert.
  bool gives_up = false;
};

/// Whether it is on the board and not dead.
bool is_on_duty(const World& world, Entity guard);

/// Whether the guard, which needs a cell of its own if it blocks, is kept out of one.
bool bars_guard(const World& world, Entity guard, Cell cell, Offset step);

/// Looks, and goes through the tree, for a guard on duty. The offsets in its memory are from `anchor`, before and
/// after. Guards that plan on one state may share their `ways`, which changes no plan.
GuardPlan plan_guard(const State& state, Entity guard, Cell anchor, std::vector<TriedNode>* tried = nullptr,
                     SharedWays* ways = nullptr);

}  // namespace gridwright
