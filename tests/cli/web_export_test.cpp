// `export --web`: what goes into a page, and what stays out.

#include "engine/base/text.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/level/to_state.hpp"
#include "engine/play/fingerprint.hpp"
#include "engine/publish/export.hpp"
#include "tests/cli/shell_session.hpp"
#include "tests/support/art_project.hpp"
#include "tests/support/ferry_game.hpp"
#include "tests/support/web_pages.hpp"

namespace gridwright::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Key;
using ::testing::Not;
using ::testing::SizeIs;

class WebExport : public ShellSession {
 protected:
  WebExport() { folder.write("ferry.txt", std::string("author The Harbour\nagain_interval .05\n") + kFerryGame); }

  UnpackedPage page_of(const std::string& arguments) {
    EXPECT_EQ(run("export " + arguments + " -o game.html"), 0) << errors;
    return UnpackedPage(folder / "game.html");
  }
  std::string id_of(const std::string& arguments) { return page_of(arguments).header["id"].text(); }
  std::string text_of(const std::string& name) const { return must(read_file(folder / name)); }
  std::string drawn(const std::string& arguments) {
    EXPECT_EQ(run("render " + arguments + " --cell-size 16 -o drawn.png"), 0) << errors;
    return text_of("drawn.png");
  }
  void expect_same_pictures(const std::string& source, int levels, const std::string& art = "") {
    page_of(source + art).save_in(folder / "unpacked");
    for (int level = 1; level <= levels; ++level) {
      const std::string which = " --levels " + std::to_string(level);
      EXPECT_TRUE(drawn("unpacked" + which) == drawn(source + which + art)) << source << which;
    }
    std::filesystem::remove_all(folder / "unpacked");
  }

  TinyWebPlayer player;
};

TEST_F(WebExport, APageHoldsThePlayerAndAPackWithItsArt) {
  ASSERT_EQ(run("export three.xsb --web -o out/game"), 0) << errors;
  EXPECT_EQ(out, "exported 3 levels to out/game.html\n");
  EXPECT_THAT(text_of("out/game.html"), HasSubstr("<title>three</title>\nthe style\nthe script, with {{title}}\n"));
  const UnpackedPage page(folder / "out/game.html");
  EXPECT_EQ(page.header["title"], "three");
  EXPECT_THAT(page.files,
              ElementsAre(Key("01-one.json"), Key("02-two.json"), Key("03-three.json"), Key("atlas/atlas.png"),
                          Key("atlas/textures.json"), Key("gridwright.wasm"), Key("pack.json"), Key("spot-actions")));
  EXPECT_EQ(page.files.at("gridwright.wasm"), std::string("\0asm", 4));
  EXPECT_EQ(page.levels.at(2).minimum, 3);
  EXPECT_TRUE(page.levels.at(2).stars);

  EXPECT_THAT(page_of("three.xsb --levels 2 --no-art").files,
              ElementsAre(Key("01-two.json"), Key("gridwright.wasm"), Key("pack.json"), Key("spot-actions")));
  ASSERT_EQ(run("export door.json --web -o out"), 0) << errors;
  EXPECT_EQ(UnpackedPage(folder / "out/index.html").header["title"], "Door");
}

TEST_F(WebExport, ATitleStaysText) {
  EXPECT_EQ(page_of("door.json --no-art --title '</title>{{data}}&'").header["title"], "</title>{{data}}&");
  EXPECT_THAT(text_of("game.html"), HasSubstr("<title>&#60;/title&#62;{{data}}&#38;</title>\n"));
}

TEST_F(WebExport, TheCampaignHasANameAndEachLevelItsOwnButtons) {
  const UnpackedPage page = page_of("'" + source_path("levels") + "' --levels 1-2 --no-art");
  EXPECT_EQ(page.header["title"], "The Gridwright campaign");
  EXPECT_EQ(json(page.files.at("spot-actions")), json(R"([["pick_up", "use_key"], []])"));
}

TEST_F(WebExport, ItLooksAsItsSourceDoes) {
  write_art_project(folder / "garden");
  expect_same_pictures("garden", 2);
  expect_same_pictures("garden", 2, " --textures paper");
  ASSERT_EQ(run("export garden -o pack"), 0) << errors;
  expect_same_pictures("pack", 2);
  expect_same_pictures("ferry.txt", 1);
  Value level = json(text_of("door.json"));
  level.set("version", 2);
  level.set("art", json(R"({"base": "paper", "entries": []})"));
  folder.write("paper.json", to_json(level));
  expect_same_pictures("paper.json", 1);

  // Levels from several places keep each its own.
  page_of("door.json garden/yard.json pack/02-pond.json").save_in(folder / "mixed");
  EXPECT_TRUE(drawn("mixed --levels 1") == drawn("door.json"));
  EXPECT_TRUE(drawn("mixed --levels 2") == drawn("garden/yard.json"));
  EXPECT_TRUE(drawn("mixed --levels 3") == drawn("garden/pond.json"));
}

TEST_F(WebExport, ItKeepsTheDesignersSecrets) {
  write_art_project(folder / "garden");
  door.unread.set("notes", "a secret");
  door.rules = {"( a secret (in a", "secret) ) [ > agent | box ] -> [ > agent | > box ] (secret)"};
  save("notes.json", door);
  for (const char* source : {"garden", "notes.json", "ferry.txt"}) {
    const std::string bytes = page_of("'" + folder / source + "'").bytes;
    for (const std::string& secret : {folder.path(), player.data.path(), source_path("assets"), std::string("secret"),
                                      std::string("\"solution\""), std::string("More rules")})
      EXPECT_EQ(bytes.find(secret), std::string::npos) << source << ": " << secret;
  }
}

TEST_F(WebExport, ItsLevelsHaveTheirSourcesFingerprints) {
  ASSERT_EQ(run("convert ferry.txt -o made"), 0) << errors;
  for (const std::string& source :
       {source_path("levels"), source_path("levels/pieces"), source_path("assets/templates/cloudherd"),
        source_path("assets/mechanics"), source_path("examples/puzzlescript/moonflowers.txt"), folder / "made"}) {
    std::vector<std::string> expected;
    for (const std::string& file : is_pack(source) ? must(list_pack(source)) : std::vector{source}) {
      for (const Level& level : must(load_levels(file, {}, standard_catalog())).levels)
        expected.push_back(fingerprint_of(must(to_state(level, standard_catalog()))));
    }
    std::vector<std::string> found;
    for (const Level& level : page_of("'" + source + "' --no-art --max-states 1 --plain").levels)
      found.push_back(fingerprint_of(must(to_state(level, standard_catalog()))));
    EXPECT_EQ(found, expected) << source;
  }
}

TEST_F(WebExport, PiecesThatAreMadeAtTheStartKeepTheirOrder) {
  std::string game = std::string("run_rules_on_level_start\n") + kFerryGame;
  game.replace(game.find("( More rules. )"), 15, "[ Reef ] -> [ Raft Pier ]");
  game.replace(game.find("Pier\nbrown"), 10, "Raft\norange\n\nPier\nbrown");
  game.erase(game.rfind("Raft\norange"), 13);
  const Level source = must(load_levels(folder.write("opening.txt", game), {}, standard_catalog())).levels.at(0);
  const Level shipped = page_of("opening.txt --no-art").levels.at(0);
  EXPECT_EQ(fingerprint_of(must(to_state(shipped, standard_catalog()))),
            fingerprint_of(must(to_state(source, standard_catalog()))));
}

TEST_F(WebExport, TheIdOutlastsEditsAndTellsGamesApart) {
  const std::string id = id_of("ferry.txt");
  const std::string first = text_of("game.html");
  ASSERT_EQ(
      sh("mkdir -p a/levels b/levels && cp ferry.txt a/copy.txt && cp door.json a/levels && cp door.json b/levels"), 0);
  page_of("a/copy.txt --threads 1");
  EXPECT_TRUE(text_of("game.html") == first);
  folder.write("ferry.txt", text_of("ferry.txt") + "\nP.RO\n");
  EXPECT_EQ(id_of("ferry.txt"), id);
  EXPECT_EQ(id_of("ferry.txt --levels 2"), id);
  const std::string loose = id_of("a/levels --no-art");
  ASSERT_EQ(sh("cp three.xsb a/levels"), 0);
  EXPECT_EQ(id_of("./a/levels/ --no-art"), loose);
  EXPECT_THAT(
      (std::set{id, loose, id_of("b/levels --no-art"), id_of("door.json --no-art"), id_of("ferry.txt --title Raft")}),
      SizeIs(5));
}

TEST_F(WebExport, AGamesAuthorEndingAndPaceGoIntoTheIndex) {
  ASSERT_EQ(sh("gridwright convert ferry.txt -o made && gridwright export made -o pack"), 0) << errors;
  for (const char* source : {"ferry.txt", "made", "pack"}) {
    const Value index = page_of(source).index;
    EXPECT_EQ(errors, "") << source;
    EXPECT_EQ(index["name"], "Ferry") << source;
    EXPECT_EQ(index["author"], "The Harbour") << source;
    EXPECT_EQ(index["ending"], json(R"(["All ashore."])")) << source;
    EXPECT_EQ(index["again_interval"], 0.05) << source;
    EXPECT_EQ(index["version"], 1) << source;
  }
  EXPECT_TRUE(page_of("ferry.txt --levels 1").index["ending"].is_null());

  folder.write("ferry.txt", kFerryGame);
  ASSERT_EQ(run("export ferry.txt -o pack"), 0) << errors;
  EXPECT_THAT(text_of("pack/pack.json"), Not(HasSubstr("author")));
}

TEST_F(WebExport, LevelsWithNoProofGoInWithoutStars) {
  folder.write("clock.txt", std::string("realtime_interval 1\n") + kFerryGame);
  EXPECT_FALSE(page_of("clock.txt").levels.at(0).stars);
  EXPECT_THAT(errors, HasSubstr("level 2: it goes in without stars, as no win is known, and it has no minimum"));
  EXPECT_FALSE(page_of("door.json --no-art --plain --max-states 1").levels.at(0).stars);
  expect_refusal("export clock.txt -o new.html --require minimum", 1, "a proved minimum is required");

  door.solution = actions("rpkrrr");
  save("won.json", door);
  const Level won = page_of("won.json --no-art --plain --max-states 1").levels.at(0);
  EXPECT_EQ(won.stars, door.stars);
  EXPECT_FALSE(won.minimum);
  EXPECT_THAT(errors, HasSubstr("it goes in with its own stars"));
}

TEST_F(WebExport, EvenTheSearchForAFirstWinEndsAfterAFixedAmountOfWork) {
  Level hard = must(load_level(source_path("levels/30-the-works.json")));
  hard.minimum.reset();
  hard.solution.reset();
  const ExportOptions options{.destination = folder / "hard.html",
                              .page = WebPage{must(load_web_player(player.data / "web")), "hard"}};
  for (const bool plain : {false, true}) {
    const auto outcomes =
        must(export_levels({hard}, options, {.plain = plain, .max_work_after_win = 600}, nullptr, standard_catalog()));
    EXPECT_EQ(outcomes.at(0).limit, Limit::work);
    EXPECT_FALSE(UnpackedPage(options.destination).levels.at(0).stars);
  }
}

TEST_F(WebExport, RefusesWhatCannotBePlayed) {
  expect_refusal("export door.json invalid.json -o game.html", 1, "invalid.json");
  expect_refusal("export invalid.json -o game.html --allow invalid", 2, "a page cannot play an invalid level");
  expect_refusal("export walled.json -o game.html", 1, "see --allow unsolvable");
  EXPECT_FALSE(page_of("walled.json --allow unsolvable").levels.at(0).stars);
  expect_refusal("export door.json -o door-export.json --title Door", 2, "it is for --web");
  std::filesystem::remove_all(player.data / "web");
  expect_refusal("export door.json -o game.html", 2, "run scripts/setup");
}

TEST_F(WebExport, ReplacesOnlyAnEarlierPage) {
  page_of("door.json --no-art");
  EXPECT_THAT(page_of("three.xsb --no-art").levels, SizeIs(3));
  folder.write("game.html", text_of("game.html") + "<p>Mine now");
  expect_refusal("export door.json -o game.html", 2, "pass --force");
  EXPECT_THAT(page_of("door.json --force").levels, SizeIs(1));
  expect_refusal("export door.json --web -o door.json --force", 2, "made from this file");
}

}  // namespace
}  // namespace gridwright::testing
