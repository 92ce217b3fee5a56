#include <gtest/gtest.h>

#include "app/editor/model/play_session.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/mechanisms/random.hpp"
#include "engine/play/playthrough.hpp"
#include "engine/rules/identity.hpp"
#include "tests/c/loaded.hpp"

namespace gridwright::testing {
namespace {

void expect_same_boards(const Level& level) {
  Playthrough play(*Reducer::init(level));
  editor::PlaySession session(Timeline(*Recording::of(level, standard_catalog())), 0);
  Mulberry32 random(7);
  std::string inputs;
  for (int input = 0; input < 250; ++input) {
    const std::uint32_t choice = random.below(20);
    if (choice == 0) {
      play.restart();
      session.restart();
    } else if (choice < 7) {
      play.undo();
      session.take_back();
    } else if (choice < 10 && session.tick_seconds()) {
      play.tick();
      session.act(Action::wait);
    } else {
      play.step(kActions.at(choice % 4));
      session.act(kActions.at(choice % 4));
    }
    inputs += " " + std::to_string(choice);
    ASSERT_TRUE(board_bytes(play.state()) == board_bytes(session.state())) << inputs;
  }
}

TEST(PuzzleScriptKeys, GiveTheSameBoardsAsInTheEditor) {
  const std::string push = "[ > Player | Box ] -> [ > Player | > Box ]";
  for (const auto& [prelude, rules] : std::vector<std::pair<std::string, std::string>>{
           {"", push},
           {"require_player_movement", push},
           {"", push + " checkpoint"},
           {"", push + "\nrandom [ Target | no Target ] -> [ | Target ]"},
           {"realtime_interval 1", "[ stationary Box ] -> [ right Box ]\n" + push}}) {
    SCOPED_TRACE(rules);
    expect_same_boards(
        *parse_level(exported_game(game_file(prelude, rules, "B....\n.BP#.\n....T")).at("01-level-1.json")));
  }
}

}  // namespace
}  // namespace gridwright::testing
