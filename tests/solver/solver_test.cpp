#include "engine/solver/solver.hpp"

#include <gtest/gtest.h>

#include <thread>

#include "engine/base/text.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/level/pieces.hpp"
#include "engine/platform/files.hpp"
#include "engine/play/reducer.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/naive_search.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/random_levels.hpp"

namespace gridwright::testing {
namespace {

/// Unsolvable, with far more states than a test could visit, and behind a door so that no estimate can tell.
State endless() {
  return play(board({"@.........##", ".$.$.$.$..DE", "..........##", ".$.$.$.$....", "............", ".$.$.$.$....",
                     "............"}));
}

void expect_unknown(const Solution& solution, Limit limit) {
  EXPECT_EQ(solution.verdict, Verdict::unknown);
  EXPECT_EQ(solution.limit, limit);
  EXPECT_TRUE(solution.actions.empty());
}

TEST(Solver, FindsTheShortestWin) {
  const Solution solution = solve(play(board({"@kD.E"})));
  EXPECT_EQ(solution.verdict, Verdict::solved);
  EXPECT_EQ(solution.actions, actions("rpkrrr"));
}

TEST(Solver, ProvesThatNothingWins) {
  const Solution solution = solve(play(board({"@..#E"})), {.plain = true});
  EXPECT_EQ(solution.verdict, Verdict::unsolvable);
  EXPECT_EQ(solution.limit, Limit::none);
  EXPECT_EQ(solution.states, 3U);
}

TEST(Solver, SolvesFromAGameInProgressOrOver) {
  const Level level = board({"~@..E"});
  EXPECT_EQ(solve(play(level, "r")).minimum(), 2);
  EXPECT_EQ(solve(play(level, "rrr")).verdict, Verdict::solved);
  EXPECT_EQ(solve(play(level, "l")).verdict, Verdict::unsolvable);
}

TEST(Solver, WaitsWhenNothingElseWill) {
  Level level = board({"~~~", "~@x", "~~~"}, {{'x', {pieces::exit(), pieces::lava().set("lifetime", "turns", 2)}}});
  EXPECT_EQ(solve(play(level)).minimum(), 3);
  level.turn_limit = 2;
  EXPECT_EQ(solve(play(level)).verdict, Verdict::unsolvable);
}

TEST(Solver, CoinsAddNoStates) { EXPECT_EQ(solve(play(board({"@cccccc#E"})), {.plain = true}).states, 7U); }

TEST(Solver, EachLimitGivesUnknown) {
  for (const bool plain : {false, true}) {
    expect_unknown(solve(endless(), {.max_states = 1000, .plain = plain}), Limit::states);
    expect_unknown(solve(endless(), {.timeout_seconds = 0, .plain = plain}), Limit::time);
    expect_unknown(solve(endless(), {.plain = plain, .max_actions = 12}), Limit::actions);
    const Solution cramped = solve(endless(), {.max_memory_bytes = 1 << 20, .plain = plain});
    expect_unknown(cramped, Limit::memory);
    EXPECT_LE(cramped.memory_bytes, 1U << 20U);
  }
}

TEST(Solver, UnderAnyStateLimitItIsRightOrGivesATrueLowerBound) {
  const State start = play(board({"@.....", ".####.", "....#E"}));
  for (std::uint64_t limit = 1; limit < 20; ++limit) {
    const Solution solution = solve(start, {.max_states = limit});
    ASSERT_NE(solution.verdict, Verdict::unsolvable);
    if (solution.verdict == Verdict::solved) {
      EXPECT_EQ(solution.minimum(), 7);
    } else {
      EXPECT_LE(solution.lower_bound, 7);
    }
  }
}

TEST(Solver, CanBeWatchedAndCancelledFromAnotherThread) {
  SearchMonitor monitor;
  const std::jthread watcher([&](const std::stop_token& stop) {
    while (monitor.states == 0 && !stop.stop_requested()) std::this_thread::yield();
    monitor.cancel = true;
  });
  expect_unknown(solve(endless(), {.monitor = &monitor}), Limit::cancelled);
}

TEST(Solver, AgreesWithANaiveSearchOnRandomLevels) {
  std::map<Verdict, int> counts;
  for (std::uint32_t seed = 0; seed < 800; ++seed) {
    const Level level = random_level(seed);
    const State start = play(level);
    const NaiveResult expected = naive_search(start, 1500);
    if (expected.verdict == Verdict::unknown) continue;
    ++counts[expected.verdict];
    const Solution solution = solve(start, {.plain = true});
    ASSERT_EQ(solution.verdict, expected.verdict) << "seed " << seed << "\n" << write_level(level);
    ASSERT_EQ(solution.minimum(), expected.minimum) << "seed " << seed << "\n" << write_level(level);
  }
  EXPECT_GT(counts[Verdict::solved], 300);
  EXPECT_GT(counts[Verdict::unsolvable], 100);
}

TEST(Solver, MatchesTheMinimumsOfGridUniversesLevels) {
  const std::string folder = shared_path("samples/grid-universe");
  if (folder.empty()) GTEST_SKIP() << "the sample files are not beside the checkout";
  const std::string table = must(read_file(folder + "/minimums.tsv"));
  int checked = 0;
  for (const std::string_view line : split(trim(table), '\n')) {
    const std::vector<std::string_view> columns = split(line, '\t');
    if (columns.at(1) == "minimum" || columns.at(1) == "not known") continue;
    const State start = play(must(load_level(folder + "/" + std::string(columns[0]) + ".json")));
    EXPECT_EQ(std::to_string(solve(start).minimum()), columns[1]) << columns[0];
    EXPECT_TRUE(wins_with(start, must(parse_actions(columns.at(3))))) << columns[0];
    ++checked;
  }
  EXPECT_EQ(checked, 16);
}

TEST(Solver, MatchesTheFirstMinimumsOfBoxobanAndMicroban) {
  const std::string folder = shared_path("samples");
  if (folder.empty()) GTEST_SKIP() << "the sample files are not beside the checkout";
  for (const auto& [stem, extension] : {std::pair("/boxoban/hard_000", ".txt"), {"/sokoban/microban_155", ".xsb"}}) {
    const std::vector<Level> levels = must(load_levels(folder + stem + extension, {}, standard_catalog())).levels;
    const std::string table = must(read_file(folder + stem + ".minimum"));
    const std::vector<std::string_view> minimums = split(table, '\n');
    for (std::size_t i = 0; i < 90; ++i) {
      EXPECT_EQ(std::to_string(solve(play(levels.at(i))).minimum()), minimums.at(i)) << stem << " " << i + 1;
    }
  }
}

}  // namespace
}  // namespace gridwright::testing
