#include "engine/play/playthrough.hpp"

#include <gtest/gtest.h>

#include "engine/formats/level_json.hpp"
#include "engine/play/latest_turn.hpp"
#include "engine/play/state_bytes.hpp"
#include "tests/c/loaded.hpp"
#include "tests/support/random_levels.hpp"
#include "tests/support/random_rules.hpp"

namespace gridwright::testing {
namespace {

std::string whole_bytes(const State& state) {
  return entity_bytes(state.world()) + " " + std::to_string(state.turn()) + " " + std::to_string(state.score());
}

void expect_replays(const Playthrough& play) {
  State state = play.start();
  for (const Action action : play.actions()) step(state, action);
  EXPECT_EQ(whole_bytes(play.state()), whole_bytes(state));
}

void give_random_inputs(Playthrough& play, std::uint32_t seed) {
  Mulberry32 random(seed);
  for (int input = 0; input < 300 && !::testing::Test::HasFailure(); ++input) {
    const std::uint32_t choice = random.below(100);
    if (choice < 2) play.restart();
    if (choice >= 2 && choice < 22) play.undo();
    if (choice >= 22) play.step(play.state().actions().offered()[random.below(4)]);
    if (choice % 3 == 0) events_of(play, watch_latest_turn(play));
    if (input % 25 == 0) expect_replays(play);
  }
  Playthrough again({play.start()});
  for (const std::string_view input : play.inputs()) ASSERT_TRUE(*again.apply(input));
  for (int back = 0; back < 300 && play.undo(); ++back) {
    ASSERT_TRUE(again.undo());
    ASSERT_EQ(again.actions(), play.actions());
    if (back % 10 == 0) expect_replays(play);
  }
}

TEST(Playthrough, ItsActionsAlwaysLeadToItsState) {
  for (std::uint32_t seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    Playthrough play(*Reducer::init(seed % 2 == 0 ? mixed_level(seed) : ruled_level(seed)));
    give_random_inputs(play, seed);
  }
}

TEST(Playthrough, SoTheyDoInPuzzleScriptGames) {
  const std::string push = "[ > Player | Box ] -> [ > Player | > Box ]";
  for (const std::string& rules :
       {push, push + " checkpoint", push + "\nrandom [ Target | no Target ] -> [ | Target ]"}) {
    const Files files = exported_game(game_file("", rules, "..B..\n.BP..\n....T"));
    Playthrough play(*Reducer::init(*parse_level(files.at("01-level-1.json"))));
    give_random_inputs(play, 1);
  }
}

TEST(Playthrough, RestartsFromTheLastCheckpointOfItsOwnRules) {
  Playthrough play(*Reducer::init(
      *parse_level(level_file({"@c...E"}, R"("rules": ["late [ agent coin ] -> [ agent ] checkpoint"])"))));
  for (int i = 0; i < 3; ++i) play.step(Action::right);
  EXPECT_TRUE(play.restart());
  EXPECT_EQ(play.actions(), std::vector{Action::right});
  EXPECT_FALSE(play.restart());
  EXPECT_TRUE(play.undo());
  EXPECT_EQ(play.actions_used(), 3);
}

TEST(Playthrough, GoesAllTheWayBackFromALongPlay) {
  constexpr int kSteps = 100'000;
  Playthrough play(*Reducer::init(*parse_level(level_file({"@.#E"}))));
  for (int i = 0; i < kSteps; ++i) play.step(i % 2 == 0 ? Action::right : Action::left);
  for (int i = 0; i < 1000; ++i) ASSERT_TRUE(play.restart() && play.undo());
  for (int left = kSteps; left > 0; --left) {
    ASSERT_EQ(play.state().turn(), left);
    ASSERT_EQ(play.state().world().cell_of(play.state().agent()).x, left % 2);
    play.undo();
  }
  EXPECT_FALSE(play.can_undo());
}

}  // namespace
}  // namespace gridwright::testing
