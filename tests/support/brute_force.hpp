#pragma once

#include <optional>
#include <vector>

#include "engine/level/level.hpp"
#include "engine/level/problem.hpp"
#include "tests/support/naive_search.hpp"

/// The figures of the analysis again, from whole copies of the state and all the level's actions.
namespace gridwright::testing {

struct BruteCensus {
  bool winnable = false;
  std::size_t fewest_lacks = ~std::size_t{0};
  std::vector<std::uint64_t> states_by_depth;
  std::vector<std::uint64_t> states_by_cell;
  std::vector<std::uint64_t> dead_ends_by_cell;
};

/// Nothing if there are more states than `max_states`.
std::optional<BruteCensus> brute_census(const State& start, std::size_t max_states);
/// Whether the solver's states are whole ones, as they are without loot or interchangeable pieces.
bool keeps_every_entity_apart(const State& start);

struct BruteShortest {
  int minimum = 0;
  std::int64_t count = 0;
  std::int64_t best_score = 0;
  std::vector<double> visits;
};

/// For a game that can be won.
BruteShortest brute_shortest(const State& start);

/// The shortest win that does not use the level's one marked piece, which is at `spot`.
NaiveResult brute_cheat(const Level& level, Spot spot, std::size_t max_states);

}  // namespace gridwright::testing
