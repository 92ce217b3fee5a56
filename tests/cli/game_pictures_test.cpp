// How the commands draw a PuzzleScript game.

#include "tests/cli/command_line.hpp"
#include "tests/support/pictured_game.hpp"

namespace gridwright::testing {
namespace {

class GamePictures : public CommandLine {
 protected:
  GamePictures() { folder.write("game.txt", std::string(kPicturedGame)); }

  /// The top row of pixels, five to a cell, by the first letters of red, green, blue and night.
  std::string top_row(const std::string& arguments) const {
    EXPECT_EQ(run("render " + arguments + " --cell-size 5 --force -o row.png").status, 0) << text_of("stderr");
    const std::map<std::string, char> letters{{"#ff0000", 'r'}, {"#00ff00", 'g'}, {"#0000ff", 'b'}, {"#000040", 'n'}};
    const Image image = image_of("row.png");
    std::string row;
    for (int x = 0; x < image.size.width; ++x) row += letters.at(colour_text(image.at({x, 0})));
    return row;
  }
};

TEST_F(GamePictures, ObjectsAreDrawnByLayerAndPlayIsFramed) {
  EXPECT_EQ(top_row("game.txt"), "ggggnrrggnggggnggggn");
  EXPECT_EQ(top_row("game.txt --actions right"), "rrbgnggggn");
  EXPECT_EQ(top_row("game.txt --actions right,left"), "ggggnrrbgn");
  EXPECT_EQ(top_row("game.txt --actions right,right --whole-board"), "ggggnggggnbbbgnrrbgn");
  run("render game.txt -o usual.png");
  EXPECT_EQ(image_of("usual.png").size, (Size{240, 60}));
}

TEST_F(GamePictures, TheSpritesGoWithTheLevelIntoOtherFormats) {
  for (const std::string command :
       {"export game.txt --allow unsolvable -o shipped.json", "convert game.txt -o map.tmj"}) {
    ASSERT_EQ(run(command).status, 0) << text_of("stderr");
    EXPECT_EQ(top_row(command.substr(command.rfind(' ')) + " --actions right"), "rrbgnggggn") << command;
  }
  EXPECT_EQ(json(text_of("map.tmj"))["backgroundcolor"], "#000040");
}

}  // namespace
}  // namespace gridwright::testing
