#pragma once

#include <vector>

#include "engine/solver/rules/survey.hpp"

namespace gridwright {

/// Where a win needs the pieces of some sorts to be.
struct Errand {
  enum class Kind {
    each_piece,  ///< Each is on a goal, or gone.
    one_piece,   ///< One is on a goal.
    each_goal,   ///< Each goal has one.
  };

  Kind kind = Kind::each_piece;
  Sorts sorts = 0;
  std::vector<Cell> goals{};
};

/// From the `win` lines and the objective. The agent's errands are of the kind `one_piece`. They all hold at a win,
/// unless a command gives it.
std::vector<Errand> find_errands(const Survey& survey, const World& start);

}  // namespace gridwright
