#include "engine/pieces/guards/guards.hpp"

#include <gmock/gmock.h>

#include "engine/base/json.hpp"
#include "engine/level/from_state.hpp"
#include "engine/level/to_state.hpp"
#include "engine/level/validate.hpp"
#include "engine/rules/turn.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/random_levels.hpp"

namespace gridwright::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// `fields` is the inside of a JSON object.
EntitySpec guard(const std::string& fields = "", const std::string& id = "G") {
  EntitySpec spec = EntitySpec::of("guard").named(id);
  spec.components.set("guard", must(parse_json("{" + fields + "}")));
  return spec;
}

Level guarded(const std::vector<std::string>& rows, const std::string& fields = "") {
  return board(rows, {{'G', {guard(fields)}}});
}

Cell cell_of(const State& state, std::string_view id = "G") { return state.world().cell_of(state.find(id)); }
Facing facing_of_guard(const State& state) { return state.world().get<Guard>(state.find("G")).facing; }

/// The guard's cell after each action.
std::vector<Cell> beat(const Level& level, std::string_view letters, std::string_view id = "G") {
  State state = play(level);
  std::vector<Cell> cells;
  for (const Action action : actions(letters)) {
    step(state, action);
    cells.push_back(cell_of(state, id));
  }
  return cells;
}

Cell post_of(const State& state, Entity entity) {
  const auto* memory = state.world().try_get<GuardMemory>(entity);
  return state.world().cell_of(entity) + (memory != nullptr ? Offset{memory->post_x, memory->post_y} : Offset{});
}

TEST(Guards, AsPaintedStandUntilTheySeeTheAgentAndThenCatchIt) {
  const Level level = guarded({"G....@E"});
  EXPECT_EQ(cell_of(play(level, "www")), (Cell{0, 0}));
  EXPECT_THAT(beat(level, "lww"), ElementsAre(Cell{0, 0}, Cell{1, 0}, Cell{2, 0}));
  EXPECT_EQ(play(level, "lwww").status(), GameStatus::playing);
  EXPECT_EQ(play(level, "lwwww").status(), GameStatus::lost);
}

TEST(Guards, SeeAConeThatWallsAndBoxesShade) {
  const State state = play(guarded({"....", "....", "G.$.", "..#.", "@..E"}, R"("range": 3)"));
  std::vector<Cell> cells;
  cone_of(state, state.find("G"), cells);
  EXPECT_THAT(cells, ElementsAre(Cell{1, 2}, Cell{2, 1}, Cell{3, 0}, Cell{3, 1}));
  EXPECT_EQ(cell_of(play(guarded({"G.$@E"}), "ww")), (Cell{0, 0}));
  EXPECT_EQ(cell_of(play(guarded({"@G..E"}), "ww")), (Cell{1, 0}));
}

TEST(Guards, DoNotSeeAGhost) {
  const Level level =
      board({"G..@E"}, {{'G', {guard()}}, {'@', {EntitySpec::of("agent").affect(EntitySpec::of("ghost"))}}});
  EXPECT_EQ(cell_of(play(level, "ww")), (Cell{0, 0}));
}

TEST(Guards, SearchWhereTheyLastSawTheAgentThenReturnAndFaceAsTheyDid) {
  const Level level = guarded({"G...@", "####.", "E...."}, R"("patience": 2)");
  EXPECT_THAT(beat(level, "ddlwww"),
              ElementsAre(Cell{1, 0}, Cell{2, 0}, Cell{3, 0}, Cell{2, 0}, Cell{1, 0}, Cell{0, 0}));
  EXPECT_EQ(facing_of_guard(play(level, "ddlwww")), Facing::left);
  EXPECT_EQ(facing_of_guard(play(level, "ddlwwww")), Facing::right);
}

TEST(Guards, PatrolTheirStopsAndTheirPostAndSkipWhatTheyCannotReach) {
  const Level level = guarded({"G..#@", "...#E"}, R"("route": [[2, 0], [3, 0], [2, 1], [9, 9]])");
  EXPECT_THAT(beat(level, "wwwwwww"),
              ElementsAre(Cell{1, 0}, Cell{2, 0}, Cell{2, 1}, Cell{2, 0}, Cell{1, 0}, Cell{0, 0}, Cell{1, 0}));
  EXPECT_THAT(problem_lines(validate(level, standard_catalog()), Severity::warning),
              ElementsAre(HasSubstr("[9, 9] from its post is off the board"), HasSubstr("in the wall at (3, 0)")));
}

TEST(Guards, FindAWayRoundOneWayCells) {
  const Level level = board({"G<.#@", "...#E"}, {{'G', {guard(R"("route": [[2, 0]])")}},
                                                 {'<', {EntitySpec::of("one_way").set("one_way", "facing", "left")}}});
  EXPECT_EQ(cell_of(play(level, "wwww")), (Cell{2, 0}));
}

TEST(Guards, StepAtOnceSoTheFirstWinsACellAndTheyQueueAndPass) {
  const auto two = [](const std::string& row, const std::string& first, const std::string& second) {
    const State state = play(board({row + "#@E"}, {{'G', {guard(first)}}, {'H', {guard(second, "H")}}}), "w");
    return std::pair(cell_of(state).x, cell_of(state, "H").x);
  };
  const std::string right = R"("behaviour": "forward")";
  const std::string left = right + R"(, "facing": "left")";
  EXPECT_EQ(two("G.H", right, left), std::pair(1, 2));
  EXPECT_EQ(two("GH.", right, right), std::pair(1, 2));
  EXPECT_EQ(two("GH.", right, left), std::pair(1, 0));
  EXPECT_EQ(two(".GH", right, right), std::pair(1, 2));
}

TEST(Guards, GoRoundOneWhoStandsInTheWay) {
  const Level level = board({"GH.#@", "...#E"}, {{'G', {guard(R"("route": [[2, 0]])")}}, {'H', {guard("", "H")}}});
  EXPECT_EQ(cell_of(play(level, "wwww")), (Cell{2, 0}));
}

TEST(Guards, FollowTreesOfTheDesignersOwn) {
  const std::string pacing = R"("behaviour": {"if": "way_is_clear", "then": "forward", "else": "turn_round"})";
  EXPECT_THAT(beat(guarded({"G.#@E"}, pacing), "wwww"), ElementsAre(Cell{1, 0}, Cell{1, 0}, Cell{0, 0}, Cell{0, 0}));
  const std::string shy = R"("behaviour": {"if": "beside_target", "then": "flee"})";
  EXPECT_THAT(beat(guarded({"@G..E"}, shy), "wrw"), ElementsAre(Cell{2, 0}, Cell{2, 0}, Cell{3, 0}));
  const std::string turning = R"("behaviour": {"if": "at_post", "then": "turn_left"})";
  EXPECT_EQ(facing_of_guard(play(guarded({"G#@E"}, turning), "w")), Facing::up);
}

TEST(Guards, ChaseAnotherTargetIfGivenOne) {
  const Level level =
      board({"@G..$E"}, {{'G', {guard(R"("target": "bait")")}}, {'$', {EntitySpec::of("box").named("bait")}}});
  EXPECT_THAT(beat(level, "www"), ElementsAre(Cell{2, 0}, Cell{3, 0}, Cell{3, 0}));
}

TEST(Guards, RememberTheirPostThroughAPortalAndInALevelMadeFromTheState) {
  const Level level = guarded({"G1..#@", "...2#E"}, R"("route": [[2, 0]])");
  const State state = play(level, "w");
  ASSERT_EQ(cell_of(state), (Cell{3, 1}));
  EXPECT_EQ(post_of(state, state.find("G")), (Cell{0, 0}));
  const std::vector<Cell> whole = beat(level, "wwwwwwww");
  EXPECT_EQ(beat(from_state(state, level), "wwwwwww"), std::vector(whole.begin() + 1, whole.end()));
}

TEST(Guards, KeepTheirPostsWhateverMovesThem) {
  int moved = 0;
  for (std::uint32_t seed = 0; seed < 600; ++seed) {
    State state = must(to_state(mixed_level(seed), standard_catalog()));
    const State start = state;
    for (std::uint32_t turn = 0; turn < 12; ++turn) {
      step(state, kActions.at((seed + turn * turn) % kActions.size()));
      for (const auto [entity, unused, position] : state.world().view<Guard, Position>()) {
        if (!start.world().has<Position>(entity)) continue;
        ASSERT_EQ(post_of(state, entity), start.world().cell_of(entity)) << "seed " << seed;
        moved += Cell(position) != start.world().cell_of(entity) ? 1 : 0;
      }
    }
  }
  EXPECT_GT(moved, 100);
}

TEST(Guards, TurnWithTheBoard) {
  Guard sample;
  sample.behaviour = SharedValue(Value("turn_left"));
  Row row = to_row(sample);
  schema_of<Guard>().reorient(row.data(), kClockwise);
  EXPECT_EQ(from_row<Guard>(row.data()).facing, Facing::down);
  EXPECT_EQ(from_row<Guard>(row.data()).behaviour.value(), Value("turn_left"));
  schema_of<Guard>().reorient(row.data(), kFlipHorizontal);
  EXPECT_EQ(from_row<Guard>(row.data()).behaviour.value(), Value("turn_right"));

  row = to_row(GuardMemory{2, 0, PostFacing::right, 1, 3, 0, 1});
  schema_of<GuardMemory>().reorient(row.data(), kClockwise);
  EXPECT_EQ(from_row<GuardMemory>(row.data()), (GuardMemory{0, 2, PostFacing::down, 1, 3, -1, 0}));
}

TEST(Guards, RefuseABadTreeOrRouteAndSayWhere) {
  const auto errors = [](const std::string& fields) {
    return problem_lines(validate(guarded({"G@E"}, fields), standard_catalog()), Severity::error);
  };
  const auto tree = [&](const std::string& json) { return errors(R"("behaviour": )" + json); };
  EXPECT_THAT(tree(to_json(compiled(default_behaviour()).to_value())), IsEmpty());
  EXPECT_THAT(tree(R"({"first": ["wait", "chse"]})"),
              ElementsAre(HasSubstr(R"(behaviour/first/1: unknown leaf "chse")")));
  EXPECT_THAT(tree(R"({"if": "sees", "then": "wait"})"), ElementsAre(HasSubstr("unknown condition")));
  EXPECT_THAT(tree(R"({"if": "at_post"})"), ElementsAre(HasSubstr(R"(needs a "then")")));
  EXPECT_THAT(tree(R"({"if": "at_post", "then": "wait", "els": "wait"})"), ElementsAre(HasSubstr("unknown key")));
  EXPECT_THAT(tree(R"({"first": "wait"})"), ElementsAre(HasSubstr("must be a list")));
  EXPECT_THAT(tree("7"), ElementsAre(HasSubstr("a node must be")));
  Value deep = "wait";
  for (int depth = 1; depth <= kDeepestBehaviour; ++depth) {
    EXPECT_THAT(tree(to_json(deep)), IsEmpty());
    deep = Value::object({{"first", Value::list({deep})}});
  }
  EXPECT_THAT(tree(to_json(deep)), ElementsAre(HasSubstr("8 nodes deep")));
  const Value wide = Value::object({{"first", Value::list(Value::List(kMostBehaviourNodes, "wait"))}});
  EXPECT_THAT(tree(to_json(wide)), ElementsAre(HasSubstr("64 nodes")));
  EXPECT_THAT(errors(R"("route": [[0.5, 0]])"), ElementsAre(HasSubstr("whole cells")));
}

TEST(Guards, AreWarnedOfWhenTheirTreeAndFieldsDisagree) {
  const auto warnings = [](const std::string& fields) {
    return problem_lines(validate(guarded({"G.@E"}, fields), standard_catalog()), Severity::warning);
  };
  EXPECT_THAT(warnings(R"("route": [[1, 0]])"), IsEmpty());
  EXPECT_THAT(warnings(R"("route": [[1, 0]], "behaviour": "wait")"), ElementsAre(HasSubstr("no \"patrol\"")));
  EXPECT_THAT(warnings(R"("behaviour": {"if": "has_power", "then": "chase"})"), ElementsAre(HasSubstr("powered")));
  EXPECT_THAT(warnings(R"("target": "G")"), ElementsAre(HasSubstr("itself")));
}

}  // namespace
}  // namespace gridwright::testing
