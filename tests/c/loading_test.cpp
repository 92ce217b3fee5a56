#include <gmock/gmock.h>

#include <limits>

#include "engine/pictures/image_files.hpp"
#include "tests/c/loaded.hpp"
#include "tests/support/art_project.hpp"

namespace gridwright::testing {
namespace {

using ::testing::HasSubstr;

std::string index_file(const std::string& members) {
  return R"({"format": "gridwright-pack", "version": 1, )" + members + "}";
}

std::string level_with_image(const std::string& path) {
  return level_file({"@E"}, R"("art": {"entries": [{"appearance": "exit", "image": ")" + path + R"("}]})");
}

TEST(Loading, GivesTheIndexsWordsAndEachLevelsNumbers) {
  const Loaded loaded({{"pack.json", index_file(R"("name": "Two", "author": "Us", "ending": ["Well done.", "Bye."],
      "levels": ["a.json", "b.json", "a.json"], "exported": [{"file": "b.json", "chapter": "Late"}])")},
                       {"a.json", level_file({"@E"}, R"("name": "A", "message": "Go", "seed": 4000000000)")},
                       {"b.json", level_file({"@.E"}, R"("minimum": 2, "stars": {"three": 3, "two": 5},
      "solution": ["right", "right"], "turn_limit": 9, "rules": ["realtime_interval 0.5"])")}});
  EXPECT_STREQ(gridwright_game_text(loaded.game, GRIDWRIGHT_GAME_NAME), "Two");
  EXPECT_STREQ(gridwright_game_text(loaded.game, GRIDWRIGHT_GAME_AUTHOR), "Us");
  EXPECT_STREQ(gridwright_game_text(loaded.game, GRIDWRIGHT_GAME_ENDING), "Well done.\nBye.");
  EXPECT_EQ(gridwright_level_count(loaded.game), 3);
  EXPECT_STREQ(gridwright_level_text(loaded.game, 2, GRIDWRIGHT_LEVEL_NAME), "A");
  EXPECT_STREQ(gridwright_level_text(loaded.game, 0, GRIDWRIGHT_LEVEL_MESSAGE), "Go");
  EXPECT_STREQ(gridwright_level_text(loaded.game, 1, GRIDWRIGHT_LEVEL_CHAPTER), "Late");
  EXPECT_STREQ(gridwright_level_text(loaded.game, 1, GRIDWRIGHT_LEVEL_SOLUTION), "right,right");
  EXPECT_THAT(gridwright_level_text(loaded.game, 0, GRIDWRIGHT_LEVEL_GOAL), HasSubstr("exit"));
  GridwrightLevel level{};
  ASSERT_EQ(gridwright_level(loaded.game, 0, &level), 0);
  EXPECT_THAT(level, ::testing::FieldsAre(2, 1, -1, -1, -1, -1, 4000000000U, 0U, 0.0F));
  ASSERT_EQ(gridwright_level(loaded.game, 1, &level), 0);
  EXPECT_THAT(level, ::testing::FieldsAre(3, 1, 2, 3, 5, 9, 0U, 0U, 0.5F));
}

TEST(Loading, AsksForEachFileOnceAndAgainAfterABrokenOne) {
  const TemporaryFolder folder;
  Files files = files_in(export_pack(write_art_project(folder / "project"), folder / "pack"));
  const int32_t game = open_bytes("pack.json", files.extract("pack.json").mapped());
  EXPECT_EQ(gridwright_level_count(game), GRIDWRIGHT_NOT_LOADED);
  for (std::string name; !(name = gridwright_game_next_file(game)).empty();) {
    ASSERT_TRUE(files.contains(name)) << name;
    const std::string bytes = files.extract(name).mapped();
    for (const std::string& broken : {std::string(), bytes.substr(0, bytes.size() / 2), std::string("[1]")}) {
      EXPECT_EQ(add_bytes(game, broken), GRIDWRIGHT_BAD_FILE);
      EXPECT_THAT(gridwright_error(), ::testing::StartsWith(name + ": "));
    }
    ASSERT_EQ(add_bytes(game, bytes), 0) << gridwright_error();
  }
  EXPECT_THAT(files, ::testing::IsEmpty());
  EXPECT_EQ(gridwright_level_count(game), 2);
  EXPECT_EQ(add_bytes(game, "{}"), GRIDWRIGHT_BAD_ARGUMENT);
  EXPECT_EQ(gridwright_game_close(game), 0);
}

TEST(Loading, NeverAsksForAFileOutsideTheFolder) {
  for (const std::string name : {"../a", "/a", "a/../../b", "..", "a//b", "a/", "", "C:a", R"(..\\a)", ".. /a",
                                 "%2E%2e/a", "file:a", R"(a\u0000b)", R"(.\t./a)"}) {
    const std::string quoted = '"' + name + '"';
    EXPECT_EQ(open_bytes("p", index_file(R"("levels": [)" + quoted + "]")), GRIDWRIGHT_BAD_FILE) << name;
    EXPECT_EQ(open_bytes("p", index_file(R"("levels": ["a"], "atlas": )" + quoted)), GRIDWRIGHT_BAD_FILE) << name;
    EXPECT_EQ(open_bytes("l", level_with_image(name)), GRIDWRIGHT_BAD_FILE) << name;
  }
  const int32_t game = open_bytes("../some/where.json", level_with_image("art/дверь 100%.png"));
  EXPECT_STREQ(gridwright_game_next_file(game), "art/дверь 100%.png");
  gridwright_game_close(game);
}

TEST(Loading, RefusesAnImageThatIsTooLargeOrUnpacksTooFar) {
  const int32_t game = open_bytes("l", level_with_image("a.png"));
  EXPECT_EQ(add_bytes(game, *encode_png(Image({8193, 1}))), GRIDWRIGHT_BAD_FILE);
  EXPECT_THAT(gridwright_error(), HasSubstr("8192"));
  std::string bomb = *encode_png(Image({1025, 513}));
  bomb[18] = bomb[22] = 0;  // Its header now says 1x1.
  EXPECT_EQ(add_bytes(game, bomb), GRIDWRIGHT_BAD_FILE);
  EXPECT_EQ(add_bytes(game, *encode_png(Image({1025, 513}))), 0);
  gridwright_game_close(game);
}

TEST(Loading, SaysWhatIsWrongWithTheFirstFileOrALevel) {
  EXPECT_EQ(gridwright_game_open("empty.json", nullptr, 0), GRIDWRIGHT_BAD_FILE);
  EXPECT_THAT(gridwright_error(), HasSubstr("empty.json"));
  EXPECT_EQ(open_bytes("p", R"({"format": "gridwright-project", "version": 1})"), GRIDWRIGHT_BAD_FILE);
  EXPECT_THAT(gridwright_error(), HasSubstr("exported first"));
  EXPECT_EQ(open_bytes("p", index_file(R"("levels": [])")), GRIDWRIGHT_BAD_FILE);

  const int32_t game = open_bytes("lonely.json", "\xEF\xBB\xBF" + level_file({".E"}));
  EXPECT_STREQ(gridwright_level_text(game, 0, GRIDWRIGHT_LEVEL_FINGERPRINT), "");
  EXPECT_EQ(gridwright_play_open(game, 0), GRIDWRIGHT_BAD_FILE);
  EXPECT_THAT(gridwright_error(), ::testing::AllOf(HasSubstr("lonely.json"), HasSubstr("agent")));
  gridwright_game_close(game);
}

int32_t code_of(const char* text) { return text == nullptr ? GRIDWRIGHT_BAD_HANDLE : 0; }

std::vector<int32_t> game_answers(int32_t game) {
  GridwrightLevel level;
  GridwrightSprite sprite;
  return {code_of(gridwright_game_next_file(game)),
          gridwright_game_add_file(game, nullptr, 0),
          code_of(gridwright_game_text(game, 0)),
          gridwright_level_count(game),
          gridwright_level(game, 0, &level),
          code_of(gridwright_level_text(game, 0, 0)),
          gridwright_play_open(game, 0),
          gridwright_sprite(game, 0, &sprite),
          gridwright_sprite_pixels(game, 0, nullptr, 0),
          gridwright_game_close(game)};
}

std::vector<int32_t> play_answers(int32_t play) {
  GridwrightView view;
  return {gridwright_action_count(play),
          code_of(gridwright_action_text(play, 0, 0)),
          gridwright_action_is_useful(play, 0),
          gridwright_step(play, 0),
          gridwright_undo(play),
          gridwright_restart(play),
          gridwright_is_ticking(play),
          code_of(gridwright_save(play)),
          gridwright_restore(play, ""),
          gridwright_view(play, &view),
          code_of(gridwright_play_text(play, 0)),
          gridwright_entities(play, nullptr, 0),
          code_of(gridwright_entity_text(play, 1, 0)),
          code_of(gridwright_field(play, 1, "position", "x")),
          gridwright_events(play, nullptr, 0),
          code_of(gridwright_event_text(play, 0)),
          gridwright_advance(play, 0),
          gridwright_draw(play, 0, 0, 1, 1),
          gridwright_draw_items(play, nullptr, 0),
          gridwright_draw_points(play, nullptr, 0),
          gridwright_play_close(play)};
}

TEST(BadCalls, AHandleThatIsClosedMadeUpOrOfTheOtherKind) {
  const Loaded open(level_file({"@E"}));
  const Loaded closed(level_file({"@E"}));
  gridwright_game_close(closed.game);
  for (const int32_t handle : {0, -1, std::numeric_limits<int32_t>::max(), closed.game, closed.play}) {
    EXPECT_THAT(game_answers(handle), ::testing::Each(GRIDWRIGHT_BAD_HANDLE));
    EXPECT_THAT(play_answers(handle), ::testing::Each(GRIDWRIGHT_BAD_HANDLE));
    EXPECT_THAT(gridwright_error(), HasSubstr("no open play"));
  }
  EXPECT_THAT(game_answers(open.play), ::testing::Each(GRIDWRIGHT_BAD_HANDLE));
  EXPECT_THAT(play_answers(open.game), ::testing::Each(GRIDWRIGHT_BAD_HANDLE));
  EXPECT_EQ(open.give("right"), 1);
}

TEST(BadCalls, NullsAndNumbersOutOfRange) {
  const Loaded loaded(level_file({"@.E"}));
  const int32_t game = loaded.game;
  const int32_t play = loaded.play;
  loaded.give("right");
  loaded.draw();
  GridwrightLevel level;
  GridwrightSprite sprite;
  GridwrightEntity entity;
  const uint8_t byte = 0;
  EXPECT_THAT(
      (std::vector{
          gridwright_game_open(nullptr, &byte, 1), gridwright_game_open("a", nullptr, 1),
          gridwright_game_open("a", &byte, -1), gridwright_level(game, 0, nullptr), gridwright_restore(play, nullptr),
          gridwright_view(play, nullptr), gridwright_entities(play, nullptr, 1), gridwright_entities(play, &entity, -1),
          gridwright_events(play, nullptr, 1), gridwright_draw_items(play, nullptr, 1),
          gridwright_draw_points(play, nullptr, 1), gridwright_sprite(game, 0, nullptr),
          gridwright_sprite_pixels(game, 0, nullptr, 1), gridwright_advance(play, -1),
          gridwright_advance(play, std::numeric_limits<float>::quiet_NaN()), gridwright_draw(play, 0, 0, -1, 1)}),
      ::testing::Each(GRIDWRIGHT_BAD_ARGUMENT));
  EXPECT_EQ(gridwright_field(play, 1, nullptr, "x"), nullptr);
  EXPECT_EQ(gridwright_field(play, 1, "position", nullptr), nullptr);
  for (const int32_t wrong : {-2, 99, std::numeric_limits<int32_t>::min(), std::numeric_limits<int32_t>::max()}) {
    EXPECT_THAT(
        (std::vector{gridwright_level(game, wrong, &level), gridwright_play_open(game, wrong),
                     gridwright_action_is_useful(play, wrong), gridwright_step(play, wrong),
                     gridwright_sprite(game, wrong, &sprite), gridwright_sprite_pixels(game, wrong, nullptr, 0)}),
        ::testing::Each(GRIDWRIGHT_BAD_ARGUMENT));
    EXPECT_THAT((std::vector{gridwright_game_text(game, wrong), gridwright_level_text(game, wrong, 0),
                             gridwright_level_text(game, 0, wrong), gridwright_action_text(play, wrong, 0),
                             gridwright_action_text(play, 0, wrong), gridwright_play_text(play, wrong),
                             gridwright_entity_text(play, wrong, 0), gridwright_entity_text(play, 1, wrong),
                             gridwright_field(play, wrong, "position", "x"), gridwright_event_text(play, wrong)}),
                ::testing::Each(::testing::IsNull()));
    EXPECT_GE(gridwright_draw(play, wrong, wrong, std::numeric_limits<int32_t>::max(), 1), 0);
  }
  EXPECT_EQ(gridwright_entities(play, &entity, 1), 5);
  EXPECT_EQ(gridwright_advance(play, std::numeric_limits<float>::infinity()), 0);
  EXPECT_EQ(loaded.view().actions_used, 1);
}

}  // namespace
}  // namespace gridwright::testing
