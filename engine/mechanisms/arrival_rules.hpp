#pragma once

#include <algorithm>
#include <span>
#include <tuple>
#include <vector>

namespace gridwright {

/// Applies every rule that fits something's arrival, in a fixed order. It keeps its memory between runs, and must not
/// be run again from inside a rule.
template <class Id>
class ArrivalRules {
 public:
  /// A rule has an `id` and a `priority`, and runs by priority, then id, then its place in the list. `applies(rule)`
  /// is asked just before `apply(rule)`, so it sees what earlier rules did. Returns the ids applied, in order.
  template <class Rules, class Applies, class Apply>
  std::span<const Id> run(const Rules& rules, Applies&& applies, Apply&& apply) {
    order_.clear();
    applied_.clear();
    for (std::size_t i = 0; i < std::size(rules); ++i) order_.push_back(i);
    std::sort(order_.begin(), order_.end(), [&](std::size_t a, std::size_t b) {
      return std::tie(rules[a].priority, rules[a].id, a) < std::tie(rules[b].priority, rules[b].id, b);
    });
    for (const std::size_t i : order_) {
      if (!applies(rules[i])) continue;
      apply(rules[i]);
      applied_.push_back(rules[i].id);
    }
    return applied_;
  }

 private:
  std::vector<std::size_t> order_;
  std::vector<Id> applied_;
};

}  // namespace gridwright
