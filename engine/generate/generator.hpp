#pragma once

#include <cstdint>
#include <limits>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/analysis/progress.hpp"
#include "engine/base/result.hpp"
#include "engine/level/catalog.hpp"

namespace gridwright {

/// Both ends are included.
struct CountRange {
  int low = 0;
  int high = std::numeric_limits<int>::max();
};

/// Reads "3", "2..4", "20.." or "..40".
Result<CountRange> parse_count_range(std::string_view text);

/// Pieces to add: one count is drawn, and that many of each prefab are placed.
struct Scatter {
  std::vector<std::string> prefabs;
  CountRange count;
};

/// Reads "wall=3..8" or "box+exit=2".
Result<Scatter> parse_scatter(std::string_view text);

/// A template's area is the cells that hold a `vary` marker or, if none does, every cell inside its walls.
/// Each attempt carves the maze if asked, moves the pieces that lie in the area to random free cells of it, and adds
/// those of `place`. In a PuzzleScript game, pieces that share a cell move together.
struct Recipe {
  int count = 1;
  std::uint32_t seed = 0;
  std::vector<Scatter> place{};
  bool maze = false;
  CountRange minimum{.low = 1};
  std::optional<int> attempts{};       ///< By default 500 for each level asked for, and at least 2000.
  std::uint64_t max_states = 200'000;  ///< For each attempt. It replaces the one in SolveOptions.
  std::vector<Cell> area{};            ///< In reading order. If there are any, these cells are the area.
  /// An attempt needs only a win, and its minimum to be proved in range, not proved exactly.
  bool any_win = false;
};

struct Generated {
  /// Named, with their stars, a solution and any proved minimum. No two are flips or turns of each other.
  std::vector<Level> levels{};
  int attempts = 0;
  Limit limit = Limit::none;  ///< Time, memory or cancelling stopped it, after the first of the usual levels.
  std::string summary{};      ///< A sentence: how many were kept, and why the other attempts were not.
};

/// The same template and recipe give the same levels. Fails if the recipe cannot apply to the template.
Result<Generated> generate_levels(const Level& pattern, const Recipe& recipe, const SolveOptions& options,
                                  Progress* progress, const Catalog& catalog);

}  // namespace gridwright
