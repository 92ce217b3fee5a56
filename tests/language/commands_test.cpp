// Commands, settings, chance and the bounds of loops.

#include <gmock/gmock.h>

#include "engine/analysis/analysis.hpp"
#include "engine/language/program.hpp"
#include "engine/level/from_state.hpp"
#include "engine/level/traits.hpp"
#include "engine/publish/check.hpp"
#include "tests/language/games.hpp"

namespace gridwright::testing {
namespace {

using ::testing::ElementsAre;

constexpr const char* kRollRight = "right [ stationary rock | no blocking ] -> [ > rock | ] again";

TEST(Commands, CancelChangesNothingIsNotCountedAndPlayGoesOn) {
  State state = play(game({".@o"}, {"[ agent ] -> [ agent mark ]", "late [ agent gem ] -> cancel message Not there"}));
  const std::string before = describe_state(state);
  const StepOutcome outcome = step(state, Action::right);
  EXPECT_TRUE(outcome.failed() && outcome.is_cancelled);
  EXPECT_EQ(outcome.line, 2);
  EXPECT_EQ(outcome.message.text(), "Not there");
  EXPECT_EQ(describe_state(state), before);
  EXPECT_FALSE(step(state, Action::left).failed());
  EXPECT_EQ(picture(state), "@mo");
}

TEST(Commands, CancelTakesBackTheBeforePhaseToo) {
  const Symbols patrol{{'x', {EntitySpec::of("gem").add("moving")}}};
  EXPECT_EQ(after(game({"x..@"}, {"[ wait agent ] -> cancel"}, patrol), "w"), "o..@");
}

TEST(Commands, CancelBeatsWin) {
  EXPECT_EQ(play(game({"@"}, {"[ agent ] -> win", "[ agent ] -> cancel"}), "w").status(), GameStatus::playing);
}

TEST(Commands, WinNeedsOnlyAMatch) {
  const Level level = game({"@.o"}, {"late [ agent | gem ] -> win", "win no gem"});
  EXPECT_EQ(play(level, "w").status(), GameStatus::playing);
  EXPECT_EQ(play(level, "r").status(), GameStatus::won);
}

TEST(Commands, AgainRepeatsWithNoActionInOneTurn) {
  const State state = play(game({"r...#", "@...."}, {kRollRight}), "r");
  EXPECT_EQ(picture(state), "...r#/.@...");
  EXPECT_EQ(state.turn(), 1);
  EXPECT_EQ(state.score(), -1);
}

TEST(Commands, AgainNeedsTheRoundToHaveChangedTheBoard) {
  const Level level = game({"@#"}, {"[ right agent ] -> again", "[ stationary agent ] -> [ agent mark ]"});
  EXPECT_EQ(kinds_at(play(level, "r"), {0, 0}), "agent");
}

TEST(Commands, AgainStopsOnceTheGameIsDecided) {
  for (const std::string ending : {"win", "lose"}) {
    const State state = play(game({"r.m..", "@...."}, {kRollRight, ending + " some rock on mark"}), "w");
    EXPECT_EQ(picture(state), "..r../@....");
    EXPECT_EQ(state.status(), ending == "win" ? GameStatus::won : GameStatus::lost);
  }
}

TEST(Commands, CancelInAnAgainRoundTakesBackOnlyThatRound) {
  State state = play(game({"r..m.", "@...."}, {kRollRight, "late [ rock mark ] -> cancel"}));
  EXPECT_FALSE(step(state, Action::right).failed());
  EXPECT_EQ(picture(state), "..rm./.@...");
}

TEST(Commands, AnEndlessAgainTakesTheTurnBack) {
  State state = play(game(
      {"@.A"}, {"[ apple ] -> [ gem ]", "[ berry ] -> [ apple ]", "[ gem ] -> [ berry ] again", "[ apple ] -> again"}));
  const std::string before = describe_state(state);
  const StepOutcome outcome = step(state, Action::right);
  EXPECT_TRUE(outcome.failed());
  EXPECT_FALSE(outcome.is_cancelled);
  EXPECT_THAT(outcome.line, ::testing::AnyOf(3, 4));
  EXPECT_EQ(describe_state(state), before);
}

TEST(Commands, AgainHasItsStatedBound) {
  const auto fails_counting_to = [](int last) {
    State state = play(game({"@"}, {"once [ agent{health.max_health < " + std::to_string(last) +
                                    "} ] -> [ agent{health.max_health = health.max_health + 1} ] again"}));
    return step(state, Action::wait).failed();
  };
  EXPECT_FALSE(fails_counting_to(language::kMostAgain));
  EXPECT_TRUE(fails_counting_to(language::kMostAgain + 10));
}

TEST(Commands, TheFirstMessageShowsUntilTheNextAction) {
  const Level level =
      game({"@o."}, {"late [ agent gem ] -> message A Gem (at last) %s", "late [ agent gem ] -> message No"});
  EXPECT_THAT(read_out(play(level, "r")).messages, ElementsAre("A Gem (at last) %s"));
  EXPECT_THAT(read_out(play(level, "rr")).messages, ElementsAre());
}

TEST(Commands, RestartPutsBackTheStartAndTheTurnCounts) {
  const Level level = game({"@ko$.m"}, {"late [ agent gem ] -> [ agent apple ]", "late [ box mark ] -> restart"});
  EXPECT_EQ(after(level, "rprr"), "..A@$m");
  const State state = play(level, "rprrr");
  EXPECT_EQ(picture(state), "@ko$.m");
  EXPECT_EQ(state.turn(), 5);
  EXPECT_TRUE(piece_of(state, state.agent()).held.empty());
  EXPECT_EQ(after(level, "rprrrrprr"), "..A@$m");
}

TEST(Commands, RestartGoesToTheLastCheckpoint) {
  const Level level =
      game({"@oo.m"}, {"late [ agent gem ] -> [ agent apple ] checkpoint", "late [ agent mark ] -> restart"});
  EXPECT_EQ(after(level, "rrrr"), ".A@.m");
  EXPECT_EQ(after(level, "rrrrl"), ".@A.m");
}

TEST(Commands, SoundsDoNothing) { EXPECT_EQ(after(game({"@."}, {"[ agent ] -> sfx0 sfx10"}), "r"), ".@"); }

TEST(Settings, NoRuleRunsBeforeTheFirstActionUnlessAskedFor) {
  EXPECT_EQ(after(game({"@r.."}, {kRollRight}), ""), "@r..");
  const State state = play(game({"@r.."}, {"run_rules_on_level_start", kRollRight}));
  EXPECT_EQ(picture(state), "@..r");
  EXPECT_EQ(state.turn(), 0);
  EXPECT_EQ(state.score(), 0);
}

TEST(Settings, TheStartTurnCannotWinButItsAgainRoundsCan) {
  const Lines rules{"run_rules_on_level_start", kRollRight, "win some rock on mark"};
  EXPECT_EQ(play(game({"@rm"}, rules)).status(), GameStatus::playing);
  EXPECT_EQ(play(game({"@r.m"}, rules)).status(), GameStatus::won);
}

TEST(Settings, AGameThatIsWonAtItsStartTakesNoActionAndHasNoAnalysis) {
  Level level = game({"@r.m"}, {"run_rules_on_level_start", kRollRight, "win some rock on mark"});
  const Solution solution = solve(play(level));
  EXPECT_EQ(solution.verdict, Verdict::solved);
  EXPECT_EQ(solution.minimum(), 0);
  EXPECT_FALSE(analyze(level, {}, nullptr, standard_catalog()));
  level.solution = solution.actions;
  EXPECT_THAT(check_level(level, {}, {}, standard_catalog()).problems, ElementsAre());
}

TEST(Settings, ASavedGameDoesNotRunTheStartTurnAgain) {
  const Level level = game({"@r..."}, {"run_rules_on_level_start", "[ rock ] -> [ right rock ]"});
  EXPECT_EQ(after(from_state(play(level), level), ""), "@.r..");
}

TEST(Settings, RequirePlayerMovementCancelsAStepThatGoesNowhere) {
  State state = play(game({".@#r."}, {"require_player_movement", "[ rock ] -> [ right rock ]"}));
  const StepOutcome outcome = step(state, Action::right);
  EXPECT_TRUE(outcome.is_cancelled);
  EXPECT_EQ(outcome.line, 1);
  EXPECT_EQ(picture(state), ".@#r.");
  step(state, Action::left);
  EXPECT_EQ(picture(state), "@.#.r");
}

TEST(Settings, ThoseForThePlayersKeysAreKept) {
  const State state = play(game({"@"}, {"noundo", "norestart", "realtime_interval 0.25"}));
  const language::Settings& settings = state.setup().program->settings();
  EXPECT_TRUE(settings.noundo && settings.norestart);
  EXPECT_EQ(settings.realtime_interval, 0.25);
}

/// The pictures after one wait, under many seeds. Each seed must give its own every time.
std::set<std::string> outcomes_of(Level level) {
  std::set<std::string> seen;
  for (level.seed = 0; level.seed < 40; ++level.seed) {
    const std::string first = after(level, "w");
    EXPECT_EQ(after(level, "w"), first);
    seen.insert(first);
  }
  return seen;
}

TEST(Chance, ARandomGroupRewritesOneMatchOfAllItsRules) {
  EXPECT_THAT(outcomes_of(game({"@oor"}, {"random [ gem ] -> [ mark ]", "+ [ rock ] -> [ mark ]"})),
              ElementsAre("@mor", "@omr", "@oom"));
}

TEST(Chance, RandomTermsPoolTheirPieces) {
  EXPECT_THAT(outcomes_of(game({"@o"}, {"fruit = apple or berry", "[ gem ] -> [ random fruit random rock ]"})),
              ElementsAre("@A", "@B", "@r"));
}

TEST(Chance, RandomdirGoesEveryWay) {
  EXPECT_THAT(outcomes_of(game({"@..", ".r.", "..."}, {"[ stationary rock ] -> [ randomdir rock ]"})),
              ::testing::UnorderedElementsAre("@r./.../...", "@../r../...", "@../..r/...", "@../.../.r."));
}

TEST(Chance, EachTurnDrawsAfresh) {
  State state = play(game({"@A"}, {"fruit = apple or berry", "once [ fruit ] -> [ random fruit ]"}));
  EXPECT_TRUE(state.setup().program->has_chance);
  std::set<std::string> seen;
  for (int turn = 0; turn < 20; ++turn) {
    step(state, Action::wait);
    seen.insert(picture(state));
  }
  EXPECT_THAT(seen, ElementsAre("@A", "@B"));
}

constexpr const char* kCountUp = "[ agent ] -> [ agent{health.max_health = health.max_health + 1} ]";

std::int64_t count_of(const State& state) {
  return field_at(state, agent_cell(state), "health", "max_health").integer().value_or(0) - 5;
}

TEST(Caps, AGroupStopsAtItsCapNamesItsLineAndPlayGoesOn) {
  State state = play(game({"@.r"}, {"( counts )", kCountUp, "[ rock ] -> [ gem ]"}));
  const StepOutcome outcome = step(state, Action::right);
  EXPECT_FALSE(outcome.failed());
  EXPECT_EQ(outcome.capped_line, 2);
  EXPECT_EQ(count_of(state), 200);
  EXPECT_EQ(picture(state), ".@o");
}

TEST(Caps, ALoopsLastJumpAbandonsTheRestOfItsList) {
  State state = play(game({"@.rA"}, {"( counts )", "startloop", std::string("once ") + kCountUp, "endloop",
                                     "[ rock ] -> [ gem ]", "late [ apple ] -> [ berry ]"}));
  const StepOutcome outcome = step(state, Action::right);
  EXPECT_FALSE(outcome.failed());
  EXPECT_EQ(outcome.capped_line, 2);
  EXPECT_EQ(count_of(state), 201);
  EXPECT_EQ(picture(state), ".@rB");
}

TEST(Caps, OnceMakesOnePassOfTheWholeGroup) {
  State state = play(game({"@"}, {std::string("once ") + kCountUp, std::string("+ ") + kCountUp}));
  EXPECT_EQ(step(state, Action::wait).capped_line, 0);
  EXPECT_EQ(count_of(state), 2);
}

}  // namespace
}  // namespace gridwright::testing
