// Bounds and dead positions under a level's own rules. GRIDWRIGHT_SEEDS asks for more random games.
#include <fmt/core.h>
#include <gtest/gtest.h>

#include <random>

#include "engine/level/validate.hpp"
#include "engine/rules/turn.hpp"
#include "engine/solver/estimates.hpp"
#include "engine/solver/rules/decoration.hpp"
#include "engine/solver/solver.hpp"
#include "tests/solver/rule_games.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/seeds.hpp"

namespace gridwright::testing {
namespace {

using Lines = std::vector<std::string>;

constexpr const char* kPushRule = "[ > agent | rock ] -> [ > agent | > rock ]";

int bound_at_start(const Level& level) {
  SearchSpace space = narrow(play(level));
  const Estimates estimates = estimates_for(space);
  return estimates.bound ? estimates.bound->of(space.start.world()) : 0;
}

Lines open_lawn(std::size_t side, std::size_t x, char agent) {
  Lines rows(side, std::string(side, 'g'));
  rows[0][x] = agent;
  return rows;
}

TEST(RuleBounds, AWalkIsNotFoldedPastAnIntentThatARuleGives) {
  const Level level =
      rule_game({"@......E", "########", "###e####"}, {"[ gem ] -> [ wait gem ]", "[ wait gem | ... | agent ] -> win"});
  EXPECT_EQ(solve(play(level)).minimum(), 4);
}

TEST(RuleBounds, OnlySomeOfASortMayBePushable) {
  Level level =
      rule_game({"..........", "@...E.....", "..........", "RRRRRRRRRR"},
                {"[ > agent | rock ] -> [ > agent | rock{appearance.name = \"x\"} ]", "win all rock on exit"});
  level.board.add({1, 1}, EntitySpec::of("rock").add("pushable"));
  EXPECT_EQ(solve(play(level)).minimum(), 3);
}

TEST(RuleBounds, DecorationMayAssignAComponentThatNoRuleNames) {
  const Level level = rule_game(
      {"@r.E"},
      {"layer agent rock", kPushRule, "[ > agent ] -> [ > agent{appearance.name = \"x\"} ]", "win all rock on exit"});
  EXPECT_EQ(solve(play(level)).minimum(), 2);
}

TEST(RuleBounds, MowOpenLawnsHoweverTheGameIsWritten) {
  const std::vector<std::pair<char, Lines>> games{
      {'a', {"[ > agent | stubble ] -> cancel", "late [ agent grass ] -> [ agent stubble ]", "win no grass"}},
      {'a',
       {"[ > agent | stubble ] -> [ agent | stubble ]", "[ > agent | grass ] -> [ > agent | stubble ]",
        "win no grass"}},
      {'A', {"[ > agent | mark ] -> cancel", "late [ agent no mark ] -> [ agent mark ]", "win all floor on mark"}},
      {'a', {"[ > agent | stubble ] -> restart", "late [ agent grass ] -> [ agent stubble ]", "win no grass"}},
      {'@', {"[ > agent | grass ] -> [ rock | agent ]", "win no grass"}},
      {'@', {"[ > agent | no blocking ] -> [ > agent rock | ]", "late [ agent grass ] -> [ agent ]", "win no grass"}},
      {'A',
       {"late [ agent grass ] -> [ agent mark ]", "late [ mark no agent ] -> [ stubble ]", "win no grass",
        "lose some agent on stubble"}},
      {'A', {"late [ agent grass ] -> [ agent mark ]", "late [ mark no agent ] -> [ wall ]", "win no grass"}},
      {'a',
       {"layer grass stubble", "layer agent rock", "late [ agent ] -> [ agent stubble ]",
        "late [ stubble no agent ] -> [ rock ]", "win no grass"}},
      {'a',
       {"[ > agent | stubble ] -> cancel message No.", "late [ agent grass ] -> [ agent stubble berry ] sfx0",
        "late random [ berry no apple ] -> [ berry apple ]", "win no grass"}},
  };
  for (const auto& [agent, rules] : games) {
    EXPECT_EQ(solve(play(rule_game(open_lawn(8, 0, agent), rules)), {.max_states = 1000}).minimum(), 63) << rules[0];
    EXPECT_EQ(solve(play(rule_game(open_lawn(7, 1, agent), rules)), {.max_states = 1000}).verdict, Verdict::unsolvable)
        << rules[0];
  }
}

TEST(RuleBounds, EndAMowingOnTheExit) {
  Lines rows = open_lawn(6, 0, 'a');
  const Lines rules{"[ > agent | stubble ] -> cancel", "late [ agent grass ] -> [ agent stubble ]", "win no grass",
                    "win some agent on exit"};
  rows[3][3] = 'G';
  EXPECT_EQ(bound_at_start(rule_game(rows, rules)), Bound::kDead);
  std::swap(rows[3][3], rows[3][2]);
  EXPECT_EQ(solve(play(rule_game(rows, rules)), {.max_states = 1000}).minimum(), 35);
}

TEST(RuleBounds, CrossACrumblingFloorOnce) {
  Lines rows(6, "WWWWWW");
  rows[0][0] = '@';
  const Lines mowing{"late [ agent grass ] -> [ agent ]", "win no grass"};
  EXPECT_EQ(solve(play(rule_game(rows, mowing)), {.max_states = 1000}).minimum(), 35);
  EXPECT_EQ(solve(play(rule_game(rows, {"win no crumbling"})), {.max_states = 1000}).minimum(), 36);
  EXPECT_EQ(bound_at_start(rule_game({"@WWW", "#W#W"}, mowing)), Bound::kDead);
}

TEST(RuleBounds, SearchRocksAsBoxes) {
  const Lines boxes{"#######", "#@....#", "#.$$..#", "#..$.E#", "#.#..E#", "#....E#", "#######"};
  Lines rocks = boxes;
  for (std::string& row : rocks) std::ranges::replace(row, '$', 'r');
  Level sokoban = board(boxes);
  sokoban.objective.name = "push";
  const Solution built_in = solve(play(sokoban), {});
  for (const auto& [push, win] :
       {std::pair(kPushRule, "win all rock on exit"),
        {"[ > agent | rock | no blocking ] -> [ > agent | | rock ]", "win all exit on rock"}}) {
    const Solution ruled = solve(play(rule_game(rocks, {push, "late [ agent no mark ] -> [ agent mark ]", win})), {});
    EXPECT_EQ(ruled.minimum(), built_in.minimum());
    EXPECT_LE(ruled.states, 2 * built_in.states);
  }
}

TEST(RuleBounds, LeaveOutRulesThatCannotAffectAWin) {
  Level level =
      rule_game({"@.$.E", "....e"}, {"late [ agent no mark ] -> [ agent mark ]", "[ > agent | wall ] -> message Ouch",
                                     "[ stationary gem ] -> [ randomdir gem ]",
                                     "[ left agent ] -> [ left agent{appearance.name = \"west\"} ]"});
  level.objective.name = "push";
  const SearchSpace space = without_decoration(narrow(play(level)));
  EXPECT_EQ(space.start.setup().program, nullptr);
  EXPECT_EQ(space.turn_horizon, 0);
  EXPECT_EQ(space.start.world().live_count(component_id<Position>), 2U);
  level.rules.emplace_back("[ > agent | mark ] -> cancel");
  EXPECT_EQ(without_decoration(narrow(play(level))).start.setup().blueprints.size(), 1U);
}

TEST(RuleBounds, PlayAllRulesWhereDecorationFailsATurn) {
  // On the mark, the fruit comes and goes for ever.
  const Level level =
      rule_game({"@mE", "..."}, {"[ apple ] -> [ berry ]", "late [ agent mark no berry ] -> [ agent mark apple ] again",
                                 "late [ berry ] -> [ ] again"});
  EXPECT_EQ(without_decoration(narrow(play(level))).start.setup().program, nullptr);
  EXPECT_EQ(solve(play(level), {}).minimum(), 4);
}

TEST(RuleBounds, CountWalksMovesAndRemovals) {
  EXPECT_EQ(bound_at_start(rule_game({"@...e"}, {"win some agent on gem"})), 4);
  EXPECT_EQ(bound_at_start(rule_game({"@...e"}, {"late [ agent gem ] -> win"})), 4);
  EXPECT_EQ(bound_at_start(rule_game({"e.@..e"}, {"late [ agent gem ] -> [ agent ]", "win no gem"})), 5);
  EXPECT_EQ(bound_at_start(rule_game({"@..zz", "...zz"}, {"[ > agent | sleeper ] -> [ agent | ]", "win no sleeper"})),
            6);
  EXPECT_EQ(
      bound_at_start(rule_game({"@E..r"}, {"[ < agent | rock ] -> [ < agent | < rock ]", "win all rock on exit"})), 6);
}

TEST(RuleBounds, KnowWhatCanNeverBe) {
  EXPECT_EQ(bound_at_start(rule_game({"E@.r"}, {"[ < agent | rock ] -> [ < agent | < rock ]", "win all rock on exit"})),
            Bound::kDead);
  EXPECT_EQ(bound_at_start(rule_game({"@..r", "..e."}, {kPushRule, "late [ rock gem ] -> [ ]", "win no gem"})),
            Bound::kDead);
  const Level level =
      rule_game({"@e.", "..z"}, {"late [ agent gem ] -> [ agent ]",
                                 "[ wait agent ] [ gem ] [ sleeper ] -> [ wait agent ] [ gem ] [ ]", "win no sleeper"});
  SearchSpace space = narrow(play(level));
  const Estimates estimates = estimates_for(space);
  EXPECT_LT(estimates.bound->of(space.start.world()), Bound::kDead);
  EXPECT_EQ(estimates.bound->of(play(level, "r").world()), Bound::kDead);
}

class MutatedGames : public ::testing::Test {
 protected:
  static constexpr std::uint64_t kMostStates = 1500;

  static bool is_worth_solving(const Level& level) {
    if (first_error(validate(level, standard_catalog()))) return false;
    State state = play(level);
    return std::ranges::none_of(actions("rdlurrddlluu"), [&](Action action) {
      const StepOutcome outcome = step(state, action);
      return outcome.capped_line != 0 || (outcome.failed() && !outcome.is_cancelled);
    });
  }

  static Level draw(std::uint32_t seed) {
    for (std::mt19937 random(seed);;) {
      if (Level level = mutated_game(static_cast<std::uint32_t>(random())); is_worth_solving(level)) return level;
    }
  }

  std::string fault_in(const Level& level) {
    const State start = play(level);
    const Solution truth = solve(start, {.max_states = kMostStates, .plain = true});
    if (truth.verdict == Verdict::unknown) return "";
    const Solution found = solve(start, {.max_states = 20 * kMostStates});
    if (found.verdict != truth.verdict || found.minimum() != truth.minimum())
      return fmt::format("{} in {}, not {}", verdict_name(found.verdict), found.minimum(), truth.minimum());
    SearchSpace space = narrow(start);
    const Estimates estimates = estimates_for(space);
    if (!estimates.bound || truth.verdict != Verdict::solved) return "";
    ++bounded_;
    State state = space.start;
    int left = truth.minimum();
    for (const Action action : truth.actions) {
      if (const int bound = estimates.bound->of(state.world()); bound > left--)
        return fmt::format("a bound of {} with {} actions left", bound, left + 1);
      step(state, action);
    }
    return "";
  }

  int bounded_ = 0;
};

TEST_F(MutatedGames, BothSearchesAgreeAndNoBoundIsTooHigh) {
  const int count = seed_count(300);
  check_seeds(count, draw, [this](const Level& level) { return fault_in(level); });
  fmt::print("{} of {} are won and have a bound\n", bounded_, count);
  EXPECT_GT(bounded_, count / 8);
}

}  // namespace
}  // namespace gridwright::testing
