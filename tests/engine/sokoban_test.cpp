#include <gmock/gmock.h>

#include "engine/interchange/level_files.hpp"
#include "engine/level/validate.hpp"
#include "engine/play/reducer.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/paths.hpp"

namespace gridwright::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

const std::string kBoard = "#####\n#@$.#\n#####\n";

std::vector<Level> levels_in(const std::string& text) { return must(parse_levels(text, standard_catalog())).levels; }

/// The one board of some text in the usual symbols, with | after each row and _ for an empty cell.
std::string rows_of(const std::string& text) {
  const std::map<std::string, char> symbols{
      {"", '_'},         {"floor", ' '},     {"floorwall", '#'},      {"flooragent", '@'},
      {"floorbox", '$'}, {"floorexit", '.'}, {"floorexitagent", '+'}, {"floorexitbox", '*'}};
  const std::vector<Level> levels = levels_in(text);
  EXPECT_EQ(levels.size(), 1U);
  std::string rows;
  for (Cell cell; cell.y < levels[0].size().height; ++cell.y, rows += '|') {
    for (cell.x = 0; cell.x < levels[0].size().width; ++cell.x) {
      std::string prefabs;
      for (const EntitySpec& spec : levels[0].board.at(cell)) prefabs += spec.prefab;
      rows += symbols.at(prefabs);
    }
  }
  return rows;
}

std::vector<std::string> titles_in(const std::string& text) {
  std::vector<std::string> titles;
  for (const Level& level : levels_in(text)) titles.push_back(level.name);
  return titles;
}

/// The stored solution of a corridor that takes twelve steps right.
std::string solution_from(const std::string& moves) {
  const auto solution = levels_in("17#|#-@$11-.#|17#\n" + moves).at(0).solution;
  return solution ? std::to_string(solution->size()) + " actions" : "none";
}

TEST(Sokoban, EveryDialectGivesTheSameBoard) {
  for (const char* text :
       {"######\n#@ $.#\n#  * #\n######", "######\n#p-b.#\n#__B-#\n######\n", "6#|#@-$.#|#2-*-#|6#|",
        "2(3#)\n#@-$.#|#2(-)*-#\n3(2(#))", "######\r\n#@ $.#\r\n#  * #\r\n######\r\n",
        "\t######\n\t#@ $.#  \n\t#  * #\n\t######\n \t\n", "> ######\n> #@ $.#\n> #  * #\n> ######\n>\n",
        "###### ; top\n#@ $.#\n#  * #\n######", ":: #@$.#\n:: #####\n\n######\n#@ $.#\n#  * #\n######\n\n********\n",
        "\u00A0######\n\u00A0#@\u00A0$.#\n\u00A0#\u00A0 * #\n\u00A0######"}) {
    EXPECT_EQ(rows_of(text), "######|#@ $.#|#  * #|######|") << text;
  }
  EXPECT_EQ(rows_of("4#|#P$#|4#"), "####|#+$#|####|");
}

TEST(Sokoban, RaggedRowsArePaddedAndTheOutsideIsEmpty) {
  EXPECT_EQ(rows_of("  ###\n###.##\n#@ $ #\n######\n"), "__###_|###.##|#@ $ #|######|");
  EXPECT_EQ(rows_of(kBoard + "-\n ###\n"), "#####|#@$.#|#####|_____|_###_|");
}

TEST(Sokoban, ALevelIsAValidPushPuzzle) {
  const Level level = levels_in(kBoard).at(0);
  EXPECT_EQ(level.objective.name, "push");
  EXPECT_TRUE(validate(level, standard_catalog()).empty());
  EXPECT_EQ(play(level, "r").status(), GameStatus::won);
}

TEST(Sokoban, TitlesComeFromHeadingsOrFields) {
  EXPECT_THAT(titles_in("; 0\n" + kBoard + "\n; 1\n" + kBoard), ElementsAre("0", "1"));
  EXPECT_THAT(titles_in("; 44\n'Duh!'\n\n" + kBoard), ElementsAre("44 Duh!"));
  EXPECT_THAT(titles_in("Collection: Set\n\nOne\n" + kBoard + "a note\n\n#50 (3)\n\n" + kBoard),
              ElementsAre("One", "#50 (3)"));
  EXPECT_THAT(titles_in(kBoard + "TITLE: One\n\n" + kBoard + "title: Two\n"), ElementsAre("One", "Two"));
  EXPECT_THAT(titles_in("Title: One\n" + kBoard + "\nTitle: Two\n" + kBoard), ElementsAre("One", "Two"));
  EXPECT_THAT(titles_in(kBoard + "a note\nand more\n\n" + kBoard), ElementsAre("", ""));
}

TEST(Sokoban, AnAuthorBelongsToTheBoardAbove) {
  const std::vector<Level> levels = levels_in(kBoard + "Author: Zoé\n\n" + kBoard);
  EXPECT_EQ(levels.at(0).message, "By Zoé");
  EXPECT_EQ(levels.at(1).message, "");
}

TEST(Sokoban, KeepsTheShortestMoveListThatWins) {
  for (const char* moves : {"RRRRRRRRRRRR", "12r", "2(R2(R) 3R)", "6R*6R", "R1\n1R", "Long\nlr12R\n\nShort\n12R"}) {
    EXPECT_EQ(solution_from(moves), "12 actions") << moves;
  }
  for (const char* moves : {"11R", "[]12R", "{1}12R", "2(6R", "99999999999999999999R"}) {
    EXPECT_EQ(solution_from(moves), "none") << moves;
  }
}

TEST(Sokoban, ABoardOrARuleEndsAMoveListWithNoBlankLine) {
  const std::vector<Level> levels = levels_in(kBoard + "R\n#####\n#.$@#\n#####\nL\n");
  ASSERT_EQ(levels.size(), 2U);
  EXPECT_EQ(levels[0].solution, std::vector{Action::right});
  EXPECT_EQ(levels[1].solution, std::vector{Action::left});
  EXPECT_EQ(solution_from("lr12R\n*****\n12R"), "12 actions");
}

TEST(Sokoban, ABadBoardIsRefusedWithItsLine) {
  EXPECT_THAT(parse_levels("; 1\n#####\n#@x.#\n#####", standard_catalog()).error().text(),
              HasSubstr("line 3: this row has a character"));
  EXPECT_THAT(parse_levels("\n3000#|#@$.#", standard_catalog()).error().text(),
              HasSubstr("line 2: this board is larger than 2048x2048"));
}

struct Sample {
  const char* file;
  std::size_t levels;
  std::ptrdiff_t solutions;
  const char* first_title;
  const char* last_title;
};

TEST(Sokoban, RealFilesGiveAllTheirLevelsTitlesAndSolutions) {
  if (shared_path("samples").empty()) GTEST_SKIP() << "the sample files are not beside the checkout";
  for (const Sample& sample :
       {Sample{"sokoban/microban_155.xsb", 155, 0, "1", "155 The Dungeon"},
        {"sokoban/xsokoban_90.xsb", 90, 0, "1", "90"},
        {"sokoban/YASGen.sok", 28, 0, "YASGen 1", "Hera"},
        {"sokoban/ExtremelyEasy.sok", 10, 10, R"(ExtremelyEasy, "Easy #01")", R"(ExtremelyEasy, "Easy #10")"},
        {"sokoban/Parsing.sok", 12, 5, "Level 1", "Steaming Hot"},
        {"boxoban/hard_000.txt", 1000, 0, "0", "999"}}) {
    SCOPED_TRACE(sample.file);
    const std::vector<Level> levels =
        must(load_levels(shared_path("samples") + "/" + sample.file, {}, standard_catalog())).levels;
    ASSERT_EQ(levels.size(), sample.levels);
    EXPECT_EQ(levels.front().name, sample.first_title);
    EXPECT_EQ(levels.back().name, sample.last_title);
    const auto is_solved = [](const Level& level) { return level.solution && wins_with(play(level), *level.solution); };
    EXPECT_EQ(std::ranges::count_if(levels, is_solved), sample.solutions);
    for (const Level& level : levels) EXPECT_FALSE(first_error(validate(level, standard_catalog()))) << level.name;
  }
}

}  // namespace
}  // namespace gridwright::testing
