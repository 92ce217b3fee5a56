#include <gmock/gmock.h>

#include "engine/base/json.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/level/from_state.hpp"
#include "engine/level/own_components.hpp"
#include "engine/level/pieces.hpp"
#include "engine/level/to_state.hpp"
#include "engine/level/validate.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/cases.hpp"

namespace gridwright::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

Value json(const std::string& text) { return must(parse_json(text)); }

/// A valid 3x1 level with these keys set, and with `entity`, if any, at [1, 0] as entity 2.
Level level_with(const std::string& keys, const std::string& entity = "") {
  Value document = json(R"({"format": "gridwright-level", "version": 1, "width": 3, "height": 1, "entities": [
      {"id": "hero", "at": [0, 0], "prefab": "agent"}, {"at": [2, 0], "prefab": "exit"}]})");
  if (!entity.empty()) {
    Value spec = json(entity);
    if (spec["at"].is_null()) spec.set("at", Value::list({1, 0}));
    document.find("entities")->items().push_back(spec);
  }
  const Value given = json(keys);
  for (const auto& [key, value] : given.members()) document.set(key, value);
  return must(level_from_value(document));
}

Value components_of(const EntitySpec& spec, const Level& level = {}) {
  return written_out(Resolver(level, standard_catalog()).resolve(spec)).components;
}

struct Mistake {
  const char* keys;
  const char* entity;
  std::string path;
  const char* words;
};

void expect_each(Severity severity, const std::vector<Mistake>& mistakes) {
  for (const Mistake& mistake : mistakes) {
    SCOPED_TRACE(std::string(mistake.keys) + mistake.entity);
    const Level level = level_with(mistake.keys, mistake.entity);
    EXPECT_THAT(problem_lines(validate(level, standard_catalog()), severity),
                ElementsAre(AllOf(StartsWith(mistake.path + ": "), HasSubstr(mistake.words))));
    EXPECT_EQ(static_cast<bool>(to_state(level, standard_catalog())), severity == Severity::warning);
  }
}

TEST(Prefabs, MergeFieldByFieldInAnyOrderOfDefinition) {
  const Level level = level_with(R"({"prefabs": {
      "wounded": {"prefab": "giant", "components": {"health": {"health": 2}, "damage": null}},
      "giant": {"prefab": "monster", "components": {"health": {"health": 9, "max_health": 9}}}}})");
  const Value components = components_of(EntitySpec::of("wounded"), level);
  EXPECT_EQ(components["health"], json(R"({"health": 2, "max_health": 9})"));
  EXPECT_TRUE(components["collidable"].is_object());
  EXPECT_EQ(components.find("damage"), nullptr);
}

TEST(Prefabs, OneNamedLikeABuiltInReplacesItAndMayBuildOnIt) {
  const Level level = level_with(R"({"prefabs": {"big": {"prefab": "coin"}, "wall": {"components": {"exit": {}}},
      "coin": {"prefab": "coin", "components": {"rewardable": {"amount": 50}}}}})");
  EXPECT_THAT(validate(level, standard_catalog()), IsEmpty());
  EXPECT_EQ(components_of(EntitySpec::of("big"), level), components_of(pieces::coin(50)));
  EXPECT_EQ(components_of(pieces::wall(), level), json(R"({"exit": {}})"));
}

TEST(Prefabs, MistakesAreReportedWhereTheyAreDefined) {
  expect_each(Severity::error,
              {{R"({"prefabs": {"a": {"prefab": "b"}, "b": {"prefab": "a"}}})", "", "/prefabs/b/prefab", "a, b, a"},
               {R"({"prefabs": {"a": {"components": {"inventory": {"items": [{"prefab": "a"}]}}}}})", "",
                "/prefabs/a/components/inventory/items/0/prefab", "circle"},
               {R"({"prefabs": {"a/b": {"prefab": "flor"}}})", "", "/prefabs/a~1b/prefab", R"(nearest is "floor")"},
               {R"({"prefabs": {"a": {"id": "x"}}})", "", "/prefabs/a/id", "no id"},
               {R"({"prefabs": {"a": {"at": [0, 0]}}})", "", "/prefabs/a/at", "no cell"}});
}

TEST(Validation, ErrorsNameThePlaceAndTheCause) {
  expect_each(
      Severity::error,
      {{R"({"entities": []})", "", "/entities", "no agent"},
       {R"({"move": "slipery"})", "", "/move", R"(nearest is "slippery")"},
       {R"({"objective": "survive"})", "", "/objective", R"(nearest is "survive_exit")"},
       {R"({"objective": {"name": "survive_exit", "turns": -1}})", "", "/objective/turns", "from 0"},
       {R"({"legend": {"#": ["wal"]}, "map": ["###"]})", "", "/legend/#/0", R"(nearest is "wall")"},
       {"{}", R"({"id": "hero"})", "/entities/2/id", "used twice"},
       {"{}", R"({"id": 7})", "/entities/2/id", "must be text"},
       {"{}", R"({"at": [3, 0]})", "/entities/2/at", "off the 3x1 board"},
       {"{}", R"({"prefb": "box"})", "/entities/2/prefb", R"(nearest is "prefab")"},
       {"{}", R"({"components": {"helth": {}}})", "/entities/2/components/helth", R"(nearest is "health")"},
       {"{}", R"({"components": {"exit": true}})", "/entities/2/components/exit", "object of fields"},
       {"{}", R"({"components": {"portal": {"pair": "x"}}})", "/entities/2/components/portal/pair", "no entity has"},
       {"{}", R"({"components": {"cost": {"amount": "3"}}})", "/entities/2/components/cost/amount", "whole number"},
       {"{}", R"({"components": {"cost": {"amount": 1e10}}})", "/entities/2/components/cost/amount", "1000000000"},
       {"{}", R"({"components": {"moving": {"direction": 0}}})", "/entities/2/components/moving/direction", "1 or -1"},
       {"{}", R"({"components": {"moving": {"axis": "x"}}})", "/entities/2/components/moving/axis", "vertical"},
       {"{}", R"({"components": {"status": {"effects": [{}, {"id": "hero"}]}}})",
        "/entities/2/components/status/effects/1/id", "used twice"}});
}

TEST(Validation, WarningsLeaveALevelPlayable) {
  EXPECT_THAT(validate(level_with(R"({"$schema": "x"})"), standard_catalog()), IsEmpty());
  expect_each(Severity::warning,
              {{"{}", R"({"prefab": "agent"})", "/entities/2", "second agent"},
               {"{}", R"({"prefab": "door"})", "/entities/2", "no key"},
               {"{}", R"({"prefab": "portal"})", "/entities/2", "no pair"},
               {"{}", R"({"components": {"pathfinding": {}}})", "/entities/2", "no target"},
               {"{}", R"({"components": {"health": {"health": 6}}})", "/entities/2", "more than max_health"},
               {R"({"entities": [{"at": [0, 0], "prefab": "agent"}]})", "", "/objective", "needs an exit"},
               {R"({"objective": "push"})", "", "/objective", "nothing to push"},
               {R"({"objective": "collect"})", R"({"prefab": "coin"})", "/objective", "nothing to collect"},
               {R"({"objective": "unlock"})", "", "/objective", "nothing to unlock"},
               {R"({"turn": 5, "turn_limit": 5})", "", "/turn_limit", "past its turn limit"},
               {R"({"minimum": 3, "solution": ["right", "right"]})", "", "/minimum", "shorter"},
               {R"({"stars": {"three": 5, "two": 4}})", "", "/stars", "more actions"},
               {R"({"turnlimit": 4})", "", "/turnlimit", R"(nearest is "turn_limit")"}});
}

struct FieldCase {
  const char* type;
  const char* initial;
  const char* good;
  const char* bad;
};

const std::vector<FieldCase> kFieldCases{{"int", "0", "-4", "1.5"},
                                         {"float", "0", "0.1", "true"},
                                         {"bool", "false", "true", "1"},
                                         {"string", R"("")", R"("h\u00e9")", "3"},
                                         {"enum", R"("low")", R"("high")", R"("middle")"},
                                         {"entity", "null", R"("hero")", R"("nobody")"},
                                         {"vector", "[0, 0]", "[1.5, -2]", "[1]"},
                                         {"vectors", "[]", "[[1, 2], [3, 4]]", "[1, 2]"},
                                         {"colour", R"("#ffffff")", R"("#10203040")", R"("red")"},
                                         {"rectangle", "[0, 0, 0, 0]", "[1, 2, 3, 4]", "[1, 2]"},
                                         {"json", "null", R"({"a": [1, null]})", nullptr}};

/// Its entity "it" has a component "note" with one field, "value".
Level with_own_field(const std::string& type, const std::string& fields) {
  return level_with(R"({"components": {"note": {"fields": [{"name": "value", "choices": ["low", "high"], "type": ")" +
                        type + R"("}]}}})",
                    R"({"id": "it", "components": {"note": )" + fields + "}}");
}

/// The field after a turn of play, a save and a load.
Value value_after_round_trip(const Level& level) {
  const State state = play(must(parse_level(write_level(from_state(play(level, "w"), level)))));
  return written_out(piece_of(state, state.find("it"))).components["note"]["value"];
}

TEST(OwnComponents, EveryFieldTypeHasADefaultKeepsItsValueAndRefusesOthers) {
  ASSERT_EQ(kFieldCases.size(), own_field_types().size());
  for (const FieldCase& each : kFieldCases) {
    SCOPED_TRACE(each.type);
    const auto given = [&](const std::string& value) {
      return with_own_field(each.type, R"({"value": )" + value + "}");
    };
    EXPECT_EQ(value_after_round_trip(with_own_field(each.type, "{}")), json(each.initial));
    EXPECT_EQ(value_after_round_trip(given(each.good)), json(each.good));
    if (each.bad == nullptr) continue;
    EXPECT_THAT(problem_lines(validate(given(each.bad), standard_catalog()), Severity::error),
                ElementsAre(StartsWith("/entities/2/components/note/value: ")));
  }
}

TEST(OwnComponents, MistakesInADeclarationAreErrors) {
  expect_each(Severity::error,
              {{R"({"components": {"health": {}}})", "", "/components/health", "taken"},
               {R"({"components": {"c": {"fields": [{"type": "int"}]}}})", "", "/components/c/fields/0", "name"},
               {R"({"components": {"c": {"fields": [{"name": "f", "type": "str"}]}}})", "",
                "/components/c/fields/0/type", R"(nearest is "string")"},
               {R"({"components": {"c": {"fields": [{"name": "f", "type": "enum"}]}}})", "",
                "/components/c/fields/0/choices", "needs choices"},
               {R"({"components": {"c": {"fields": [{"name": "f", "type": "int", "min": 2, "max": 1}]}}})", "",
                "/components/c/fields/0/min", "greater than max"},
               {R"({"components": {"c": {"fields": [{"name": "f", "type": "int", "min": 0.5}]}}})", "",
                "/components/c/fields/0/min", "whole number"},
               {R"({"components": {"c": {"fields": [{"name": "f", "type": "int", "max": 3, "default": 4}]}}})", "",
                "/components/c/fields/0/default", "to 3"}});
}

TEST(Board, ACopyIsUnchangedByEditsAndFindsThem) {
  const Level original = make_level({40, 40});
  Level edited = original;
  edited.board.add({33, 17}, pieces::wall());
  std::vector<Cell> differing;
  edited.board.each_difference(original.board, [&](Cell cell) { differing.push_back(cell); });
  EXPECT_THAT(differing, ElementsAre(Cell{33, 17}));
  EXPECT_EQ(original.board.at({33, 17}).size(), 1U);
  EXPECT_THROW(edited.board.set({40, 0}, {}), std::out_of_range);
}

}  // namespace
}  // namespace gridwright::testing
