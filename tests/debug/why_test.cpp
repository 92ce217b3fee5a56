#include "engine/base/text.hpp"
#include "engine/debug/debugger.hpp"
#include "engine/rules/damage.hpp"
#include "engine/rules/turn.hpp"
#include "tests/debug/plays.hpp"

namespace gridwright::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using Kind = Breakpoint::Kind;

TEST(Why, NamesWhatBlockedAnAction) {
  const auto blocked = [](std::string_view cells, std::string_view actions, const char* move = "default") {
    Level level = corridor(cells);
    level.move.name = move;
    return text_of(why_blocked(played(level, actions)));
  };
  EXPECT_EQ(blocked("@.E", "right"), "");
  EXPECT_EQ(blocked("@#E", "right"), "hero is blocked by wall #4 at (1, 0)");
  EXPECT_EQ(blocked("@#E", "right", "slippery"), "hero is blocked by wall #4 at (1, 0)");
  EXPECT_EQ(blocked("@#E", "right", "mirror"), "hero is blocked by the edge of the board");
  EXPECT_EQ(blocked("@$^E", "right"), "hero is blocked by box #4 at (1, 0); box #4 is blocked by spike #6 at (2, 0)");
  EXPECT_EQ(blocked("@DE", "use_key"), "hero carries no key for door #4 at (1, 0)");
  EXPECT_EQ(blocked("@.DE", "use_key"), "nothing beside the agent is locked");
  EXPECT_EQ(blocked("@kE", "pick_up"), "nothing on the agent's cell can be picked up");
}

TEST(Why, TellsHowAGameEndedAndWhatIsLacking) {
  EXPECT_EQ(text_of(why_ended(played(corridor("@^~~E"), "right,right,right"))),
            "Lost on turn 3: hero is dead; Turn 3: poison_cloud #8 took hero from 1 to 0 health; "
            "Turn 2: poison_cloud #6 took hero from 2 to 1 health; Turn 1: spike #4 took hero from 5 to 2 health");
  EXPECT_THAT(text_of(why_ended(played(corridor("@E"), "right"))), HasSubstr("Won on turn 1: the objective"));
  Level level = corridor("@*E");
  EXPECT_EQ(text_of(what_is_lacking(played(level).state())),
            "core #4 is required and has not been picked up; hero is not on an exit");
  level.turn_limit = 1;
  EXPECT_EQ(text_of(why_ended(played(level, "wait"))), "Lost on turn 1: the limit of 1 turn is reached");
}

TEST(History, FollowsAFieldAsThePlayGrowsAndBranches) {
  Timeline timeline = played(corridor("@^~.E"), "right");
  History health(hero_probe(timeline, "health", "current"));
  health.update(timeline);
  timeline.act(Action::right);
  timeline.act(Action::right);
  health.update(timeline);
  EXPECT_THAT(health.series(100), ElementsAre(5, 2, 1, 1));
  ASSERT_EQ(health.entries().size(), 2);
  const History::Entry hit = health.entries()[0];
  EXPECT_EQ(hit.system.text() + " " + hit.before + " " + hit.after, "damage 5 2");
  EXPECT_TRUE(timeline.state().world().has<Damage>(hit.cause));

  timeline.go_to(hit.point);
  health.update(timeline);
  EXPECT_EQ(health.value().integer(), 2);
  EXPECT_EQ(health.count_until(timeline.cursor()), 1);
  must(timeline.what_if({health.probe(), 4}));
  timeline.act(Action::left);
  health.update(timeline);
  EXPECT_THAT(health.series(100), ElementsAre(5, 4, 4));
  EXPECT_EQ(health.entries().back().system, what_if_system());
}

/// The turns at which a run stops, which must be the same both ways.
std::vector<int> stops(Debugger& debugger, const Breakpoint& breakpoint) {
  debugger.breakpoints() = {breakpoint};
  debugger.timeline().restart();
  std::vector<Point> points;
  std::vector<int> turns;
  while (debugger.run(Heading::forwards)) {
    turns.push_back(debugger.timeline().cursor().turn);
    if (!debugger.timeline().is_at_end()) points.push_back(debugger.timeline().cursor());
  }
  for (; !points.empty() && debugger.run(Heading::backwards); points.pop_back()) {
    EXPECT_EQ(debugger.timeline().cursor(), points.back());
  }
  EXPECT_THAT(points, IsEmpty());
  EXPECT_FALSE(debugger.run(Heading::backwards));
  return turns;
}

TEST(Breakpoints, EveryKindStopsARunBothWays) {
  Debugger debugger(played(corridor("@kD^~E"), "right,pick_up,use_key,right,right,right,right"));
  EXPECT_THAT(stops(debugger, {.probe = {{}, "health", "health"}}), ElementsAre(5, 6));
  EXPECT_THAT(stops(debugger, {.probe = {{}, "health", "max"}}), IsEmpty());
  EXPECT_THAT(stops(debugger, {.probe = hero_probe(debugger.timeline(), "inventory", "items")}), ElementsAre(2, 3));
  EXPECT_THAT(stops(debugger, {.kind = Kind::condition, .text = "health.current < 3"}), ElementsAre(5));
  EXPECT_THAT(stops(debugger, {.kind = Kind::enters_cell, .cell = {2, 0}}), ElementsAre(4));
  EXPECT_THAT(stops(debugger, {.kind = Kind::removed}), ElementsAre(2, 3));
  EXPECT_THAT(stops(debugger, {.kind = Kind::system_writes, .text = "unlock"}), ElementsAre(3));
  EXPECT_THAT(stops(debugger, {.kind = Kind::win}), ElementsAre(7));
  EXPECT_THAT(stops(debugger, {.kind = Kind::loss}), IsEmpty());
  EXPECT_THAT(stops(debugger, {.kind = Kind::win, .enabled = false}), IsEmpty());
  EXPECT_THAT(
      check_breakpoint(debugger.timeline().recording(), {.kind = Kind::system_writes, .text = "unlok"})->message,
      HasSubstr("the nearest is \"unlock\""));
}

TEST(Breakpoints, AreFoundFarBack) {
  Debugger debugger(played(corridor("@^.E"), "right,right"));
  for (int turn = 0; turn < 3000; ++turn) debugger.timeline().act(Action::wait);
  EXPECT_THAT(stops(debugger, {.probe = {{}, "health"}}), ElementsAre(1));
}

struct Blister {
  int size = 1;

  static Schema declare() { return describe<Blister>("blister", "", {}, {field("size", &Blister::size, "")}); }
};

void chafe(Turn& turn) {
  if (turn.action() != Action::wait) return;
  const Entity blister = turn.world().create();
  turn.world().emplace(blister, *turn.agent_position());
  turn.world().emplace(blister, Blister{});
  hurt(turn.world(), turn.agent(), 5);
}

TEST(Debugger, ExplainsAMechanicFromOutsideTheEngine) {
  Catalog catalog = standard_catalog();
  catalog.rules.add_components<Blister>();
  catalog.rules.add_system({"chafe", "", system_function<chafe>});
  catalog.rules.place_last(Phase::arrival, {"chafe"});
  Debugger debugger(played(corridor("@.E"), "right,wait", catalog));
  EXPECT_THAT(text_of(debugger.why().ended), HasSubstr("the system chafe took hero from 5 to 0"));
  EXPECT_THAT(stops(debugger, {.kind = Kind::made}), ElementsAre(2));
  EXPECT_THAT(stops(debugger, {.kind = Kind::loss}), ElementsAre(2));
  EXPECT_THAT(stops(debugger, {.kind = Kind::condition, .text = "blister.size == 1"}), ElementsAre(2));
}

}  // namespace
}  // namespace gridwright::testing
