// Properties of small random levels that mix every kind of piece. GRIDWRIGHT_SEEDS asks for more levels, and
// GRIDWRIGHT_FIRST_SEED for others.

#include <gtest/gtest.h>

#include <set>

#include "engine/formats/level_json.hpp"
#include "engine/level/from_state.hpp"
#include "engine/level/to_state.hpp"
#include "engine/pieces/items/effects.hpp"
#include "engine/rules/bodies.hpp"
#include "engine/rules/damage.hpp"
#include "engine/rules/turn.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/naive_search.hpp"
#include "tests/support/random_levels.hpp"
#include "tests/support/seeds.hpp"

namespace gridwright::testing {
namespace {

int level_count() { return seed_count(2000); }

/// A check's random actions come from the level's own seed.
void check_levels(const LevelCheck& check) {
  const auto valid_level = [](std::uint32_t seed) {
    Level level = mixed_level(seed);
    if (const Result<State> start = to_state(level, standard_catalog()); !start)
      ADD_FAILURE() << "seed " << seed << ": " << start.error().text();
    return level;
  };
  check_seeds(level_count(), valid_level, check);
}

/// Three short games, since many end early.
std::array<std::vector<Action>, 3> games_of(const Level& level) {
  Mulberry32 random(level.seed);
  std::array<std::vector<Action>, 3> games;
  for (std::vector<Action>& game : games) {
    while (game.size() < 14) game.push_back(kActions.at(random.below(random.below(3) == 0 ? 7 : 4)));
  }
  return games;
}

/// Asks `fault_in(before, action, outcome, after)` about every turn of those games.
template <class FaultIn>
std::string check_turns(const Level& level, FaultIn fault_in) {
  const State start = play(level);
  for (const std::vector<Action>& game : games_of(level)) {
    State state = start;
    for (std::size_t i = 0; i < game.size() && state.status() == GameStatus::playing; ++i) {
      const State before = state;
      const StepOutcome outcome = step(state, game[i]);
      const std::string fault = fault_in(before, game[i], outcome, state);
      if (!fault.empty()) return fault + " after " + actions_text(std::span(game).first(i + 1));
    }
  }
  return "";
}

auto fingerprint(const State& state) {
  return std::tuple(entity_bytes(state.world()), state.turn(), state.score(), state.status());
}

struct Onlooker : TurnObserver {
  void system_started(Symbol /*name*/) override {}
  void system_finished(Symbol /*name*/) override {}
  void phase_started(Phase /*phase*/) override {}
};

TEST(MixedLevels, ATurnDependsOnTheStateAndTheActionAlone) {
  check_levels([](const Level& level) {
    return check_turns(level, [](const State& before, Action action, StepOutcome outcome, const State& after) {
      // This time with no memory of other turns, and watched.
      State again = before;
      Journal journal;
      again.world().attach(&journal);
      Onlooker onlooker;
      const bool failed = Turn().step(again, action, &onlooker).failed();
      if (failed != outcome.failed() || fingerprint(again) != fingerprint(after)) return "the same turn differs";
      again.world().rollback();
      return fingerprint(again) == fingerprint(before) ? "" : "rolling back misses something";
    });
  });
}

/// Stands in for a bound that is reached once all the turn's pieces have acted.
void give_up(Turn& turn) {
  if (turn.action() == Action::right) turn.fail("the test says so");
}

TEST(MixedLevels, ATurnThatFailsLeavesTheStateAsItWas) {
  Catalog catalog = standard_catalog();
  catalog.rules.add_system({"give_up", "", system_function<give_up>});
  catalog.rules.place_last(Phase::after, {"give_up"});
  int failed = 0;
  check_levels([&](const Level& level) -> std::string {
    const std::vector<Action> game = games_of(level).front();
    State state = play(level, "", catalog);
    State spared = state;
    for (const Action action : game) {
      const bool fails = step(state, action).failed();
      failed += fails ? 1 : 0;
      if (!fails) step(spared, action);
      if (fingerprint(state) != fingerprint(spared)) return "a failed turn leaves a trace in " + actions_text(game);
    }
    return "";
  });
  EXPECT_GT(failed, level_count());
}

/// The pairs of blocking pieces that share a cell, although each would stop the other.
std::set<std::pair<std::uint32_t, std::uint32_t>> overlaps(const World& world) {
  std::vector<std::pair<Entity, Cell>> covered;
  for (const auto [entity, blocking, position] : world.view<Blocking, Position>()) {
    each_cell_under(world, entity, position, [&, owner = entity](Cell cell) { covered.push_back({owner, cell}); });
  }
  std::set<std::pair<std::uint32_t, std::uint32_t>> pairs;
  for (const auto& [a, first] : covered) {
    for (const auto& [b, second] : covered) {
      if (a.index >= b.index || first != second) continue;
      if (masks_meet(world, a, b) && masks_meet(world, b, a)) pairs.insert({a.index, b.index});
    }
  }
  return pairs;
}

/// The agent may when it is phasing. It also takes the place of a box that it pushes, even one that began on a wall.
bool may_walk_into_things(const State& before, const State& after) {
  const World& world = before.world();
  const Position* now = after.world().try_get<Position>(before.agent());
  if (now == nullptr) return false;
  const auto is_fixed = [&](Entity other) { return world.has<Blocking>(other) && !world.has<Pushable>(other); };
  if (world.any_at<Pushable>(*now) && std::ranges::any_of(before.entities_at(*now), is_fixed)) return true;
  const auto phases = [](const Piece::Holding& holding) { return holding.piece.has<Phasing>(); };
  return world.count<Phasing>() > 0 && std::ranges::any_of(piece_of(before, before.agent()).held, phases);
}

TEST(MixedLevels, NoTwoBlockingPiecesComeToShareACell) {
  check_levels([](const Level& level) {
    return check_turns(level, [](const State& before, Action /*action*/, StepOutcome /*outcome*/, const State& after) {
      auto now = overlaps(after.world());

      const std::uint32_t agent = before.agent().index;
      if (may_walk_into_things(before, after))
        std::erase_if(now, [&](auto pair) { return pair.first == agent || pair.second == agent; });
      return std::ranges::includes(overlaps(before.world()), now) ? "" : "two pieces overlap";
    });
  });
}

TEST(MixedLevels, AGameSavedAtAnyTurnPlaysOnIdentically) {
  int compared = 0;
  check_levels([&](const Level& level) -> std::string {
    const auto games = games_of(level);
    const std::span<const Action> lead = std::span(games[0]).first(level.seed % 7);
    State state = play(level);
    for (const Action action : lead) step(state, action);
    if (state.status() != GameStatus::playing || !state.agent()) return "";
    const std::string saved = "saved after [" + actions_text(lead) + "], it ";
    Result<State> resumed = to_state(must(parse_level(write_level(from_state(state, level)))), standard_catalog());
    if (!resumed) return saved + "cannot be played: " + resumed.error().text();
    for (const Action action : games[1]) {
      step(state, action);
      step(*resumed, action);
    }
    ++compared;
    return describe_state(*resumed) == describe_state(state) ? "" : saved + "differs after " + actions_text(games[1]);
  });
  EXPECT_GT(compared, level_count() / 2);
}

std::string verdict_text(Verdict verdict, int minimum) {
  return std::string(verdict_name(verdict)) + " " + std::to_string(minimum);
}

TEST(MixedLevels, BothSolversAgreeWithASearchOfWholeStates) {
  std::map<Verdict, int> verdicts;
  int longer = 0;
  check_levels([&](const Level& level) -> std::string {
    const State start = play(level);
    const NaiveResult expected = naive_search(start, 500);
    ++verdicts[expected.verdict];
    if (expected.verdict == Verdict::unknown) return "";
    longer += expected.minimum >= 4 ? 1 : 0;
    const std::string truth = verdict_text(expected.verdict, expected.minimum);
    for (const bool plain : {true, false}) {
      const Solution solution = solve(start, {.max_states = 1'000'000, .plain = plain});
      const std::string found = verdict_text(solution.verdict, solution.minimum());
      if (found != truth) return (plain ? "the plain solver says " : "the solver says ") + found + ", not " + truth;
    }
    return "";
  });
  std::printf("%d solved, %d of them in 4 actions or more; %d unsolvable; %d too large\n", verdicts[Verdict::solved],
              longer, verdicts[Verdict::unsolvable], verdicts[Verdict::unknown]);
  EXPECT_GT(verdicts[Verdict::solved], level_count() / 4);
  EXPECT_GT(longer, level_count() / 10);
  EXPECT_GT(verdicts[Verdict::unsolvable], level_count() / 10);
  EXPECT_LT(verdicts[Verdict::unknown], level_count() / 5);
}

/// How the games go for the bodies: where they are and how healthy, turn by turn.
std::vector<int> course_of(const State& start, const Level& level) {
  std::vector<int> course;
  for (const std::vector<Action>& game : games_of(level)) {
    State state = start;
    const World& world = state.world();
    for (const Action action : game) {
      step(state, action);
      course.push_back(static_cast<int>(state.status()));
      course.push_back(static_cast<int>(world.count<Blocking>()));
      for (const auto [entity, body, at] : world.view<Collidable, Position>()) {
        course.push_back(static_cast<int>(world.size().number(at)));
      }
      for (const auto [entity, health] : world.view<Health>()) course.push_back(health.health);
    }
  }
  return course;
}

Level without(Level level, const std::string& component) {
  Board(level.board).each_stack([&](Cell cell, const Stack& stack) {
    std::vector<EntitySpec> specs = stack.specs();
    for (EntitySpec& spec : specs) spec.remove(component);
    level.board.set(cell, Stack(std::move(specs)));
  });
  return level;
}

// Else the other tests could pass on levels in which nothing happens.
TEST(MixedLevels, EachPieceChangesTheCourseOfSomeGames) {
  constexpr int kEnough = 5;
  std::map<std::string, int> changed;
  for (const char* name :
       {"strength", "collision", "footprint", "conveyor", "twin", "ice",    "one_way", "crumbling", "pit",
        "launcher", "plate",     "switch",    "gate",     "wire", "laser",  "mirror",  "receiver",  "turret",
        "bomb",     "breakable", "trigger",   "counter",  "toll", "refill", "guard"}) {
    changed[name] = 0;
  }
  for (std::uint32_t seed = 0; seed < 2000; ++seed) {
    const Level level = mixed_level(seed);
    const State start = play(level);
    for (auto& [name, count] : changed) {
      if (count == kEnough || start.world().count(standard_rules().find_component(name)->id) == 0) continue;
      const Result<State> other = to_state(without(level, name), standard_catalog());
      if (other && course_of(*other, level) != course_of(start, level)) ++count;
    }
  }
  for (const auto& [name, count] : changed) EXPECT_EQ(count, kEnough) << name;
}

}  // namespace
}  // namespace gridwright::testing
