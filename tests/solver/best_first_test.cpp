#include <gtest/gtest.h>

#include <map>
#include <numeric>
#include <thread>

#include "engine/formats/level_json.hpp"
#include "engine/level/pieces.hpp"
#include "engine/play/reducer.hpp"
#include "engine/rules/turn.hpp"
#include "engine/solver/assignment.hpp"
#include "engine/solver/bound.hpp"
#include "engine/solver/pack_solver.hpp"
#include "engine/solver/walk_map.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/random_levels.hpp"
#include "tests/support/random_puzzles.hpp"
#include "tests/support/seeds.hpp"

namespace gridwright::testing {
namespace {

State sokoban_state(const std::vector<std::string>& rows) {
  Level level = board(rows);
  level.objective.name = "push";
  return play(level);
}

/// Tens of thousands of states, so that batches are shared and tables grow.
State warehouse() { return sokoban_state({"....#...E", ".$$.#.E..", "@.$...E..", ".$$.#.E..", "....#...E"}); }

std::uint32_t seeds_to_try(int usually) { return static_cast<std::uint32_t>(seed_count(usually)); }

void expect_agreement(Level (*make)(std::uint32_t), std::uint32_t seeds, std::uint64_t most_states) {
  std::map<Verdict, std::uint32_t> counts;
  for (std::uint32_t seed = 0; seed < seeds; ++seed) {
    const Level level = make(seed);
    const State start = play(level);
    const Solution plain = solve(start, {.max_states = most_states, .plain = true});
    ++counts[plain.verdict];
    if (plain.verdict == Verdict::unknown) continue;
    Solution fast;
    ASSERT_NO_THROW(fast = solve(start, {.max_states = 2 * most_states})) << "seed " << seed << "\n"
                                                                          << write_level(level);
    ASSERT_EQ(fast.verdict, plain.verdict) << "seed " << seed << "\n" << write_level(level);
    ASSERT_EQ(fast.minimum(), plain.minimum()) << "seed " << seed << "\n" << write_level(level);
  }
  EXPECT_GT(counts[Verdict::solved], seeds / 5);
  EXPECT_GT(counts[Verdict::unsolvable], seeds / 20);
  std::printf("%u solved, %u unsolvable, %u beyond the plain search's limit\n", counts[Verdict::solved],
              counts[Verdict::unsolvable], counts[Verdict::unknown]);
}

TEST(Agreement, OnLevelsOfTheFirstPieces) { expect_agreement(random_level, seeds_to_try(1000), 20'000); }
TEST(Agreement, OnLevelsThatMixEveryPiece) { expect_agreement(mixed_level, seeds_to_try(1000), 20'000); }
TEST(Agreement, OnWarehouses) { expect_agreement(random_warehouse, seeds_to_try(300), 40'000); }
TEST(Agreement, OnErrands) { expect_agreement(random_errand, seeds_to_try(300), 20'000); }

/// Along a shortest solution the true distance is known, and the strongest tables are made whether needed or not.
TEST(Bounds, NeverExceedTheActionsLeft) {
  int checked = 0;
  int exact = 0;
  for (std::uint32_t seed = 0; seed < seeds_to_try(400); ++seed) {
    const Level level = seed % 2 == 0 ? random_warehouse(seed) : random_errand(seed);
    State state = narrow(play(level)).start;
    const Solution solution = solve(state, {.max_states = 30'000, .plain = true});
    const std::optional<FloorPlan> plan = FloorPlan::of(state);
    if (!plan || solution.verdict != Verdict::solved) continue;
    const auto bound = (seed % 2 == 0 ? make_push_bound : make_travel_bound)(*plan, state.world());
    if (!bound) continue;
    while (bound->next_table_entries() != 0 && bound->next_table_entries() < 1'000'000)
      bound->strengthen([] { return false; });
    int left = solution.minimum();
    for (const Action action : solution.actions) {
      const int estimate = bound->of(state.world());
      ASSERT_LE(estimate, left) << "seed " << seed << "\n" << write_level(level);
      exact += estimate == left-- ? 1 : 0;
      ++checked;
      step(state, action);
    }
  }
  EXPECT_GT(checked, 1500);
  EXPECT_GT(exact, checked / 3);
}

TEST(Assignment, IsTheCheapestAfterAnyChangeOfRows) {
  constexpr std::size_t kColumns = 5;
  Mulberry32 random(1);
  std::vector<std::array<std::uint16_t, kColumns>> costs(12);
  for (auto& row : costs) {
    for (std::uint16_t& cost : row) cost = static_cast<std::uint16_t>(random.below(4) == 0 ? 0xFFFF : random.below(20));
  }
  for (const std::size_t count : {3U, 5U}) {
    Assignment assignment(kColumns);
    std::vector<const std::uint16_t*> rows(count, costs[0].data());
    for (int round = 0; round < 300; ++round) {
      for (std::uint32_t changes = random.below(4); changes > 0; --changes) {
        const std::uint32_t row = random.below(static_cast<std::uint32_t>(count));
        rows[row] = costs[random.below(12)].data();
      }
      std::array<std::size_t, kColumns> order{0, 1, 2, 3, 4};
      std::int64_t best = 1'000'000;
      do {
        std::int64_t total = 0;
        for (std::size_t row = 0; row < count; ++row) total += rows[row][order[row]];
        best = std::min(best, total);
      } while (std::next_permutation(order.begin(), order.end()));
      ASSERT_EQ(assignment.cheapest(rows), best);
    }
  }
}

TEST(BestFirst, ShortcutsFollowWhatTheLevelDeclares) {
  const auto shortcuts = [](const Level& level) {
    const SearchSpace space = narrow(play(level));
    const std::optional<FloorPlan> plan = FloorPlan::of(space.start);
    return std::pair(plan.has_value(), plan && WalkMap::of(space, *plan));
  };
  EXPECT_EQ(shortcuts(board({"@$.E", "1k2D"})), std::pair(true, true));
  EXPECT_EQ(shortcuts(board({"@$.E", "^..."})), std::pair(true, true)) << "a spike matters only where it is";
  Level sliding = board({"@$.E", "...."});
  sliding.move.name = "slippery";
  EXPECT_EQ(shortcuts(sliding), std::pair(false, false));
}

TEST(BestFirst, APortalRescuesABoxFromADeadCell) {
  EXPECT_EQ(solve(sokoban_state({"@$.#...", ".....E.", "......."})).states, 1U);
  const State start = sokoban_state({"@$1#...", "....2E.", "......."});
  const Solution solution = solve(start);
  EXPECT_EQ(solution.verdict, Verdict::solved);
  EXPECT_EQ(solution.minimum(), solve(start, {.plain = true}).minimum());
}

TEST(BestFirst, VisitsAKnownNumberOfStates) {
  const Solution solution = solve(warehouse());
  EXPECT_EQ(solution.minimum(), 83);
  // With the minimum in hand, the count does not depend on when a finder has a win.
  EXPECT_EQ(solve(warehouse(), {.known_win = solution.actions}).states, 3173U);
}

TEST(BestFirst, TheResultDoesNotDependOnThreads) {
  Level chase = board({"@......C..x..", ".##.###.##.#.", "..$..^...C...", ".#.##.#.##.#.", "C...x....$...",
                       ".##.#.###.#D#", "b....k....#.E"},
                      {{'x', {pieces::patrol({pieces::Axis::horizontal, 1, true, 2})}}});
  // With wind there is no estimate, so the layers are wide, and keys grow while threads are at work.
  chase.move.name = "windy";
  for (const State& start : {warehouse(), play(chase)}) {
    const Solution alone = solve(start);
    ASSERT_EQ(alone.verdict, Verdict::solved);
    EXPECT_GT(alone.states, 10'000U);
    for (const int threads : {2, 5}) {
      const Solution together = solve(start, {.threads = threads});
      EXPECT_EQ(together.actions, alone.actions);
      EXPECT_EQ(together.states, alone.states);
    }
  }
}

TEST(BestFirst, ALevelThatOutgrowsItsShareOfMemoryGetsAllOfIt) {
  const State start = warehouse();
  const std::uint64_t memory = 8U << 20U;
  const Solution alone = solve(start, {.max_memory_bytes = memory});
  ASSERT_EQ(alone.verdict, Verdict::solved);
  ASSERT_EQ(solve(start, {.max_memory_bytes = memory / 40}).limit, Limit::memory);
  PackSolver solver({.max_memory_bytes = memory, .threads = 40}, 40);
  Solution other;
  std::jthread beside([&] { other = solver.solve(start); });
  EXPECT_EQ(solver.solve(start).actions, alone.actions);
  beside.join();
  EXPECT_EQ(other.actions, alone.actions);
}

TEST(BestFirst, AtALimitItGivesATrueLowerBoundAndAnyWinFound) {
  const State start = warehouse();
  const Solution whole = solve(start);
  const Solution cut = solve(start, {.max_states = whole.states / 2});
  EXPECT_EQ(cut.verdict, Verdict::unknown);
  EXPECT_TRUE(cut.actions.empty());
  EXPECT_GT(cut.lower_bound, whole.minimum() / 2);
  EXPECT_LE(cut.lower_bound, whole.minimum());
  EXPECT_GE(std::ssize(cut.best_found), whole.minimum());
  EXPECT_TRUE(wins_with(start, cut.best_found));
}

TEST(BestFirst, SolvesAWinTooLongForItsOwnStore) {
  Level level = board({"@E"});
  level.objective = {"survive_exit", Value::object({{"turns", 33'000}})};
  EXPECT_EQ(solve(play(level)).minimum(), 33'001);
}

}  // namespace
}  // namespace gridwright::testing
