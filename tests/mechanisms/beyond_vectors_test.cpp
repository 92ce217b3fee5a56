// What the vectors cannot show: each departure from the SDK that recorded them, and large inputs.

#include <gtest/gtest.h>

#include "engine/mechanisms/behaviour_tree.hpp"
#include "engine/mechanisms/environment.hpp"
#include "engine/mechanisms/generic_solver.hpp"
#include "engine/mechanisms/paths.hpp"
#include "engine/mechanisms/recheck.hpp"
#include "engine/mechanisms/scoring.hpp"
#include "engine/mechanisms/sight.hpp"
#include "engine/mechanisms/simultaneous_moves.hpp"
#include "engine/mechanisms/transactions.hpp"
#include "engine/mechanisms/transport.hpp"
#include "tests/mechanisms/table_game.hpp"
#include "tests/support/strewing.hpp"

namespace gridwright::testing {
namespace {

using enum MoveVerdict;
using Limits = std::numeric_limits<std::int64_t>;

/// In the order of the ids.
template <class Id>
std::vector<MoveVerdict> verdicts(const std::vector<Mover<Id>>& movers) {
  SimultaneousMoves<Id> resolver;
  std::vector<MoveVerdict> found;
  for (const auto& outcome : resolver.resolve(movers, AlwaysFalse{})) found.push_back(outcome.verdict);
  return found;
}

TEST(Departure, TextIsOrderedByItsBytes) {
  // In UTF-16 the second, a surrogate pair, comes first.
  const std::vector<Mover<std::string>> movers{
      {"\U0001F600", {0, 1}, {1, 1}}, {"\uFF5E", {2, 1}, {1, 1}}, {"z", {5, 5}, {5, 5}}};
  SimultaneousMoves<std::string> resolver;
  const auto outcomes = resolver.resolve(movers, AlwaysFalse{});
  EXPECT_EQ(outcomes[0].id, "z");
  EXPECT_EQ(outcomes[1].id, "\uFF5E");
  EXPECT_EQ(verdicts(movers), (std::vector{stands, moves, outranked}));
}

TEST(Departure, EveryHeadOnPairNeedsConsent) {
  // Two wide movers cross. Each one's lowest-id partner is a small one that it may swap with.
  const std::vector<int> with_small{0, 1};
  std::vector<Mover<int>> movers{{0, {5, 0}, {0, 0}},
                                 {1, {0, 2}, {5, 2}},
                                 {2, {0, 0}, {5, 0}, 0, {1, 2}, with_small},
                                 {3, {5, 1}, {0, 1}, 0, {1, 2}, with_small}};
  EXPECT_EQ(verdicts(movers), (std::vector{held_up, held_up, head_on, head_on}));
  const std::vector<int> with_all{0, 1, 3};
  movers[2].may_swap_with = with_all;
  EXPECT_EQ(verdicts(movers), std::vector(4, moves));
}

TEST(Departure, AnAmountThatOverflowsFailsTheTransaction) {
  Resources<std::string> resources;
  resources.define("gold", {});
  TransactionPlan<std::string> plan;
  const auto add = [&](std::int64_t balance, std::int64_t delta) {
    const std::vector<ResourceAmount<std::string>> effects{{"gold", delta}};
    return plan.plan(resources, {{"gold", balance}}, {"earn", {}, effects});
  };
  EXPECT_TRUE(add(Limits::max() - 1, 1));
  EXPECT_FALSE(add(Limits::min(), -1));
  ASSERT_FALSE(add(Limits::max(), 1));
  EXPECT_EQ(plan.failure()->fault, TransactionFault::arithmetic_overflow);
  EXPECT_EQ(*plan.balances().find("gold"), Limits::max());
}

TEST(Departure, NoPathIsNotAnEmptyPath) {
  PathFinder finder;
  EXPECT_FALSE(finder.shortest({3, 1}, {0, 0}, {2, 0}, [](Cell cell) { return cell.x == 1; }));
  EXPECT_TRUE(finder.shortest({3, 1}, {0, 0}, {0, 0}, AlwaysTrue{}).value().path.empty());
}

TEST(Departure, ALineFromACellToItselfIsEmpty) { EXPECT_FALSE(BresenhamLine({2, 3}, {2, 3})()); }

TEST(Departure, KeysHashTheirUtf8Bytes) {
  constexpr std::uint32_t kPrime = 0x01000193U;
  EXPECT_EQ(fnv1a("\u00E9"), (((0x811C9DC5U ^ 0xC3U) * kPrime) ^ 0xA9U) * kPrime);
}

TEST(Departure, SuggestedStarsAreExact) { EXPECT_EQ(suggest_stars(750), (StarThresholds{1005, 1388})); }

TEST(Departure, RunSeedsAreExactForLateLevels) {
  for (const std::uint32_t index : {3'393'264U, 100'000'000U, 4'294'967'294U}) {
    EXPECT_EQ(level_seed(7, index), 7 ^ (0x9E3779B9ULL * (index + 1ULL) % (1ULL << 32U)));
  }
}

const TableGame::Level kCorridor{"pppw", {0}, {{1}, {2}, {3}, {}}};
const TableGame::Level kLoop{"ppw", {0}, {{1}, {0}, {}}};

TEST(Departure, RunningOutOfDepthIsNotUnsolvable) {
  EXPECT_EQ(solve_generic(TableGame{}, kCorridor, {2}, TableGame::key).outcome, GenericOutcome::depth_limit);
  EXPECT_EQ(solve_generic(TableGame{}, kCorridor, {3}, TableGame::key).outcome, GenericOutcome::solved);
  EXPECT_EQ(solve_generic(TableGame{}, kLoop, {3}, TableGame::key).outcome, GenericOutcome::unsolvable);
}

struct CollidingKey {
  std::size_t node;

  friend bool operator==(CollidingKey, CollidingKey) = default;
};

}  // namespace
}  // namespace gridwright::testing

template <>
struct std::hash<gridwright::testing::CollidingKey> {
  std::size_t operator()(gridwright::testing::CollidingKey /*key*/) const { return 0; }
};

namespace gridwright::testing {
namespace {

TEST(Departure, KeysAreComparedWhole) {
  const auto key = [](const TableGame::State& state) { return CollidingKey{state.node}; };
  EXPECT_EQ(solve_generic(TableGame{}, kCorridor, {9}, key).actions.size(), 3U);
}

TEST(Departure, WithoutAKeyStatesAreComparedWhole) {
  // No guess leaves out the count of actions, so the loop never comes back to a state.
  const GenericSolution whole = solve_generic(TableGame{}, kLoop, {9});
  EXPECT_EQ(whole.outcome, GenericOutcome::depth_limit);
  EXPECT_EQ(whole.explored, 10);
  const auto ordered_key = [](const TableGame::State& state) { return std::pair(state.node, 0); };
  EXPECT_EQ(solve_generic(TableGame{}, kLoop, {9}, ordered_key).explored, 2);
}

TEST(Departure, AFailedStartIsUnsolvable) {
  const GenericSolution solution = solve_generic(TableGame{}, {"fw", {0}, {{1}, {}}}, {5});
  EXPECT_EQ(solution.outcome, GenericOutcome::unsolvable);
  EXPECT_EQ(solution.explored, 1);
}

struct BrokenGame : TableGame {
  static std::optional<State> apply(const State& /*state*/, const ReducerAction& /*action*/) {
    throw std::domain_error("a bug in the game");
  }
};

TEST(Departure, TheSolverLetsAReducersErrorThrough) {
  EXPECT_THROW(solve_generic(BrokenGame{}, kCorridor, {5}), std::domain_error);
}

TEST(Departure, RecheckLetsAReducersErrorThrough) {
  EXPECT_THROW(recheck(BrokenGame{}, kCorridor, {1, {0}, {}, {{0, "Action 1", {"Action 1"}}}}), std::domain_error);
}

TEST(Departure, ARewardThatIsNotFiniteChangesNothing) {
  double reward = 2;
  Environment<TableGame> environment({}, kCorridor, {.reward = [&](const auto&... /*step*/) { return reward; }});
  environment.reset();
  const EpisodeInfo before = environment.step({"Action 1"}).info;
  for (const double bad : {std::nan(""), std::numeric_limits<double>::infinity()}) {
    reward = bad;
    EXPECT_THROW(environment.step({"Action 1"}), EnvironmentError);
    EXPECT_EQ(environment.observe().info, before);
    EXPECT_EQ(environment.state().node, 1U);
    EXPECT_EQ(environment.transcript().records.size(), 1U);
  }
}

TEST(Hooks, AGameCanReplaceEnumerationAndLegality) {
  const TableGame::Level fork{"ppw", {0}, {{1, 2}, {2}, {}}};
  const auto first_only = [](const ReducerView& /*view*/) { return std::vector{TableGame::kMoves[0]}; };
  EXPECT_EQ(solve_generic(TableGame{}, fork, {5}).actions.size(), 1U);
  EXPECT_EQ(solve_generic(TableGame{}, fork, {.max_actions = 5, .enumerate = first_only}).actions.size(), 2U);

  Environment<TableGame> strict({}, fork, {.enumerate = first_only});
  EXPECT_THROW(strict.replay({&TableGame::kMoves[1], 1}), EnvironmentError);
  Environment<TableGame> lenient({}, fork, {.enumerate = first_only, .is_legal = AlwaysTrue{}});
  EXPECT_TRUE(lenient.replay({&TableGame::kMoves[1], 1}).terminated());
}

TEST(Bounds, ATreeWithACycleIsRefused) {
  struct Ring {
    static BehaviourKind kind(int /*node*/) { return BehaviourKind::selector; }
    static std::array<int, 1> children(int node) { return {node}; }
    static bool test(int /*node*/) { return true; }
    static int then_branch(int node) { return node; }
    static std::optional<int> else_branch(int /*node*/) { return {}; }
    static std::optional<int> leaf(int /*node*/) { return {}; }
  };
  EXPECT_THROW(evaluate_behaviour(Ring{}, 0), std::invalid_argument);
}

TEST(Bounds, ATransportTotalThatOverflowsIsRefused) {
  EXPECT_THROW(run_transport(2, [](int /*pass*/) { return Limits::max(); }), std::invalid_argument);
}

TEST(Moves, AStopTravelsDownALongQueue) {
  constexpr int kCount = 30'000;
  std::vector<Mover<int>> queue;
  for (int i = 0; i < kCount; ++i) queue.push_back({i, {i, 0}, {i + 1, 0}});
  EXPECT_EQ(std::ranges::count(verdicts(queue), moves), kCount);
  queue.back().to = queue.back().from;
  EXPECT_EQ(std::ranges::count(verdicts(queue), held_up), kCount - 1);
}

bool overlap(Cell a, Size first, Cell b, Size second) {
  return a.x < b.x + second.width && b.x < a.x + first.width && a.y < b.y + second.height && b.y < a.y + first.height;
}

/// The three rules, applied round by round to every pair. A mover's id is its index.
class PlainMoves {
 public:
  using Each = Mover<std::size_t>;

  explicit PlainMoves(const std::vector<Each>& movers) {
    for (const Each& mover : movers) (mover.to == mover.from ? stopped_ : active).push_back(mover);
    while (round(&PlainMoves::is_held_up) || round(&PlainMoves::is_head_on) || round(&PlainMoves::loses_group)) {
    }
  }

  std::vector<Each> active;

 private:
  static bool enters(const Each& a, const Each& b) { return overlap(a.to, a.footprint, b.from, b.footprint); }
  static bool contends(const Each& a, const Each& b) { return overlap(a.to, a.footprint, b.to, b.footprint); }

  bool is_held_up(const Each& a) const {
    return std::ranges::any_of(stopped_, [&](const Each& b) { return enters(a, b); });
  }
  bool is_head_on(const Each& a) const {
    return std::ranges::any_of(active, [&](const Each& b) {
      return a.id != b.id && enters(a, b) && enters(b, a) &&
             std::ranges::count(a.may_swap_with, b.id) + std::ranges::count(b.may_swap_with, a.id) == 0;
    });
  }
  bool loses_group(const Each& a) const {
    return std::ranges::any_of(active, [&](const Each& centre) {
      return contends(centre, a) && std::ranges::any_of(active, [&](const Each& b) {
               return contends(centre, b) && std::tie(b.priority, b.id) < std::tie(a.priority, a.id);
             });
    });
  }
  bool round(bool (PlainMoves::*marks)(const Each&) const) {
    std::vector<Each> marked;
    std::vector<Each> spared;
    for (const Each& mover : active) ((this->*marks)(mover) ? marked : spared).push_back(mover);
    active = spared;
    stopped_.insert(stopped_.end(), marked.begin(), marked.end());
    return !marked.empty();
  }

  std::vector<Each> stopped_;
};

TEST(Moves, AgreeWithTheRulesAppliedPairByPair) {
  Strewing dice(1);
  const std::vector<std::size_t> partners{0, 2};
  for (int round = 0; round < 3000; ++round) {
    std::vector<PlainMoves::Each> movers;
    for (int count = dice.between(2, 7); count > 0; --count) {
      const Cell from{dice.between(0, 5), dice.between(0, 4)};
      movers.push_back({movers.size(),
                        from,
                        from + Offset{dice.between(-2, 2), dice.between(-1, 1)},
                        dice.between(0, 1),
                        {dice.among({1, 1, 2, 3}), dice.among({1, 1, 2})},
                        std::span(partners).first(dice.among({0U, 1U, 2U}))});
    }
    const std::vector<MoveVerdict> found = verdicts(movers);
    const PlainMoves expected(movers);
    ASSERT_EQ(std::ranges::count(found, moves), std::ssize(expected.active)) << "round " << round;
    for (const auto& mover : expected.active) ASSERT_EQ(found[mover.id], moves) << "round " << round;
  }
}

}  // namespace
}  // namespace gridwright::testing
