// Gridwright's own levels, through the mechanisms that work on any reducer.

#include "engine/play/level_reducer.hpp"

#include <gtest/gtest.h>

#include "engine/mechanisms/episodes.hpp"
#include "engine/mechanisms/generic_solver.hpp"
#include "engine/mechanisms/permutation.hpp"
#include "engine/mechanisms/recheck.hpp"
#include "engine/solver/solver.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/random_levels.hpp"

namespace gridwright::testing {
namespace {

using LevelEnvironment = Environment<LevelReducer>;

Level vault() {
  Level level = board({"@k#E", "~.D."});
  level.stars = suggest_stars(7);
  return level;
}

std::vector<ReducerAction> labels(std::string_view letters) {
  std::vector<ReducerAction> result;
  for (const Action action : actions(letters)) result.push_back(labelled(action));
  return result;
}

TEST(LevelReducer, TheGenericSolverFindsTheWayThroughADoor) {
  EXPECT_EQ(solve_generic(LevelReducer(standard_catalog()), vault(), {20}, LevelReducer::key).actions,
            labels("rpdkrru"));
  EXPECT_EQ(solve_generic(LevelReducer(standard_catalog()), board({"@.#E"}), {20}, LevelReducer::key).outcome,
            GenericOutcome::unsolvable);
}

TEST(LevelReducer, TheGenericSolverAgreesWithTheRealOneOnRandomLevels) {
  std::map<Verdict, int> compared;
  for (std::uint32_t seed = 0; seed < 150; ++seed) {
    const Level level = seed % 2 == 0 ? random_level(seed) : mixed_level(seed);
    const GenericSolution generic =
        solve_generic(LevelReducer(standard_catalog()), level, {100, 300, level.seed}, LevelReducer::key);
    if (generic.outcome == GenericOutcome::node_limit) continue;
    const Solution real = solve(play(level));
    ASSERT_EQ(generic.outcome == GenericOutcome::solved, real.verdict == Verdict::solved) << "seed " << seed;
    ASSERT_EQ(generic.actions.size(), real.actions.size()) << "seed " << seed;
    ++compared[real.verdict];
  }
  EXPECT_GT(compared[Verdict::solved], 30);
  EXPECT_GT(compared[Verdict::unsolvable], 10);
}

TEST(LevelReducer, RecheckAcceptsATruePlayAndNamesWhatIsFalse) {
  const std::vector<int> shuffled = seeded_permutation(7, level_seed(99, 0));
  ClaimedPlay claim{1, {shuffled.begin(), shuffled.end()}, {EpisodeStatus::won, 3, 7}};
  for (const Action action : actions("rpdkrru")) {
    const auto wire = std::ranges::find(shuffled, static_cast<int>(action)) - shuffled.begin();
    claim.entries.push_back(
        {std::ssize(claim.entries), action_label(static_cast<std::size_t>(wire)), labelled(action)});
  }
  EXPECT_TRUE(recheck(LevelReducer(standard_catalog()), vault(), claim).ok());

  claim.result.actions_used = 5;
  claim.entries.push_back(claim.entries.back());
  ++claim.entries.back().n;
  const Recheck checked = recheck(LevelReducer(standard_catalog()), vault(), claim);
  ASSERT_EQ(checked.problems.size(), 2U);
  EXPECT_EQ(checked.problems[0].code, RecheckCode::after_end);
  EXPECT_EQ(checked.problems[0].entry, 7U);
  EXPECT_EQ(checked.problems[1].message, "actions used: the record says 5, and the replay 7");
}

TEST(LevelReducer, AnEnvironmentRewardsAWinWithItsStars) {
  LevelEnvironment environment(LevelReducer(standard_catalog()), vault());
  EXPECT_EQ(environment.reset().actions, labels("udlrkpw"));
  EXPECT_THROW(environment.step({"Action 8"}), EnvironmentError);
  EXPECT_EQ(environment.replay(labels("rpdkrru")).reward, 3);
  EXPECT_EQ(environment.replay(labels("wwwwrpdkrru")).reward, 2);
  EXPECT_EQ(environment.observe().view.turn, 11);
  EXPECT_EQ(environment.replay(labels("d")).info.end, EpisodeEnd::failed);
}

TEST(LevelReducer, ALevelThatCannotBePlayedLeavesTheEnvironmentAsItWas) {
  LevelEnvironment environment(LevelReducer(standard_catalog()), vault());
  environment.replay(labels("rp"));
  Level broken = vault();
  broken.move.name = "teleport";
  EXPECT_THROW(environment.reset(broken, 5), std::invalid_argument);
  EXPECT_EQ(environment.transcript().records.size(), 2U);
  EXPECT_EQ(environment.reset().info.seed, 1U);
  EXPECT_EQ(environment.reset(board({"@E"}), 5).info.seed, 5U);
  EXPECT_TRUE(environment.replay(labels("r")).terminated());
}

TEST(LevelReducer, ABatchSumsUpWinsLossesAndTruncations) {
  const std::vector<BatchCase<LevelReducer>> cases{
      {"open", board({"@.E"})}, {"lava", board({"@~E"})}, {"wall", board({"@#E"})}, {"near", board({"@E"})}};
  const auto make = [](const auto& each) {
    return LevelEnvironment(LevelReducer(standard_catalog()), each.level, {each.seed, 6});
  };
  const auto batch =
      run_batch(cases, make, [](const auto& /*turn*/, const auto& /*each*/) { return labelled(Action::right); });
  const BatchSummary& sums = batch.summary;
  EXPECT_EQ(std::tie(sums.won, sums.failed, sums.truncated), std::tuple(2, 1, 1));
  EXPECT_EQ(sums.mean_reward, 0.5);
  EXPECT_EQ(sums.mean_steps, 2.5);
  EXPECT_TRUE(batch.episodes.at(2).episode.last_turn.truncated());
}

}  // namespace
}  // namespace gridwright::testing
