#include <algorithm>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/debug/table_view.hpp"
#include "tests/debug/plays.hpp"

namespace gridwright::testing {
namespace {

using ::testing::HasSubstr;

TableView table_of(const Timeline& timeline, const TableQuery& query) {
  TableView table;
  table.update(timeline, query);
  return table;
}

/// The first column, or the error.
std::string listed(const Timeline& timeline, const TableQuery& query) {
  const TableView table = table_of(timeline, query);
  if (table.error()) return table.error()->text();
  std::vector<std::string> labels;
  for (std::size_t row = 0; row < table.rows().size(); ++row) labels.push_back(table.entry(row, 0).text);
  return join(labels, ", ");
}

TEST(Filter, PicksRows) {
  const Timeline timeline = played(corridor("@k^DE"), "right,pick_up,right");
  const std::pair<const char*, const char*> cases[] = {
      {"health.current < 3", "hero"},
      {"health.health < health.max and not dead", "hero"},
      {"health != 2", ""},
      {"x >= 3 && !(prefab == floor || exit)", "door #8"},
      {"damage or locked and x = 0", "spike #6"},
      {"locked.key_id == 'a'", "door #8"},
      {"inventory.items contains \"KEY\"", "hero"},
      {"appearance.background and x < 0.5", "floor #1"},
      {"id == hero", "hero"},
      {"`damage`.`amount` > -1", "spike #6"},
  };
  for (const auto& [filter, rows] : cases) EXPECT_EQ(listed(timeline, {{"position"}, filter}), rows) << filter;
}

TEST(Filter, SaysWhatIsWrongAndWhere) {
  const Timeline timeline = played(corridor("@E"));
  const std::pair<std::string, const char*> cases[] = {
      {"helth.health < 3", R"(column 1: unknown component "helth"; the nearest is "health")"},
      {"health.max_helth < 3", R"(the nearest is "max_health")"},
      {"health.health <", "column 16: expected a value, not the end"},
      {"health.health < 'a'", "is a number, so it cannot be compared with text"},
      {"health.health", "expected a comparison"},
      {"game.status == wan", R"(the nearest is "won")"},
      {"(dead", "expected \")\""},
      {"dead dead", "column 6"},
      {"id == 'a", "never closed"},
      {"health.`max < 3", "never closed"},
      {"health < 3x", "not a number"},
      {std::string(100000, '('), "nested too deeply"},
  };
  for (const auto& [filter, message] : cases) EXPECT_THAT(listed(timeline, {{"health"}, filter}), HasSubstr(message));
}

TEST(Table, JoinsAndSorts) {
  const Timeline timeline = played(corridor("$@^#E"));
  EXPECT_EQ(listed(timeline, {{"collidable", "position"}}), "box #2, hero, spike #6");
  EXPECT_EQ(listed(timeline, {{"collidable", "position"}, "", 1, true}), "spike #6, hero, box #2");
  EXPECT_EQ(listed(timeline, {{"blocking", "appearance"}, "", 1, true}), "wall #8, box #2");
}

TEST(Table, MarksChangedAddedAndRemovedRows) {
  Timeline timeline = played(corridor("@kE"), "right");
  const TableView moved = table_of(timeline, {{"agent", "position"}});
  EXPECT_EQ(moved.rows().at(0).change, RowChange::changed);
  EXPECT_EQ(moved.entry(0, 1).old_text, "0");
  EXPECT_EQ(moved.entry(0, 2).old_text, std::nullopt);
  timeline.act(Action::pick_up);
  EXPECT_EQ(table_of(timeline, {{"held"}}).rows().at(0).change, RowChange::added);
  EXPECT_EQ(table_of(timeline, {{"collectible"}}).rows().at(0).change, RowChange::removed);
  EXPECT_EQ(table_of(timeline, {{"inventory"}}).entry(0, 1).old_text, "[]");
  EXPECT_EQ(table_of(timeline, {.components = {"agent", "position"}, .against = Point{}}).entry(0, 1).old_text, "0");
}

TEST(Table, CsvKeepsTheTextOfALevelsOwnComponentAsText) {
  Level level = corridor("@E");
  level.components = must(parse_json(R"({"sign": {"fields": [{"name": "says", "type": "string"},
                                                             {"name": "size", "type": "int", "default": -2}]}})"));
  for (const char* text : {"=1+1", "007", "a, \"b\"\nc"})
    level.board.add({0, 0}, EntitySpec{}.set("sign", "says", text));
  Timeline timeline = played(level);
  EXPECT_EQ(table_of(timeline, {{"sign"}}).csv(),
            "\"entity\",\"says\",\"size\"\r\n\"entity #3\",\"'=1+1\",-2\r\n\"entity #4\",\"'007\",-2\r\n"
            "\"entity #5\",\"a, \"\"b\"\"\nc\",-2\r\n");
  must(timeline.what_if({table_of(timeline, {{"sign"}}).probe(1, 2), 9}));
  EXPECT_EQ(listed(timeline, {{"sign"}, "size > 0"}), "entity #4");
}

TEST(Table, CsvKeepsIdsAndFieldNamesAsText) {
  Level level = corridor("@E");
  level.components = must(parse_json(R"json({"sign": {"fields": [{"name": "@SUM(A1)", "type": "bool"}]}})json"));
  level.board.add({0, 0}, EntitySpec{}.named(" =A1\",\"-2").add("sign"));
  EXPECT_EQ(table_of(played(level), {{"sign"}}).csv(), "\"entity\",\"'@SUM(A1)\"\r\n\"' =A1\"\",\"\"-2\",false\r\n");
}

}  // namespace
}  // namespace gridwright::testing
