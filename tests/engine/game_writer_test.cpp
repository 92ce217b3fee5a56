// Writing a PuzzleScript game's edited maps back into its text.

#include <fmt/core.h>
#include <gmock/gmock.h>

#include <filesystem>

#include "engine/base/text.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/platform/files.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/edited_games.hpp"
#include "tests/support/paths.hpp"

namespace gridwright::testing {
namespace {

using ::testing::HasSubstr;

std::string yard_head(const std::string& legend = "", const std::string& objects = "", const std::string& layers = "") {
  return fmt::format(
      "title "
      "Yard\n\nOBJECTS\n\nGrass\ngreen\n\nSand\nyellow\n\nPad\nblue\n\nWall\ngrey\n\nPlayer\nred\n\nBarrel\nbrown\n\n"
      "{}LEGEND\n\n. = Grass\n, = Sand\n# = Wall\nP = Player\nB = Barrel\nO = Pad\n{}\nBackground = Grass or Sand\n\n"
      "SOUNDS\n\nCOLLISIONLAYERS\nBackground\nPad\nWall, Player, Barrel\n{}\nRULES\n"
      "[ > Player | Barrel ] -> [ > Player | > Barrel ]\n\nWINCONDITIONS\nall Pad on Barrel\n\nLEVELS\n",
      objects, legend, layers);
}

std::string replaced_all(std::string text, const std::string& from, const std::string& to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

class GameWriting : public ::testing::Test {
 protected:
  void open_text(const std::string& text) {
    game = must(puzzlescript::read_game(text, standard_catalog()));
    maps = maps_of(game);
    lines = game.project->definitions.rules;
  }
  void open(const std::string& levels, const std::string& legend = "") { open_text(yard_head(legend) + levels); }

  void change_legend(const std::string& legend) {
    lines = must(puzzlescript::read_game(yard_head(legend) + "P\n", standard_catalog())).project->definitions.rules;
  }

  void paint(std::size_t map, Cell cell, const std::vector<std::string>& prefabs) {
    std::vector<EntitySpec> specs;
    for (const std::string& prefab : prefabs) specs.push_back(EntitySpec::of(prefab));
    maps[map].level.board.set(cell, Stack(specs));
  }

  Result<std::string> rewritten() const { return puzzlescript::rewrite_game(game, lines, maps, standard_catalog()); }
  std::string text() const { return must(rewritten()); }
  std::string levels() const { return text().substr(text().find("LEVELS\n") + 7); }

  puzzlescript::Game game;
  std::vector<puzzlescript::EditedMap> maps;
  std::vector<std::string> lines;
};

constexpr const char* kUntidyMaps =
    "======\n\n(first)\nMESSAGE  Hello (you) \n  #p.bO# (top)\n(inside)\n#.\n#....####\n(under)\n\n\n"
    "( shelved\n\n#PB#\n)\n\n(second)\n.PBO\nmessage Next\nOBP.\n\nmessage Bye";

TEST_F(GameWriting, PaintingChangesOneCharacterHoweverTheFileIsSaved) {
  const std::string plain = yard_head() + kUntidyMaps;
  for (const std::string& original : {plain, plain + "\n", "\xEF\xBB\xBF" + replaced_all(plain, "\n", "\r\n"),
                                      replaced_all(plain, "\n", "\r"), replaced_all(plain, ")\n", ")\r\n")}) {
    open_text(original);
    EXPECT_EQ(text(), original);
    paint(0, {2, 0}, {"grass", "wall"});
    EXPECT_EQ(text(), replaced_all(original, "#p.bO#", "#p#bO#"));
  }
}

TEST_F(GameWriting, RaggedRowsStayAsRaggedAsTheyCan) {
  open("#P.BO#\n#.\n#....#..\n");
  paint(0, {2, 1}, {"wall"});
  paint(0, {1, 2}, {"wall"});
  EXPECT_EQ(levels(), "#P.BO#\n#.#.\n##...#..\n");
}

TEST_F(GameWriting, CommentsAndMessagesGoWithTheirMap) {
  open(kUntidyMaps);
  std::swap(maps[0], maps[2]);
  EXPECT_EQ(levels(),
            "======\n\nmessage Next\nOBP.\n\n( shelved\n\n#PB#\n)\n\n(second)\n.PBO\n\n"
            "(first)\nMESSAGE  Hello (you) \n  #p.bO# (top)\n(inside)\n#.\n#....####\n(under)\n\nmessage Bye");
}

TEST_F(GameWriting, DeletingAMapKeepsShelvedOnesAndClosingMessages) {
  open(kUntidyMaps);
  maps.erase(maps.begin(), maps.begin() + 2);
  EXPECT_EQ(levels(), "======\n\n( shelved\n\n#PB#\n)\n\nmessage Next\nOBP.\n\nmessage Bye");
}

TEST_F(GameWriting, DeletingAMapDropsOnlyTheShortCommentsThatTouchIt) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"P.B\n(\nP.BB\nPBBB\n)\n\n", "(\nP.BB\nPBBB\n)\n\n"},
      {"(\nPBB\n)\nmessage Hi\nP.B\n\n", "(\nPBB\n)\n\n"},
      {"(old)\n(\nPBB\n)\n(own)\nP.B\n(own)\n\n", "(old)\n(\nPBB\n)\n\n"},
      {"(\nPBB\n)\n(\nPB\n) \n\nP.B\n\n", "(\nPBB\n)\n(\nPB\n) \n\n"},
      {"(World 2: ice)\n\n(own)\nP.B\n\n", "(World 2: ice)\n\n"},
      {"(a\nb) P.B (own) (c\nd)\n\n", "(a\nb)\n\n(c\nd)\n\n"}};
  for (const auto& [deleted, left] : cases) {
    open(deleted + "P..B\n");
    maps.erase(maps.begin());
    EXPECT_EQ(levels(), left + "P..B\n");
  }
  open("P..B\n\nP.B\n(never closed\nPBB\n");
  maps.pop_back();
  EXPECT_EQ(levels(), "P..B\n\n(never closed\nPBB\n)\n");
}

TEST_F(GameWriting, ACharacterThatMeantNothingStaysUnlessItsCellWasEdited) {
  for (const std::string before : {"", "X = Pad or Barrel\n"}) {
    open("P.XX\n", before);
    change_legend("X = Pad and Barrel\n");
    EXPECT_EQ(levels(), "P.XX\n");
    paint(0, {3, 0}, {"grass", "wall"});
    EXPECT_EQ(levels(), "P.X#\n");
  }
  open("XP.\n");
  change_legend("X = Sand\n");
  EXPECT_EQ(must(puzzlescript::read_game(text(), standard_catalog())).levels[0].board.at({0, 0})[0].prefab, "sand");
}

TEST_F(GameWriting, ANewMapComesBeforeTheClosingMessages) {
  open("\n.PBO\n\nmessage Bye\n");
  maps.push_back({maps[0].level});
  maps[1].level.message = "Again";
  paint(1, {0, 0}, {"wall"});
  EXPECT_EQ(levels(), "\n.PBO\n\nmessage Again\n\n#PBO\n\nmessage Bye\n");
}

TEST_F(GameWriting, OnlyTheMessagesThatChangeAreRewritten) {
  open("Message  one\n(note)\nMESSAGE two\nMessage three\n\n.PBO\nmessage four\n.PBO\n");
  maps[0].level.message = "one\n2\n2.5\nthree";
  maps[1].level.message = "";
  EXPECT_EQ(levels(), "Message  one\n(note)\nMESSAGE 2\nmessage 2.5\nMessage three\n\n.PBO\n\n.PBO\n");
}

TEST_F(GameWriting, ResizingKeepsCharactersAndComments) {
  open("#p (a)\n(b)\nbO (c)\n");
  maps[0].level.board = shifted(maps[0].level.board, {3, 3}, {1, 1});
  EXPECT_EQ(levels(), "...\n.#p (a)\n(b)\n.bO (c)\n");
  maps[0].level.board = shifted(game.levels[0].board, {2, 1}, {0, 0});
  EXPECT_EQ(levels(), "#p (a)\n(b)\n(c)\n");
}

TEST_F(GameWriting, ANewStackGetsALegendLine) {
  open(".PBO\n");
  paint(0, {3, 0}, {"barrel", "pad", "grass"});
  EXPECT_EQ(text(), yard_head("A = Grass and Pad and Barrel\n") + ".PBA\n");
}

TEST_F(GameWriting, NewCharactersGoOnPastAscii) {
  std::string objects;
  std::string layers;
  for (int i = 0; i < 8; ++i) {
    objects += fmt::format("Veil{}\nwhite\n\n", i);
    layers += fmt::format("Veil{}\n", i);
  }
  open_text(yard_head("\u00C0 = Pad\n", objects, layers) + "P\n");
  maps[0].level.board = Board({16, 16});
  for (unsigned cell = 0; cell < 256; ++cell) {
    for (unsigned i = 0; i < 8; ++i) {
      if (((cell >> i) & 1U) != 0)
        maps[0].level.board.add(Size{16, 16}.cell(cell), EntitySpec::of(fmt::format("veil{}", i)));
    }
  }
  const std::string written = text();
  for (const char* character : {"v", "V", "^", "<", ">", "[", "]", "|", "(", ")", "=", "\u00E0", "p"})
    EXPECT_THAT(written, ::testing::Not(HasSubstr(fmt::format("\n{} = ", character))));
  EXPECT_THAT(written, HasSubstr("\n\u00E1 = "));
  EXPECT_THAT(written, HasSubstr("\n\u4E00 = "));
}

TEST_F(GameWriting, ABackgroundThatWouldSpreadIsHeldBack) {
  open("#P.\n#BO\n");
  paint(0, {1, 1}, {"sand"});
  // Sand is now the first background in column order, so an earlier cell has to name the grass.
  EXPECT_EQ(text(), yard_head("W = Grass and Wall\n") + "WP.\n#,O\n");

  open(".P\n#B\n");
  paint(0, {0, 0}, {"sand"});
  const Level read = must(puzzlescript::read_game(text(), standard_catalog())).levels[0];
  EXPECT_EQ(read.board.at({1, 1})[0].prefab, "grass");
}

TEST_F(GameWriting, ACellWithNoBackgroundGetsTheMapsFirst) {
  open(",P.\n");
  paint(0, {2, 0}, {});
  EXPECT_EQ(levels(), ",P,\n");
}

TEST_F(GameWriting, ARowIsNeverReadAsAMessageOrARule) {
  open("MESSAG.P\n", "M = Wall\nE = Pad and Barrel\nS = Pad\nA = Barrel\nG = Grass\n");
  paint(0, {6, 0}, {"pad", "barrel"});
  EXPECT_EQ(levels(), "MESSAGRP\n");

  open_text(yard_head("", "Rail =\nwhite\n\n", "Rail\n") + "P.\n=.\n");
  paint(0, {1, 1}, {"rail"});
  EXPECT_EQ(levels(), "P.\n=R\n");
}

TEST_F(GameWriting, EditedLinesKeepTheFilesLineEnds) {
  const std::string original = replaced_all(yard_head() + ".PBO\n", "\n", "\r\n");
  open_text(original);
  lines.insert(lines.begin() + 1, "noundo");
  EXPECT_EQ(text(), replaced_all(original, "Yard\r\n", "Yard\r\nnoundo\r\n"));
}

TEST_F(GameWriting, RefusesWhatAMapCannotHold) {
  open(".PBO\n");
  EXPECT_EQ(puzzlescript::why_not_a_map(maps[0].level, standard_catalog()), std::nullopt);
  const auto expect_refusal = [&](const std::string& cause) {
    EXPECT_THAT(rewritten().error().text(), HasSubstr("level 1, cell (1, 0): " + cause));
    EXPECT_THAT(puzzlescript::why_not_a_map(maps[0].level, standard_catalog()).value_or(""), HasSubstr(cause));
  };
  paint(0, {1, 0}, {"wall", "player"});
  expect_refusal("Wall and Player are on one layer");
  paint(0, {1, 0}, {"laser"});
  expect_refusal("laser is none of the game's objects");
  maps[0].level.board.set({1, 0}, Stack({EntitySpec::of("player").add("health")}));
  expect_refusal("this player has fields");
}

TEST_F(GameWriting, HoldsAnyEdits) {
  std::mt19937 random(1);
  for (int round = 0; round < 200; ++round) {
    open(round % 2 == 0 ? kUntidyMaps : "(a\n) #,P (b\nc)\nB.O\n(d) \n,,\n,P (never closed\n");
    for (int edit = 0; edit < 5; ++edit) edit_at_random(maps, random);
    const Result<std::string> written = rewritten();
    ASSERT_TRUE(written) << round << ": " << written.error().text();
  }
}

TEST_F(GameWriting, HoldsEditsOfOtherPeoplesGames) {
  const std::string folder = shared_path("conformance/puzzlescript/games");
  if (folder.empty()) GTEST_SKIP() << "the shared PuzzleScript games are not here";
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    std::mt19937 random(2);
    open_text(must(read_file(entry.path())));
    for (int edit = 0; edit < 30; ++edit) edit_at_random(maps, random);
    const Result<std::string> written = rewritten();
    EXPECT_TRUE(written) << entry.path() << ": " << written.error().text();
  }
}

TEST_F(GameWriting, ALevelIsNeverSavedOverAGame) {
  open(".PBO\n");
  const TemporaryFolder folder;
  const std::string path = folder.write("yard.txt", game.bytes);
  EXPECT_THAT(save_level(game.levels[0], path).error().text(), HasSubstr("it is a PuzzleScript game"));
  EXPECT_EQ(must(read_file(path)), game.bytes);
}

}  // namespace
}  // namespace gridwright::testing
