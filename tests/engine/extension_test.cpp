// Mechanics that a game adds from outside the library.

#include <gtest/gtest.h>

#include "engine/formats/level_json.hpp"
#include "engine/level/from_state.hpp"
#include "engine/level/pieces.hpp"
#include "engine/level/to_state.hpp"
#include "engine/rules/bodies.hpp"
#include "engine/rules/turn.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/naive_search.hpp"
#include "tests/support/random_levels.hpp"

namespace gridwright::testing {
namespace {

/// Carries the agent one cell to the right at the end of each turn.
struct Belt {
  static Schema declare() { return describe<Belt>("belt", "", {.still = true, .unordered = true}); }
};

void convey(Turn& turn) {
  if (turn.is_over()) return;
  const Cell cell = *turn.agent_position();
  if (turn.world().any_at<Belt>(cell) && !is_solid(turn.world(), cell + kRight)) turn.move(turn.agent(), cell + kRight);
}

/// While the agent stands on it, it drops an exit on the cell below, where there may be none yet.
struct Spawner {
  int left = 1;
  static Schema declare() { return describe<Spawner>("spawner", "", {}, {field("left", &Spawner::left, "")}); }
};

void spawn(Turn& turn) {
  World& world = turn.world();
  if (turn.is_over()) return;
  for (const auto [entity, spawner, position] : world.view<Spawner, Position>()) {
    if (spawner.left == 0 || position != *turn.agent_position() || is_solid(world, position + kDown)) continue;
    world.emplace_or_replace(entity, Spawner{spawner.left - 1});
    const Entity exit = world.create();
    world.emplace(exit, Position{position + kDown});
    world.emplace<Exit>(exit);
  }
}

/// A key used on it destroys whatever blocks the cells beside it, walls too.
struct Mine {
  static Schema declare() { return describe<Mine>("mine", ""); }
};

void explode(Turn& turn) {
  if (turn.is_over() || !turn.world().any_at<Mine>(*turn.agent_position())) return;
  for (const Offset side : kDirections) {
    turn.state().find_at<Blocking>(*turn.agent_position() + side, turn.scratch());
    for (const Entity wall : turn.scratch()) turn.world().destroy(wall);
  }
}

Catalog extended(SystemPromises promises) {
  Catalog catalog = standard_catalog();
  Ruleset& rules = catalog.rules;
  rules.add_components<Belt, Spawner, Mine>();
  rules.add_system({"convey", "", system_function<convey>, schemas_of<Belt>(), promises});
  rules.add_system({"spawn", "", system_function<spawn>, schemas_of<Spawner>(), promises});
  // It writes to walls, so it cannot promise to be contained.
  rules.add_system({"explode", "", system_function<explode>, schemas_of<Mine>()});
  rules.place_after(Phase::after, "status_gc", {"convey"});
  rules.place_after(Phase::after, "convey", {"spawn"});
  rules.place_last(Phase::use_key, {"explode"});
  for (const char* name : {"belt", "spawner", "mine"}) catalog.prefabs.push_back({name, EntitySpec{}.add(name)});
  return catalog;
}

/// Runs with and without promises.
class Extension : public ::testing::TestWithParam<bool> {
 protected:
  Level level_of(const std::vector<std::string>& rows) const {
    return board(
        rows, {{'>', {EntitySpec::of("belt")}}, {'S', {EntitySpec::of("spawner")}}, {'B', {EntitySpec::of("mine")}}});
  }
  Solution solved(const Level& level) const { return solve(play(level, "", catalog), {.max_states = 100000}); }

  const Catalog catalog = extended({.contained = GetParam(), .forgetful = GetParam()});
};

TEST_P(Extension, ABeltShortensTheWay) { EXPECT_EQ(solved(level_of({"@>.>.E"})).actions, actions("rrr")); }

TEST_P(Extension, ASpawnedEntityCanBeTheWayOut) { EXPECT_EQ(solved(level_of({"@.S", "..."})).actions, actions("rrd")); }

TEST_P(Extension, WallsCanBeDestroyed) { EXPECT_EQ(solved(level_of({"@B#B#E"})).actions, actions("rkrrkrr")); }

TEST_P(Extension, OnlyPromisesOrATurnLimitLetItProveThatNothingWins) {
  Level level = level_of({"@>.#E"});
  EXPECT_EQ(solved(level).verdict, GetParam() ? Verdict::unsolvable : Verdict::unknown);
  level.turn_limit = 10;
  EXPECT_EQ(solved(level).verdict, Verdict::unsolvable);
}

TEST_P(Extension, SpawnedEntitiesAndNewComponentsAreSaved) {
  const Level level = level_of({"@S", ".."});
  const Level saved = must(parse_level(write_level(from_state(play(level, "r", catalog), level, catalog), catalog)));
  const State resumed = play(saved, "d", catalog);
  EXPECT_EQ(resumed.status(), GameStatus::won);
  EXPECT_EQ(resumed.world().count<Exit>(), 1U);
  EXPECT_FALSE(to_state(saved, standard_catalog())) << "the standard catalog is unchanged";
}

TEST_P(Extension, TheSolverAgreesWithANaiveSearchOnRandomLevels) {
  int compared = 0;
  for (std::uint32_t seed = 0; seed < 150; ++seed) {
    Level level = random_level(seed);
    level.turn_limit = 7;
    level.board.add({1, 0}, EntitySpec::of(std::array{"belt", "spawner", "mine"}.at(seed % 3)));
    const NaiveResult expected = naive_search(play(level, "", catalog), 1500);
    if (expected.verdict == Verdict::unknown) continue;
    const Solution solution = solved(level);
    ASSERT_EQ(solution.verdict, expected.verdict) << write_level(level, catalog);
    ASSERT_EQ(solution.minimum(), expected.minimum) << write_level(level, catalog);
    ++compared;
  }
  EXPECT_GT(compared, 120);
}

INSTANTIATE_TEST_SUITE_P(Mechanics, Extension, ::testing::Bool(),
                         [](const auto& run) { return run.param ? "WithPromises" : "WithoutPromises"; });

TEST(Ruleset, AnObjectiveThatDeclaresNothingMayReadTheScore) {
  Catalog catalog = standard_catalog();
  catalog.rules.add_objective({"rich", "", [](const State& state) { return state.score() >= 15; }});
  Level level = board({"@cc"});
  level.objective.name = "rich";
  EXPECT_EQ(solve(play(level, "", catalog)).actions, actions("rprp"));
}

TEST(Ruleset, ANewMoveFunctionIsSolvedWith) {
  Catalog catalog = standard_catalog();
  catalog.rules.add_move({"leap", "", [](const State& /*state*/, Cell from, Offset direction, Path& path) {
                            path.push_back({from + direction + direction, direction});
                          }});
  Level level = board({"@#.#E"});
  level.move.name = "leap";
  EXPECT_EQ(solve(play(level, "", catalog)).actions, actions("rr"));
}

TEST(Ruleset, RefusesRepeatedAndUnknownNames) {
  Ruleset rules = standard_rules();
  EXPECT_THROW(rules.add_components<Exit>(), std::invalid_argument);
  EXPECT_THROW(rules.add_system({"push", "", system_function<convey>}), std::invalid_argument);
  EXPECT_THROW(rules.place_last(Phase::after, {"missing"}), std::invalid_argument);
  EXPECT_THROW(rules.place_after(Phase::before, "push", {"poison"}), std::invalid_argument);
}

}  // namespace
}  // namespace gridwright::testing
