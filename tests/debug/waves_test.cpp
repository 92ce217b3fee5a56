#include "app/editor/pieces/guard_thought.hpp"
#include "engine/base/json.hpp"
#include "engine/debug/debugger.hpp"
#include "engine/debug/play_file.hpp"
#include "engine/debug/table_view.hpp"
#include "engine/debug/trace.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/pieces/hazards/turrets.hpp"
#include "engine/rules/turn.hpp"
#include "tests/debug/plays.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/random_levels.hpp"
#include "tests/support/wired_levels.hpp"

namespace gridwright::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::StartsWith;

Level level_of(const char* text) { return must(parse_level(text)); }

CausalTree tree_of(const Timeline& timeline) {
  return causal_tree(timeline.record(), Labels(timeline.state(), timeline.record().journal));
}

std::vector<std::string> chains_of(const Timeline& timeline) {
  const CausalTree tree = tree_of(timeline);
  std::vector<std::string> chains;
  for (std::size_t node = 0; node < tree.nodes.size(); ++node) chains.push_back(tree.chain_to(node));
  return chains;
}

std::vector<TraceLine> traced(const Timeline& timeline, const TraceFilter& filter = {}) {
  std::vector<TraceLine> lines;
  must(
      trace(timeline.recording(), 0, filter, [&](Action /*action*/, const TraceLine& line) { lines.push_back(line); }));
  return lines;
}

TEST(Waves, TheCausalTreeHangsUnderTheMoveThatSetItOff) {
  EXPECT_THAT(chains_of(played(level_of(kChainLevel), "wait,right")),
              Contains("push moves box > box presses plate > gate gets power > gate opens > laser lights receiver"));
  EXPECT_THAT(chains_of(played(level_of(kChainLevel), "wait,wait")), IsEmpty());
}

TEST(Waves, EachOfSeveralMovesHasItsOwnConsequences) {
  const auto on_belt = [](const char* id) {
    return std::vector{EntitySpec::of("conveyor").named(std::string("belt_") + id), EntitySpec::of("box").named(id)};
  };
  const Level level = board({"ap", "bq", "@E"}, {{'a', on_belt("a")},
                                                 {'b', on_belt("b")},
                                                 {'p', {EntitySpec::of("plate").named("p")}},
                                                 {'q', {EntitySpec::of("plate").named("q")}}});
  const Timeline timeline = played(level, "wait");
  EXPECT_THAT(chains_of(timeline), ElementsAre("belt_a carries a", "belt_a carries a > a presses p", "belt_b carries b",
                                               "belt_b carries b > b presses q"));
}

TEST(Waves, AreSteppedThroughForwardsAndBackwards) {
  Timeline timeline = played(level_of(kChainLevel), "wait,right");
  const int waves = std::ranges::max(timeline.record().runs, {}, &SystemRun::wave).wave;
  ASSERT_GE(waves, 4);
  timeline.go_to({0, 1});
  std::vector<Value> states{snapshot(timeline.state())};
  std::vector<int> just_run;
  while (timeline.step(Heading::forwards, Stride::wave)) {
    states.push_back(snapshot(timeline.state()));
    just_run.push_back(timeline.record().runs[timeline.next_system() - 1].wave);
  }
  ASSERT_EQ(std::ssize(just_run), waves + 2) << "the action, each wave, and the rest of the turn";
  for (int wave = 0; wave <= waves; ++wave) EXPECT_EQ(just_run[static_cast<std::size_t>(wave)], wave);
  EXPECT_EQ(states[1][R"("plate" source)"]["on"], Value(false));
  EXPECT_EQ(states[2][R"("plate" source)"]["on"], Value(true));
  EXPECT_EQ(states[2][R"("receiver" source)"]["on"], Value(false));
  for (states.pop_back(); !states.empty(); states.pop_back()) {
    ASSERT_TRUE(timeline.step(Heading::backwards, Stride::wave));
    EXPECT_EQ(snapshot(timeline.state()), states.back());
  }
}

TEST(Waves, AreInTheTraceWithTheirCauses) {
  const Timeline timeline = played(level_of(kChainLevel), "wait,right");
  const Value pressed = traced(timeline, {{"plate"}}).back().to_value();
  EXPECT_EQ(pressed["wave"], Value(1));
  EXPECT_TRUE(pressed["cause"].is_null());
  const Value powered = traced(timeline, {{"gate"}, {"powered"}}).back().to_value();
  EXPECT_EQ(powered["wave"], Value(2));
  EXPECT_EQ(powered["cause"], pressed["consequence"]);
  EXPECT_EQ(traced(timeline, {{"box"}}).back().to_value().find("wave"), nullptr);
}

void expect_sound(const TurnRecord& record, const CausalTree& tree) {
  SystemRun last;
  for (std::size_t index = 0; index < record.runs.size(); ++index) {
    const SystemRun& run = record.runs[index];
    const Events events = record.events(index);
    EXPECT_EQ(run.first_change, last.last_change);
    EXPECT_NE(run.system.text(), kSettleSystem);
    EXPECT_NE(run.part_phase, Phase::settle);
    EXPECT_TRUE(run.wave == 0 || !events.changes.empty() || !events.notes.empty());
    for (const Change& change : events.changes) EXPECT_EQ(change.system.text(), run.system.text());
    last = run;
  }
  EXPECT_EQ(last.last_change, record.journal.size());
  EXPECT_EQ(last.last_note, record.notes.size());
  ASSERT_EQ(tree.of_consequence.size(), record.consequences.size());
  for (const std::size_t node : tree.of_consequence) {
    const CausalEvent& cause = tree.nodes.at(tree.nodes[node].cause.value());
    EXPECT_LT(cause.wave, tree.nodes[node].wave);
    EXPECT_LE(cause.run, tree.nodes[node].run);
  }
}

TEST(Waves, OfRandomLevelsAreRecordedWholeAndWindBack) {
  std::size_t consequences = 0;
  for (std::uint32_t seed = 0; seed < 300 && !HasFailure(); ++seed) {
    SCOPED_TRACE(seed);
    Timeline timeline = played(mixed_level(seed));
    State plain = timeline.state();
    for (std::uint32_t turn = 0; turn < 6; ++turn) {
      const Action action = kActions.at((seed + turn * turn) % 4);
      const Value before = snapshot(plain);
      if (!timeline.act(action)) break;
      const bool failed = step(plain, action).failed();
      EXPECT_EQ(snapshot(timeline.state()), snapshot(plain));
      expect_sound(timeline.record(), tree_of(timeline));
      EXPECT_EQ(snapshot(timeline.recording().state_at({0, timeline.cursor().turn, 0})), before);
      if (failed) break;
      consequences += timeline.record().consequences.size();
    }
  }
  EXPECT_GT(consequences, 200U);
}

TEST(FailedTurns, AreReportedAndLeaveThePlayAsItWas) {
  const std::string reason =
      "the turn was taken back because its consequences never settle (the circuit of laser at 0,0, gate at 2,0 and "
      "receiver at 4,0 goes round in a loop)";
  Timeline timeline = played(level_of(kRestlessLevel), "wait");
  const Value before = snapshot(timeline.state());
  timeline.act(Action::right);
  EXPECT_EQ(snapshot(timeline.state()), before);
  EXPECT_EQ(timeline.recording().last_marked(0, 2, Mark::fault), 2);
  EXPECT_EQ(why_blocked(timeline).at(0).text, reason);
  const CausalTree tree = tree_of(timeline);
  EXPECT_THAT(tree.chain_to(tree.of_consequence.back()), AllOf(StartsWith("the action"), HasSubstr(" > ... > ")));
  ASSERT_TRUE(timeline.step(Heading::backwards, Stride::wave));
  EXPECT_EQ(snapshot(timeline.state()), before);

  timeline.act(Action::left);
  History cell(hero_probe(timeline, "position"));
  cell.update(timeline);
  ASSERT_EQ(cell.entries().size(), 1);
  EXPECT_EQ(cell.entries()[0].point.turn, 3);
  EXPECT_EQ(traced(timeline, {{"hero"}}).front().to_value(), Value::object({{"turn", 2}, {"fault", reason}}));
  const Timeline reopened = must(play_from_value(play_to_value(timeline), standard_catalog()));
  EXPECT_EQ(snapshot(reopened.state()), snapshot(timeline.state()));
  EXPECT_EQ(reopened.state().turn(), 2);
}

TEST(FailedTurns, CostNoStars) {
  const Timeline timeline = played(level_of(kRestlessLevel), "right,left,left");
  EXPECT_EQ(timeline.actions_used(), 2);
  EXPECT_EQ(timeline.stars(), 3);
}

TEST(MadeEntities, AreToldApartWhenTheyShareASlot) {
  const EntitySpec turret = EntitySpec::of("turret").set("turret", "period", 4).set("turret", "countdown", 1);
  Debugger debugger(played(board({"T..#", "@..E"}, {{'T', {turret}}}), "wait,wait,wait,wait,wait,wait"));
  Timeline& timeline = debugger.timeline();
  const Entity second = timeline.state().world().first_live<Shot>();
  timeline.go_to({0, 2});
  const Entity first = timeline.state().world().first_live<Shot>();
  ASSERT_TRUE(first && second && first != second && first.index == second.index);

  timeline.go_to({0, 6});
  TableView table;
  table.update(timeline, {.components = {"shot"}, .against = Point{0, 2}});
  ASSERT_EQ(table.rows().size(), 2);
  EXPECT_EQ(table.rows()[0].change, RowChange::added);
  EXPECT_EQ(table.rows()[1].change, RowChange::removed);

  debugger.watch({first, "position"});
  const History& flight = debugger.watches().front();
  EXPECT_THAT(flight.label(), StartsWith("shot #"));
  EXPECT_TRUE(flight.value().is_null());
  EXPECT_THAT(flight.entries().front().cause_label, StartsWith("turret"));
  EXPECT_EQ(flight.entries().back().after, "");
  EXPECT_LT(flight.entries().back().point.turn, 5);

  timeline.restart();
  debugger.breakpoints().push_back({.kind = Breakpoint::Kind::made});
  for (const Entity shot : {first, second}) {
    ASSERT_TRUE(debugger.run(Heading::forwards));
    EXPECT_EQ(debugger.hit()->entity, shot);
  }
  debugger.breakpoints() = {{.kind = Breakpoint::Kind::removed, .probe = {first, ""}}};
  ASSERT_TRUE(debugger.run(Heading::backwards));
  EXPECT_THAT(chains_of(timeline), Contains(AllOf(StartsWith("shot #"), HasSubstr("hits wall"))));
  for (const TraceLine& line : traced(timeline, {{"shot"}})) EXPECT_THAT(line.label, StartsWith("shot #"));

  timeline.go_to({0, 6});
  must(timeline.what_if({{second, "shot", "amount"}, 2}));
  EXPECT_EQ(must(play_from_value(play_to_value(timeline), standard_catalog())).state().world().get<Shot>(second).amount,
            2);
}

std::vector<std::string> tried_by(const GuardThought& thought) {
  std::vector<std::string> tried;
  for (const GuardThought::Line& line : thought.lines) {
    if (line.outcome == GuardThought::Outcome::untried || line.kind == Behaviour::Kind::selector) continue;
    tried.push_back(line.text + (line.outcome == GuardThought::Outcome::yes ? ": yes" : ": no"));
  }
  return tried;
}

TEST(GuardThought, HasTheConditionsTestedTheirAnswersAndTheLeafChosen) {
  Timeline timeline = played(board({"G....@E"}, {{'G', {EntitySpec::of("guard").named("G")}}}));
  const Entity guard = timeline.state().find("G");
  EXPECT_FALSE(guard_thought(timeline, guard).point);
  EXPECT_THAT(guard_thought(timeline, timeline.state().agent()).lines, IsEmpty());
  timeline.act(Action::left);
  EXPECT_THAT(tried_by(guard_thought(timeline, guard)),
              ElementsAre("if sees_target: no", "if is_alert: no", "patrol: no", "return: no", "wait: yes"));
  timeline.act(Action::wait);
  const GuardThought chasing = guard_thought(timeline, guard);
  EXPECT_THAT(tried_by(chasing), ElementsAre("if sees_target: yes", "then chase: yes"));
  EXPECT_EQ(chasing.lines.at(chasing.chosen.value()).text, "then chase");
  EXPECT_EQ(chasing.deed, "steps right");
  const Result<Done> refused = timeline.what_if({{guard, "guard", "behaviour"}, "dance"});
  ASSERT_FALSE(refused);
  EXPECT_THAT(refused.error().message, HasSubstr("unknown leaf"));
}

}  // namespace
}  // namespace gridwright::testing
