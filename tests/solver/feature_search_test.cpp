#include "engine/solver/fess/feature_search.hpp"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <string>
#include <vector>

#include "engine/rules/turn.hpp"
#include "engine/solver/fess/move_player.hpp"
#include "engine/solver/fess/packing_planner.hpp"
#include "engine/solver/fess/sweep.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/random_puzzles.hpp"

namespace gridwright::testing {
namespace {

using Drawing = std::vector<std::string>;

State pushing(const Drawing& rows) {
  Level level = board(rows);
  level.objective.name = "push";
  return play(level);
}

struct Hunt {
  std::vector<Action> win{};
  std::uint64_t work = 0;
  bool is_finished = false;
};

/// Any win that it gives is replayed.
Hunt hunt_by_features(State state, std::uint64_t most_work) {
  const std::unique_ptr<WinFinder> finder = make_feature_search(*make_expander(narrow(state)));
  Hunt hunt;
  if (!finder) return hunt;
  const Deadline never(SolveOptions{});
  while (!finder->is_finished() && hunt.work < most_work) hunt.work += finder->advance(never);
  hunt.win = finder->win();
  hunt.is_finished = finder->is_finished();
  for (const Action action : hunt.win) {
    EXPECT_EQ(state.status(), GameStatus::playing);
    step(state, action);
  }
  EXPECT_EQ(state.status() == GameStatus::won, !hunt.win.empty());
  return hunt;
}

bool is_won_by_features(const Drawing& rows) { return !hunt_by_features(pushing(rows), 500000).win.empty(); }

/// Sixteen boxes, and a store with one door that has to be filled from the back.
const Drawing& depot() {
  static const Drawing rows{"EEEE#....#......", "EEEE#.$..$..$$..", "EEEE#.$#.#.#..#.", "EEEE...$.#.$.$..",
                            "....#.$..$.$.#..", "####...##.##$.#.", "###.$..$.$@..$..", "###....#...#...."};
  return rows;
}

/// The parts of a search, for a level with as many goals as boxes.
struct FeatureBench {
  explicit FeatureBench(const Drawing& rows)
      : expander(make_expander(narrow(pushing(rows)))),
        floor(*expander->plan()),
        board(floor),
        start(fess::MovePlayer(board, *expander).start().position),
        forward(board, fess::Motion::push, goals()),
        backward(board, fess::Motion::pull, start.boxes) {}

  fess::Tile at(Cell cell) const { return static_cast<fess::Tile>(expander->plan()->tile(cell)); }
  fess::Tiles goals() const {
    fess::Tiles tiles;
    for (const Cell cell : expander->plan()->relaxation().goals) tiles.push_back(at(cell));
    return tiles;
  }
  fess::PackingOrder order() {
    fess::PackingPlanner planner(backward, {{{goals(), start.agent}}}, {});
    for (int steps = 0; steps < 5000 && !planner.is_complete(); ++steps) planner.step();
    return planner.is_complete() ? planner.order() : fess::PackingOrder();
  }

  std::unique_ptr<Expander> expander;
  fess::Floor floor;
  fess::Board board;
  fess::Position start;
  fess::Direction forward;
  fess::Direction backward;
};

TEST(FeatureSearch, WinsALevelFarTooLargeToProveAndDoesSoTheSameWayEachTime) {
  const Hunt first = hunt_by_features(pushing(depot()), 500000);
  ASSERT_FALSE(first.win.empty());
  const Hunt second = hunt_by_features(pushing(depot()), 500000);
  EXPECT_EQ(first.win, second.win);
  EXPECT_EQ(first.work, second.work);
}

TEST(FeatureSearch, GivesTheSolverItsWin) {
  const Solution solution = solve(pushing(depot()), {.max_states = 200000, .any_win = true});
  EXPECT_FALSE(solution.best_found.empty());
}

TEST(FeatureSearch, PacksADeadEndFromTheBack) {
  FeatureBench bench({"###.....", "EEE.$$$.", "###...@."});
  fess::PackingOrder order = bench.order();
  ASSERT_EQ(order.size(), 4U);
  EXPECT_EQ(order[1], fess::Tiles{bench.at({0, 1})});
  EXPECT_TRUE(std::ranges::is_permutation(order[2], fess::Tiles{bench.at({0, 1}), bench.at({1, 1})}));
}

TEST(FeatureSearch, ParksABoxThatTheOtherWouldShutOut) {
  // The right goal is the boxes' only way in. It is filled by an agent on the left goal, which is filled from within.
  const Drawing rows{"@........", "..$..$...", ".........", ".##.#####", ".##.#....",
                     ".#E.E....", ".#.##....", ".........", ".........", "........."};
  FeatureBench bench(rows);
  const fess::PackingOrder order = bench.order();
  ASSERT_GE(order.size(), 4U);
  EXPECT_EQ(std::ranges::count(bench.goals(), order[1].at(0)), 0);
  EXPECT_EQ(std::ranges::count(order[2], bench.at({4, 5})), 1);
  EXPECT_TRUE(is_won_by_features(rows));
}

void expect_foresight(const fess::Style& style) {
  FeatureBench bench(depot());
  const fess::PackingOrder order = bench.order();
  ASSERT_FALSE(order.empty());
  fess::Rater rater = fess::Rater::for_packing(bench.forward, order, style);
  std::mt19937 random(1);
  std::vector<fess::RatedMove> moves;
  std::vector<fess::RatedMove> ignored;
  fess::Position position = bench.start;
  int compared = 0;
  for (int turn = 0; turn < 15; ++turn) {
    rater.rate(position, moves);
    for (const fess::RatedMove& rated : moves) {
      fess::Position next = position;
      next.apply(rated.move);
      ASSERT_EQ(rater.rate(next, ignored).rank(style), rated.rank);
      ++compared;
    }
    if (moves.empty()) break;
    position.apply(turn % 3 == 2 ? moves[random() % moves.size()].move
                                 : std::ranges::min(moves, {}, &fess::RatedMove::rank).move);
  }
  EXPECT_GT(compared, 500);
}

TEST(FeatureSearch, ForeseesTheFeaturesOfEveryMove) {
  expect_foresight({});
  expect_foresight({.counts_loops = true, .is_shortsighted = true});
}

TEST(FeatureSearch, CountsTheWaysRoundThatBoxesShut) {
  FeatureBench bench({".......", ".......", "...#...", "..@..$.", ".....E."});
  fess::Loops loops(bench.board);
  const fess::Tiles chain{bench.at({2, 1}), bench.at({1, 0})};
  EXPECT_EQ(loops.shut_by(chain, bench.floor.nowhere()), 1);
  EXPECT_EQ(loops.shut_by(chain, chain[1]), 0);
  EXPECT_EQ(loops.shut_too_by(chain[1]), 1);
  EXPECT_EQ(loops.shut_too_by(bench.at({5, 0})), 0);
}

TEST(FeatureSearch, FindsNoDeadlockInAPositionThatPullsHaveReached) {
  FeatureBench bench(depot());
  fess::Rater rater = fess::Rater::for_clearing(bench.backward, bench.goals(), {});
  std::mt19937 random(2);
  std::vector<fess::RatedMove> moves;
  int tried = 0;
  for (int game = 0; game < 30; ++game) {
    fess::Position position{bench.goals(), bench.start.agent};
    for (int turn = 0; turn < 40 && (rater.rate(position, moves), !moves.empty()); ++turn, ++tried) {
      const fess::Move move = moves[random() % moves.size()].move;
      position.apply(move);
      bench.forward.deadlocks().study(position);
      ASSERT_FALSE(bench.forward.deadlocks().is_dead(position, move.to)) << game << " " << turn;
    }
  }
  EXPECT_GT(tried, 200);
}

TEST(FeatureSearch, FindsAndLearnsACorralThatCannotBeOpened) {
  // Each box could be pushed to a goal, if the agent could get between them.
  FeatureBench bench({"E..$.$..E", "...###...", "....@...."});
  fess::Deadlocks& deadlocks = bench.forward.deadlocks();
  EXPECT_TRUE(deadlocks.is_dead(bench.start, bench.at({3, 0})));
  EXPECT_FALSE(deadlocks.is_known_dead(bench.start));
  deadlocks.study(bench.start);
  EXPECT_TRUE(deadlocks.is_known_dead(bench.start));
  EXPECT_FALSE(deadlocks.is_known_dead({bench.start.boxes, bench.at({4, 0})}));
}

TEST(FeatureSearch, SweepsToAWinWithTheFewestPushes) {
  FeatureBench bench({"......", ".$$.E.", "@...E.", "......"});
  fess::MovePlayer player(bench.board, *bench.expander);
  fess::Sweep sweep(bench.forward, player, {player.start()});
  while (sweep.waiting() > 0 && !player.has_won()) sweep.step();
  ASSERT_TRUE(player.has_won());
  EXPECT_EQ(sweep.tree().last_line_tried().size(), 6U);
}

TEST(FeatureSearch, FinishesWhenNothingIsLeftToTry) {
  const Hunt hunt = hunt_by_features(pushing({"$...", ".@$.", "..EE"}), 500000);
  EXPECT_TRUE(hunt.is_finished);
  EXPECT_TRUE(hunt.win.empty());
}

TEST(FeatureSearch, WinsWithGoalsToSpareAPortalOrLava) {
  EXPECT_TRUE(is_won_by_features({"EEE#.....", "EEE..$$$.", "EEE#.$.$@", "####....."}));
  EXPECT_TRUE(
      is_won_by_features({".....#.....", ".$.1.#.2.E.", ".$...#...E.", ".....#.....", "@#########.", "..........."}));
  EXPECT_TRUE(is_won_by_features({"..~....", "@.~.$.E", "..~.$.E", "......."}));
}

TEST(FeatureSearch, WinsMostSolvableLevelsWithATwist) {
  int solvable = 0;
  int won = 0;
  for (std::uint32_t seed = 0; seed < 120; ++seed) {
    const State start = play(random_warehouse(seed));
    if (!make_feature_search(*make_expander(narrow(start)))) continue;
    const bool has_win = !hunt_by_features(start, 5000).win.empty();
    won += has_win ? 1 : 0;
    solvable += has_win || solve(start, {.max_states = 5000}).verdict == Verdict::solved ? 1 : 0;
  }
  EXPECT_GT(solvable, 30);
  EXPECT_GE(100 * won, 85 * solvable);
}

TEST(FeatureSearch, TakesAFloorOfFiftyByFiftyButNotAHugeOneOrALevelWithoutBoxes) {
  Drawing rows(50, std::string(50, '.'));
  rows[0][0] = '@';
  for (std::size_t i = 0; i < 10; ++i) {
    rows[3 + 3 * (i / 5)][3 + 3 * (i % 5)] = '$';
    rows[45 + i / 5][45 + i % 5] = 'E';
  }
  EXPECT_TRUE(is_won_by_features(rows));
  rows.resize(100, std::string(50, '.'));
  EXPECT_EQ(make_feature_search(*make_expander(narrow(pushing(rows)))), nullptr);
  EXPECT_EQ(make_feature_search(*make_expander(narrow(play(board({"@.$.E"}))))), nullptr);
}

}  // namespace
}  // namespace gridwright::testing
