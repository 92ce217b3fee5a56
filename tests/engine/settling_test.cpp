#include <gmock/gmock.h>

#include "engine/formats/level_json.hpp"
#include "engine/level/pieces.hpp"
#include "engine/play/faults.hpp"
#include "engine/play/reducer.hpp"
#include "engine/rules/turn.hpp"
#include "engine/solver/solver.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/machine_levels.hpp"
#include "tests/support/random_levels.hpp"
#include "tests/support/wired_levels.hpp"

namespace gridwright::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

/// Lists each consequence that says something, as "wave W, step S after P: verb X,Y".
class Causes : public TurnObserver {
 public:
  std::vector<std::string> lines;
  int depth = 0;

  void system_started(Symbol /*name*/) override {}
  void system_finished(Symbol /*name*/) override {}
  void phase_started(Phase /*phase*/) override {}
  void settling_started() override { ++depth; }
  void settling_finished(Phase /*resumed*/) override { --depth; }
  void consequence_started(const Consequence& /*consequence*/, const Causation& causation) override {
    current_ = causation;
  }
  void noted(const Note& note) override {
    if (depth == 0 || note.kind != Note::Kind::event) return;
    lines.push_back("wave " + std::to_string(current_.wave) + ", step " + std::to_string(current_.step) + " after " +
                    (current_.parent ? std::to_string(*current_.parent) : "the action") + ": " + note.verb + " " +
                    std::to_string(note.cell.x) + "," + std::to_string(note.cell.y));
  }

 private:
  Causation current_;
};

std::vector<std::string> causes_of(const Level& level, Action action) {
  State state = play(level);
  Causes causes;
  EXPECT_FALSE(step(state, action, &causes).failed());
  EXPECT_EQ(causes.depth, 0);
  return causes.lines;
}

Level icy_board(const std::vector<std::string>& rows) {
  const EntitySpec ice = EntitySpec::of("ice");
  return board(rows, {{'i', {ice}},
                      {'o', {EntitySpec::of("pit")}},
                      {'T', {EntitySpec::of("twin")}},
                      {':', {ice, EntitySpec::of("crumbling_floor")}},
                      {'@', {ice, pieces::agent()}},
                      {'1', {ice, pieces::portal("two").named("one")}},
                      {'2', {ice, pieces::portal().named("two")}}});
}

/// Going right slides through the portals for ever, after a patrol has moved and a floor has cracked.
Level endless_slide() {
  Level level = icy_board({"1@i2", "#.##", "#E##", "...."});
  level.board.add({2, 0}, EntitySpec::of("crumbling_floor").set("crumbling", "steps", kLargestAmount));
  level.board.add({0, 3}, pieces::patrol());
  return level;
}

TEST(Settling, RunsInWavesAndKnowsWhatCausedEachConsequence) {
  EXPECT_THAT(causes_of(icy_board({"@:i.", "Tio."}), Action::right),
              ElementsAre("wave 0, step 0 after the action: slides over 2,0",
                          "wave 0, step 1 after the action: slides over 2,1", "wave 1, step 2 after 0: slides over 3,0",
                          "wave 1, step 3 after 1: falls into 2,1", "wave 1, step 4 after 0: gives way 1,0"));
}

TEST(Settling, HasNothingToDoWhenNothingHasChanged) {
  EXPECT_THAT(causes_of(icy_board({"@:o"}), Action::wait), IsEmpty());
}

TEST(Settling, IsLeftOutOfLevelsWithNothingToSettle) {
  Level level = board({"@$.E"});
  level.judge = Judge::submove;
  const State state = play(level);
  EXPECT_FALSE(state.lifecycle().may_fail());
  for (std::size_t phase = 0; phase < kPhaseCount; ++phase) {
    for (const System& system : state.lifecycle().systems(static_cast<Phase>(phase))) {
      EXPECT_THAT(system.name, ::testing::Not(::testing::AnyOf("settle", "verdict", "shove", "stride")));
    }
  }
}

TEST(Settling, StopsOnceTheGameIsDecided) {
  Level level = icy_board({"@iiio"});
  level.board.add({2, 0}, pieces::exit());
  EXPECT_EQ(play(level, "r").status(), GameStatus::lost);
  level.judge = Judge::submove;
  const State state = play(level, "r");
  EXPECT_EQ(state.status(), GameStatus::won);
  EXPECT_EQ(agent_cell(state), (Cell{2, 0}));
}

TEST(Settling, ThatNeverEndsIsReportedAndLeavesTheStateAsItWas) {
  State state = play(endless_slide());
  const std::string before = describe_state(state);
  EXPECT_STREQ(step(state, Action::right).fault, "its consequences take too long to settle")
      << "the floor wears, so no state repeats";
  EXPECT_EQ(describe_state(state), before);
  EXPECT_EQ(state.world().journal(), nullptr);
  EXPECT_FALSE(step(state, Action::down).failed());
  EXPECT_EQ(describe_state(state), describe_state(play(endless_slide(), "d")));
}

TEST(Settling, ThatNeverEndsLeavesAnAttachedJournalWithItsEarlierTurns) {
  State state = play(endless_slide());
  Journal journal;
  state.world().attach(&journal);
  step(state, Action::wait);
  const std::size_t written = journal.size();
  Causes causes;
  EXPECT_TRUE(step(state, Action::right, &causes).failed());
  EXPECT_EQ(causes.depth, 0);
  EXPECT_EQ(state.world().journal(), &journal);
  EXPECT_EQ(journal.size(), written);
  EXPECT_EQ(describe_state(state), describe_state(play(endless_slide(), "w")));
  state.world().rollback();
  EXPECT_EQ(describe_state(state), describe_state(play(endless_slide())));
}

TEST(Settling, ThatNeverEndsIsRejectedByTheReducerAndAvoidedByTheSolver) {
  const Play start = must(Reducer::init(endless_slide()));
  EXPECT_FALSE(Reducer::apply(start, Action::right));
  EXPECT_TRUE(Reducer::apply(start, Action::down));
  EXPECT_EQ(solve(start.state).minimum(), 2);
}

/// A laser that shines on its own off switch.
Level endless_circuit() {
  return board({"@..E", "L..R"},
               {{'L', {EntitySpec::of("laser").set("powered", "channel", "a").set("powered", "inverted", true)}},
                {'R', {EntitySpec::of("receiver")}}});
}

TEST(Settling, ALoopIsNoticedWhenAStateRepeats) {
  for (const Level& level : {endless_circuit(), icy_board({"1@i2", "#E##"})}) {
    State state = play(level);
    Causes causes;
    const StepOutcome outcome = step(state, Action::right, &causes);
    EXPECT_STREQ(outcome.fault, "its consequences never settle");
    EXPECT_LT(causes.lines.size(), 40U);
    EXPECT_EQ(describe_state(state), describe_state(play(level)));
  }
}

TEST(Settling, ALongChainIsNoLoop) {
  Level level = icy_board({"1@i2", "#E##"});
  level.board.add({2, 0}, EntitySpec::of("crumbling_floor").set("crumbling", "steps", 200));
  EXPECT_EQ(play(level, "r").status(), GameStatus::lost) << "round and round until the floor gives way";
}

TEST(Settling, ValidationAndTheSolverNameALoop) {
  const auto names_it = ::testing::HasSubstr("the circuit of laser at 0,1 and receiver at 3,1");
  EXPECT_THAT(problem_lines(validate_in_play(endless_circuit(), standard_catalog()), Severity::warning),
              ElementsAre(::testing::AllOf(names_it, ::testing::HasSubstr("no action can be played"))));
  for (const bool plain : {false, true}) {
    const Solution solution = solve(play(endless_circuit()), {.plain = plain});
    EXPECT_EQ(solution.verdict, Verdict::unsolvable);
    EXPECT_THAT(solution.reason, names_it);
  }
  EXPECT_THAT(problem_lines(validate_in_play(must(parse_level(kRestlessLevel)), standard_catalog()), Severity::warning),
              ElementsAre(::testing::HasSubstr("play cannot start with right")));
  EXPECT_EQ(solve(play(board({"@$#E"}))).reason, "");
}

TEST(Settling, HasRoomForEveryMachineOfALargeLevel) {
  State state = play(gates_on_one_channel(11'000));
  ASSERT_FALSE(step(state, Action::right).failed());
  EXPECT_EQ(state.world().count<Blocking>(), 0U);
}

/// After each settling, a new turn's look at everything must find nothing that the looks at changes have missed.
class Auditor : public TurnObserver {
 public:
  explicit Auditor(const State& state) : state_(&state) {}

  int audits = 0;
  int misses = 0;

  void system_started(Symbol /*name*/) override {}
  void system_finished(Symbol /*name*/) override {}
  void phase_started(Phase /*phase*/) override {}
  void settling_finished(Phase /*resumed*/) override {
    if (state_->status() != GameStatus::playing || !state_->world().has<Position>(agent_)) return;
    State copy = *state_;
    copy.set_lifecycle(copy.lifecycle().narrowed(
        [](const Schema& /*schema*/) { return true; },
        [](const System& system) { return system.watch != nullptr || system.name == kSettleSystem; }));
    Journal journal;
    copy.world().attach(&journal);
    Turn().step(copy, Action::wait);
    ++audits;
    misses += journal.empty() ? 0 : 1;
  }

 private:
  const State* state_;
  Entity agent_ = state_->agent();
};

TEST(Settling, WatchesMissNothingOnRandomLevels) {
  int audits = 0;
  for (std::uint32_t seed = 0; seed < 150; ++seed) {
    State state = play(seed % 2 == 0 ? mixed_level(seed) : crowded_machines(seed));
    Mulberry32 random(seed);
    for (int turn = 0; turn < 10 && state.lifecycle().settles(); ++turn) {
      Auditor auditor(state);
      if (step(state, random_action(random), &auditor).failed()) continue;
      EXPECT_EQ(auditor.misses, 0) << seed << " " << turn;
      audits += auditor.audits;
    }
  }
  EXPECT_GT(audits, 2000);
}

}  // namespace
}  // namespace gridwright::testing
