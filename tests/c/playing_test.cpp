#include <gmock/gmock.h>

#include <array>

#include "engine/formats/level_json.hpp"
#include "engine/play/transcript.hpp"
#include "tests/c/loaded.hpp"

namespace gridwright::testing {
namespace {

using ::testing::ElementsAre;

/// As "kind text from>to".
std::vector<std::string> told_events(const Loaded& loaded) {
  constexpr std::array kKinds{"moved", "created",    "removed",   "changed", "blocked",
                              "hurt",  "teleported", "picked_up", "other"};
  std::vector<std::string> lines;
  for (const GridwrightEvent& event : list_of(gridwright_events, loaded.play)) {
    lines.push_back(std::string(kKinds.at(static_cast<std::size_t>(event.kind))) + " " +
                    gridwright_event_text(loaded.play, static_cast<int32_t>(lines.size())) + " " +
                    std::to_string(event.from_x) + ">" + std::to_string(event.x));
  }
  return lines;
}

TEST(Playing, TheCampaignsSolutionsWinAndTheirTranscriptsHold) {
  const TemporaryFolder folder;
  const Files files = files_in(export_pack(source_path("levels"), folder / "pack"));
  Loaded loaded(files);
  ASSERT_GE(gridwright_level_count(loaded.game), 30);
  auto file = files.begin();
  for (int32_t level = 0; level < gridwright_level_count(loaded.game); ++level, ++file) {
    SCOPED_TRACE(file->first);
    loaded.start(level);
    loaded.give("left,up,restart,down,undo");
    loaded.give(gridwright_level_text(loaded.game, level, GRIDWRIGHT_LEVEL_SOLUTION));
    EXPECT_EQ(loaded.view().status, GRIDWRIGHT_WON);
    EXPECT_EQ(loaded.view().stars, 3);
    EXPECT_EQ(loaded.give("left"), 0);
    const Transcript transcript = *parse_transcript(loaded.text(GRIDWRIGHT_PLAY_TRANSCRIPT));
    EXPECT_EQ(transcript.result.actions_used, loaded.view().actions_used);
    EXPECT_EQ(transcript.fingerprint, gridwright_level_text(loaded.game, level, GRIDWRIGHT_LEVEL_FINGERPRINT));
    EXPECT_TRUE(recheck_with_own_seed(*parse_level(file->second), transcript)->ok());
  }
}

TEST(Playing, ARestoredPlayCanUndoAllThatTheSavedOneCould) {
  const std::string level = level_file({"@$...E"});
  const Loaded first(level);
  first.give("right,right,restart,right");
  const std::string saved = gridwright_save(first.play);
  const Loaded second(level);
  ASSERT_EQ(gridwright_restore(second.play, gridwright_save(first.play)), 0) << gridwright_error();
  EXPECT_EQ(gridwright_events(second.play, nullptr, 0), 0);
  for (const int32_t box : {2, 1, 3, 2, 1}) {
    EXPECT_EQ(second.find("box").x, box);
    EXPECT_EQ(second.text(GRIDWRIGHT_PLAY_STATE), first.text(GRIDWRIGHT_PLAY_STATE));
    EXPECT_EQ(second.give("undo"), first.give("undo"));
  }
  EXPECT_EQ(second.view().can_undo, 0);

  const Loaded other(level_file({"@$..E"}));
  other.give("right");
  const std::string own = gridwright_save(other.play);
  const auto with_inputs = [&](const std::string& inputs) {
    return std::string(own).replace(own.find("right"), 5, inputs);
  };
  for (const std::string& wrong : {saved, std::string("{"), with_inputs("jump"), with_inputs(":undo")}) {
    EXPECT_EQ(gridwright_restore(other.play, wrong.c_str()), GRIDWRIGHT_BAD_FILE) << wrong;
    EXPECT_EQ(gridwright_save(other.play), own);
  }
}

TEST(Playing, EventsTellWhatAStepDidInOrder) {
  const Loaded loaded(level_file({"c@$.#E"}));
  const int32_t box = loaded.find("box").entity;
  EXPECT_EQ(gridwright_action_is_useful(loaded.play, 0), 0);
  EXPECT_EQ(gridwright_action_is_useful(loaded.play, 3), 1);
  loaded.give("right");
  EXPECT_THAT(told_events(loaded), ::testing::UnorderedElementsAre("moved box 2>3", "moved human 1>2"));
  EXPECT_EQ(loaded.find("box").entity, box);
  loaded.give("right");
  EXPECT_THAT(told_events(loaded), ::testing::Contains("blocked  3>4"));
  loaded.give("left,left,pick_up");
  EXPECT_THAT(told_events(loaded), ::testing::Contains("picked_up  0>0"));
  EXPECT_THAT(loaded.text(GRIDWRIGHT_PLAY_READOUT), ::testing::HasSubstr("Score\t"));
  loaded.give("undo");
  EXPECT_THAT(told_events(loaded), ::testing::IsEmpty());
}

TEST(Playing, RulesMakeRemoveChangeAndCancel) {
  const Loaded loaded(level_file({"#@c.E"}, R"("rules": ["[ > agent | wall ] -> cancel message Ouch",
      "late [ agent {health.health = 5} coin ] -> [ agent {health.health = 4} ]",
      "[ up agent | ] -> [ agent | ]", "right [ wait agent | no box ] -> [ agent | box ]"])"));
  loaded.give("right");
  EXPECT_THAT(told_events(loaded),
              ::testing::UnorderedElementsAre("moved human 1>2", "removed coin 2>2", "changed health.health 2>2"));
  const int32_t agent = loaded.find("human").entity;
  EXPECT_STREQ(gridwright_field(loaded.play, agent, "health", "health"), "4");
  EXPECT_STREQ(gridwright_field(loaded.play, agent, "appearance", "name"), "human");
  EXPECT_STREQ(gridwright_field(loaded.play, agent, "inventory", "items"), "[]");
  EXPECT_EQ(gridwright_field(loaded.play, agent, "health", "wealth"), nullptr);
  EXPECT_THAT(gridwright_entity_text(loaded.play, agent, GRIDWRIGHT_ENTITY_COMPONENTS),
              ::testing::HasSubstr("\nhealth\n"));
  EXPECT_EQ(loaded.text(GRIDWRIGHT_PLAY_READOUT), "Score\t-1\nHealth\t4 of 5");
  loaded.give("wait");
  EXPECT_THAT(told_events(loaded), ElementsAre("created box 3>3"));
  EXPECT_EQ(list_of(gridwright_events, loaded.play).at(0).entity, loaded.find("box").entity);
  EXPECT_EQ(loaded.give("left,left"), 0);
  EXPECT_EQ(loaded.text(GRIDWRIGHT_PLAY_MESSAGES), "Ouch");
  EXPECT_THAT(told_events(loaded), ::testing::IsEmpty());
  EXPECT_EQ(loaded.view().actions_used, 3);
}

TEST(PuzzleScriptKeys, UndoPassesOverKeysThatChangedNothing) {
  const Loaded loaded(exported_game(game_file("title Row\nauthor Us", "", "#P..T#")));
  EXPECT_STREQ(gridwright_game_text(loaded.game, GRIDWRIGHT_GAME_AUTHOR), "Us");
  loaded.give("right,right,up,down,undo");
  EXPECT_EQ(loaded.find("player").x, 2);
  EXPECT_EQ(loaded.view().actions_used, 1);
  loaded.give("restart,left,undo");
  EXPECT_EQ(loaded.find("player").x, 2);
  EXPECT_EQ(loaded.give("undo,undo"), 0);
}

TEST(PuzzleScriptKeys, CheckpointsOutlastUndoAndForfeitStars) {
  const Loaded loaded(exported_game(
      game_file("", "[ > Player | Box ] -> [ > Player | ] checkpoint\nlate [ Player Target ] -> [ Player ]", "PB..T")));
  loaded.give("right,right,right,restart");
  EXPECT_EQ(loaded.find("player").x, 1);
  loaded.give("undo");
  EXPECT_EQ(loaded.find("player").x, 3);
  loaded.give("undo,undo,undo,restart");
  EXPECT_EQ(loaded.find("player").x, 1);
  ASSERT_EQ(gridwright_restore(loaded.play, gridwright_save(loaded.play)), 0) << gridwright_error();
  loaded.give("right,right,right");
  EXPECT_EQ(loaded.view().status, GRIDWRIGHT_WON);
  EXPECT_EQ(loaded.view().stars, 0);
}

TEST(PuzzleScriptKeys, UndoTakesBackTheTicksSinceAMove) {
  const Loaded loaded(exported_game(game_file("realtime_interval 0.25\nnorestart", "", "P..#T")));
  EXPECT_EQ(loaded.give("right,tick,tick"), 1);
  EXPECT_EQ(loaded.give("restart"), 0);
  loaded.give("undo");
  EXPECT_EQ(loaded.view().actions_used, 0);
  EXPECT_EQ(Loaded(level_file({"@E"})).give("tick"), 0);
}

}  // namespace
}  // namespace gridwright::testing
