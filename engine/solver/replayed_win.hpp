#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include "engine/solver/deadline.hpp"

namespace gridwright {

/// The win that some actions begin with. It is empty if they do not win, or if one is not on offer.
struct ReplayedWin {
  std::size_t played = 0;         ///< How many of the actions it takes.
  std::vector<Action> counted{};  ///< Those, without the turns that count for nothing.
};

/// Nothing if the grace period, where there is one, runs out first.
std::optional<ReplayedWin> replay_to_win(State state, std::span<const Action> actions,
                                         std::optional<GracePeriod> grace = {});

}  // namespace gridwright
