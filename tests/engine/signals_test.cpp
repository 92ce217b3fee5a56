// Power, gates, lasers, turrets, bombs, triggers and counters.

#include <gmock/gmock.h>

#include "engine/level/from_state.hpp"
#include "engine/level/pieces.hpp"
#include "engine/level/traits.hpp"
#include "engine/level/validate.hpp"
#include "engine/pieces/hazards/bombs.hpp"
#include "engine/pieces/hazards/lasers.hpp"
#include "engine/pieces/hazards/turrets.hpp"
#include "engine/pieces/items/counters.hpp"
#include "engine/pieces/signals/power.hpp"
#include "engine/pieces/signals/triggers.hpp"
#include "engine/rules/turn.hpp"
#include "engine/solver/solver.hpp"
#include "tests/support/boards.hpp"

namespace gridwright::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::UnorderedElementsAre;

EntitySpec of(const char* prefab) { return EntitySpec::of(prefab); }
EntitySpec laser(const char* facing) { return of("laser").set("laser", "facing", facing).set("laser", "amount", 1); }
EntitySpec trigger(const char* field, const Value& value) { return of("trigger").set("trigger", field, value); }
EntitySpec energy(int amount) { return of("energy").set("counter", "amount", amount); }

///     _  plate   S  switch   G  gate "it"   -  wire    L, V  lasers facing right and down   /, \  mirrors
///     R  receiver   T  turret   B  bomb   X  cracked wall
Level machine(const std::vector<std::string>& rows, Symbols more = {}) {
  more.insert({{'_', {of("plate")}},
               {'S', {of("switch")}},
               {'G', {of("gate").named("it")}},
               {'-', {of("wire")}},
               {'L', {laser("right")}},
               {'V', {laser("down")}},
               {'/', {of("mirror")}},
               {'\\', {of("mirror").set("mirror", "slant", "falling")}},
               {'R', {of("receiver")}},
               {'T', {of("turret").set("turret", "amount", 1)}},
               {'B', {of("bomb").set("bomb", "amount", 1)}},
               {'X', {of("cracked_wall")}}});
  return board(rows, more);
}

bool opens(const Level& level, std::string_view letters) {
  const State state = play(level, letters);
  return !state.world().has<Blocking>(state.find("it"));
}

template <class T>
std::vector<Cell> cells_with(const State& state) {
  std::vector<Cell> cells;
  for (const auto [entity, component, position] : state.world().view<T, Position>()) cells.push_back(position);
  std::ranges::sort(cells, reads_before);
  return cells;
}

std::vector<Cell> beam(const State& state) {
  std::vector<Cell> cells;
  beam_of(state, state.world().first_live<Laser>(), cells);
  return cells;
}

int energy_after(const Level& level, std::string_view letters) {
  return read_out(play(level, letters)).figures.at(0).amount;
}

std::vector<std::string> errors(const Level& level) {
  return problem_lines(validate(level, standard_catalog()), Severity::error);
}
std::vector<std::string> warnings(const Level& level) {
  return problem_lines(validate(level, standard_catalog()), Severity::warning);
}

/// Each event of one turn, after the events that brought it about.
class Story : public TurnObserver {
 public:
  Story(State state, Action action) : state_(std::move(state)) { step(state_, action, this); }
  std::vector<std::string> chains;

  void phase_started(Phase /*phase*/) override {}
  void system_started(Symbol /*system*/) override {}
  void system_finished(Symbol /*system*/) override {}
  void settling_started() override { steps_.clear(); }
  void consequence_started(const Consequence& /*consequence*/, const Causation& causation) override {
    steps_.push_back(causation.parent ? steps_.at(static_cast<std::size_t>(*causation.parent)) : "");
  }
  void noted(const Note& note) override {
    if (note.kind != Note::Kind::event || steps_.empty()) return;
    const auto name = [&](Entity entity) { return entity ? " " + state_.origin(entity).prefab.text() : ""; };
    chains.push_back(steps_.back() += name(note.subject) + " " + note.verb + name(note.other) + ";");
  }

 private:
  State state_;
  std::vector<std::string> steps_;
};

TEST(Gates, APushLetsALaserThroughInOneCausalChain) {
  const Story story(play(machine({"@$_.", "L.G."}), "w"), Action::right);
  EXPECT_THAT(story.chains, Contains(" box presses plate; gate gets power; gate opens; laser shines through gate;"));
}

TEST(Gates, FollowAPlateUnlessTheyLatch) {
  EXPECT_TRUE(opens(machine({"@_.G"}), "r"));
  EXPECT_FALSE(opens(machine({"@_.G"}), "rr"));
  EXPECT_TRUE(opens(machine({"@_.G"}, {{'G', {of("latching_gate").named("it")}}}), "rr"));
}

TEST(Gates, DoNotCloseOnWhatStandsInThem) {
  EXPECT_TRUE(opens(machine({"@_G."}), "rrw"));
  EXPECT_FALSE(opens(machine({"@_G."}), "rrr"));
  EXPECT_TRUE(
      opens(machine({"@_.$G"}, {{'$', {}}, {'G', {of("gate").named("it").remove("blocking"), pieces::box()}}}), "w"));
}

TEST(Gates, NeedAnyOrAllOfTheirChannel) {
  const Symbols all{{'G', {of("gate").named("it").set("powered", "needs", "all")}}};
  EXPECT_TRUE(opens(machine({"@$_._G"}), "r"));
  EXPECT_FALSE(opens(machine({"@$_._G"}, all), "r"));
  EXPECT_TRUE(opens(machine({"@$_G", "_..."}, all), "rdl"));
  EXPECT_FALSE(opens(machine({"@G"}, all), "w"));
  EXPECT_FALSE(opens(machine({"@_G"}, {{'_', {of("plate").set("source", "channel", "b")}}}), "r"));
}

TEST(Plates, FeelCratesButNotLootOrSpikes) {
  EXPECT_FALSE(opens(machine({"@xG"}, {{'x', {of("plate"), pieces::coin(), pieces::spike()}}}), "w"));
  EXPECT_TRUE(opens(machine({"@x.G", ".._."}, {{'x', {of("crate")}}}), "w"));
}

TEST(Switches, ToggleAtEachEntry) {
  const Level level = machine({"@S.G"});
  EXPECT_TRUE(opens(level, "rwr"));
  EXPECT_FALSE(opens(level, "rrl"));
  // The box goes over it, and then the agent does.
  EXPECT_TRUE(opens(machine({"@$S..G"}), "r"));
  EXPECT_FALSE(opens(machine({"@$S..G"}), "rr"));
}

TEST(Wires, JoinWhatTheyTouchInPlaceOfAChannel) {
  EXPECT_TRUE(opens(machine({"@_--.", "...-G"}, {{'_', {of("plate").set("source", "channel", "b")}}}), "r"));
  EXPECT_FALSE(opens(machine({"@_-.-G"}), "r"));
  EXPECT_THAT(live_wires(play(machine({"@_-.-G"}), "r")), ElementsAre(Cell{2, 0}));
}

TEST(Wires, StopCarryingOnceTheyAreGone) {
  const Level level = machine({"@_-x-G"}, {{'x', {of("wire").set("lifetime", "turns", 2)}}});
  EXPECT_TRUE(opens(level, "r"));
  EXPECT_FALSE(opens(level, "rww"));
}

TEST(Power, ACircuitThatNeverSettlesTakesTheTurnBack) {
  const Symbols inverted{{'G', {of("gate").set("powered", "inverted", true)}}};
  State state = play(machine({"LGR", "@.."}, inverted));
  const std::string before = describe_state(state);
  EXPECT_STREQ(step(state, Action::right).fault, "its consequences never settle");
  EXPECT_EQ(describe_state(state), before);
}

TEST(Lasers, AreTurnedByMirrorsAndPassOverLava) {
  const Level level = machine({"L~\\@", "R./G"});
  EXPECT_THAT(beam(play(level)), ElementsAre(Cell{1, 0}, Cell{2, 0}, Cell{2, 1}, Cell{1, 1}, Cell{0, 1}));
  EXPECT_TRUE(opens(level, "w"));
}

TEST(Lasers, ALoopOfMirrorsEndsAtTheLaser) {
  const State state = play(machine({"/L\\@", "\\./."}, {{'L', {laser("right").remove("blocking")}}}), "w");
  EXPECT_EQ(beam(state).size(), 6U);
  EXPECT_EQ(beam(state).back(), (Cell{1, 0}));
}

TEST(Lasers, HurtOnceATurnButNotOnTheWayOut) {
  const Level level = machine({"L..", ".@."});
  EXPECT_EQ(agent_health(play(level, "u")), 4);
  EXPECT_EQ(agent_health(play(level, "uwr")), 2);
  EXPECT_EQ(agent_health(play(level, "ud")), 4);
}

TEST(Lasers, HurtWhatRunsThroughAndAreStoppedByBoxes) {
  const Symbols fast{{'@', {pieces::agent().affect(pieces::boots())}}};
  EXPECT_EQ(agent_health(play(machine({".V.", "@.."}, fast), "r")), 4);
  EXPECT_EQ(agent_health(play(machine({".V.", ".$.", "@.."}), "r")), 5);
}

TEST(Lasers, ATripwireIsQuietUntilItIsBroken) {
  const Symbols alarm{{'G', {of("latching_gate").named("it").set("powered", "inverted", true)}}};
  EXPECT_FALSE(opens(machine({"L.R", "G@."}, alarm), "ww"));
  EXPECT_TRUE(opens(machine({"L.R", "G@."}, alarm), "ud"));
}

TEST(Lasers, ShineOnlyWithPowerIfTheyNeedIt) {
  const Level level = machine({"L..", "@_."}, {{'L', {laser("right").set("powered", "channel", "a")}}});
  EXPECT_THAT(beam(play(level, "w")), IsEmpty());
  EXPECT_EQ(beam(play(level, "r")).size(), 2U);
}

TEST(Mirrors, FollowFlipsAndTurns) {
  for (const Orientation orientation : {kFlipHorizontal, kFlipVertical, kClockwise}) {
    Row row = to_row(Mirror{});
    schema_of<Mirror>().reorient(row.data(), orientation);
    EXPECT_EQ(from_row<Mirror>(row.data()).slant, Slant::falling);
  }
}

TEST(Turrets, FireByTheirPeriodAndShotsTravel) {
  const Level level = machine({"T....#", "@....."});
  EXPECT_THAT(cells_with<Shot>(play(level, "w")), ElementsAre(Cell{1, 0}));
  EXPECT_THAT(cells_with<Shot>(play(level, "wwww")), ElementsAre(Cell{1, 0}, Cell{4, 0}));
  EXPECT_THAT(cells_with<Shot>(play(level, "wwwww")), ElementsAre(Cell{2, 0}));
}

TEST(Turrets, ShotsHitWhatTheyReachOrWhatWalksIntoThem) {
  EXPECT_EQ(agent_health(play(machine({"T.@"}), "ww")), 4);
  EXPECT_EQ(agent_health(play(machine({"T.@"}), "wl")), 4);
  EXPECT_EQ(agent_health(play(machine({"T$@"}), "ww")), 5);
  EXPECT_EQ(agent_health(play(machine({"T.@.."}, {{'T', {of("turret").set("turret", "speed", 4)}}}), "w")), 0);
}

TEST(Turrets, AKillIsJudgedInItsOwnTurnUnderEitherJudge) {
  for (const Judge judge : {Judge::turn, Judge::submove}) {
    Level level = machine({"T@"}, {{'T', {of("turret")}}});
    level.judge = judge;
    EXPECT_EQ(play(level, "w").status(), GameStatus::lost);
  }
}

TEST(Turrets, LeaveAFiniteNumberOfStates) {
  EXPECT_EQ(solve(play(machine({"T....", "@.#E#"}, {{'E', {pieces::exit(), pieces::wall()}}}))).verdict,
            Verdict::unsolvable);
}

TEST(Bombs, AreLitByAPushAndGoOffTwoActionsLater) {
  const Level level = machine({"@B.XX"});
  EXPECT_EQ(cells_with<Bomb>(play(level, "wwww")).size(), 1U);
  EXPECT_EQ(cells_with<Lit>(play(level, "rw")).size(), 1U);
  EXPECT_THAT(cells_with<Breakable>(play(level, "rww")), ElementsAre(Cell{4, 0}));
  EXPECT_EQ(agent_health(play(level, "rww")), 4);
  EXPECT_EQ(agent_health(play(level, "rwl")), 5);
}

TEST(Bombs, SetEachOtherOffButNotThroughWalls) {
  const Symbols wide{{'B', {of("bomb").set("bomb", "radius", 2)}}};
  const State state = play(machine({"@B.B.BXX", "#.#.#.##", "..B..X.."}, wide), "rld");
  EXPECT_THAT(cells_with<Bomb>(state), ElementsAre(Cell{2, 2}));
  EXPECT_THAT(cells_with<Breakable>(state), ElementsAre(Cell{7, 0}));
}

TEST(Bombs, AreLitByBeamsShotsAndPower) {
  EXPECT_EQ(cells_with<Lit>(play(machine({"L.B@"}), "w")).size(), 1U);
  EXPECT_EQ(cells_with<Lit>(play(machine({"T.B@"}), "ww")).size(), 1U);
  const Level wired = machine({"@_.B"}, {{'B', {of("bomb").set("powered", "channel", "a")}}});
  EXPECT_THAT(cells_with<Lit>(play(wired, "w")), IsEmpty());
  EXPECT_EQ(cells_with<Lit>(play(wired, "r")).size(), 1U);
}

TEST(Triggers, OpenGatesDoorsAndWallsForGood) {
  for (const char* prefab : {"gate", "door", "wall"}) {
    const Level level = machine({"@tG"}, {{'t', {trigger("open", "it")}}, {'G', {of(prefab).named("it")}}});
    EXPECT_FALSE(opens(level, "w")) << prefab;
    EXPECT_TRUE(opens(level, "rlw")) << prefab;
  }
}

TEST(Triggers, ShowAMessageForOneTurnAndOnlyOnce) {
  const Level level = machine({"@t"}, {{'t', {trigger("message", "Hello")}}});
  EXPECT_THAT(read_out(play(level, "r")).messages, ElementsAre("Hello"));
  EXPECT_THAT(read_out(play(level, "rw")).messages, IsEmpty());
  EXPECT_THAT(read_out(play(level, "rlr")).messages, IsEmpty());
}

TEST(Triggers, WaitForTheirConditions) {
  const auto fires = [](EntitySpec spec, std::string_view letters) {
    const Symbols symbols{
        {'t', {spec.set("trigger", "remove", "it")}}, {'c', {pieces::coin().named("coin")}}, {'e', {energy(10)}}};
    return !play(machine({"@$t.", "_ceG"}, symbols), letters).find("it");
  };
  EXPECT_FALSE(fires(of("trigger"), "r"));
  EXPECT_TRUE(fires(trigger("when", "body"), "r"));
  EXPECT_FALSE(fires(trigger("when", "powered").set("powered", "channel", "a"), "r"));
  EXPECT_TRUE(fires(trigger("when", "powered").set("powered", "channel", "a"), "d"));
  EXPECT_FALSE(fires(trigger("when", "gone").set("trigger", "watched", "coin"), "dr"));
  EXPECT_TRUE(fires(trigger("when", "gone").set("trigger", "watched", "coin"), "drp"));
  EXPECT_FALSE(fires(trigger("when", "at_most").set("trigger", "amount", 8), "d"));
  EXPECT_TRUE(fires(trigger("when", "at_most").set("trigger", "amount", 8), "du"));
  EXPECT_TRUE(fires(trigger("when", "at_least").set("trigger", "amount", 10), "w"));
  EXPECT_FALSE(fires(trigger("when", "at_least").set("trigger", "amount", 11), "w"));
}

TEST(Triggers, ASpawnedBodyWaitsForRoom) {
  const Level level = machine({"@t."}, {{'t', {trigger("spawn", "wall")}}});
  EXPECT_THAT(cells_with<Blocking>(play(level, "rw")), IsEmpty());
  EXPECT_THAT(cells_with<Blocking>(play(level, "rrl")), ElementsAre(Cell{1, 0}));
}

TEST(Triggers, WhatTheySpawnPlaysAndSurvivesARoundTrip) {
  Level level =
      machine({"@t...E"}, {{'t', {trigger("spawn", "hound").set("trigger", "spawn_offset", Value::list({4, 0}))}}});
  level.prefabs.push_back({"hound", pieces::chaser("hero", pieces::Chase::path, 2)});
  EXPECT_EQ(agent_health(play(level, "rwwww")), 3);
  EXPECT_EQ(describe_state(play(from_state(play(level, "rw"), level), "www")), describe_state(play(level, "rwwww")));
}

TEST(Triggers, TheSolverCountsOnWhatTheySpawn) {
  const Level level = machine({"t@#E"}, {{'t', {trigger("spawn", "ghost")}}});
  EXPECT_EQ(solve(play(level)).minimum(), 5);
}

TEST(Spawning, WhatCannotBeSpawnedIsAnError) {
  const auto refusal = [](const char* name) {
    Level level = machine({"@tE"}, {{'t', {trigger("spawn", name)}}});
    level.prefabs = {{"chest", pieces::box().carry(pieces::coin())},
                     {"hen", trigger("spawn", "egg")},
                     {"egg", trigger("spawn", "hen")}};
    return errors(level);
  };
  EXPECT_THAT(refusal("bx"), ElementsAre(::testing::AllOf(HasSubstr("/components/trigger/spawn: unknown prefab \"bx\""),
                                                          HasSubstr("box"))));
  EXPECT_THAT(refusal("agent"), ElementsAre(HasSubstr("it is an agent")));
  EXPECT_THAT(refusal("chest"), ElementsAre(HasSubstr("it holds other entities")));
  EXPECT_THAT(refusal("hen"), ElementsAre(HasSubstr("for ever: hen, egg, hen")));
}

TEST(Counters, PayForMovesThatGetSomewhere) {
  const Level level = machine({"@...", "e###"}, {{'e', {energy(2)}}});
  EXPECT_EQ(energy_after(level, "wulpr"), 1);
  EXPECT_EQ(agent_cell(play(level, "rrr")), (Cell{2, 0}));
  EXPECT_EQ(
      energy_after(machine({"@..e"}, {{'e', {energy(2)}}, {'@', {pieces::agent().affect(pieces::boots())}}}), "r"), 1);
}

TEST(Counters, AStepIsPaidWholeOrRefused) {
  const auto with_gold = [](int gold) {
    const EntitySpec purse = energy(gold).set("counter", "name", "gold").set("counter", "move_cost", 0);
    return machine({"@t.e"}, {{'e', {energy(5), purse}},
                              {'t', {of("toll"), of("toll").set("toll", "counter", "gold"), pieces::box()}}});
  };
  EXPECT_EQ(energy_after(with_gold(1), "r"), 3);
  EXPECT_EQ(energy_after(with_gold(0), "r"), 5);
  EXPECT_EQ(agent_cell(play(with_gold(0), "r")), (Cell{0, 0}));
  EXPECT_THAT(cells_with<Pushable>(play(with_gold(0), "r")), ElementsAre(Cell{1, 0}));
}

TEST(Counters, ARefillIsTakenOnlyWhenAllOfItFits) {
  const Level level = machine({"@fe"}, {{'e', {energy(7).set("counter", "max", 10)}}, {'f', {of("refill")}}});
  EXPECT_EQ(energy_after(level, "r"), 6);
  EXPECT_EQ(energy_after(level, "rrl"), 9);
  EXPECT_THAT(cells_with<Refill>(play(level, "rrl")), IsEmpty());
}

TEST(Counters, MustStartWithinTheirBounds) {
  EXPECT_THAT(errors(machine({"@eE"}, {{'e', {energy(100)}}})),
              ElementsAre(HasSubstr("/components/counter: amount must be from min 0 to max 99, not 100")));
  EXPECT_THAT(errors(machine({"@eE"}, {{'e', {of("toll").set("toll", "counter", " ")}}})),
              ElementsAre(HasSubstr("blank")));
}

TEST(SignalLint, WarnsOfLooseEnds) {
  EXPECT_THAT(warnings(machine({"@_GE"})), IsEmpty());
  EXPECT_THAT(warnings(machine({"@_--GE"})), IsEmpty());
  EXPECT_THAT(warnings(machine({"@GE"})), ElementsAre(HasSubstr("no source is on its channel \"a\"")));
  EXPECT_THAT(warnings(machine({"@tGE"}, {{'t', {trigger("open", "it")}}})), IsEmpty());
  EXPECT_THAT(warnings(machine({"@_-.-GE"})),
              ElementsAre(HasSubstr("feeds nothing"), HasSubstr("no source is on its wire")));
  EXPECT_THAT(warnings(machine({"@RGET"})),
              UnorderedElementsAre(HasSubstr("no laser"), HasSubstr("faces off the board")));
  EXPECT_THAT(warnings(machine({"@tE"}, {{'t', {of("toll"), of("trigger")}}})),
              ElementsAre(HasSubstr("no counter is named \"energy\""), HasSubstr("does nothing")));
  EXPECT_THAT(warnings(machine({"@eeE"}, {{'e', {energy(1)}}})), ElementsAre(HasSubstr("a second counter")));
  EXPECT_THAT(warnings(machine({"@t"}, {{'t', {trigger("spawn", "exit")}}})), IsEmpty());
}

}  // namespace
}  // namespace gridwright::testing
