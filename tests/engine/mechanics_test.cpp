#include <gtest/gtest.h>

#include "engine/level/pieces.hpp"
#include "engine/mechanisms/random.hpp"
#include "engine/pieces/items/effects.hpp"
#include "engine/pieces/items/locks.hpp"
#include "tests/support/boards.hpp"

namespace gridwright::testing {
namespace {

using enum GameStatus;

Cell end_of(const Level& level, std::string_view letters) { return agent_cell(play(level, letters)); }
int health_after(const Level& level, std::string_view letters) { return agent_health(play(level, letters)); }
GameStatus status_after(const Level& level, std::string_view letters) { return play(level, letters).status(); }

/// Where the entity with the id "it" is.
Cell it_after(const Level& level, std::string_view letters) {
  const State state = play(level, letters);
  return state.world().cell_of(state.find("it"));
}

Symbols it(EntitySpec spec) { return {{'x', {spec.named("it")}}}; }
Symbols holding(const EntitySpec& effect) { return {{'@', {pieces::agent().named("hero").affect(effect)}}}; }
std::size_t held(const State& state, Pocket pocket) { return holdings(state.world(), state.agent(), pocket).size(); }

Level moving_by(const char* move, Level level) {
  level.move.name = move;
  return level;
}

Level aiming_to(const char* objective, Level level) {
  level.objective.name = objective;
  return level;
}

TEST(Walking, StopsAtWallsAndEdgesButStillTakesATurn) {
  const State state = play(board({"@.#."}), "lurrr");
  EXPECT_EQ(agent_cell(state), (Cell{1, 0}));
  EXPECT_EQ(state.turn(), 5);
}

TEST(Walking, AStepAfterTheEndChangesNothing) {
  const Level level = board({"@E."});
  EXPECT_EQ(describe_state(play(level, "rrw")), describe_state(play(level, "r")));
}

TEST(Pushing, MovesABoxOnlyOntoAFreeCell) {
  EXPECT_EQ(it_after(board({"@x.."}, it(pieces::box())), "rrr"), (Cell{3, 0}));
  for (const char* row : {"@$#", "@$$.", "@$^", "@$"}) EXPECT_EQ(end_of(board({row}), "r"), Cell{}) << row;
}

TEST(Pushing, WrapsTheBoxUnderWrap) {
  EXPECT_EQ(it_after(moving_by("wrap", board({".@x"}, it(pieces::box()))), "r"), Cell{});
}

TEST(Locks, AMatchingKeyOpensOneDoorAndIsSpent) {
  const State state = play(board({"@kDD"}), "rpkrkr");
  EXPECT_EQ(agent_cell(state), (Cell{2, 0}));
  EXPECT_EQ(state.world().count<Locked>(), 1U);
  EXPECT_EQ(state.world().count<Key>(), 0U);
}

TEST(Locks, AKeyMustFitAndBeCarried) {
  EXPECT_EQ(end_of(board({"@kx"}, it(pieces::door("b"))), "rpkr"), (Cell{1, 0}));
  EXPECT_EQ(end_of(board({"@kD"}), "rkr"), (Cell{1, 0}));
}

TEST(Collecting, SortsItemsFromEffectsAndPaysRewards) {
  const State state = play(board({"@x"}, {{'x', {pieces::coin(), pieces::key(), pieces::shield()}}}), "rp");
  EXPECT_EQ(held(state, Pocket::inventory), 2U);
  EXPECT_EQ(held(state, Pocket::status), 1U);
  EXPECT_EQ(state.score(), 10 - 2);
}

TEST(Collecting, WithoutAnInventoryOnlyRewardsAreTaken) {
  const State state = play(
      board({"@"},
            {{'@', {pieces::coin().named("coin"), pieces::key().named("key"), pieces::agent().remove("inventory")}}}),
      "p");
  EXPECT_FALSE(state.find("coin"));
  EXPECT_TRUE(state.world().has<Position>(state.find("key")));
  EXPECT_EQ(state.score(), 10 - 1);
}

TEST(Tiles, ARewardIsPaidAtEachArrivalAndACostOnceATurn) {
  const Level level = board({"@xx"}, {{'x', {pieces::floor(2).set("rewardable", "amount", 10)}}});
  EXPECT_EQ(play(level, "rr").score(), 20 - 6);
  EXPECT_EQ(play(moving_by("slippery", level), "r").score(), 20 - 3);
}

TEST(Portals, SendOnEntryOnlyAndWorkBothWays) {
  const Level level = board({"@1#2."});
  EXPECT_EQ(end_of(level, "r"), (Cell{3, 0}));
  EXPECT_EQ(end_of(level, "rw"), (Cell{3, 0}));
  EXPECT_EQ(end_of(level, "rrl"), (Cell{1, 0}));
}

TEST(Portals, CarryBoxesAndAreStoppedByAnOccupiedPair) {
  const Level level = board({"@x1#2"}, it(pieces::box()));
  EXPECT_EQ(it_after(level, "r"), (Cell{4, 0}));
  EXPECT_EQ(end_of(level, "rr"), (Cell{2, 0}));
}

TEST(Damage, SpikesHurtEachTurnAndLavaKills) {
  EXPECT_EQ(health_after(board({"@^"}), "r"), 2);
  EXPECT_EQ(health_after(board({"@^"}), "rw"), 0);
  EXPECT_EQ(status_after(board({"@^"}), "rw"), lost);
  EXPECT_EQ(health_after(board({"@~"}, {{'@', {pieces::agent(100)}}}), "r"), 0);
}

TEST(Damage, SwappingCellsOrBeingRunThroughIsATouch) {
  EXPECT_EQ(health_after(board({"@x"}, it(pieces::patrol({.direction = -1}))), "r"), 2);
  EXPECT_EQ(health_after(board({"x.@.."}, it(pieces::patrol({.speed = 4}))), "w"), 2);
}

TEST(Damage, DeathOnTheExitIsALoss) {
  EXPECT_EQ(status_after(board({"@x"}, {{'x', {pieces::exit(), pieces::lava()}}}), "r"), lost);
}

TEST(Effects, AShieldTakesAsManyHitsAsItHasUses) {
  const Level level = board({"@~~^"}, holding(pieces::shield(2)));
  EXPECT_EQ(health_after(level, "rr"), 5);
  EXPECT_EQ(held(play(level, "rr"), Pocket::status), 0U);
  EXPECT_EQ(health_after(level, "rrr"), 2);
}

TEST(Effects, AnUnlimitedEffectIsUsedBeforeALimitedOne) {
  const EntitySpec hero = pieces::agent().affect(pieces::shield(1).named("it")).affect(pieces::ghost());
  const State state = play(board({"@^"}, {{'@', {hero}}}), "r");
  EXPECT_EQ(state.world().get<UsageLimit>(state.find("it")).amount, 1);
  EXPECT_EQ(agent_health(state), 5);
}

TEST(Effects, BootsRepeatAMoveUntilTheirTimeRunsOut) {
  EXPECT_EQ(end_of(board({"@........"}, holding(pieces::boots(3, 3))), "rrr"), (Cell{7, 0}));
}

TEST(Effects, AGhostPassesWallsButNotTheEdge) {
  EXPECT_EQ(end_of(board({"@#D"}, holding(pieces::ghost())), "rrr"), (Cell{2, 0}));
}

TEST(Poison, AddsUpAndIgnoresShields) {
  Symbols symbols = holding(pieces::shield());
  symbols['x'] = {pieces::poison_cloud(1), pieces::poison_cloud(2)};
  EXPECT_EQ(health_after(board({"@x"}, symbols), "r"), 2);
}

TEST(Patrols, TurnRoundOnlyIfTheyBounce) {
  EXPECT_EQ(it_after(board({"@#x.#"}, it(pieces::patrol())), "www"), (Cell{2, 0}));
  EXPECT_EQ(it_after(board({"@#x.#"}, it(pieces::patrol({.bounce = false}))), "www"), (Cell{3, 0}));
}

TEST(Patrols, ABlockingOneStopsAtTheAgent) {
  EXPECT_EQ(it_after(board({"x@."}, it(pieces::patrol().add("blocking"))), "w"), Cell{});
  EXPECT_EQ(it_after(board({"x@."}, it(pieces::patrol())), "w"), (Cell{1, 0}));
}

TEST(Chasers, OneGoesRoundAWallAndTheOtherSticksAtIt) {
  const std::vector<std::string> rows{"@#x", "..."};
  EXPECT_EQ(it_after(board(rows, it(pieces::chaser("hero"))), "ww"), (Cell{1, 1}));
  EXPECT_EQ(it_after(board(rows, it(pieces::chaser("hero", pieces::Chase::straight_line))), "ww"), (Cell{2, 0}));
}

TEST(Chasers, DoNotSeeAGhost) {
  Symbols symbols = holding(pieces::ghost(3));
  symbols.merge(it(pieces::chaser("hero")));
  EXPECT_EQ(it_after(board({"@...x"}, symbols), "wwww"), (Cell{3, 0}));
}

TEST(BouncePads, FlyOverHazardsChainAndStopBeforeWalls) {
  const Symbols pads{{'=', {pieces::bounce_pad(3)}}};
  const State state = play(board({"@=~~=.#."}, pads), "r");
  EXPECT_EQ(agent_cell(state), (Cell{5, 0}));
  EXPECT_EQ(agent_health(state), 5);
}

TEST(Lifetime, AWallVanishesAtTheEndOfItsLastTurn) {
  const Level level = board({"@x"}, it(pieces::wall().set("lifetime", "turns", 2)));
  EXPECT_EQ(end_of(level, "rr"), Cell{});
  EXPECT_EQ(end_of(level, "rrr"), (Cell{1, 0}));
}

TEST(Moves, EachFunctionHasItsOwnPath) {
  const Level level = board({".@..#", ".....", "....."});
  EXPECT_EQ(end_of(moving_by("default", level), "r"), (Cell{2, 0}));
  EXPECT_EQ(end_of(moving_by("wrap", level), "u"), (Cell{1, 2}));
  EXPECT_EQ(end_of(moving_by("mirror", level), "rd"), (Cell{0, 1}));
  EXPECT_EQ(end_of(moving_by("slippery", level), "r"), (Cell{3, 0}));
  EXPECT_EQ(end_of(moving_by("gravity", level), "r"), (Cell{2, 2}));
  EXPECT_EQ(end_of(moving_by("dash_drift", level), "r"), (Cell{3, 1}));
}

TEST(Moves, WindDependsOnTheSeedAndTheTurnAlone) {
  Level level = moving_by("windy", board({"...", "@..", "..."}));
  int gusts = 0;
  for (level.seed = 0; level.seed < 40; ++level.seed) {
    level.turn = static_cast<int>(level.seed % 3);
    const std::string turn = std::to_string(level.turn);
    Cell expected{1, 1};
    if (roll(level.seed, "wind:" + turn) < 0.3) {
      expected = expected + kDirections.at(static_cast<std::size_t>(4 * roll(level.seed, "gust:" + turn)));
      ++gusts;
    }
    EXPECT_EQ(end_of(level, "r"), expected) << level.seed;
  }
  EXPECT_GT(gusts, 0);
}

TEST(Objectives, EachHoldsOnlyAfterItsLastAction) {
  const std::vector<std::tuple<const char*, const char*, std::string>> cases{{"exit", "@CE", "rr"},
                                                                             {"collect", "@CE", "rp"},
                                                                             {"default", "@EC", "rrpl"},
                                                                             {"unlock", "@kD", "rpk"},
                                                                             {"push", "@$.E", "rr"}};
  for (const auto& [objective, row, letters] : cases) {
    const Level level = aiming_to(objective, board({row}));
    EXPECT_EQ(status_after(level, letters.substr(0, letters.size() - 1)), playing) << objective;
    EXPECT_EQ(status_after(level, letters), won) << objective;
  }
}

TEST(Objectives, SurvivalCountsTheTurnsBeforeThisOne) {
  Level level = aiming_to("survive_exit", board({"@E"}));
  level.objective.parameters.set("turns", 2);
  EXPECT_EQ(status_after(level, "rw"), playing);
  EXPECT_EQ(status_after(level, "rww"), won);
}

TEST(Judge, OnlySubmoveCountsASlideAcrossTheExit) {
  Level level = moving_by("slippery", board({"@E."}));
  EXPECT_EQ(status_after(level, "r"), playing);
  level.judge = Judge::submove;
  EXPECT_EQ(status_after(level, "r"), won);
  EXPECT_EQ(play(level, "r").score(), 0);
}

TEST(TurnLimit, TheLastTurnCanStillWin) {
  Level level = board({"@.E"});
  level.turn_limit = 2;
  EXPECT_EQ(status_after(level, "rr"), won);
  EXPECT_EQ(status_after(level, "wr"), lost);
}

}  // namespace
}  // namespace gridwright::testing
