// Titles, authors, decoration and other tilings, as Sokoban collections have them.

#include <gmock/gmock.h>

#include "engine/base/text.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/interchange/other_formats.hpp"
#include "engine/level/to_state.hpp"
#include "engine/level/validate.hpp"
#include "engine/solver/solver.hpp"
#include "tests/support/cases.hpp"

namespace gridwright::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

/// Puts a board in the place of each %.
std::string with_boards(std::string_view layout) {
  const std::vector<std::string_view> parts = split(layout, '%');
  return join({parts.begin(), parts.end()}, "#####\n#@$.#\n#####");
}

/// Such as "One/Ann,Two/".
std::string credits_in(const std::string& text) {
  std::vector<std::string> credits;
  for (const Level& level : must(parse_levels(text, standard_catalog())).levels)
    credits.push_back(level.name + "/" + (level.message.empty() ? "" : level.message.substr(3)));
  return join(credits, ",");
}

/// -1 if it is unsolvable.
int sokoban_minimum(const Level& level) {
  const Solution solution = solve(must(to_state(level, standard_catalog())));
  return solution.verdict == Verdict::solved ? solution.minimum() : -1;
}

Level only_level_of(const std::string& text) { return must(parse_levels(text, standard_catalog())).levels.at(0); }

std::string slc_of(const std::string& rows) {
  std::string xml = R"(<SokobanLevels><LevelCollection><Level Id="A">)";
  for (const std::string_view row : split(rows, '\n')) xml += "<L>" + std::string(row) + "</L>";
  return xml + "</Level></LevelCollection></SokobanLevels>";
}

TEST(SokobanLayouts, EachBoardGetsItsOwnTitleAndAuthor) {
  for (const char* layout : {
           "One\n\n%\nAuthor: Ann\n\nTwo\n\n%\nAuthor: Bob\n",
           "One\n\n%\n\nAuthor: Ann\n\nTwo\n\n%\n\nAuthor: Bob\n",
           "%\nTitle: One\nAuthor: Ann\n\n%\nTitle: Two\nAuthor: Bob\n",
           "%\nTitle: One\nAuthor: Ann\n%\nTitle: Two\nAuthor: Bob\n",
           "Title: Set\nAuthor: Cy\n\n%\n\nTitle: One\nAuthor: Ann\n\n%\n\nTitle: Two\nAuthor: Bob\n",
           "Title: Set\nAuthor: Cy\n%\nTitle: One\nAuthor: Ann\n\n%\nTitle: Two\nAuthor: Bob\n",
           "Title: One\nAuthor: Ann\n%\n\nTitle: Two\nAuthor: Bob\n%\n",
           "Author: Ann\nTitle: One\n%\nAuthor: Bob\nTitle: Two\n%\n",
           "Title: One\nAuthor: Ann\n\n%\n\nTitle: Two\nAuthor: Bob\n\n%\n",
           "Title: One\n\nAuthor: Ann\n\n%\n\nTitle: Two\n\nAuthor: Bob\n\n%\n",
           "Title: Set\nAuthor: Cy\n\nTitle: One\nAuthor: Ann\n\n%\n\nTitle: Two\nAuthor: Bob\n\n%\n",
           "Title: One\n%\nAuthor: Ann\nTitle: Two\n%\nAuthor: Bob\n",
           "Title: One\n\n%\n\nAuthor: Ann\n\nTitle: Two\n\n%\n\nAuthor: Bob\n",
           "Title: One\nAuthor: Ann\n%\n\nSolution\nR\n\nTitle: Two\nAuthor: Bob\n%\n\nSolution\nR\n",
           "; One\n; Author: Ann\n\n%\n\n; Two\n; Author: Bob\n\n%\n",
           "One\nAuthor: Ann\n%\n\nTwo\nAuthor: Bob\n%\n",
           "; Title: One\n; Author: Ann\n%\n\n; Title: Two\n; Author: Bob\n%\n",
           "%\n; One\nAuthor: Ann\n\n%\n; Two\nAuthor: Bob\n",
           "One\n---\n%\nAuthor: Ann\n\n=====\nTwo\n---\n%\nAuthor: Bob\n",
           "Author: Ann\n\nOne\n\n%\n\nTwo\n\n%\nAuthor: Bob\n",
           "One\n\n%\nAuthor: Ann\n\nSolution\nR\nAuthor: Cy\nTitle: Best\n\nTwo\n\n%\nAuthor: Bob\nR\nAuthor: Cy\n",
           "%\nComment:\nAuthor: Cy\n\nprose\nComment-End:\nTitle: One\nAuthor: Ann\n\n%\nTitle: Two\nAuthor: Bob\n",
       }) {
    EXPECT_EQ(credits_in(with_boards(layout)), "One/Ann,Two/Bob") << layout;
  }
}

TEST(SokobanLayouts, NoBoardGetsANeighboursButAllGetTheCollectionsAuthor) {
  for (const auto& [layout, credits] : std::vector<std::pair<const char*, const char*>>{
           {"Collection: Mine\nAuthor: Cy\n\nOne\n\n%\n\nTwo\n\n%\n", "One/Cy,Two/Cy"},
           {"Title: Set\nAuthor: Cy\n\n%\n\n%\n", "/Cy,/Cy"},
           {"Author: Cy\n\nTitle: One\n%\n\nTitle: Two\nAuthor: Bob\n%\n\nTitle: Three\n%\n",
            "One/Cy,Two/Bob,Three/Cy"},
           {"Title: One\nAuthor: Ann\n%\n\nTitle: Two\n%\n", "One/Ann,Two/"},
           {"Title: One\n\n%\n\nTitle: Two\nAuthor: Bob\n\n%\n", "One/,Two/Bob"},
           {"Title: One\nAuthor: Ann\n\n%\n", "One/Ann"},
           {"One\n\n%\n\nSolution\nR\nAuthor: Cy\n", "One/"},
           {"%\nPushes: 1\n\n%\n", "/,/"},
           {"; Set\n\n%\n; 1\n\n%\n; 2\n", "1/,2/"},
           {"; 1\n; a remark\n\n%\n\nLevel 2\n'Easy'\n%\n", "1/,Level 2 Easy/"},
           {"L1\n\n%\n\nL2\n\n%\n\nDull\n\n%\n\nR\n\n%\n", "L1/,L2/,Dull/,/"}}) {
    EXPECT_EQ(credits_in(with_boards(layout)), credits) << layout;
  }
}

TEST(SokobanLayouts, WrittenTitlesFollowTheFormatsOwnRule) {
  const auto rewritten = [](const char* layout) {
    std::string text;
    for (const Level& level : must(parse_levels(with_boards(layout), standard_catalog())).levels)
      text += write_sokoban(level, standard_catalog()).text;
    return text;
  };
  EXPECT_EQ(rewritten("; First\n%\n\n; Second\n%\n"), with_boards("First\n\n%\n\nSecond\n\n%\n\n"));
  // A lone "Author:" line would be the second board's title.
  EXPECT_EQ(rewritten("%\nAuthor: Ann\n\n%\n"), with_boards("%\nTitle:\nAuthor: Ann\n\n%\n\n"));
}

TEST(SokobanLayouts, AnyNameComesBackWithItsOwnBoard) {
  Level level = only_level_of(with_boards("%"));
  for (const char* name :
       {"1", "R", "Dull", "####", "$", "; a", ":: a", "{a}", "<map", "Author: X", "1: a", "---", "'a'"}) {
    level.name = name;
    const std::string named = write_sokoban(level, standard_catalog()).text;
    level.name = "";
    const std::string text = join({named, write_sokoban(level, standard_catalog()).text, named}, "");
    EXPECT_EQ(credits_in(text), join({name, "/,/,", name, "/"}, ""));
  }
}

TEST(SokobanTilings, OthersAreRefusedByName) {
  const std::string hex = "  # # # #\n # @ $ . #\n  # # # #";
  for (const std::string& text : {hex, "Hex\n\n" + hex + "\n\nGame: Hexoban\n", slc_of(hex),
                                  std::string("--#-#-#-#|-#-@-$-.-#|--#-#-#-#"), with_boards("%\nGame = hexoban")}) {
    EXPECT_THAT(parse_levels(text, standard_catalog()).error().text(), HasSubstr("Hexoban, with hexagonal cells"))
        << text;
  }
  for (const char* layout : {"%\nGame: Trioban\n", "Variant: Trioban\n\nOne\n\n%\n\nTwo\n\n%\n"})
    EXPECT_THAT(parse_levels(with_boards(layout), standard_catalog()).error().text(),
                HasSubstr("Trioban, with triangular"))
        << layout;
}

TEST(SokobanTilings, SquareBoardsAreKept) {
  // All on one colour of a chessboard, as a hexagonal board is.
  const std::string diamond = "    #\n   # #\n  # @ #\n #     #\n#   $   #\n #     #\n  # . #\n   # #\n    #\n";
  EXPECT_EQ(sokoban_minimum(only_level_of(diamond)), 3);
  EXPECT_EQ(credits_in(with_boards("Not Hexoban\n\n%\nComment: after a Trioban level\n")), "Not Hexoban/");
  const LevelFile mixed = must(parse_levels(with_boards("One\n\n%\nGame: Trioban\n\nTwo\n\n%\n"), standard_catalog()));
  ASSERT_EQ(mixed.levels.size(), 1U);
  EXPECT_EQ(mixed.levels[0].name, "Two");
  EXPECT_THAT(mixed.report.notes, ElementsAre(HasSubstr("line 3: left out, and not numbered: a board of Trioban")));
}

TEST(SokobanDecoration, IsKeptReportedAndWrittenBack) {
  for (const std::string rows : {"#####\n#@$.# $\n##### .", "##### $\n#@$.#\n#####", "$ #####\n* #@$.#\n. #####",
                                 " $ .\n#####\n#@$.#\n#####\n $$", "#######\n#@$.#$#\n#######"}) {
    for (const std::string& text : {"A\n\n" + rows, slc_of(rows)}) {
      SCOPED_TRACE(text);
      const LevelFile file = must(parse_levels(text, standard_catalog()));
      const Level level = must(parse_level(write_level(file.levels.at(0))));
      EXPECT_EQ(sokoban_minimum(level), 1);
      EXPECT_THAT(validate(level, standard_catalog()), IsEmpty());
      EXPECT_THAT(file.report.notes, ElementsAre(HasSubstr("kept as decoration")));
      EXPECT_EQ(write_sokoban(level, standard_catalog()).text, "A\n\n" + rows + "\n\n");
      EXPECT_THAT(write_sokoban(level, standard_catalog()).losses, IsEmpty());
    }
  }
}

TEST(SokobanDecoration, ABoxThatThePuzzleNeedsIsNone) {
  for (const char* rows : {"8#|#@$..#$#|8#", "5#|#@-.#-$|5#"})
    EXPECT_EQ(sokoban_minimum(only_level_of(rows)), -1) << rows;
}

TEST(SokobanDecoration, TheWriterSaysWhereItWouldChangeTheGame) {
  Level level = only_level_of("#######\n#@$.#$#\n#######");
  Level opened = level;
  opened.board.set({4, 1}, Stack({EntitySpec::of("floor")}));
  EXPECT_THAT(write_sokoban(opened, standard_catalog()).text, HasSubstr("#@$.  #"));
  EXPECT_THAT(write_sokoban(opened, standard_catalog()).losses,
              ElementsAre(HasSubstr("decoration that would be read as boxes")));
  level.board.set({5, 1}, Stack({EntitySpec::of("floor"), EntitySpec::of("box")}));
  EXPECT_THAT(write_sokoban(level, standard_catalog()).losses, ElementsAre(HasSubstr("which become decoration")));
}

TEST(SokobanStartsSolved, ItNeedsAPush) {
  const std::string rows = "#######\n#     #\n# @*  #\n#     #\n#######";
  for (const std::string& text : {rows, rows + " $", slc_of(rows)}) {
    const Level level = must(parse_level(write_level(only_level_of(text))));
    EXPECT_EQ(sokoban_minimum(level), 6) << text;
    EXPECT_THAT(write_sokoban(level, standard_catalog()).losses, IsEmpty()) << text;
  }
  EXPECT_FALSE(only_level_of(rows + "\nl\n").solution);
  EXPECT_THAT(write_sokoban(only_level_of(rows + "\nRurrdL\n"), standard_catalog()).text, HasSubstr("\nRurrdL\n"));
  EXPECT_THAT(only_level_of(with_boards("%")).objective.parameters.members(), IsEmpty());

  Level lenient = only_level_of(rows);
  lenient.objective = {"push"};
  EXPECT_THAT(write_sokoban(lenient, standard_catalog()).losses, ElementsAre(HasSubstr("a win with no push")));
}

}  // namespace
}  // namespace gridwright::testing
