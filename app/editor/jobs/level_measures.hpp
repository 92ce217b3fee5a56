#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/base/result.hpp"
#include "engine/level/catalog.hpp"
#include "engine/solver/solver.hpp"

/// What a list of levels shows of each.
namespace gridwright::editor {

/// Every level of a list gets a glance first, so that one hard level does not hold up the easy ones after it.
inline constexpr double kGlanceSeconds = 0.1;
inline constexpr double kSecondsPerLevel = 3;

/// On one thread, with little memory, and starting from the level's stored solution.
Solution search_briefly(const Level& level, const State& start, double seconds, SearchMonitor& monitor);
/// Whether a list has no longer search to give a level after this one.
bool is_last_search(const Solution& solution, double seconds);

/// Small enough to keep for thousands of levels.
struct LevelMeasures {
  std::string name{};
  std::string message{};  ///< The start of it.
  std::string error{};    ///< Why it cannot be read or played.
  bool is_readable = false;
  Size size{};
  int pieces = 0;                    ///< All but the terrain.
  std::vector<std::string> kinds{};  ///< The prefabs on its board, sorted.
  std::optional<int> stored_minimum{};

  bool is_searched = false;  ///< Or it has an error. The rest is known only then.
  bool is_final = false;
  Solution solution{};
  std::vector<int> lines_fired{};              ///< By the shortest solution.
  std::size_t shared_lines = 0;                ///< How many of its rules' lines are its project's.
  std::optional<bool> stored_solution_wins{};  ///< Nothing if it stores none.

  /// Only if proved.
  std::optional<int> minimum() const;
  /// The length of the best win, proved shortest or not.
  std::optional<int> best_length() const;
  /// "Solved", "Solvable", "Unknown", "Unsolvable", "Invalid" and so on. Empty while there is nothing to say.
  std::string_view verdict_word() const;
  bool is_unsolvable() const { return is_searched && solution.verdict == Verdict::unsolvable; }
  bool is_broken() const { return !error.empty() || is_unsolvable(); }
};

/// With no `seconds` it is not searched.
LevelMeasures measure_level(const Result<Level>& level, const Catalog& catalog, double seconds, SearchMonitor& monitor);

}  // namespace gridwright::editor
