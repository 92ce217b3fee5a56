#include <fmt/core.h>
#include <gtest/gtest.h>

#include "engine/level/pieces.hpp"
#include "engine/rules/turn.hpp"
#include "engine/solver/estimates.hpp"
#include "engine/solver/solver.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/seeds.hpp"
#include "tests/support/strewing.hpp"

namespace gridwright::testing {
namespace {

/// A small room that is full of what moves, stops and wears out boxes and the agent, often several to a cell.
class BusyRoom : Strewing {
 public:
  using Strewing::Strewing;

  Level make() && {
    level = make_level({between(4, 6), between(3, 4)});
    level.judge = among({Judge::turn, Judge::submove});
    level.objective.name = among({"push", "push", "push", "default"});
    if (one_in(10)) level.move.name = among({"wrap", "mirror"});
    const int health = between(1, 4);
    place_apart(one_in(6) ? among({pieces::wraith(health), pieces::strong_agent(2, health)}) : pieces::agent(health));
    const int boxes = between(1, 3);
    for (int i = 0; i < boxes; ++i) place_apart(level.objective.name == "push" ? pieces::box() : pieces::core());
    for (int i = boxes + among({-1, 0, 0, 0, 1, 2, 3}); i > 0; --i) place(pieces::exit());
    for (int sorts = between(1, 3); sorts > 0; --sorts) add_some();
    return std::move(level);
  }

 private:
  pieces::Facing any_way() { return static_cast<pieces::Facing>(between(0, 3)); }

  EntitySpec piece_of(int sort) {
    switch (sort) {
      case 0:
      case 1: return pieces::conveyor(any_way());
      case 2: return pieces::ice();
      case 3: return one_in(2) ? pieces::launcher(any_way(), between(1, 3)) : pieces::bounce_pad(between(1, 2));
      case 4: return pieces::one_way(any_way());
      case 5: return one_in(2) ? pieces::pit() : pieces::crumbling_floor(between(1, 2));
      case 6: return among({pieces::spike(between(1, 2)), pieces::poison_cloud(), pieces::lava()});
      case 7: return among({pieces::grate(), pieces::wall(), pieces::box(), pieces::twin()});
      case 8: return one_in(3) ? pieces::ghost(between(2, 4)) : pieces::boots(between(2, 3), between(2, 5));
      default:
        return pieces::trigger({.when = among({pieces::When::agent, pieces::When::body}),
                                .spawn = among({"coin", "box", "wall", "spike"}),
                                .spawn_offset = {between(-1, 1), between(-1, 1)}});
    }
  }

  void add_some() {
    const int sort = between(0, 11);
    if (sort == 10) {
      const std::string id = fmt::format("portal{}", ++portals_);
      place(pieces::portal().named(id));
      place(pieces::portal(id));
    } else if (sort == 11) {
      place(pieces::energy({.amount = between(4, 12), .max = between(12, 16)}));
      for (int i = between(0, 2); i > 0; --i)
        place(one_in(3) ? pieces::toll(between(1, 3)) : pieces::refill(between(2, 6)));
    } else {
      for (int i = between(1, sort < 5 ? 5 : 2); i > 0; --i) place(piece_of(sort));
    }
  }

  int portals_ = 0;
};

/// With the strongest tables, which so small a search would never ask for.
std::string overestimate_in(const State& start, const Solution& truth) {
  SearchSpace space = narrow(start);
  const Estimates estimates = estimates_for(space);
  if (!estimates.bound) return "";
  Bound& bound = *estimates.bound;
  while (bound.next_table_entries() != 0) bound.strengthen([] { return false; });
  State state = space.start;
  int left = truth.minimum();
  for (const Action action : truth.actions) {
    if (const int estimate = bound.of(state.world()); estimate > left)
      return fmt::format("the bound is {} with {} actions left", estimate, left);
    bound.enter(state.world());
    step(state, action);
    if (--left > 0 && bound.of_successor(state.world()) > left)
      return fmt::format("a successor's bound passes {}", left);
  }
  return "";
}

TEST(OneMorePiece, BoundsAndSearchesHoldInBusyRooms) {
  const int count = seed_count(500);
  int solved = 0;
  const auto check = [&](const Level& level) -> std::string {
    const State start = play(level);
    const Solution truth = solve(start, {.max_states = 4000, .plain = true});
    if (truth.verdict == Verdict::unknown) return "";
    solved += truth.is_solvable() ? 1 : 0;
    const Solution found = solve(start);
    if (found.verdict == truth.verdict && found.minimum() == truth.minimum()) return overestimate_in(start, truth);
    return fmt::format("{} in {}, not {}", verdict_name(found.verdict), found.minimum(), truth.minimum());
  };
  check_seeds(
      count, [](std::uint32_t seed) { return BusyRoom(seed).make(); }, check);
  EXPECT_GT(solved, count / 5);
}

Level yard(const EntitySpec& extra) {
  Level level = board({"...#...x", ".$$..E..", "@.$..EE.", ".$...E..", "...#...."}, {{'x', {extra}}});
  level.objective.name = "push";
  return level;
}

TEST(OneMorePiece, CostsFewMoreStates) {
  const Solution bare = solve(play(yard(pieces::coin())));
  ASSERT_EQ(bare.verdict, Verdict::solved);
  for (const EntitySpec& extra :
       {pieces::conveyor(), pieces::ice(), pieces::one_way(), pieces::launcher(), pieces::spike(1), pieces::pit(),
        pieces::crumbling_floor(), pieces::grate(), pieces::energy({.amount = 90}), pieces::boots(2, 3),
        pieces::trigger({.spawn = "wall"}), pieces::patrol({pieces::Axis::horizontal}, 1)}) {
    const Solution solution = solve(play(yard(extra)), {.max_states = 12 * bare.states});
    EXPECT_EQ(solution.verdict, Verdict::solved) << extra.prefab;
  }
}

TEST(OneMorePiece, ATriggerThatOnlySpeaksOrSpawnsLootCostsNothing) {
  const Solution bare = solve(play(yard(pieces::coin())));
  EXPECT_EQ(solve(play(yard(pieces::trigger({.spawn = "coin", .message = "Hello"})))).states, bare.states);
}

int minimum_of(Level level, const char* objective) {
  level.objective.name = objective;
  return solve(play(level)).minimum();
}

TEST(OneMorePiece, ABoxIsNotFrozenByOneThatTheAgentStandsOn) {
  const Symbols symbols{{'@', {pieces::exit(), pieces::agent(), pieces::box()}},
                        {'$', {pieces::conveyor(pieces::Facing::up), pieces::box()}}};
  EXPECT_EQ(minimum_of(board({"@.E", "#$#"}, symbols), "push"), 2);
}

TEST(OneMorePiece, APitCanBePickedUp) {
  const Symbols symbols{{'@', {pieces::pit().add("collectible"), pieces::agent()}}};
  EXPECT_EQ(minimum_of(board({"E@$.", "#.#.", "#..."}, symbols), "push"), 9);
}

TEST(OneMorePiece, AnAgentThatIsASourceStopsBesideAWire) {
  const Symbols symbols{{'@', {pieces::agent().set("source", "on", true)}},
                        {'x', {pieces::wall().named("wall")}},
                        {'w', {pieces::wall(), pieces::wire()}},
                        {'t',
                         {pieces::wall(), pieces::wire(),
                          pieces::trigger({.when = pieces::When::powered, .open = "wall"}).add("powered")}}};
  EXPECT_EQ(minimum_of(board({".....@xE", "#w######", "#t######"}, symbols), "exit"), 10);
}

TEST(Dominance, DropsStatesWithLessEnergy) {
  const State start = play(board({"@....DE", ".....#.", "e....#."}, {{'e', {pieces::energy({.amount = 90})}}}));
  const Solution solution = solve(start);
  EXPECT_EQ(solution.verdict, Verdict::unsolvable);
  EXPECT_LE(solution.states, 16U);
  EXPECT_GT(solve(start, {.plain = true}).states, 500U);
}

TEST(Dominance, SpendsEnergyToMakeRoomForARefill) {
  const Symbols symbols{{'@', {pieces::agent(), pieces::energy({.amount = 5, .max = 6})}}, {'r', {pieces::refill(6)}}};
  EXPECT_EQ(solve(play(board({"@r.....E"}, symbols))).minimum(), 11);
}

TEST(Dominance, SpendsEnergyForATriggerThatWantsLittle) {
  const Symbols symbols{{'e', {pieces::energy({.amount = 20})}},
                        {'t', {pieces::trigger({.when = pieces::When::at_most, .amount = 10, .open = "wall"})}},
                        {'w', {pieces::wall().named("wall")}}};
  EXPECT_EQ(solve(play(board({"@.wE", "et##"}, symbols))).minimum(), 13);
}

}  // namespace
}  // namespace gridwright::testing
