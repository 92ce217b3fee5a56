// The debugger on levels that have rules of their own.

#include "engine/base/json.hpp"
#include "engine/debug/debugger.hpp"
#include "engine/debug/play_file.hpp"
#include "engine/debug/rule_text.hpp"
#include "engine/debug/trace.hpp"
#include "engine/debug/why_not_at.hpp"
#include "engine/play/players.hpp"
#include "tests/debug/plays.hpp"

namespace gridwright::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;
using ::testing::StartsWith;

constexpr const char* kPull = "[ < agent | box ] -> [ < agent | < box ]";
constexpr const char* kShy = "[ > agent | spike ] -> cancel message Too sharp.";
constexpr const char* kMint = "right [ > agent ] [ coin ] -> [ > agent ] [ core ]";

Breakpoint on_line(int line) { return {.kind = Breakpoint::Kind::rule_fires, .line = line}; }

int line_just_run(const Timeline& timeline) { return timeline.record().runs.at(timeline.next_system() - 1).line; }

std::vector<TraceLine> traced_lines(const Timeline& timeline, const TraceFilter& filter) {
  std::vector<TraceLine> lines;
  must(
      trace(timeline.recording(), 0, filter, [&](Action /*action*/, const TraceLine& line) { lines.push_back(line); }));
  return lines;
}

TEST(RuleBreakpoint, StopsAtEachMatchInEitherDirection) {
  Debugger debugger(played(ruled_corridor("@.ccc.E", {"( coins )", kMint}), "right"));
  debugger.breakpoints().push_back(on_line(2));
  debugger.timeline().restart();
  std::vector<Point> stops;
  while (debugger.run(Heading::forwards)) {
    EXPECT_EQ(line_just_run(debugger.timeline()), 2);
    stops.push_back(debugger.timeline().cursor());
  }
  ASSERT_THAT(stops, SizeIs(3));
  ASSERT_TRUE(debugger.run(Heading::backwards));
  EXPECT_EQ(debugger.timeline().cursor(), stops.back());
}

TEST(RuleBreakpoint, StopsAtAChangeOfIntentsAndInACancelledAction) {
  Debugger debugger(played(ruled_corridor("$@.^E", {kPull, kShy})));
  debugger.breakpoints() = {on_line(1), on_line(2)};
  debugger.act(Action::right);
  ASSERT_TRUE(debugger.hit());
  EXPECT_THAT(debugger.timeline().just_changed().changes, IsEmpty());
  EXPECT_THAT(debugger.timeline().record().intents_after(debugger.timeline().next_system()), SizeIs(2));

  debugger.breakpoints().front().enabled = false;
  debugger.act(Action::right);
  ASSERT_TRUE(debugger.hit());
  EXPECT_EQ(debugger.hit()->breakpoint, 1U);
  EXPECT_TRUE(debugger.timeline().record().is_cancelled);
  EXPECT_TRUE(check_breakpoint(debugger.timeline().recording(), on_line(3)));
}

TEST(RuleBreakpoint, IsSavedInAVersionThatOlderProgramsRefuse) {
  const Timeline timeline = played(ruled_corridor("$@.E", {kPull}), "right");
  Value document = play_to_value(timeline, {{on_line(1)}, {}});
  EXPECT_EQ(document["version"], Value(2));
  DebugSetup setup;
  EXPECT_TRUE(snapshot(must(play_from_value(document, standard_catalog(), &setup)).state()) ==
              snapshot(timeline.state()));
  ASSERT_THAT(setup.breakpoints, SizeIs(1));
  EXPECT_EQ(breakpoint_text(timeline.state(), setup.breakpoints.front()), std::string("line 1 fires: ") + kPull);

  document.set("breakpoints", must(parse_json(R"([{"when": "rule_fires", "line": -1}])")));
  EXPECT_THAT(play_from_value(document, standard_catalog()).error().text(), HasSubstr("/breakpoints/0/line"));
}

TEST(RuleNotices, SayOnceThatARigidRuleWasTakenBack) {
  const Timeline timeline = played(ruled_corridor("@$#E", {"rigid [ > agent | box ] -> [ > agent | > box ]"}), "right");
  ASSERT_THAT(rule_notices(timeline), SizeIs(1));
  EXPECT_THAT(rule_notices(timeline).front().text, HasSubstr("took back line 1"));
  std::vector<std::string> texts;
  for (const Reason& reason : why_blocked(timeline)) texts.push_back(reason.text);
  ASSERT_THAT(texts, Contains(HasSubstr("blocked")));
  for (const std::string& text : texts) EXPECT_EQ(std::ranges::count(texts, text), 1) << text;
}

TEST(RuleSteps, StopOnEitherSideOfEachMatchOrRule) {
  Timeline timeline = played(ruled_corridor("$@.ccE", {kMint, kPull}), "right");
  const auto stops = [&](Heading heading, Stride stride) {
    timeline.go_to({0, heading == Heading::forwards ? 0 : 1});
    std::vector<int> lines;
    while (timeline.step(heading, stride) && timeline.cursor().is_mid_turn()) lines.push_back(line_just_run(timeline));
    return lines;
  };
  EXPECT_THAT(stops(Heading::forwards, Stride::match), ElementsAre(0, 1, 1, 2));
  EXPECT_THAT(stops(Heading::forwards, Stride::rule), ElementsAre(0, 1, 2));
  EXPECT_THAT(stops(Heading::backwards, Stride::rule), ElementsAre(2, 1, 0));
}

TEST(RuleCauses, LeadFromAMatchThroughItsIntentToTheMachines) {
  Level level = ruled_corridor("$@..E", {kPull});
  level.board.add({1, 0}, EntitySpec::of("plate").named("plate"));
  level.board.add({3, 0}, EntitySpec::of("gate").named("gate"));
  level.board.add({2, 0}, EntitySpec::of("plate").named("far").set("source", "channel", "b"));
  Debugger debugger(played(level, "right,right"));
  const CausalTree& tree = debugger.causes();
  std::vector<std::string> chains;
  for (std::size_t node = 0; node < tree.nodes.size(); ++node) chains.push_back(tree.chain_to(node));
  EXPECT_THAT(chains, Contains(AllOf(StartsWith("line 1 gives box #2 the intent right > "), HasSubstr("moves box #2"),
                                     HasSubstr("gate loses power"))));

  History history({debugger.timeline().recording().start().entities_at({0, 0}).back(), "position"});
  history.update(debugger.timeline());
  ASSERT_THAT(history.entries(), SizeIs(2));
  EXPECT_EQ(history.entries().front().line, 1);
}

TEST(RuleLabels, NameWhatWasMadeAndRemovedByItsPrefab) {
  Level level = corridor("@..E");
  level.prefabs.push_back({"penny", EntitySpec::of("coin")});
  level.rules = {"[ > agent ] [ exit no coin ] -> [ > agent ] [ exit penny ]", "[ penny ] -> [ ]"};
  Debugger debugger(played(level, "right"));
  const std::vector<CausalEvent>& nodes = debugger.causes().nodes;
  ASSERT_THAT(nodes, SizeIs(2));
  EXPECT_THAT(nodes[0].text, StartsWith("line 1 makes penny #"));
  EXPECT_THAT(nodes[1].text, StartsWith("line 2 removes penny #"));
}

TEST(RuleWhy, NamesTheRuleThatStoppedAnAction) {
  const Timeline cancelled = played(ruled_corridor("@.^E", {kShy}), "right,right,right");
  EXPECT_EQ(text_of(why_blocked(cancelled)), std::string("cancelled by line 1: ") + kShy);
  EXPECT_EQ(cancelled.actions_used(), 1);
  EXPECT_FALSE(cancelled.recording().last_marked(0, 3, Mark::fault));

  const std::string stop = "[ > agent | coin ] -> [ agent | coin ]";
  EXPECT_EQ(text_of(why_blocked(played(ruled_corridor("@cE", {stop}), "right"))),
            "line 1 takes the intent from hero: " + stop);
  EXPECT_EQ(text_of(why_blocked(played(ruled_corridor("$@.E", {kPull}), "right"))), "");
  EXPECT_THAT(text_of(why_blocked(played(
                  ruled_corridor("c#E", {"player = coin", "layer coin wall", "win all coin on exit"}), "right"))),
              HasSubstr("coin #2 is blocked by wall #4"));
}

TEST(RuleWhy, NamesTheLineThatEndedTheGame) {
  const auto ended = [](std::string_view cells, std::vector<std::string> rules) {
    return text_of(why_ended(played(ruled_corridor(cells, std::move(rules)), "right")));
  };
  EXPECT_EQ(ended("@cE", {"win some agent on coin"}), "Won on turn 1: line 1 holds: win some agent on coin");
  EXPECT_EQ(ended("@cE", {"lose no coin", "lose some agent on coin"}),
            "Lost on turn 1: line 2 holds: lose some agent on coin");
  EXPECT_EQ(ended("@cE", {"late [ agent coin ] -> win"}),
            "Won on turn 1: the command win was given by line 1: late [ agent coin ] -> win");
  EXPECT_EQ(
      ended("@cE", {"late [ agent coin ] -> [ coin ]"}),
      "Lost on turn 1: the agent is no longer on the board; it was removed by line 1: late [ agent coin ] -> [ coin ]");
  EXPECT_THAT(ended("@cE", {"late [ agent coin ] -> [ agent{health.health = 0} coin ]"}),
              HasSubstr("line 1 took hero from 5 to 0 health: late ["));
}

TEST(RuleWhy, TellsOfLacksWithNoAgentAndOfCapsAndMessages) {
  const Timeline agentless = played(ruled_corridor("c.cE", {"player = coin", "win all coin on exit"}), "right");
  EXPECT_THAT(players_of(agentless.state()), SizeIs(2));
  EXPECT_THAT(text_of(what_is_lacking(agentless.state())), AllOf(HasSubstr("coin #2"), HasSubstr("line 2")));

  const Timeline noisy = played(
      ruled_corridor("@cE", {"[ coin ] -> [ core ]", "+ [ core ] -> [ coin ]", "[ > agent ] -> message Hi"}), "right");
  EXPECT_THAT(text_of(rule_notices(noisy)), AllOf(StartsWith("line 1 was still changing things after 200 repeats"),
                                                  HasSubstr("a message from line 3: [ > agent ] -> message Hi")));
  EXPECT_EQ(noisy.recording().last_marked(0, 1, Mark::cap), 1);
}

TEST(RuleWhyNot, AnswersForEachRuleOrForOne) {
  const Timeline timeline = played(ruled_corridor("$@..E", {kPull, "", kShy}), "right");
  const CellAnswers all = why_not_at(timeline, {1, 0});
  ASSERT_THAT(all.rules, SizeIs(2));
  EXPECT_THAT(text_of(all.rules[1].reasons), HasSubstr("spike"));
  const CellAnswers one = why_not_at(timeline, {1, 0}, 3);
  ASSERT_THAT(one.rules, SizeIs(1));
  EXPECT_EQ(one.rules.front().line, 3);
  EXPECT_THAT(why_not_at(timeline, {-1, 7}).rules, IsEmpty());
}

TEST(RuleTrace, GivesLinesAndFiltersByThem) {
  const Timeline timeline = played(ruled_corridor("@.^cE", {kShy, kMint}), "right,right");
  const std::vector<TraceLine> lines = traced_lines(timeline, {.components = {"position"}, .systems = {"line 2"}});
  ASSERT_THAT(lines, SizeIs(3));
  EXPECT_EQ(lines[0].to_value()["line"], Value(2));
  EXPECT_THAT(lines[1].text(), StartsWith("core #"));
  EXPECT_EQ(lines[2].to_value(),
            Value::object({{"turn", 2}, {"cancelled", std::string("cancelled by line 1: ") + kShy}, {"line", 1}}));
  EXPECT_EQ(traced_lines(timeline, {.entities = {"hero"}}).front().to_value().find("line"), nullptr);
  EXPECT_FALSE(check_system(timeline.recording(), "line 3"));
}

TEST(RulePlay, TakingBackPassesOverCancelledActions) {
  Timeline timeline = played(ruled_corridor("@.^E", {kShy}), "right,right,right");
  EXPECT_TRUE(timeline.take_back());
  EXPECT_EQ(timeline.cursor().turn, 0);
  EXPECT_FALSE(timeline.take_back());
}

TEST(RulePlay, AnEditKeepsActionsByNameAndBreakpointsOnTheirRules) {
  const std::string mint = "[ mint agent ] [ coin ] -> [ agent ] [ core ]";
  Debugger debugger(played(ruled_corridor("$@.cE", {"action mint", mint, kPull}), "mint,right"));
  debugger.breakpoints() = {on_line(2), on_line(3)};
  auto change = must(debugger.change_level(ruled_corridor("$@.cE", {"action jump", "action mint", mint, kShy, kPull})));
  EXPECT_EQ(change.first_difference, std::nullopt);
  const Timeline& timeline = debugger.timeline();
  EXPECT_EQ(timeline.state().actions().text(timeline.recording().actions_to(timeline.cursor())), "mint,right");
  EXPECT_EQ(debugger.breakpoints().at(1).line, 5);

  change = must(debugger.change_level(ruled_corridor("$@.cE", {"action mint", mint})));
  EXPECT_EQ(change.first_difference, 2);
  ASSERT_THAT(debugger.breakpoints(), SizeIs(1));
  EXPECT_EQ(debugger.breakpoints().front().line, 2);
  EXPECT_EQ(must(debugger.change_level(corridor("$@.cE"))).actions_dropped, 1U);
}

TEST(RulePlay, WhatIfsOfEveryFieldLeaveAGameThatPlaysOn) {
  const Level level = ruled_corridor(
      "$@.c#.E", {kPull, kMint, "late [ agent core ] -> [ agent ] checkpoint", "[ wait agent ] -> restart"});
  const Timeline base = played(level, "right,right");
  int accepted = 0;
  std::vector<Entity> entities = base.state().world().live_entities();
  entities.push_back(base.state().entities_at({4, 0}).back());
  for (const Entity entity : entities) {
    for (const Schema* schema : base.state().world().components_of(entity)) {
      for (const std::string& field : schema->field_names()) {
        for (const Value& value : {Value(0), Value(5), Value("wall"), Value(true)}) {
          Timeline timeline(base.recording(), base.cursor());
          const bool is_made = static_cast<bool>(timeline.what_if({{entity, schema->name, field}, value}));
          EXPECT_FALSE(is_made && schema->name == "kind");
          if (!is_made) continue;
          ++accepted;
          for (const Action action : {Action::left, Action::right, Action::wait}) timeline.act(action);
          EXPECT_TRUE(snapshot(timeline.recording().state_at(timeline.cursor())) == snapshot(timeline.state()));
        }
      }
    }
  }
  EXPECT_GT(accepted, 10);
}

TEST(RulePlay, AMadePieceGlintsAndAReplacedOneRaisesNoDust) {
  const auto has_effects = [](const std::string& rule) {
    Debugger debugger(played(ruled_corridor("@.cE", {rule})));
    debugger.act(Action::right);
    return !debugger.animation().effects().empty();
  };
  EXPECT_TRUE(has_effects("[ exit no coin ] -> [ exit coin ]"));
  EXPECT_TRUE(has_effects("[ coin ] -> [ ]"));
  EXPECT_FALSE(has_effects("[ coin ] -> [ core ]"));
}

}  // namespace
}  // namespace gridwright::testing
