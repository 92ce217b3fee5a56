// Playing a level that has rules of its own.

#include <set>

#include "app/editor/commands/action_keys.hpp"
#include "app/editor/core/searches.hpp"
#include "engine/language/program.hpp"
#include "tests/editor/editor_fixture.hpp"

namespace gridwright::editor {
namespace {

class PlayingRules : public EditorFixture {
 protected:
  void play(const Rows& rows, std::vector<std::string> rules) const {
    Level level = board(rows);
    level.objective.name = "default";
    level.rules = std::move(rules);
    editor->add_tab(std::move(level));
    run("play.toggle");
    ASSERT_TRUE(editor->is_playing());
  }
  PlaySession& session() const { return *tab().play; }
  int turn() const { return session().timeline().cursor().turn; }
  std::vector<std::string> own_keys() const {
    std::vector<std::string> keys;
    for (const Command& command : own_action_commands(*editor)) {
      for (const std::string& key : shortcuts_of(command, editor->settings)) keys.push_back(key);
    }
    return keys;
  }
  std::string last_action() const {
    return session().state().actions().name(session().timeline().record().action.value());
  }
};

TEST_F(PlayingRules, EachActionGetsAKeyThatNothingElseHas) {
  play({"@.E"}, {"action vault", "action dig v", "action hop w", "[ action agent ] -> [ agent ]"});
  EXPECT_THAT(own_keys(), ElementsAre("U", "V", "O", "X"));
  EXPECT_THAT(own_action_commands(*editor)[2].help, HasSubstr("which is in use"));
  run_shortcut(*editor, "V");
  EXPECT_EQ(last_action(), "dig");

  std::vector<std::string> many;
  for (int i = 0; i < 56; ++i) many.push_back("action a" + std::to_string(i));
  play({"@.E"}, many);
  const std::vector<std::string> keys = own_keys();
  EXPECT_THAT(std::set(keys.begin(), keys.end()), SizeIs(56));
  for (const std::string& key : keys) EXPECT_EQ(command_for(*editor, key), nullptr) << key;
}

TEST_F(PlayingRules, AKeyThatIsNotGivenIsToldOf) {
  play({"@.E"}, {"action dig W", "action chop Banana", "action vault V", "action hop"});
  const std::map<std::string, std::string> refused =
      refused_action_keys(document().program().actions, editor->settings);
  ASSERT_THAT(refused, SizeIs(2));
  EXPECT_THAT(refused.at("dig"), HasSubstr("W, which is in use. The action's key is " + own_keys()[0]));
  EXPECT_THAT(refused.at("chop"), HasSubstr("Banana, which is no key"));
  EXPECT_THAT(own_action_commands(*editor)[1].help, HasSubstr(refused.at("chop")));
}

TEST_F(PlayingRules, ALevelMayBeOverAtItsStart) {
  for (const auto& [ending, status] :
       {std::pair("win no coin", GameStatus::won), std::pair("lose no coin", GameStatus::lost)}) {
    play({"@ccE"}, {"run_rules_on_level_start", "once [ agent | coin ] -> [ | agent ] again", ending});
    EXPECT_EQ(session().state().status(), status);
    run("play.right");
    run("play.restart");
    editor->settle();
    EXPECT_EQ(session().state().status(), status);
  }
}

TEST_F(PlayingRules, ActionsAreInThePaletteAndCanBeRebound) {
  play({"@.E"}, {"action high_jump", "action dig"});
  const Commands found = search_commands(*editor, "high jump");
  ASSERT_THAT(found, SizeIs(1));
  EXPECT_TRUE(run(found.front().id));
  EXPECT_EQ(last_action(), "high_jump");

  EXPECT_THAT(rebind(editor->settings, own_action_commands(*editor)[1], {"Space"}), ElementsAre("Wait"));
  run_shortcut(*editor, "Space");
  EXPECT_EQ(last_action(), "dig");
  EXPECT_THAT(rebind(editor->settings, find_command("play.wait"), {"Space"}), ElementsAre("dig"));
}

TEST_F(PlayingRules, NoundoAndNorestartLeaveTheTimelineWorking) {
  play({"@..E"}, {"noundo", "norestart"});
  run("play.right");
  for (const auto& [key, setting] : {std::pair("Z", "noundo"), std::pair("R", "norestart")}) {
    run_shortcut(*editor, key);
    EXPECT_EQ(turn(), 1);
    EXPECT_THAT(editor->notices.back().text, HasSubstr(setting));
  }
  EXPECT_TRUE(run("debug.previous_turn"));
  EXPECT_EQ(turn(), 0);
}

TEST_F(PlayingRules, RestartGoesToTheLastCheckpoint) {
  play({"@.c...E"}, {"late [ agent coin ] -> [ agent ] checkpoint"});
  for (const char* id : {"play.right", "play.restart"}) run(id);
  EXPECT_EQ(turn(), 0);
  for (const char* id : {"play.right", "play.right", "play.right", "play.restart", "play.restart"}) run(id);
  EXPECT_EQ(testing::agent_cell(session().state()), (Cell{2, 0}));
  for (const char* id : {"play.stop", "play.toggle"}) run(id);
  EXPECT_EQ(turn(), 0);
}

TEST_F(PlayingRules, ACancelledActionShowsOnlyItsOwnMessage) {
  play({"@.cE"}, {"[ > agent | coin ] -> cancel message Not that way.", "[ > agent | no coin ] -> message On we go."});
  run("play.right");
  EXPECT_THAT(session().readout().messages, ElementsAre("On we go."));
  run("play.right");
  EXPECT_THAT(session().readout().messages, ElementsAre("Not that way."));
  EXPECT_EQ(session().state().turn(), 1);
}

TEST_F(PlayingRules, RealTimeWaitsUnlessPausedOrInThePast) {
  play({"@....E"}, {"realtime_interval 2"});
  const auto turn_after = [this](int seconds) {
    editor->update(editor->now);
    for (int i = 0; i < seconds; ++i) let_a_second_pass();
    return turn();
  };
  EXPECT_EQ(turn_after(5), 2);
  EXPECT_EQ(last_action(), "wait");
  run("play.pause");
  EXPECT_EQ(turn_after(5), 2);
  run("play.pause");
  run("play.right");
  EXPECT_EQ(turn_after(4), 5);
  run("play.take_back");
  EXPECT_EQ(turn_after(5), 2);
  run("play.right");
  EXPECT_EQ(turn_after(2), 4) << "a move starts the clock, even along recorded turns";
  editor->update(editor->now + 1000);
  EXPECT_EQ(turn(), 5) << "a stall is not made up for";
}

TEST_F(PlayingRules, HintsWinAGameWithTwoPlayersAndNoAgent) {
  play({"c.E", "c.E"}, {"player = coin", "win all coin on exit"});
  EXPECT_EQ(session().state().origin(session().subject()).prefab.text(), "coin");
  for (int i = 0; i < 2; ++i) {
    EXPECT_TRUE(run("hint.take"));
    editor->settle();
  }
  EXPECT_EQ(session().state().status(), GameStatus::won);
}

}  // namespace
}  // namespace gridwright::editor
