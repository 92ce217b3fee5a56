#include <gtest/gtest.h>

#include <map>

#include "engine/base/json.hpp"
#include "engine/ecs/field_value.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/level/to_state.hpp"
#include "engine/play/reducer.hpp"
#include "engine/rules/holding.hpp"
#include "engine/rules/turn.hpp"
#include "engine/solver/solver.hpp"
#include "tests/support/cases.hpp"

namespace gridwright::testing {
namespace {

Value facts_of(const State& state, Entity entity) {
  const World& world = state.world();
  if (!world.alive(entity)) return {};
  Value facts;
  if (const auto* position = world.try_get<Position>(entity)) {
    facts.set("at", Value::list({position->x, position->y}));
  } else {
    facts.set("at", state.origin(world.get<Held>(entity).holder).id.text());
  }
  const std::map<std::string, std::pair<std::string, std::string>> recorded{
      {"health", {"health", "health"}},   {"moving", {"direction", "direction"}}, {"lifetime", {"lifetime", "turns"}},
      {"time_limit", {"time", "amount"}}, {"usage_limit", {"uses", "amount"}},    {"dead", {"dead", ""}},
      {"locked", {"locked", ""}}};
  for (const Schema* schema : world.components_of(entity)) {
    if (!recorded.contains(schema->name)) continue;
    const auto& [fact, field] = recorded.at(schema->name);
    facts.set(fact, field.empty() ? Value(true) : read_field(*schema->find(field), world.row(entity, schema->id)));
  }
  return facts;
}

void expect_facts(const State& state, const Value& expected) {
  for (const auto& [id, facts] : expected.members()) {
    const Value actual = facts_of(state, state.find(id));
    ASSERT_TRUE(actual == facts) << id << " is " << to_json(actual) << ", not " << to_json(facts);
  }
}

void play_case(const Value& game) {
  State state = must(to_state(must(level_from_value(game["level"])), standard_catalog()));
  Value expected = game["start"];
  ASSERT_NO_FATAL_FAILURE(expect_facts(state, expected));
  for (const Value& turn : game["turns"].items()) {
    SCOPED_TRACE("turn " + std::to_string(state.turn() + 1) + ", " + turn["action"].text());
    step(state, must(parse_action(turn["action"].text())));
    for (const auto& [id, facts] : turn["changed"].members()) expected.set(id, facts);
    ASSERT_NO_FATAL_FAILURE(expect_facts(state, expected));
    ASSERT_EQ(state.score(), turn["score"].integer());
    ASSERT_EQ(status_name(state.status()), turn["status"].text());
  }
}

void solve_case(const Value& puzzle) {
  const State start = must(to_state(must(level_from_value(puzzle["level"])), standard_catalog()));
  const Solution solution = solve(start);
  ASSERT_EQ(verdict_name(solution.verdict), puzzle["verdict"].text());
  if (solution.verdict != Verdict::solved) return;
  EXPECT_EQ(solution.minimum(), puzzle["minimum"].integer());
  EXPECT_TRUE(wins_with(start, solution.actions));
}

void own_rules_case(const Value& puzzle) {
  const State start = must(to_state(must(level_from_value(puzzle["level"])), standard_catalog()));
  for (const bool plain : {false, true}) {
    const Solution solution = solve(start, {.plain = plain});
    ASSERT_EQ(verdict_name(solution.verdict), puzzle["verdict"].text()) << "plain: " << plain;
    if (solution.verdict != Verdict::solved) continue;
    EXPECT_EQ(solution.minimum(), puzzle["minimum"].integer()) << "plain: " << plain;
    EXPECT_TRUE(wins_with(start, solution.actions));
  }
  if (puzzle["solution"].is_null()) return;
  std::vector<Action> recorded;
  for (const Value& name : puzzle["solution"].items()) recorded.push_back(must(start.actions().parse(name.text())));
  EXPECT_TRUE(wins_with(start, recorded));
}

void each_case(const std::string& file, void (*check)(const Value&)) {
  int line = 0;
  for (const Value& each : conformance_cases(file)) {
    SCOPED_TRACE(file + ", line " + std::to_string(++line));
    check(each);
  }
}

TEST(Conformance, GamesThatGridUniversePlayed) { each_case("turns-grid-universe.jsonl", play_case); }
TEST(Conformance, GamesOfTheRulesModel) { each_case("turns-spec.jsonl", play_case); }
TEST(Conformance, VerdictsAndMinimums) { each_case("solve.jsonl", solve_case); }
TEST(Conformance, GamesWithRulesOfTheirOwn) { each_case("own-rules.jsonl", own_rules_case); }

}  // namespace
}  // namespace gridwright::testing
