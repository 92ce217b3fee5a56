// The command convert, from a PuzzleScript game to a project and back.

#include <fmt/core.h>

#include "engine/base/text.hpp"
#include "tests/cli/command_line.hpp"

namespace gridwright::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;

constexpr std::string_view kCellar = R"(title The Cellar
author The Gridwright project
homepage example.org
background_color white
noundo
( Roll the kegs home. )

OBJECTS
Background
black

Rack
#123 orange
.....
.010.
.0.0.
.000.
.....

Wall #
grey

Player
red

Keg
brown

LEGEND
. = Background
P = Player
K = Keg
R = Rack
Mover = Player or Keg ( all that moves )

SOUNDS
Keg move 123
sfx3 456

COLLISIONLAYERS
Background
Rack
Wall Mover

RULES
( Push )
horizontal [>  Player|Keg]->[> Player|> Keg] sfx3 ( sideways only )
startloop
late [ Keg Rack ] [ Player Rack ] -> message Too close (really)
endloop

WINCONDITIONS
All Rack on Keg

LEVELS
message First
#P.KR#

#RK..P

message The end
)";

class GameConversion : public CommandLine {
 protected:
  GameConversion() { folder.write("cellar.txt", std::string(kCellar)); }

  void write_changed(const std::string& from, const std::string& to) const {
    std::string text(kCellar);
    folder.write("cellar.txt", text.replace(text.find(from), from.size(), to));
  }

  std::vector<Value> minimums_of(const std::string& file) const {
    return run("solve --json " + file).column("minimum");
  }

  /// A level in our own language, with these lines after its usual ones.
  void write_own(const std::string& rules, const std::string& keys = R"("entities": [])",
                 const std::string& prefab = "{}") const {
    folder.write("own.json", fmt::format(R"({{"format": "gridwright-level", "version": 2, "width": 4, "height": 1,
      "prefabs": {{"hero": {{}}, "old rock": {}, "up": {{}}, "spare": {{}}}},
      "rules": ["player = hero", "layer \"up\"", "layer hero \"old rock\"",
        "[ > hero | \"old rock\" ] -> [ > hero | > \"old rock\" ]", "win all \"up\" on \"old rock\"", "{}"],
      "legend": {{"@": ["floor", "hero"], "o": ["floor", "old rock"], ".": ["floor"], "u": ["up"]}}, "map": ["@o.u"], {}}})",
                                         prefab, rules, keys));
  }
};

TEST_F(GameConversion, AProjectHasTidyRulesAndPlaysTheSame) {
  succeed("convert cellar.txt -o cellar/");
  EXPECT_EQ(text_of("cellar/rules.txt"), R"(( Roll the kegs home. )

as_puzzlescript
noundo

Mover = Player or Keg ( all that moves )

layer Background
layer Rack
layer Wall, Mover

( Push )
horizontal [ > Player | Keg ] -> [ > Player | > Keg ] sfx3 ( sideways only )
startloop
late [ Keg Rack ] [ Player Rack ] -> message Too close (really)
endloop

win all Rack on Keg
)");
  const Value project = json(text_of("cellar/gridwright.json"));
  EXPECT_EQ(project["name"], "The Cellar");
  const Value first = json(text_of("cellar/" + project["levels"].items().at(0).text()));
  EXPECT_EQ(first["message"], "First");
  EXPECT_EQ(first["map"], json(R"(["#P.KR#"])"));
  EXPECT_THAT(succeed("solve --json cellar").column("minimum"), ::testing::ElementsAre(2, 3));
  succeed("render cellar.txt --levels 1 -o text.png");
  succeed("render cellar --levels 1 -o project.png");
  EXPECT_EQ(image_of("text.png").pixels, image_of("project.png").pixels);
}

TEST_F(GameConversion, TheWayBackRestoresWhatPlayDoesNotNeed) {
  succeed("convert cellar.txt -o cellar/gridwright.json");
  succeed("convert cellar -o back.txt");
  for (const char* part :
       {"title The Cellar\nauthor The Gridwright project\nhomepage example.org\nbackground_color white\n",
        "\n.....\n.010.\n.0.0.\n.000.\n.....\n", "Rack\n#112233 ", "Keg move 123\nsfx3 456\n", "( Push )\n",
        "message First\n\n#P.KR#\n\n#RK..P\n\nmessage The end\n"})
    EXPECT_THAT(text_of("back.txt"), HasSubstr(part));
  EXPECT_EQ(minimums_of("back.txt"), minimums_of("cellar.txt"));
  succeed("convert back.txt -o again/");
  EXPECT_EQ(text_of("again/rules.txt"), text_of("cellar/rules.txt"));
  EXPECT_EQ(text_of("again/art/textures.json"), text_of("cellar/art/textures.json"));
}

TEST_F(GameConversion, WhatTheOriginalDropsIsAComment) {
  write_changed("startloop", "[ Player ] [ Keg ] -> [ Player ]\nstartloop");
  EXPECT_EQ(run("convert cellar.txt -o cellar/").status, 0);
  EXPECT_THAT(text_of("cellar/rules.txt"), HasSubstr("( PuzzleScript drops this: [ Player ] [ Keg ] -> [ Player ] )"));
  EXPECT_THAT(succeed("solve --json cellar").column("minimum"), ::testing::ElementsAre(2, 3));
}

TEST_F(GameConversion, AGameWrittenAsTextKeepsItsBytes) {
  write_changed("title", "\xEF\xBB\xBF\r\ntitle");
  for (const char* options : {"", "--to txt", "--to puzzlescript"}) {
    succeed(fmt::format("convert cellar.txt -o copy.txt --force {}", options));
    EXPECT_EQ(text_of("copy.txt"), text_of("cellar.txt"));
  }
  succeed("convert cellar.txt --levels 2 -o part.txt");
  EXPECT_THAT(text_of("part.txt"), ::testing::EndsWith("LEVELS\n#RK..P\n\nmessage The end\n"));
}

TEST_F(GameConversion, OtherFormatsHoldItsLevelsOrRefuseThem) {
  EXPECT_EQ(run("convert cellar.txt --levels 2 -o one.json").status, 0);
  EXPECT_EQ(run("convert cellar.txt --to json -o loose/").status, 0);
  EXPECT_EQ(run("convert cellar.txt --levels 2 -o one.tmj").status, 0);
  succeed("convert loose -o loose.txt");
  for (const char* file : {"one.json", "one.tmj", "loose.txt --levels 2"})
    EXPECT_THAT(minimums_of(file), ::testing::ElementsAre(3)) << file;
  expect_refusal("convert cellar.txt -o cellar.xsb", 2, "Sokoban text cannot hold");
  succeed("convert three.xsb -o three.txt");
  EXPECT_THAT(text_of("three.txt"), Not(HasSubstr("OBJECTS")));
}

TEST_F(GameConversion, WhatLevelFilesCannotCarryIsTold) {
  succeed("convert cellar.txt -o cellar/");
  for (const std::string format : {"json", "tmj"}) {
    const std::string of_game = run(fmt::format("convert cellar.txt --to {0} -o game-{0}/", format)).errors;
    EXPECT_THAT(of_game, HasSubstr(format + " cannot carry: the game's closing messages"));
    EXPECT_EQ(of_game.find("closing"), of_game.rfind("closing"));
    const std::string of_project = run(fmt::format("convert cellar --to {0} -o project-{0}/", format)).errors;
    for (const char* part : {"title", "sounds", "closing messages"})
      EXPECT_THAT(of_project, HasSubstr(format + " cannot carry: the game's " + part));
  }
  EXPECT_THAT(text_of("game-json/01-level-1.json"), HasSubstr("title The Cellar"));
  EXPECT_THAT(text_of("game-json/01-level-1.json"), HasSubstr("Keg move 123"));
  succeed("convert cellar --to json -o cellar/more/");
}

TEST_F(GameConversion, NothingReplacesAGameUnasked) {
  for (const char* command : {"convert three.xsb -o cellar.txt", "convert door.json --to json -o cellar.txt",
                              "convert cellar.txt --levels 1 --to json -o cellar.txt --force",
                              "convert cellar.txt --levels 1 -o cellar.txt --force"}) {
    EXPECT_NE(run(command).status, 0) << command;
    EXPECT_EQ(text_of("cellar.txt"), kCellar) << command;
  }
}

TEST_F(GameConversion, PlainPiecesOnLayersBecomeAGame) {
  write_own("( The end. )", R"("name": "Push it")", R"({"components": {"appearance": {"name": "box"}}})");
  const Outcome outcome = run("convert own.json -o own.txt");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_THAT(outcome.errors, HasSubstr("up to up_2, old rock to old_rock"));
  EXPECT_THAT(outcome.errors, HasSubstr("reduced to 5 by 5 pixels and ten colours: Background, old_rock"));
  EXPECT_THAT(text_of("own.txt"), HasSubstr("\n@o.u\n"));
  EXPECT_THAT(succeed("solve --json own.txt").column("minimum"), ::testing::ElementsAre(2));
}

TEST_F(GameConversion, ASmallImageIsItsSprite) {
  Image image({5, 5});
  image.at({1, 0}) = {1, 2, 3};
  image.at({4, 4}) = {250, 0, 0};
  must(save_png(image, folder / "rock.png"));
  write_own("", R"("art": {"entries": [{"appearance": "rock", "image": "rock.png"}]})",
            R"({"components": {"appearance": {"name": "rock"}}})");
  EXPECT_THAT(run("convert own.json -o own.txt").errors, HasSubstr("ten colours: Background\n"));
  EXPECT_THAT(text_of("own.txt"), HasSubstr("old_rock\n#010203 #fa0000\n.0...\n.....\n.....\n.....\n....1\n"));
}

TEST_F(GameConversion, WhatPuzzleScriptLacksIsRefusedWithItsPlace) {
  const auto expect = [&](const std::string& message) {
    const Outcome outcome = run("convert own.json --to puzzlescript -o own.txt");
    EXPECT_NE(outcome.status, 0) << message;
    EXPECT_THAT(outcome.errors, HasSubstr("own.json: " + message));
    EXPECT_FALSE(read_file(folder / "own.txt"));
  };
  for (const auto& [line, cause] : std::vector<std::pair<std::string, std::string>>{
           {"[ hero{position.x = 1} ] -> win", "PuzzleScript has no fields"},
           {"[ hero coin ] -> win", "coin is a built-in piece"},
           {"[ hero health ] -> win", "health is a component"},
           {"[ hero spare ] -> win", "spare is on no layer"},
           {"[ wait hero ] -> win", "PuzzleScript has no action wait"},
           {"action jump", "PuzzleScript has no action jump"},
           {"lose no hero", "PuzzleScript has no lose"},
           {"once [ hero ] -> win", "PuzzleScript has no once"}}) {
    write_own(line);
    expect("/rules/5: line 6: " + cause);
  }
  write_own("", R"("entities": [{"at": [2, 0], "prefab": "wall"}])");
  expect("cell (2, 0): wall is a built-in piece");
  write_own("", R"("entities": [{"at": [2, 0], "prefab": "hero", "components": {"health": {}}}])");
  expect("cell (2, 0): this hero has fields");
  write_own("", R"("turn_limit": 3)");
  expect("/turn_limit: PuzzleScript has no turn limits");
  write_own("", R"("entities": [])", R"({"prefab": "box"})");
  expect("/prefabs/old rock: old rock is built on the built-in piece box");
  write_own("", R"("entities": [])", R"({"components": {"health": {}}})");
  expect("/prefabs/old rock: old rock has the component health");
}

TEST_F(GameConversion, AProjectsRefusalNamesTheFileWithTheLine) {
  succeed("convert cellar.txt -o cellar/");
  const std::string file = "cellar/" + json(text_of("cellar/gridwright.json"))["levels"].items().at(1).text();
  Value level = json(text_of(file));
  level.set("rules", json(R"(["", "[ Keg ] -> win"])"));
  folder.write(file, to_json(level));
  EXPECT_THAT(run("convert cellar -o back.txt").errors, HasSubstr(file + ": /rules/1: line 2"));
  folder.write("cellar/rules.txt", "lose no Keg\n" + text_of("cellar/rules.txt"));
  EXPECT_THAT(run("convert cellar -o back.txt").errors,
              HasSubstr("cellar/rules.txt: line 1: PuzzleScript has no lose"));
}

}  // namespace
}  // namespace gridwright::testing
