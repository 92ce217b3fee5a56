#include <gtest/gtest.h>

#include "engine/analysis/budget.hpp"
#include "engine/level/validate.hpp"
#include "engine/play/reducer.hpp"
#include "engine/solver/bare_slots.hpp"
#include "engine/solver/pack_solver.hpp"
#include "engine/solver/wins/guided_search.hpp"
#include "engine/solver/wins/novelty.hpp"
#include "engine/solver/wins/portfolio.hpp"
#include "engine/solver/wins/shortener.hpp"
#include "tests/solver/mixtures.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/seeds.hpp"

namespace gridwright::testing {
namespace {

constexpr std::uint64_t kPlentyOfStates = 1'000'000;

std::unique_ptr<Expander> expander_for(const State& start) {
  return make_expander(laid_bare(narrow(start), Detail::all));
}

/// False if one of its wins does not replay.
bool run_to_its_end(WinFinder& finder, BestWin& best) {
  const Deadline never({});
  while (!finder.is_finished()) {
    finder.advance(never);
    if (!best.offer(finder.win())) return false;
  }
  return true;
}

/// A move function of several cells leaves it with no bound, and the boxes give it a great many states.
State far_exit_among_boxes() {
  Level level = board({"@.............", ".$.$.$.$.$.$..", "..............", ".$.$.$.$.$.$..", "..............",
                       ".$.$.$.$.$.$..", "..............", ".$.$.$.$.$.$..", ".............E"});
  level.move.name = "windy";
  return play(level);
}

State crowded_warehouse() {
  Level level = board(
      {"@...........", ".$.$.$.$.$..", "............", "..$.$.$.$.$.", "............", "............", "EEEEEEEEEE.."});
  level.objective.name = "push";
  return play(level);
}

std::string fault_of_finders(const State& start, const Solution& truth) {
  const std::unique_ptr<Expander> expander = expander_for(start);
  for (const bool by_novelty : {false, true}) {
    BestWin best(start, {});
    const auto finder = by_novelty ? make_novelty_search(*expander, best, kPlentyOfStates)
                                   : make_weighted_search(*expander, best, kPlentyOfStates, 800);
    if (!run_to_its_end(*finder, best)) return "a win does not replay";
    // One that expands each state once can miss a win that has no turn to spare.
    if (best.exists() != truth.is_solvable() && !start.setup().turn_limit) return "a finder misses the win";
    if (!best.exists()) continue;
    if (!run_to_its_end(*make_shortener(*expander, best, kPlentyOfStates), best)) return "a shortened win fails";
    if (best.to_beat() != truth.minimum()) return "the shortener ends at " + std::to_string(best.to_beat());
  }
  return "";
}

TEST(WinFinders, WinSmallLevelsAndShortenTheWinToTheMinimum) {
  const int count = seed_count(100);
  int solvable = 0;
  check_seeds(count, random_mixture, [&](const Level& level) -> std::string {
    if (first_error(validate(level, standard_catalog()))) return "";
    const State start = play(level);
    if (start.status() != GameStatus::playing || narrow(start).has_slow_rules) return "";
    const Solution truth = solve(start, {.max_states = 600, .plain = true});
    solvable += truth.is_solvable() ? 1 : 0;
    return truth.verdict == Verdict::unknown ? "" : fault_of_finders(start, truth);
  });
  EXPECT_GT(solvable, count / 5);
}

TEST(Novelty, TellsNewAtomsFromNewPairsWithinAGroup) {
  Novelty novelty;
  const auto add = [&](Word key, std::uint64_t group = 0) { return novelty.add(std::array{key}, {}, group); };
  EXPECT_EQ(add(0x0101), 0);
  EXPECT_EQ(add(0x0202), 0);
  EXPECT_EQ(add(0x0102), 1);
  EXPECT_EQ(add(0x0102), 2);
  EXPECT_EQ(add(0x0102, 1), 0);
}

TEST(Shortener, CutsLoopsAtOnce) {
  const State start = play(board({"@...E", "....."}));
  const BestWin best(start, {.known_win = actions("rdlurrwlrrr")});
  const std::unique_ptr<WinFinder> shortener = make_shortener(*expander_for(start), best, kPlentyOfStates);
  shortener->advance(Deadline({}));
  EXPECT_EQ(shortener->win(), actions("rrrr"));
}

TEST(Portfolio, CostsAShortProofNothingAndGivesMemoryBack) {
  const State start = crowded_warehouse();
  const SolveOptions options;
  BestWin best(start, options);
  const std::unique_ptr<Expander> expander = expander_for(start);
  Portfolio portfolio(*expander, options, best);
  portfolio.earn_for_batch(100);
  EXPECT_FALSE(portfolio.is_due());
  portfolio.earn_for_batch(10'000);
  while (portfolio.bytes() == 0) {
    ASSERT_TRUE(portfolio.is_due());
    portfolio.fit_in(1U << 30U);
    ASSERT_TRUE(portfolio.advance(Deadline(options)));
  }
  portfolio.fit_in(0);
  EXPECT_EQ(portfolio.bytes(), 0U);
}

TEST(Portfolio, WinsWhereTheProofCannotEnd) {
  for (const State& start : {far_exit_among_boxes(), crowded_warehouse()}) {
    SearchMonitor monitor;
    const Solution cut = solve(start, {.max_states = 20'000, .monitor = &monitor});
    EXPECT_TRUE(wins_with(start, cut.best_win()));
    EXPECT_EQ(monitor.shortest_found, std::ssize(cut.best_win()));

    const Solution first = solve(start, {.any_win = true});
    EXPECT_EQ(first.limit, Limit::win);
    EXPECT_TRUE(wins_with(start, first.best_found));

    const int most = static_cast<int>(cut.best_win().size()) - 1;
    EXPECT_LE(std::ssize(solve(start, {.max_states = 5000, .max_actions = most}).best_win()), most);
  }
}

TEST(Portfolio, ShortensAKnownWin) {
  const State start = crowded_warehouse();
  const std::vector<Action> found = solve(start, {.any_win = true}).best_found;
  std::vector<Action> known = actions("rrrlll");
  known.insert(known.end(), found.begin(), found.end());
  EXPECT_LE(solve(start, {.max_states = 10'000, .known_win = known}).best_win().size(), found.size());
}

TEST(Portfolio, GivesTheSameWinOnAnyThreadsAndInAnyShareOfMemory) {
  const State start = crowded_warehouse();
  const SolveOptions options{.max_states = 20'000, .max_memory_bytes = 16U << 20U};
  const Solution alone = solve(start, options);
  SolveOptions shared = options;
  shared.threads = 3;
  EXPECT_EQ(solve(start, shared).best_win(), alone.best_win());
  shared.threads = 32;
  const Solution in_a_pack = PackSolver(shared, 32).solve(start);
  EXPECT_EQ(in_a_pack.best_win(), alone.best_win());
  EXPECT_EQ(in_a_pack.lower_bound, alone.lower_bound);
}

TEST(Wins, DoNotDependOnALevelsShareOfTheMemory) {
  const State start = crowded_warehouse();
  const auto wins_on = [&](int threads) {
    std::vector<std::vector<Action>> wins(4);
    const SolveOptions limits{.max_states = 20'000, .max_memory_bytes = 6U << 20U, .threads = threads, .any_win = true};
    for_each_level("", wins.size(), limits, nullptr, [&](std::size_t i, const SolveOptions& share) {
      const Solution solution = solve(start, share);
      wins[i] = solution.best_win();
      return solution.limit;
    });
    return wins;
  };
  const std::vector<std::vector<Action>> alone = wins_on(1);
  EXPECT_TRUE(wins_with(start, alone.front()));
  EXPECT_EQ(wins_on(4), alone);
}

TEST(Wins, TheLimitOnWorkFallsInOnePlaceOnAnyNumberOfThreads) {
  const Solution one = solve(crowded_warehouse(), {.max_work_after_win = 30'000});
  const Solution two = solve(crowded_warehouse(), {.threads = 2, .max_work_after_win = 30'000});
  EXPECT_EQ(one.limit, Limit::work);
  EXPECT_TRUE(one.is_solvable());
  EXPECT_EQ(two.best_found, one.best_found);
  EXPECT_EQ(two.states, one.states);
}

}  // namespace
}  // namespace gridwright::testing
