#pragma once

#include "engine/debug/recording.hpp"

namespace gridwright {

struct Breakpoint {
  enum class Kind { field_changes, condition, enters_cell, made, removed, system_writes, win, loss, rule_fires };

  Kind kind = Kind::field_changes;
  /// No entity means any. The component and field are for `field_changes`.
  Probe probe{};
  std::string text{};  ///< The filter of a `condition`, or the system of `system_writes`.
  Cell cell{};
  bool enabled = true;
  int line = 0;  ///< For `rule_fires`, which is hit by each match of the rule there, even in a cancelled turn.
};

/// Such as "hero health.health changes".
std::string breakpoint_text(const State& state, const Breakpoint& breakpoint);
/// What is wrong with its names, filter, cell or line. A wrong breakpoint never stops a run.
std::optional<Error> check_breakpoint(const Recording& recording, const Breakpoint& breakpoint);

struct Hit {
  std::size_t breakpoint = 0;
  Point point;    ///< Just after the system that set it off.
  Entity entity;  ///< None for `rule_fires`.
};

/// The nearest hit on the branch after or before `from`, and in no turn beyond `limit_turn`, if that is given.
std::optional<Hit> next_hit(const Recording& recording, std::span<const Breakpoint> breakpoints, Point from,
                            Heading heading, std::optional<int> limit_turn = {});

}  // namespace gridwright
