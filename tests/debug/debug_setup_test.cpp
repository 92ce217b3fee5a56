// Breakpoints and watches in a saved play.

#include <gmock/gmock.h>

#include "engine/base/json.hpp"
#include "engine/debug/play_file.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/cases.hpp"

namespace gridwright::testing {
namespace {

TEST(DebugSetupFile, EveryKindComesBackWithItsEntity) {
  const Timeline timeline(must(Recording::of(board({"@.#E"}), standard_catalog())));
  const State& start = timeline.state();
  const Entity wall = start.entities_at({2, 0}).back();
  const Entity made_later{40, 3};
  using Kind = Breakpoint::Kind;
  const DebugSetup setup{{{Kind::field_changes, {start.agent(), "health", "health"}},
                          {Kind::condition, {}, "health.current < 3", {}, false},
                          {Kind::enters_cell, {made_later, ""}, "", {1, 0}},
                          {Kind::made},
                          {Kind::removed, {wall, ""}},
                          {Kind::system_writes, {}, "no longer a system"},
                          {Kind::win},
                          {Kind::loss}},
                         {{State::kGameEntity, "game", "score"}, {made_later, "position"}}};
  const Value file = must(parse_json(must(write_play(timeline, setup))));
  EXPECT_EQ(file["version"], 2);
  EXPECT_EQ(play_to_value(timeline)["version"], 1);

  DebugSetup read;
  must(play_from_value(file, standard_catalog(), &read));
  EXPECT_EQ(read.watches, setup.watches);
  EXPECT_TRUE(std::ranges::equal(read.breakpoints, setup.breakpoints, [](const Breakpoint& a, const Breakpoint& b) {
    return std::tie(a.kind, a.probe, a.text, a.cell, a.enabled) == std::tie(b.kind, b.probe, b.text, b.cell, b.enabled);
  }));
}

TEST(DebugSetupFile, AMistakeIsNamedByItsPlace) {
  for (const auto& [key, list, place] : std::vector<std::array<std::string, 3>>{
           {"breakpoints", "3", "/breakpoints"},
           {"breakpoints", "[3]", "/breakpoints/0"},
           {"breakpoints", R"([{"when": "wn"}])", "/breakpoints/0/when"},
           {"breakpoints", R"([{"when": "win", "enbled": false}])", "/breakpoints/0/enbled"},
           {"breakpoints", R"([{"when": "enters_cell", "at": [1, "a"]}])", "/breakpoints/0/at"},
           {"breakpoints", R"([{"when": "made", "entity": {"slot": 1e12, "version": 1}}])", "/breakpoints/0/entity"},
           {"watches", R"([{"entity": "nobody", "component": "health"}])", "/watches/0/entity"},
           {"watches", R"([{"component": "health"}])", "/watches/0/entity"}}) {
    Value file = play_to_value(Timeline(must(Recording::of(board({"@E"}), standard_catalog()))));
    file.set(key, must(parse_json(list)));
    EXPECT_EQ(play_from_value(file, standard_catalog()).error().place, place) << list;
  }
}

}  // namespace
}  // namespace gridwright::testing
