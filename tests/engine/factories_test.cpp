#include <gmock/gmock.h>

#include "engine/base/json.hpp"
#include "engine/level/pieces.hpp"
#include "engine/level/resolver.hpp"
#include "engine/level/to_state.hpp"
#include "engine/solver/solver.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/cases.hpp"

namespace gridwright::testing {
namespace {

/// The factory's overrides are exactly these, and the prefab's schemas accept them.
void expect_overrides(const EntitySpec& made, std::string_view overrides) {
  SCOPED_TRACE(made.prefab);
  EXPECT_EQ(made.components, must(parse_json(overrides)));
  Problems problems;
  Resolver(Level{}, standard_catalog()).resolve(made, "", problems);
  EXPECT_THAT(problems, ::testing::IsEmpty());
}

TEST(Factories, GiveEveryBuiltInPrefabPlainByDefault) {
  using namespace pieces;
  // clang-format off
  const std::vector<EntitySpec> made{
      pieces::floor(), wall(), pieces::exit(), vary(), agent(), strong_agent(), wraith(), twin(), box(), crate(),
      grate(), portal(), ice(), pit(), crumbling_floor(), one_way(), conveyor(), powered_conveyor(), launcher(),
      bounce_pad(), coin(), core(), key(), door(), boots(), shield(), ghost(), energy(), toll(), refill(), spike(),
      lava(), poison_cloud(), laser(), mirror(), mirror_box(), turret(), bomb(), cracked_wall(), wire(), plate(),
      toggle_switch(), receiver(), gate(), latching_gate(), trigger(), monster(), guard()};
  // clang-format on
  std::vector<std::string> names;
  for (const EntitySpec& spec : made) {
    EXPECT_TRUE(spec.is_plain()) << spec.prefab;
    names.push_back(spec.prefab);
  }
  std::vector<std::string> prefabs;
  for (const Prefab& prefab : standard_catalog().prefabs) prefabs.push_back(prefab.name);
  EXPECT_THAT(names, ::testing::UnorderedElementsAreArray(prefabs));
}

TEST(Factories, OverrideOnlyWhatDiffers) {
  expect_overrides(pieces::boots(2, 4), R"({"time_limit": {"amount": 4}})");
  expect_overrides(pieces::turret({.speed = 2}), R"({"turret": {"speed": 2}})");
  // The component's default is 0, and the prefab's is 1.
  expect_overrides(pieces::energy({.move_cost = 0}), R"({"counter": {"move_cost": 0}})");
}

TEST(Factories, SetTheFieldsOfPlayersAndGround) {
  using pieces::Facing;
  expect_overrides(pieces::floor(7), R"({"cost": {"amount": 7}})");
  expect_overrides(pieces::agent(9), R"({"health": {"health": 9, "max_health": 9}})");
  expect_overrides(pieces::wraith(8), R"({"health": {"health": 8, "max_health": 8}})");
  expect_overrides(pieces::strong_agent(3, 7),
                   R"({"strength": {"boxes": 3}, "health": {"health": 7, "max_health": 7}})");
  expect_overrides(pieces::twin(pieces::Mirroring::up_down, 2),
                   R"({"twin": {"mirror": "up_down"}, "health": {"health": 2, "max_health": 2}})");
  expect_overrides(pieces::twin(pieces::Mirroring::left_right), R"({"twin": {"mirror": "left_right"}})");
  expect_overrides(pieces::twin(pieces::Mirroring::both), R"({"twin": {"mirror": "both"}})");
  expect_overrides(pieces::crate({3, 1}), R"({"footprint": {"width": 3, "height": 1}})");
  expect_overrides(pieces::portal("far"), R"({"portal": {"pair": "far"}})");
  expect_overrides(pieces::crumbling_floor(4), R"({"crumbling": {"steps": 4}})");
  expect_overrides(pieces::one_way(Facing::up), R"({"one_way": {"facing": "up"}})");
  expect_overrides(pieces::conveyor(Facing::down), R"({"conveyor": {"facing": "down"}})");
  expect_overrides(pieces::powered_conveyor(Facing::left, {"b"}),
                   R"({"conveyor": {"facing": "left"}, "powered": {"channel": "b"}})");
  expect_overrides(pieces::launcher(Facing::up, 6), R"({"launcher": {"facing": "up", "distance": 6}})");
  expect_overrides(pieces::bounce_pad(2), R"({"bounce_pad": {"strength": 2}})");
}

TEST(Factories, SetTheFieldsOfItems) {
  expect_overrides(pieces::coin(3), R"({"rewardable": {"amount": 3}})");
  expect_overrides(pieces::key("red"), R"({"key": {"key_id": "red"}})");
  expect_overrides(pieces::door("red"), R"({"locked": {"key_id": "red"}})");
  expect_overrides(pieces::boots(3, 4), R"({"speed": {"multiplier": 3}, "time_limit": {"amount": 4}})");
  expect_overrides(pieces::shield(2), R"({"usage_limit": {"amount": 2}})");
  expect_overrides(pieces::ghost(6), R"({"time_limit": {"amount": 6}})");
  expect_overrides(pieces::energy({.name = "air", .amount = 4, .min = 2, .max = 8, .move_cost = 3}),
                   R"({"counter": {"name": "air", "amount": 4, "min": 2, "max": 8, "move_cost": 3}})");
  expect_overrides(pieces::toll(2, "air"), R"({"toll": {"counter": "air", "amount": 2}})");
  expect_overrides(pieces::refill(3, "air"), R"({"refill": {"counter": "air", "amount": 3}})");
}

TEST(Factories, SetTheFieldsOfHazardsAndEnemies) {
  using pieces::Facing;
  expect_overrides(pieces::spike(1), R"({"damage": {"amount": 1}})");
  expect_overrides(pieces::poison_cloud(2), R"({"poison_cloud": {"amount": 2}})");
  expect_overrides(pieces::laser(Facing::down, 2), R"({"laser": {"facing": "down", "amount": 2}})");
  expect_overrides(pieces::mirror(pieces::Slant::falling), R"({"mirror": {"slant": "falling"}})");
  expect_overrides(pieces::mirror_box(pieces::Slant::falling), R"({"mirror": {"slant": "falling"}})");
  expect_overrides(pieces::turret({.facing = Facing::left, .period = 6, .countdown = 4, .speed = 2, .amount = 1}),
                   R"({"turret": {"facing": "left", "period": 6, "countdown": 4, "speed": 2, "amount": 1}})");
  expect_overrides(pieces::bomb(2, 4, 1), R"({"bomb": {"radius": 2, "fuse": 4, "amount": 1}})");
  expect_overrides(pieces::monster(4), R"({"damage": {"amount": 4}})");
  expect_overrides(pieces::patrol({.axis = pieces::Axis::vertical, .direction = -1, .bounce = false, .speed = 2}, 1),
                   R"({"damage": {"amount": 1},
                       "moving": {"axis": "vertical", "direction": -1, "bounce": false, "speed": 2}})");
  expect_overrides(pieces::patrol(),
                   R"({"moving": {"axis": "horizontal", "direction": 1, "bounce": true, "speed": 1}})");
  expect_overrides(pieces::chaser("hero", pieces::Chase::straight_line, 1),
                   R"({"damage": {"amount": 1}, "pathfinding": {"target": "hero", "type": "straight_line"}})");
  expect_overrides(
      pieces::guard({.facing = Facing::up, .range = 2, .patience = 3, .route = {{2, 0}, {2, -1}}, .target = "cat"}),
      R"({"guard": {"facing": "up", "range": 2, "patience": 3, "route": [[2, 0], [2, -1]], "target": "cat"}})");
}

TEST(Factories, SetTheFieldsOfSignals) {
  using pieces::When;
  expect_overrides(pieces::plate("b"), R"({"source": {"channel": "b"}})");
  expect_overrides(pieces::receiver("b"), R"({"source": {"channel": "b"}})");
  expect_overrides(pieces::toggle_switch("b", true), R"({"source": {"channel": "b", "on": true}})");
  expect_overrides(pieces::gate({.channel = "b", .needs = pieces::Needs::all, .inverted = true}),
                   R"({"powered": {"channel": "b", "needs": "all", "inverted": true}})");
  expect_overrides(pieces::latching_gate({"b"}), R"({"powered": {"channel": "b"}})");
  expect_overrides(pieces::trigger({When::at_most, "gem", "air", 2, "way", "rock", "box", {1, -2}, "Hello"}),
                   R"({"trigger": {"when": "at_most", "watched": "gem", "counter": "air", "amount": 2, "open": "way",
                       "remove": "rock", "spawn": "box", "spawn_offset": [1, -2], "message": "Hello"}})");
  for (const auto& [when, name] :
       {std::pair{When::body, "body"}, {When::powered, "powered"}, {When::gone, "gone"}, {When::at_least, "at_least"}})
    EXPECT_EQ(pieces::trigger({.when = when}).components["trigger"]["when"].text(), name);
}

TEST(Factories, BuildALevelThatCanBeSolved) {
  Level level = make_level({5, 1});
  level.board.add({0, 0}, pieces::toggle_switch("red"));
  level.board.add({1, 0}, pieces::agent());
  level.board.add({3, 0}, pieces::gate({.channel = "red"}));
  level.board.add({4, 0}, pieces::exit());
  EXPECT_EQ(solve(must(to_state(level, standard_catalog()))).minimum(), 5);
}

TEST(Factories, LeaveAValueOutOfRangeToBeReportedWithItsField) {
  const Result<State> state = to_state(board({"@xE"}, {{'x', {pieces::bomb(-1)}}}), standard_catalog());
  ASSERT_FALSE(state);
  EXPECT_THAT(state.error().text(), ::testing::HasSubstr("radius"));
}

}  // namespace
}  // namespace gridwright::testing
