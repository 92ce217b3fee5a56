#include <gtest/gtest.h>

#include "engine/level/pieces.hpp"
#include "engine/play/reducer.hpp"
#include "engine/solver/memory_limit.hpp"
#include "engine/solver/pack_solver.hpp"
#include "tests/support/boards.hpp"

namespace gridwright::testing {
namespace {

/// Five actions win it.
State hallway() { return play(board({"@....E", "......"})); }
std::vector<Action> detour() { return actions("drrrrru"); }

TEST(KnownWin, OutlastsEveryLimit) {
  for (const bool plain : {false, true}) {
    SearchMonitor cancelled;
    cancelled.cancel = true;
    for (SolveOptions options : {SolveOptions{.timeout_seconds = 0}, SolveOptions{.monitor = &cancelled}}) {
      options.plain = plain;
      options.known_win = detour();
      const Solution solution = solve(hallway(), options);
      EXPECT_EQ(solution.verdict, Verdict::unknown);
      EXPECT_EQ(solution.best_found, detour());
    }
    EXPECT_EQ(cancelled.shortest_found, 7);
    EXPECT_TRUE(solve(hallway(), {.max_states = 1, .plain = plain, .known_win = detour()}).is_solvable());
    EXPECT_TRUE(solve(hallway(), {.max_memory_bytes = 1, .plain = plain, .known_win = detour()}).is_solvable());
  }
}

TEST(KnownWin, StartsTheCountOfWork) {
  for (const bool plain : {false, true}) {
    SolveOptions options{.plain = plain, .max_work_after_win = 0};
    EXPECT_EQ(solve(hallway(), options).minimum(), 5) << "nothing is counted before a win";
    options.known_win = detour();
    const Solution cut = solve(hallway(), options);
    EXPECT_EQ(cut.limit, Limit::work);
    EXPECT_EQ(cut.best_found, detour());
    options.max_work_after_win = 10'000;
    EXPECT_EQ(solve(hallway(), options).minimum(), 5);
  }
}

TEST(KnownWin, OfAFirstAttemptCountsOnlyIfTheSecondIsInterrupted) {
  const Solution first{.limit = Limit::memory, .actions = {}, .lower_bound = 4, .best_found = detour()};
  const auto after = [&](Limit limit, const char* win, int lower_bound = 1) {
    return after_second_attempt(
        first, {.limit = limit, .actions = {}, .lower_bound = lower_bound, .best_found = actions(win)});
  };
  EXPECT_EQ(after(Limit::time, "").best_found, detour());
  EXPECT_EQ(after(Limit::time, "").lower_bound, 4);
  EXPECT_EQ(after(Limit::cancelled, "wdrrrrru").best_found, detour());
  EXPECT_EQ(after(Limit::time, "wrrrrr").best_found, actions("wrrrrr"));
  EXPECT_EQ(after(Limit::time, "", 7).actions, detour());
  EXPECT_FALSE(after(Limit::states, "").is_solvable());
}

TEST(KnownWin, IsCutAtTheWinAndIgnoredIfItIsNone) {
  const auto kept = [](std::vector<Action> known, std::optional<int> most = {}) {
    return solve(hallway(), {.timeout_seconds = 0, .max_actions = most, .known_win = std::move(known)}).best_found;
  };
  EXPECT_EQ(kept(actions("drrrrrull")), detour());
  EXPECT_EQ(kept(actions("drrrrrull"), 7), detour());
  EXPECT_TRUE(kept(detour(), 6).empty());
  EXPECT_TRUE(kept(actions("drrrrr")).empty());
  std::vector<Action> strange = detour();
  strange.insert(strange.begin(), static_cast<Action>(40));
  EXPECT_TRUE(kept(strange).empty());
}

TEST(KnownWin, IsBeatenOrProvedShortest) {
  const State start = play(board({"@..", "...", "..E"}));
  for (const bool plain : {false, true}) {
    EXPECT_EQ(solve(hallway(), {.plain = plain, .known_win = detour()}).actions, actions("rrrrr"));
    for (const char* known : {"drdr", "rddr"}) {
      const Solution solution = solve(start, {.plain = plain, .known_win = actions(known)});
      EXPECT_EQ(solution.verdict, Verdict::solved);
      EXPECT_EQ(solution.limit, Limit::none);
      EXPECT_EQ(solution.actions, actions(known));
    }
  }
  EXPECT_EQ(PackSolver({}, 1).solve(start, nullptr, actions("rddr")).actions, actions("rddr"));
}

TEST(KnownWin, OutlastsTheChangeToThePlainSearch) {
  Level level = board({"@E"});
  level.objective = {"survive_exit", Value::object({{"turns", 33'000}})};
  std::vector<Action> known(33'010, Action::wait);
  known.push_back(Action::right);
  EXPECT_EQ(solve(play(level), {.known_win = known}).minimum(), 33'001);
}

TEST(AnyWin, EndsAtTheFirst) {
  const Solution known = solve(hallway(), {.known_win = detour(), .any_win = true});
  EXPECT_EQ(known.limit, Limit::win);
  EXPECT_EQ(known.best_found, detour());
  EXPECT_TRUE(wins_with(hallway(), solve(hallway(), {.any_win = true}).best_win()));
  EXPECT_EQ(solve(play(board({"@#E"})), {.any_win = true}).verdict, Verdict::unsolvable);
}

}  // namespace
}  // namespace gridwright::testing
