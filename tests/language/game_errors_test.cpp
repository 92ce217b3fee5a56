#include <fmt/core.h>
#include <gmock/gmock.h>

#include "engine/interchange/level_files.hpp"
#include "engine/language/program.hpp"
#include "tests/language/game_reading.hpp"
#include "tests/support/boards.hpp"

namespace gridwright::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::StartsWith;

std::string times(std::string_view text, int count) {
  std::string all;
  for (int i = 0; i < count; ++i) all += text;
  return all;
}

TEST(GameErrors, ARuleGoesOnWithoutTheWordAtFault) {
  struct Case {
    const char* rule;
    const char* board;  ///< From "AB".
    const char* warning;
  };
  for (const auto& [rule, board, warning] :
       std::initializer_list<Case>{{"[ A Crat ] -> [ C ]", "CB", "line 32, column 5: unknown name \"Crat\""},
                                   {"sideways [ A ] -> [ C ]", "CB", "no direction or other prefix"},
                                   {"late [ > A ] -> [ C ]", "CB", "> is left out"},
                                   {"late rigid [ A ] -> [ C ]", "CB", "rigid is left out"},
                                   {"[ stationary up A ] -> [ C ]", "CB", "only one modifier"},
                                   {"[ A random X ] -> [ C ]", "CB", "random belongs on the right"},
                                   {"right [ B | > ] -> [ C | > ]", "AC", "its cell is left out"},
                                   {"[ A ] up -> [ C ]", "CB", "belongs at the start"},
                                   {"[ A ] -> [ C ] (c) cancel", "CB", "ends at its first comment"},
                                   {"+ [ A ] -> [ C ]", "CB", "there is none"},
                                   {"startloop\n[ A ] -> [ C ]", "CB", "has no endloop"},
                                   {"[ A ] -> [ B C ]", "CB", "the last stays"},
                                   {"[ Letter ] -> [ Letter Letter Y ]", "AB", "in this cell twice"},
                                   {"[ A ] -> [ Letter ]", "AB", "which Letter this is, so the rule is left out"},
                                   {"[ A ] (c) -> [ C ]", "AB", "the rule is left out"},
                                   {"[ A ] [ C ]", "AB", "no -> between"},
                                   {"[ A ] [ B ] -> [ C ]", "AB", "the rule is left out"},
                                   {"[ A ] ] -> [ C ]", "AB", "closes no bracket"},
                                   {"[ A | ... ] -> [ C | ... ]", "AB", "a cell on each side"}}) {
    SCOPED_TRACE(rule);
    EXPECT_EQ(board_after(game_with(rule, "AB")), board);
    EXPECT_THAT(warnings_about(game_with(rule, "AB")), Contains(HasSubstr(warning)));
  }
}

TEST(GameErrors, OtherSectionsGoOnToo) {
  const std::string text = game_with("[ A ] -> [ C ]", "PA");
  for (const auto& [old, fresh, warning] : std::initializer_list<std::array<const char*, 3>>{
           {"\nOBJECTS", "titel Oops\nOBJECTS", "line 1, column 1: unknown setting \"titel\""},
           {"\nOBJECTS", "color_palette mine\nOBJECTS", "unknown palette"},
           {"\nOBJECTS", "zoomscreen 9\nOBJECTS", "as in 12x8"},
           {"red\n", "rouge\n", "expected a colour for A"},
           {"red\n", "red\n00000\n01\n", "A has no colour 1"},
           {"\nLEGEND", "A\nblue\nLEGEND", "A is already defined on line 11"},
           {"\nLEGEND", "Spare\nblue\nLEGEND", "on no collision layer"},
           {"\nSOUNDS", "P = Wall\nSOUNDS", "P is already defined on line 5"},
           {"A or B or C", "A or B or Late\nLate = C", "must be defined before"},
           {"A or B or C", "A or B and C", "cannot mix"},
           {"\nSOUNDS", "q = A and B\nSOUNDS", "a map gets only A"},
           {"SOUNDS\n", "SOUNDS\nhum 123\n", "this line is left out"},
           {"SOUNDS\n", "", "the heading SOUNDS must come before"},
           {"Letter\nRULES", "Letter, Ghost\nRULES", "unknown name \"Ghost\""},
           {"WINCONDITIONS\n", "WINCONDITIONS\nno Ghost", "the condition is left out"},
           {"PA\n", "PA\n\nP?\n", "line 38, column 2: \"?\" is not in the legend"},
           {"PA\n", "PA\n\n(soon\nP\n", "line 38: this comment is never closed"}}) {
    SCOPED_TRACE(fresh);
    const std::string broken = with_replaced(text, old, fresh);
    EXPECT_EQ(board_after(broken), "PC");
    EXPECT_THAT(warnings_about(broken), Contains(HasSubstr(warning)));
  }
}

TEST(GameErrors, FiveArePlayedAndReportedAndSixAreRefused) {
  const std::string five = times("[ A Ghost ] -> [ B ]\n", 5);
  EXPECT_EQ(must(parse_levels(game_with(five, "P"), standard_catalog())).report.notes.size(), 5U);
  const auto is_too_many = AllOf(StartsWith("line 32, column 5"), HasSubstr("more than 5 errors"), HasSubstr("Ghost"));
  EXPECT_THAT(refusal_of(game_with(five + "[ A ] -> [ Letter ]", "P")), is_too_many);
  EXPECT_THAT(refusal_of(game_with(five, "P?")), is_too_many);
  EXPECT_EQ(refusal_of(game_with(times("[ A ] Crate -> [ B ]\n", 20), "P")), "read");
}

TEST(GameErrors, OneThatIsRepeatedOnALineCountsOnce) {
  EXPECT_EQ(game_from(game_with("[ A Gone | A Gone | A Gone ] -> [ A Gone | A Gone | B Gone ]", "P")).warnings.size(),
            1U);
}

TEST(GameErrors, ARuleThatIsLeftOutIsAlwaysReported) {
  for (const char* rule : {"[ A ] [ B ] -> [ A ] win", "[ A ] ] -> win", "[ A ] -> (note) win"}) {
    const std::vector<Error> warnings = game_from(game_with(rule, "P")).warnings;
    ASSERT_FALSE(warnings.empty()) << rule;
    EXPECT_THAT(warnings.front().text(), AllOf(HasSubstr("line 32"), HasSubstr("left out")));
  }
}

TEST(GameErrors, AnyIntervalAboveNothingIsAClock) {
  for (const auto& [value, is_clock] : {std::pair("0.0001", true), {"00.5", true}, {"9999", true}, {"0", false}}) {
    const Level level = game_from(game_with("", "P", "", std::string("realtime_interval ") + value)).levels.at(0);
    EXPECT_EQ(play(level).setup().program->settings().realtime_interval.has_value(), is_clock) << value;
  }
}

TEST(GameErrors, AMisspeltHeadingIsNamed) {
  const std::string text = game_with("[ A ] -> [ B ]", "PA");
  EXPECT_THAT(refusal_of(with_replaced(text, "OBJECTS", "OBJETS")), AllOf(StartsWith("line 2,"), HasSubstr("OBJECTS")));
  EXPECT_THAT(refusal_of(with_replaced(text, "COLLISION", "COLISION")), HasSubstr("\"COLISIONLAYERS\""));
  EXPECT_THAT(refusal_of(with_replaced(text, "LEVELS", "LEVEL")), HasSubstr("heading LEVELS is missing"));
}

TEST(GameErrors, WhatCannotBePlayedIsRefusedWithItsCause) {
  const std::string text = game_with("", "#");
  EXPECT_THAT(refusal_of(with_replaced(text, "Player P", "Hero")), HasSubstr("has no player"));
  EXPECT_THAT(refusal_of(with_replaced(text, "Background .", "Ground")), HasSubstr("has no background"));
  EXPECT_THAT(refusal_of(with_replaced(with_replaced(text, "Background .", "Ground"), "\nSOUNDS",
                                       "Background = Ground and X\nSOUNDS")),
              HasSubstr("Background cannot be made with and"));
  EXPECT_THAT(refusal_of(game_with("", "message Soon")), HasSubstr("has no levels"));
  EXPECT_THAT(refusal_of(text.substr(0, text.find("LEVELS"))), HasSubstr("has no levels"));
  EXPECT_THAT(refusal_of(game_with("( oops\n\n", "#")), StartsWith("line 32, column 1: this comment is never closed"));
  EXPECT_THAT(refusal_of(game_with("[ A | B ] -> [ A ]", "#")),
              StartsWith("line 32, column 16: this bracket has 1 cell"));
  EXPECT_THAT(refusal_of(game_with("[ A ] -> [ moving A ]", "#")), HasSubstr("takes its direction from the left"));
  EXPECT_FALSE(puzzlescript::project_of({"win no box"}, standard_catalog()));
}

TEST(GameForks, AreRefusedByNameWithTheLine) {
  const std::string text = game_with("", "P");
  struct Case {
    const char* old;
    const char* fresh;
    int line;
    const char* fork;
  };
  for (const auto& [old, fresh, line, fork] :
       std::initializer_list<Case>{{"\nOBJECTS", "case_sensitive\nOBJECTS", 1, "PuzzleScript Plus"},
                                   {"\nOBJECTS", "Sprite_Size 16\nOBJECTS", 1, "PuzzleScript Plus"},
                                   {"\nOBJECTS", "mouse_left Click\nOBJECTS", 1, "PuzzleScript Plus"},
                                   {"\nOBJECTS", "tween_length 0.1\nOBJECTS", 1, "PuzzleScript Plus"},
                                   {"\nOBJECTS", "a\nb\nc\nd\ne\nf\nTAGS\nOBJECTS", 7, "Pattern:Script"},
                                   {"\nOBJECTS", "// hello (\nOBJECTS", 1, "PuzzleScript Next"},
                                   {"Crate *", "Crate * copy:Wall", 9, "PuzzleScript Plus"},
                                   {"Crate *", "Crate:directions", 9, "Pattern:Script"},
                                   {"Crate *", "Crate; orange", 9, "PuzzleScript Next"},
                                   {"orange", "orange\nrot:up:>", 11, "Pattern:Script"},
                                   {"\nSOUNDS", "MAPPINGS\nSOUNDS", 24, "Pattern:Script"},
                                   {"A or B or C", "A or B or C // all", 23, "PuzzleScript Next"},
                                   {"X\nY\nPlayer", "X\n--\nY\nPlayer", 29, "Pattern:Script"},
                                   {"RULES\n", "RULES\nglobal [ A ] -> [ B ]", 32, "PuzzleScript Plus"},
                                   {"RULES\n", "RULES\nonce [ A ] -> [ B ]", 32, "PuzzleScript Next"},
                                   {"RULES\n", "RULES\n[ A ] -> gosub tidy", 32, "PuzzleScript Next"},
                                   {"RULES\n", "RULES\n[ lclick A ] -> [ B ]", 32, "PuzzleScript Next"},
                                   {"LEVELS\n", "LEVELS\nsection First\n", 36, "PuzzleScript Plus"},
                                   {"LEVELS\n", "LEVELS\ngoto First\n", 36, "PuzzleScript Plus"},
                                   {"LEVELS\n", "LEVELS\nlevel First\n", 36, "Pattern:Script"},
                                   {"LEVELS\n", "LEVELS\nlink A First\n", 36, "PuzzleScript Next"},
                                   {"LEVELS\n", "LEVELS\nP# // first\n", 36, "PuzzleScript Next"}}) {
    EXPECT_THAT(refusal_of(with_replaced(text, old, fresh)),
                AllOf(StartsWith(fmt::format("line {},", line)), HasSubstr(fork)))
        << fresh;
  }
}

TEST(GameForks, APlainGameMayUseTheirWordsAsNames) {
  std::string text = game_with("[ Global once ] -> [ link Tags ]", "goto\n//:;");
  text = with_replaced(text, "\nLEGEND\n",
                       "Tags g\nred\nGlobal o :\nred\nLink t ;\nred\nLEGEND\nonce = X\n/ = Wall\nmappings = A\n");
  EXPECT_THAT(warnings_about(with_replaced(text, "RULES", "Tags\nGlobal Link\nRULES")), ::testing::IsEmpty());
}

TEST(GameLimits, AreNamed) {
  const std::string text = game_with("", "P");
  const auto numbered = [](std::string_view before, std::string_view after, int count) {
    std::string all;
    for (int i = 0; i < count; ++i) all += fmt::format("{}{}{}", before, i, after);
    return all;
  };
  EXPECT_THAT(refusal_of(times("\n", 10'001) + text), HasSubstr("at most 10000 lines"));
  EXPECT_THAT(refusal_of(with_replaced(text, "\nLEGEND", numbered("o", "\nred\n", 1'000) + "LEGEND")),
              HasSubstr("at most 1000 objects"));
  const std::string many = with_replaced(
      text, "\nLEGEND\n", numbered("o", "\nred\n", 500) + "LEGEND\nm = A" + numbered(" or o", "", 490) + "\n");
  EXPECT_THAT(refusal_of(with_replaced(many, "RULES", times(times("m ", 1'000) + "\n", 3) + "RULES")),
              HasSubstr("at most 1000000 objects"));
  EXPECT_THAT(refusal_of(game_with("", times("#", 2'049))), HasSubstr("at most 2048 cells wide"));
  EXPECT_THAT(refusal_of(game_with("", times("#\n", 2'049))), HasSubstr("2048 high"));
  EXPECT_THAT(refusal_of(game_with("", times("#\n\n", 10'001))), HasSubstr("at most 10000 maps"));
  EXPECT_THAT(refusal_of(times("\n", 9'000) + game_with("", times("#\n\n", 1'000))),
              HasSubstr("so much before its maps"));
  EXPECT_THAT(refusal_of(text + std::string(std::size_t{21} << 20U, ' ')), HasSubstr("at most 20 MB"));
}

}  // namespace
}  // namespace gridwright::testing
