#pragma once

#include <optional>
#include <vector>

#include "engine/solver/rules/survey.hpp"

namespace gridwright {

/// What can still become of a cell in a game that is won, by what is on it. It comes from an exhaustive search of all
/// that one cell can hold, with CellRounds for a step function.
class CellFates {
 public:
  static constexpr int kMany = 2;

  struct Fate {
    Sorts sorts = 0;
    bool has_agent = false;
    int least_entries = 0;  ///< By the agent, from now on. Bound::kDead if there is no winning with such a cell.
    int most_entries = 0;   ///< Up to kMany.
    bool may_end = false;   ///< The agent may be on it at the win.
  };

  /// Nothing unless the agent only steps and the `win` lines decide, or if there is too much to try.
  static std::optional<CellFates> of(const Survey& survey);

  /// Those that tell one cell from another.
  Sorts rooted() const { return rooted_; }
  /// Null if there is no such cell in any game that goes on.
  const Fate* find(Sorts sorts, bool has_agent) const {
    for (const Fate& fate : fates_) {
      if (fate.sorts == sorts && fate.has_agent == has_agent) return &fate;
    }
    return nullptr;
  }
  const std::vector<Fate>& all() const { return fates_; }

 private:
  class Search;

  Sorts rooted_ = 0;
  std::vector<Fate> fates_;
};

}  // namespace gridwright
