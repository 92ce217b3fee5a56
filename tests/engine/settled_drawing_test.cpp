#include <gmock/gmock.h>

#include "engine/level/pieces.hpp"
#include "engine/pictures/raster.hpp"
#include "engine/render/settled.hpp"
#include "engine/rules/bodies.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/paths.hpp"

namespace gridwright::testing {
namespace {

Level weighted_gate(const std::string& top_row) {
  return board({top_row, "...P"}, {{'G', {EntitySpec::of("gate")}}, {'P', {EntitySpec::of("plate"), pieces::box()}}});
}

TEST(DrawnSettled, TheStartLooksAsItDoesAfterAWait) {
  Painter painter(must(load_texture_map(source_path("assets/textures/workshop"))));
  const State start = play(weighted_gate("@GE."));
  EXPECT_TRUE(render_state(start, painter, 16).pixels ==
              render_state(play(weighted_gate("@GE."), "w"), painter, 16).pixels);
  EXPECT_TRUE(is_solid(start.world(), {1, 0})) << "the state is as it was";
  EXPECT_FALSE(is_solid(as_drawn(start).world(), {1, 0}));
}

TEST(DrawnSettled, ALevelNeedsNoAgent) {
  const Level drawn = as_drawn(weighted_gate(".GE."), standard_catalog());
  EXPECT_FALSE(is_solid(play(with_some_agent(drawn, standard_catalog())).world(), {1, 0}));
  EXPECT_EQ(drawn.board.at({0, 0}).size(), 1U);
}

TEST(DrawnSettled, NothingIsHurtOrRemoved) {
  const EntitySpec trap = EntitySpec::of("trigger").set("trigger", "when", "gone").set("trigger", "remove", "box");
  const Level level =
      board({"L.@", "t$E"}, {{'L', {EntitySpec::of("laser")}}, {'t', {trap}}, {'$', {pieces::box().named("box")}}});
  const State drawn = as_drawn(play(level));
  EXPECT_EQ(agent_health(drawn), 5);
  EXPECT_TRUE(drawn.find("box"));
  EXPECT_FALSE(play(level, "w").find("box"));
}

}  // namespace
}  // namespace gridwright::testing
