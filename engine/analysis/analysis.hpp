#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "engine/analysis/cheats.hpp"
#include "engine/level/problem.hpp"

namespace gridwright {

// Each part has a `limit`. If that is not none, the part was cut short, and says what then still holds.

/// The action sequences, over all the level's actions, that win in the minimum. If cut short, nothing here is known.
struct ShortestSolutions {
  Limit limit = Limit::none;
  std::int64_t count = 0;
  bool saturated = false;  ///< There are more than `count`, which is the largest that it can hold.
  /// By cell number: how often a player starts on or enters the cell, averaged over them. Empty unless solved.
  std::vector<double> visits{};
  std::vector<Cell> unvisited{};  ///< Cells inside the walls that none of them visits.
};

/// The states, still being played, that can be reached. As in the solver, they do not differ by score, by loot or by
/// which box is which; under a turn limit, each is judged at the earliest turn that it can be reached.
/// If cut short, every count is a lower bound.
struct StateCensus {
  Limit limit = Limit::none;
  std::uint64_t states = 0;
  std::uint64_t dead_ends = 0;                   ///< Those from which no win is possible.
  std::vector<std::uint64_t> states_by_depth{};  ///< By the fewest actions that reach them, as is the next.
  std::vector<std::uint64_t> dead_ends_by_depth{};
  std::vector<std::uint64_t> states_by_cell{};  ///< By the first player's cell, as is the next.
  std::vector<std::uint64_t> dead_ends_by_cell{};
};

struct NamedPiece {
  Spot spot;
  std::string id;     ///< Empty if it has none.
  std::string label;  ///< Its id, else its kind and cell, as in "box at 3,4".
};

/// Pieces without which, one at a time, the minimum is the same. Floors and plain walls are not tried unless they have
/// an id, nor is the agent. If cut short, the undecided may belong here too.
struct UnneededPieces {
  Limit limit = Limit::none;
  std::vector<NamedPiece> pieces{};
  std::vector<NamedPiece> undecided{};
};

/// The highest final score among the shortest solutions. If cut short, just the score of one of them.
struct BestScore {
  Limit limit = Limit::none;
  std::int64_t score = 0;
  std::vector<Action> actions{};
};

/// The state in which the objective lacks the fewest things, and those are the fewest cells away. If cut short, the
/// closest of those seen.
struct ClosestState {
  struct Lacking {
    std::string text;  ///< Such as "hero is not on an exit".
    std::optional<Cell> cell;
  };

  Limit limit = Limit::none;
  std::vector<Action> actions{};
  std::vector<Lacking> lacks{};
};

/// One plain figure about a level. If cut short, it is of the states that were seen.
struct Measure {
  std::string key;    ///< For JSON.
  std::string label;  ///< For people, as is the next.
  std::string help;
  double value = 0;
  Limit limit = Limit::none;
};

struct Analysis {
  Size size{};
  ActionTable actions{};
  Solution solution{};
  ShortestSolutions shortest{};
  StateCensus census{};
  UnneededPieces unneeded{};
  std::optional<BestScore> best_score{};  ///< If solved.
  std::optional<ClosestState> closest{};  ///< If no win was found.
  std::vector<Cheat> cheats{};
  std::vector<Measure> measures{};                ///< Those that apply to this level.
  std::optional<std::vector<int>> lines_fired{};  ///< By the solution, if the level has rules and is solved.
};

/// Fails only with the level's first error, if its rules end the game before the first action, or if the game has no
/// minimum.
Result<Analysis> analyze(const Level& level, const SolveOptions& options, Progress* progress, const Catalog& catalog);

}  // namespace gridwright
