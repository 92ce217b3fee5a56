#pragma once

#include <array>
#include <functional>
#include <vector>

#include "engine/rules/ruleset.hpp"

namespace gridwright {

/// The systems that one level runs, phase by phase.
class Lifecycle {
 public:
  using Has = std::function<bool(const Schema&)>;

  Lifecycle() = default;
  /// Those of the ruleset's systems that a level with the components in `has` needs.
  Lifecycle(const Ruleset& rules, Judge judge, const Has& has);

  /// A copy without the systems that `keep` refuses or that `has` no longer calls for.
  Lifecycle narrowed(const Has& has, const std::function<bool(const System&)>& keep) const;

  const Scheduler<Turn>& scheduler(Phase phase) const { return schedulers_[static_cast<std::size_t>(phase)]; }
  const std::vector<System>& systems(Phase phase) const { return systems_[static_cast<std::size_t>(phase)]; }
  /// Whether every system makes this promise.
  bool all_promise(bool SystemPromises::*promise) const;
  /// Whether any system reads previous cells or trails.
  bool reads_history() const { return reads_history_; }
  /// Whether any system watches for consequences.
  bool settles() const { return !scheduler(Phase::settle).empty(); }
  /// Whether a designer's rules have a say in the action.
  bool has_rounds() const { return !scheduler(Phase::early).empty(); }
  /// Whether one of the standard actions has no systems of its own, and no other tells it from `wait`.
  bool is_like_waiting(Action action) const;
  /// Whether a turn can reach a bound, and so must be ready to be taken back.
  bool may_fail() const { return may_fail_; }

 private:
  void drop_unneeded(const Has& has);
  void drop_replaced();

  std::array<std::vector<System>, kPhaseCount> systems_;
  std::array<Scheduler<Turn>, kPhaseCount> schedulers_;
  bool reads_history_ = false;
  bool may_fail_ = false;
};

}  // namespace gridwright
