// Rules that lean on what the engine saves work by: scenery, sleeping rules and tables of pieces.
#include <gmock/gmock.h>

#include "engine/solver/solver.hpp"
#include "tests/language/games.hpp"

namespace gridwright::testing {
namespace {

TEST(RuleIntents, APieceThatNeverChangesCanPassOnAnAction) {
  const Level level = game({"@m.r"}, {"[ action agent | mark ] -> [ action agent | action mark ]",
                                      "[ action mark ] [ rock ] -> [ action mark ] [ ]", "win no rock"});
  const Solution solution = solve(play(level), {});
  EXPECT_EQ(solution.verdict, Verdict::solved);
  EXPECT_EQ(solution.actions.size(), 1U);
}

TEST(RuleIntents, StationaryOnBothSidesLeavesAPickUpAlone) {
  const auto coins_after = [](const char* rule) {
    State state =
        play(game({"x."}, {rule, "win some rock"}, {{'x', {EntitySpec::of("coin"), EntitySpec::of("agent")}}}));
    act(state, "pick_up");
    return kinds_at(state, {0, 0});
  };
  EXPECT_EQ(coins_after("[ stationary agent no mark ] -> [ stationary agent mark ]"), "agent mark");
  EXPECT_EQ(coins_after("[ agent no mark ] -> [ stationary agent mark ]"), "agent coin mark");
}

TEST(RuleBounds, RepeatedSearchesThatFindNothingCountAsWork) {
  Lines rows(40, std::string(40, 'o'));
  rows[0][0] = '@';
  State state = play(
      game(rows, {"[ gem | ... | gem | ... | rock mark ] -> cancel", "[ agent no mark ] -> [ agent mark apple ] again",
                  "[ agent mark no apple ] -> [ agent ] again", "[ apple ] -> [ ]"}));
  const StepOutcome outcome = act(state, "wait");
  EXPECT_STREQ(outcome.fault, "its rules have too many matches");
  EXPECT_EQ(state.turn(), 0);
}

TEST(RuleBounds, PiecesThatCountUpwardsAreHeldToTheMemoryLimit) {
  const Symbols coins{{'x', {EntitySpec::of("coin")}}};
  const State start = play(game({"@#" + std::string(30, 'x')},
                                {"once [ wait agent ] [ coin{rewardable.amount = n} ] -> "
                                 "[ wait agent ] [ coin{rewardable.amount = n + position.x} ]",
                                 "win no coin"},
                                coins));
  for (const bool plain : {false, true}) {
    SolveOptions options;
    options.plain = plain;
    options.max_states = 3'000;
    options.max_memory_bytes = 4U << 20U;
    const Solution solution = solve(start, options);
    EXPECT_EQ(solution.limit, Limit::memory);
    EXPECT_GT(solution.states, 50U);
  }
}

TEST(RuleReach, CoversEveryPlayer) {
  const Reach reach = find_reach(play(game({"P.#.#P"}, {"player = pawn", "win some rock"})), {});
  EXPECT_THAT(reach.cells, ::testing::ElementsAre(true, true, false, false, false, true));
}

}  // namespace
}  // namespace gridwright::testing
