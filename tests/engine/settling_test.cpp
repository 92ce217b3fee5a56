#include <gmock/gmock.h>

#include "engine/level/pieces.hpp"
#include "engine/play/reducer.hpp"
#include "engine/rules/turn.hpp"
#include "engine/solver/solver.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/cases.hpp"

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
  EXPECT_STREQ(step(state, Action::right).fault, "its consequences never settle");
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

}  // namespace
}  // namespace gridwright::testing
