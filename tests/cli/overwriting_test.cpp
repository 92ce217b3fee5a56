// No command replaces a file that the user did not mean it to.

#include "engine/formats/shipping.hpp"
#include "tests/cli/shell_session.hpp"

namespace gridwright::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;

class Overwriting : public ShellSession {
 protected:
  Overwriting() { copy_in("tests/cases/files", ""); }

  void copy_in(const std::string& source, const std::string& name) const {
    std::filesystem::copy(source_path(source), folder / name, std::filesystem::copy_options::recursive);
  }
  std::string text_of(const std::string& name) const { return must(read_file(folder / name)); }
  void succeed(const std::string& arguments) { EXPECT_EQ(run(arguments), 0) << arguments << "\n" << errors; }
  void expect_in_the_way(const std::string& arguments, const std::string& file) {
    expect_refusal(arguments, 2, file + ": the file is there already");
  }
  std::vector<std::string> order_of(const std::string& pack) const {
    const Value index = must(read_json_file(folder / (pack + "/pack.json")));
    std::vector<std::string> files;
    for (const Value& file : index["levels"].items()) files.push_back(file.text());
    return files;
  }
  std::vector<int> minimums_of(const std::string& pack) const {
    const Value index = must(read_json_file(folder / (pack + "/pack.json")));
    std::vector<int> minimums;
    for (const Level& level : must(load_pack(folder / pack))) {
      EXPECT_EQ(index["exported"].items().at(minimums.size())["minimum"].integer(), level.minimum);
      minimums.push_back(level.minimum.value_or(-1));
    }
    return minimums;
  }
  /// Its minimum is `length`.
  void corridor(const std::string& file, const std::string& name, std::size_t length) const {
    Level level = board({"@" + std::string(length - 1, '.') + "E"});
    level.name = name;
    save(file, level);
  }
};

TEST_F(Overwriting, EveryCommandRefusesSomeoneElsesFileUntilForced) {
  const std::string art = must(read_file(source_path("tests/frozen/0.1/textures/wall.png")));
  const std::string level = text_of("hand-written.json");
  const std::vector<std::array<std::string, 3>> cases{
      {"convert plain.json -o a.json", "a.json", level},
      {"convert plain.json -o b/", "b/01-plain.json", level},
      {"convert plain.json -o collection.xsb", "collection.xsb", text_of("collection.xsb")},
      {"convert plain.json -o c.tmj", "c.tmj", "{}"},
      {"convert plain.json -o d.tmj", "d.tiles.png", art},
      {"convert rooms -o e/ --to xsb", "e/03-room.xsb", "mine"},
      {"export plain.json -o f.json", "f.json", level},
      {"export rooms -o g/", "g/02-room.json", level},
      {"export rooms -o h/ --atlas", "h/atlas/atlas.png", art},
      {"export rooms -o i/", "i/pack.json", R"({"format": "gridwright-pack", "version": 1, "levels": []})"},
      {"generate door.json -o j", "j/01-door-1.json", level},
      {"suggest walled.json --goal solvable -o k", "k/01-level.json", level},
      {"render plain.json -o l.png", "l.png", art},
      {"render plain.json --actions right -o m.gif", "m.gif", "GIF89a, a designer's own;"},
      {"render rooms -o n/", "n/03-room.png", art},
      {"run plain.json --actions right --transcript o.json", "o.json", level},
      {"eval rooms --agent optimal -o p", "p/03-room-seed-0.json", level},
      {"trace plain.json --actions right --save q.json", "q.json", level},
      {"analyze plain.json --visits new.png --dead-ends r.png", "r.png", art},
      {"diff plain.json door.json -o s.png", "s.png", art},
      {"check plain.json --junit t.xml", "t.xml", "<?xml version=\"1.0\"?>\n<testsuites/>\n"}};
  for (const auto& [command, file, content] : cases) {
    folder.write(file, content);
    expect_in_the_way(command, file);
    succeed(command + " --force");
    EXPECT_NE(text_of(file), content) << command;
    succeed(command);
  }
}

TEST_F(Overwriting, AnEarlierOutputOfTheSameKindIsReplacedUnlessItWasEdited) {
  for (const std::string command : {"export % -o out.json", "render % -o out.png", "render % -o out.gif",
                                    "check % --junit out.xml", "analyze % --visits heat.png"}) {
    const auto on = [&](const char* level) { return std::string(command).replace(command.find('%'), 1, level); };
    const std::string file = command.substr(command.rfind(' ') + 1);
    succeed(on("plain.json"));
    const std::string first = text_of(file);
    succeed(on("door.json"));
    std::string edited = text_of(file);
    EXPECT_NE(edited, first);
    edited[edited.size() / 2] ^= 1;
    folder.write(file, edited);
    expect_in_the_way(on("plain.json"), file);
  }
  succeed("run plain.json --actions right --transcript play.json");
  succeed("run door.json --actions wait --transcript play.json");
  expect_in_the_way("export plain.json -o play.json", "play.json");
  succeed("convert plain.json -o map.tmj");
  expect_in_the_way("render plain.json -o map.tiles.png", "map.tiles.png");
  ASSERT_EQ(sh("gridwright export plain.json -o crlf.json && sed -i 's/$/\\r/' crlf.json"), 0);
  succeed("export door.json -o crlf.json");
}

TEST_F(Overwriting, ALevelMadeFromAnExportIsNoExport) {
  succeed("export plain.json -o out.json");
  succeed("validate out.json");
  EXPECT_THAT(out + errors, Not(HasSubstr("unknown")));
  succeed("convert out.json -o out.json");
  EXPECT_THAT(text_of("out.json"), Not(HasSubstr("gridwright_mark")));
  expect_in_the_way("export door.json -o out.json", "out.json");
}

TEST_F(Overwriting, ALevelConvertedIntoItsOwnFolderKeepsItsNumber) {
  auto before = snapshot();
  succeed("convert rooms/02-room.json -o rooms/");
  before[folder / "rooms/02-room.json"] =
      write_level(must(load_level(source_path("tests/cases/files/rooms/02-room.json"))));
  EXPECT_EQ(snapshot(), before);
  ASSERT_EQ(sh("cp rooms/02-room.json copy.json"), 0);
  expect_in_the_way("convert copy.json -o rooms/", "01-room.json");
}

TEST_F(Overwriting, LinksAndOtherSpellingsDoNotGetRoundIt) {
  ASSERT_EQ(sh("ln -s hand-written.json soft.json && ln plain.json hard.json && ln -s new.png to-new.png"), 0);
  expect_in_the_way("export plain.json -o soft.json", "soft.json");
  expect_refusal("run plain.json --transcript hard.json --force", 2, "made from this file");
  expect_refusal("trace plain.json --save rooms/../plain.json --force", 2, "made from this file");
  for (const std::string other : {"./new.png", "to-new.png", "NEW.png"})
    expect_refusal("analyze plain.json --force --visits new.png --dead-ends " + other, 2, "two outputs");
  copy_in("tests/frozen/0.1/textures", "art");
  expect_refusal("render plain.json --textures art -o art/wall.png --force", 2, "made from this file");
}

TEST_F(Overwriting, ASavedPlayIsReplacedOnlyInPlace) {
  succeed("trace plain.json --actions right --save play.json");
  expect_in_the_way("trace plain.json --actions wait --save play.json", "play.json");
  Value play = json(text_of("play.json"));
  play.set("version", 2);
  play.set("breakpoints", json(R"([{"when": "win"}])"));
  folder.write("play.json", to_json(play));
  succeed("trace play.json --actions right --save play.json");
  EXPECT_EQ(json(text_of("play.json"))["breakpoints"], play["breakpoints"]);
}

TEST_F(Overwriting, ExportingSomeLevelsKeepsThePacksOthers) {
  for (std::size_t i = 1; i <= 3; ++i) corridor("rooms/0" + std::to_string(i) + "-room.json", "room", i);
  succeed("export rooms -o pack --atlas");
  auto before = snapshot();
  succeed("export rooms -o pack --levels 2");
  EXPECT_EQ(snapshot(), before);
  corridor("rooms/02-room.json", "room", 7);
  corridor("rooms/03-room.json", "room", 8);
  succeed("export rooms -o pack --levels 2");
  EXPECT_THAT(minimums_of("pack"), ElementsAre(1, 7, 3));
  succeed("export rooms/03-room.json -o pack/03-room.json");
  EXPECT_THAT(minimums_of("pack"), ElementsAre(1, 7, 8));
}

TEST_F(Overwriting, LooseFilesKeepThePacksOtherLevels) {
  for (std::size_t i = 1; i <= 3; ++i) corridor("c/" + std::to_string(i) + ".json", std::string(1, "ABC"[i - 1]), i);
  for (const char* levels : {"3", "1", "2"}) succeed(std::string("export c -o pack/ --levels ") + levels);
  corridor("c/2.json", "B", 7);
  succeed("export c/2.json -o pack");
  EXPECT_THAT(minimums_of("pack"), ElementsAre(1, 7, 3));
  corridor("x.json", "X", 5);
  succeed("export x.json -o pack");
  EXPECT_THAT(order_of("pack"), ElementsAre("01-a.json", "02-b.json", "03-c.json", "04-x.json"));
  succeed("export x.json c/3.json c/2.json c/1.json -o pack");
  EXPECT_THAT(minimums_of("pack"), ElementsAre(5, 3, 7, 1));
  succeed("export c -o pack");
  EXPECT_EQ(out, "removed \"X\" (01-x.json) from the pack\nexported 3 levels to pack\n");
  succeed("export x.json -o pack/02-b.json --json");
  EXPECT_EQ(json(out)["removals"], json(R"j(["replaced \"B\" (02-b.json) with \"X\""])j"));
}

TEST_F(Overwriting, APartNeverTakesTheFileOfAnotherLevel) {
  for (std::size_t i = 1; i <= 3; ++i) corridor("b/" + std::to_string(i) + ".json", "Room", i);
  succeed("export b -o pb");
  expect_refusal("export b/2.json -o pb", 2, "export the whole pack");
  corridor("b/0.json", "Room", 4);
  expect_refusal("export b -o pb --levels 1", 2, "3 levels named \"Room\" and the source has 4");
  corridor("b/0.json", "Room!", 4);
  corridor("b/1.json", "Room", 5);
  succeed("export b -o pb --levels 2");
  EXPECT_THAT(minimums_of("pb"), ElementsAre(5, 2, 3));
  succeed("export b -o pb --levels 1");
  EXPECT_THAT(minimums_of("pb"), ElementsAre(4, 5, 2, 3));
}

TEST_F(Overwriting, APartIsARenamingOnlyIfAllOtherLevelsAreInPlace) {
  for (std::size_t i = 1; i <= 3; ++i) {
    corridor("c/" + std::to_string(i) + ".json", std::string(1, "ABC"[i - 1]), i);
    corridor("d/" + std::to_string(i) + ".json", std::string(1, "AXY"[i - 1]), i + 3);
  }
  succeed("export c -o pack");
  succeed("export d -o pack --levels 2");
  EXPECT_THAT(minimums_of("pack"), ElementsAre(1, 5, 2, 3));
  succeed("export c -o pack");
  corridor("c/2.json", "B!", 7);
  succeed("export c -o pack --levels 2");
  EXPECT_THAT(out, HasSubstr("replaced \"B\" (02-b.json) with \"B!\""));
  EXPECT_THAT(minimums_of("pack"), ElementsAre(1, 7, 3));
}

TEST_F(Overwriting, AFullExportAsksAboutAnIndexThatWasRearranged) {
  for (const char* levels : {R"(["02-room.json", "01-room.json", "03-room.json"])",
                             R"(["01-room.json", "02-room.json", "03-room.json", "bonus.json"])"}) {
    succeed("export rooms -o pack");
    corridor("pack/bonus.json", "Bonus", 1);
    Value index = json(text_of("pack/pack.json"));
    index.set("levels", json(levels));
    index.set("title", "Mine");
    folder.write("pack/pack.json", to_json(index));
    expect_refusal("export rooms -o pack", 2, "pack.json: its list of levels was changed");
    succeed("export rooms -o pack --levels 2");
    EXPECT_EQ(json(text_of("pack/pack.json"))["levels"], json(levels));
    expect_refusal("export rooms -o pack", 2, "--force");
    succeed("export rooms -o pack --force");
    EXPECT_THAT(order_of("pack"), ElementsAre("01-room.json", "02-room.json", "03-room.json"));
    EXPECT_EQ(json(text_of("pack/pack.json"))["title"].text(), "Mine");
  }
}

TEST_F(Overwriting, StandardOutputMayBeAFile) {
  succeed("check plain.json --junit /dev/stdout >out.txt");
  EXPECT_THAT(text_of("out.txt"), HasSubstr("<testsuites"));
  succeed("trace plain.json --actions right --save /dev/stdout >play.txt");
  EXPECT_TRUE(json(text_of("play.txt"))["branches"].is_list());
  folder.write("log.txt", "earlier\n");
  succeed("check plain.json --junit /dev/stderr 2>>log.txt");
  EXPECT_THAT(text_of("log.txt"), ::testing::StartsWith("earlier\n<?xml"));
  expect_refusal("check plain.json --junit /dev/stdout >>plain.json", 2, "made from this file");
}

TEST_F(Overwriting, AnOutputThatLacksOnlyItsMarkIsReplaced) {
  for (const auto& [command, file] : std::map<std::string, std::string>{{"export plain.json -o e.json", "e.json"},
                                                                        {"convert plain.json -o m.tmj", "m.tiles.png"},
                                                                        {"render plain.json -o p.png", "p.png"}}) {
    succeed(command);
    const std::string marked = text_of(file);
    std::string bare = marked;
    if (file.ends_with(".png")) {
      const std::size_t chunk = bare.find("tEXt") - 4;
      bare.erase(chunk, 12 + static_cast<std::size_t>(bare[chunk + 3]));
    } else {
      const std::size_t line = bare.find("  \"gridwright_mark");
      bare.erase(line, bare.find('\n', line) + 1 - line);
    }
    folder.write(file, bare + "\n");
    expect_in_the_way(command, file);
    folder.write(file, bare);
    succeed(command);
    EXPECT_EQ(text_of(file), marked);
  }
}

TEST_F(Overwriting, APartFindsItsPlaceAfterLevelsAreAddedOrRenamed) {
  corridor("own/a.json", "A", 1);
  corridor("own/c.json", "C", 3);
  succeed("export own -o pack");
  corridor("own/b.json", "B", 2);
  succeed("export own -o pack --levels 2");
  corridor("own/c.json", "C", 4);
  succeed("export own -o pack --levels 3");
  EXPECT_THAT(order_of("pack"), ElementsAre("01-a.json", "02-b.json", "02-c.json"));
  corridor("own/b.json", "Bee", 5);
  succeed("export own -o pack --levels 2");
  EXPECT_FALSE(std::filesystem::exists(folder / "pack/02-b.json"));
  succeed("export three.xsb -o pack --levels 1");
  EXPECT_THAT(minimums_of("pack"), ElementsAre(1, 5, 4, 1));
}

TEST_F(Overwriting, APartOfAnOldPackKeepsItsLevelsAndTheirSprites) {
  copy_in("tests/frozen/0.1/exported-pack", "old");
  copy_in("tests/frozen/0.1/pack", "source");
  folder.write("bare.map", R"({"format": "gridwright-textures", "version": 1, "entries": []})");
  const std::string draw = "render old --levels 1 --textures old/atlas -o first.png";
  succeed(draw);
  const std::string first = text_of("first.png");
  succeed("export source -o old --levels 2 --atlas --textures bare.map");
  EXPECT_THAT(minimums_of("old"), ElementsAre(2, 5, 1));
  succeed(draw);
  EXPECT_EQ(text_of("first.png"), first);
  succeed("export source -o old");
}

TEST_F(Overwriting, AFullExportRemovesOnlyWhatAnExportLeft) {
  succeed("export rooms -o pack --atlas");
  succeed("convert pack/03-room.json -o pack/03-room.json");
  folder.write("pack/atlas/atlas.png", "repainted");
  expect_in_the_way("export rooms -o pack", "03-room.json");
  save("one/plain.json", must(load_level(folder / "plain.json")));
  expect_in_the_way("export one -o pack --atlas", "atlas.png");
  ASSERT_EQ(sh("gridwright export one -o pack >&2 && cd pack && find . -type f | LC_ALL=C sort"), 0) << errors;
  EXPECT_EQ(out, "./01-plain.json\n./03-room.json\n./atlas/atlas.png\n./pack.json\n");
}

}  // namespace
}  // namespace gridwright::testing
