#pragma once

#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "engine/analysis/progress.hpp"
#include "engine/base/result.hpp"
#include "engine/level/catalog.hpp"

namespace gridwright {

struct Piece;

enum class SuggestionGoal { solvable, longer, unique };

struct SuggestionRequest {
  SuggestionGoal goal = SuggestionGoal::solvable;
  std::vector<Cell> area{};  ///< Where an edit may take from and put. Empty means the whole board.
  std::size_t most = 10;
  std::function<bool(const Piece&)> may_edit{};  ///< What may be added, moved or removed. Empty means anything.
};

/// A single edit that is proved to reach the goal.
struct Suggestion {
  enum class Kind { remove_wall, add_wall, move_piece, remove_piece };

  Kind kind = Kind::remove_wall;
  Cell cell{};
  std::optional<Cell> to{};       ///< Of a move.
  std::string text{};             ///< Such as "Add a wall at 3,4: the minimum goes from 12 to 18."
  std::vector<Action> actions{};  ///< A win after the edit.
  Level level{};                  ///< After the edit. A stored minimum, solution and stars are brought up to date.
  bool is_shortest = true;        ///< Whether that is proved of the win. Only the goal `solvable` can do without.
};

struct Suggestions {
  /// Longest win first; for `unique`, the minimum nearest to the present one. Ties go by kind, then by cell.
  std::vector<Suggestion> best{};
  std::size_t edits = 0;      ///< How many there were to try.
  std::size_t found = 0;      ///< How many reach the goal.
  std::size_t undecided = 0;  ///< How many `limit` cut short before that was known.
  Limit limit = Limit::none;
  std::string summary{};  ///< A sentence with these counts, or with why the goal does not apply.
};

/// Fails with the level's first error, or if the area allows too many edits to try.
Result<Suggestions> suggest_edits(const Level& level, const SuggestionRequest& request, const SolveOptions& options,
                                  Progress* progress, const Catalog& catalog);

}  // namespace gridwright
