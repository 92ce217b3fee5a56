#include "engine/platform/files.hpp"

#include <gmock/gmock.h>

#include <filesystem>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/level/pieces.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/full_disk.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/random_levels.hpp"

namespace gridwright::testing {
namespace {

namespace fs = std::filesystem;
using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr const char* kLevel = R"({
  "format": "gridwright-level",
  "version": 1,
  "name": "Café",
  "message": "Say \"hello\".",
  "width": 3,
  "height": 2,
  "move": "wrap",
  "objective": {"name": "survive_exit", "turns": 1},
  "judge": "submove",
  "seed": 4294967295,
  "turn_limit": 30,
  "turn": 2,
  "score": -7,
  "stars": {"three": 2, "two": 3},
  "minimum": 1,
  "solution": ["left"],
  "later": {"kept": [1, 2.5]},
  "components": {
    "note": {"fields": [{"name": "text", "type": "string"}]}
  },
  "prefabs": {
    "mud": {"prefab": "floor", "components": {"cost": {"amount": 3}}}
  },
  "legend": {
    ".": ["floor"],
    "█": ["floor", "wall"],
    "~": ["mud"]
  },
  "map": [
    ".█.",
    "~~."
  ],
  "entities": [
    {"id": "hero", "at": [0, 0], "prefab": "agent", "components": {"note": {"text": "hi"}, "status": null}},
    {"at": [2, 0], "prefab": "exit", "components": {"depth": {"z": 1}}}
  ]
}
)";

template <class T>
std::string error_of(const Result<T>& result) {
  return result ? "no error" : result.error().text();
}

std::string replaced(std::string text, const std::string& from, const std::string& to) {
  return text.replace(text.find(from), from.size(), to);
}

TEST(LevelFile, EveryKeySurvivesByteForByte) { EXPECT_EQ(write_level(must(parse_level(kLevel))), kLevel); }

TEST(LevelFile, RandomLevelsReadBackEqualWithStableBytes) {
  for (std::uint32_t seed = 0; seed < 200; ++seed) {
    const Level level = random_level(seed);
    const std::string bytes = write_level(level);
    Level read = must(parse_level(bytes));
    ASSERT_EQ(write_level(read), bytes);
    read.legend.clear();
    ASSERT_TRUE(read == level) << bytes;
  }
}

TEST(LevelFile, MoreKindsOfTerrainThanLettersStillRoundTrip) {
  Level level = make_level({200, 1});
  for (int x = 0; x < 200; ++x) {
    level.prefabs.push_back({"tile" + std::to_string(x), pieces::floor(x)});
    level.board.add({x, 0}, EntitySpec::of(level.prefabs.back().name));
  }
  EXPECT_TRUE(must(parse_level(write_level(level))).board == level.board);
}

TEST(LevelFile, AMalformedOneNamesThePlaceAndTheCause) {
  const std::vector<std::array<const char*, 3>> edits{
      {R"("width": 3,)", R"("width": 3)", "line 7, column"},
      {R"("width": 3,)", "", "/width: width is missing"},
      {R"("width": 3)", R"("width": 2049)", "/width: must be a whole number from 1 to 2048, not 2049"},
      {R"("width": 3)", R"("width": 3, "width": 4)", "/width: this key is given twice"},
      {"gridwright-level", "map", "/format: not a gridwright-level file"},
      {R"("version": 1)", R"("version": 3)", "/version: version 3 is from a newer Gridwright"},
      {R"("version": 1)", R"("version": "1")", R"(/version: must be a whole number from 1 up, not "1")"},
      {"submove", "never", R"(/judge: must be "turn" or "submove")"},
      {"4294967295", "4294967296", "/seed: must be a whole number"},
      {R"(, "two": 3)", "", "/stars/two: missing"},
      {R"(["left"])", R"(["left", "jump"])", R"(/solution/1: unknown action "jump")"},
      {R"("~":)", R"("~~":)", "/legend/~0~0: a legend's key must be one character"},
      {R"("height": 2)", R"("height": 3)", "/map: the map has 2 rows, but height is 3"},
      {"~~.", "~~", "/map/1: the row has 2 characters, but width is 3"},
      {"~~.", "~?.", R"(/map/1: "?" at [1, 1] is not in the legend)"},
      {R"("at": [2, 0], )", "", "/entities/1/at: missing: it must be [x, y]"}};
  for (const auto& [from, to, message] : edits) {
    EXPECT_THAT(error_of(parse_level(replaced(kLevel, from, to))), HasSubstr(message));
  }
}

TEST(Json, TakesCommentsAndRefusesEndlessNesting) {
  EXPECT_EQ(must(parse_json("[1, /* two */ 2.0] // end")), Value::list({1, 2}));
  EXPECT_THAT(error_of(parse_json(std::string(100000, '['))), HasSubstr("nested more than"));
}

TEST(Text, TheNearestNameFavoursAbbreviationsAndIgnoresCase) {
  EXPECT_THAT(unknown_name("action", "r", {"up", "right"}), HasSubstr(R"(nearest is "right")"));
  EXPECT_THAT(unknown_name("prefab", "mud", {"mug", "MUD"}), HasSubstr(R"(nearest is "MUD")"));
}

TEST(Text, NamesFromAFileAreSafeAsFileNamesAndOnATerminal) {
  EXPECT_EQ(safe_file_stem("../My Level #2."), "my-level-2");
  EXPECT_EQ(safe_file_stem("/"), "level");
  EXPECT_EQ(safe_file_stem("Aux"), "aux_");
  EXPECT_EQ(safe_file_stem("COM1"), "com1_");
  EXPECT_EQ(numbered_stem(0, 1, "Aux"), "01-aux");
  EXPECT_EQ(numbered_stem(2, 155, "Duh!"), "003-duh");
  EXPECT_EQ(printable("a\x1b[2Jb").find('\x1b'), std::string::npos);
}

class Files : public ::testing::Test {
 protected:
  std::ptrdiff_t file_count() const { return std::distance(fs::directory_iterator(folder.path()), {}); }

  std::vector<std::string> pack_names() const {
    std::vector<std::string> names = must(list_pack(folder.path()));
    for (std::string& name : names) name = fs::path(name).filename();
    return names;
  }

  TemporaryFolder folder;
};

TEST_F(Files, AFailedWriteLeavesTheOldFileAndNoOther) {
  const std::string path = folder.write("level.json", "old");
  const Result<Done> written = [&] {
    const FullDisk full;
    return write_file(path, kLevel);
  }();
  EXPECT_THAT(error_of(written), HasSubstr(path + ": cannot write"));
  EXPECT_EQ(must(read_file(path)), "old");
  EXPECT_EQ(file_count(), 1);
}

TEST_F(Files, WritingFollowsASymbolicLinkAndKeepsPermissions) {
  const std::string target = folder.write("real/level.json", "old");
  fs::permissions(target, fs::perms::owner_read | fs::perms::owner_write);
  fs::create_symlink("real/level.json", folder / "link.json");
  must(write_file(folder / "link.json", "new"));
  EXPECT_TRUE(fs::is_symlink(folder / "link.json"));
  EXPECT_EQ(must(read_file(target)), "new");
  EXPECT_EQ(fs::status(target).permissions(), fs::perms::owner_read | fs::perms::owner_write);
}

TEST_F(Files, ALevelThatWouldNotOpenAgainIsNotSaved) {
  const std::string path = folder.write("level.json", "old");
  Level level = board({"@E"});
  level.turn_limit = 0;
  EXPECT_THAT(error_of(save_level(level, path)), HasSubstr("/turn_limit: not saved"));
  EXPECT_EQ(must(read_file(path)), "old");
}

TEST_F(Files, TheFormatIsToldByContent) {
  EXPECT_FALSE(must(load_levels(folder.write("level.txt", kLevel), {}, standard_catalog())).imported);
  EXPECT_TRUE(must(load_levels(folder.write("level", "5#|#@$.#|5#"), {}, standard_catalog())).imported);
  EXPECT_THAT(error_of(load_levels(folder.write("empty.json", "\n"), {}, standard_catalog())),
              HasSubstr("empty.json: the file is empty"));
  EXPECT_THAT(error_of(load_levels(folder.write("notes.txt", "Hello"), {}, standard_catalog())),
              HasSubstr("no level found"));
}

TEST_F(Files, AFolderListsItsLevelFilesInNaturalOrder) {
  for (const char* name : {"level 10.json", "Level 2.JSON", ".hidden.json", "picture.png", "inner/a.json"}) {
    folder.write(name, kLevel);
  }
  folder.write("boxes.txt", "5#|#@$.#|5#");
  folder.write("licence.txt", "Free to share.");
  EXPECT_THAT(pack_names(), ElementsAre("boxes.txt", "Level 2.JSON", "level 10.json"));
}

TEST_F(Files, ThePackIndexPutsItsLevelsFirst) {
  for (const char* name : {"a.json", "b.json", "c.json"}) folder.write(name, kLevel);
  must(save_pack_order(folder.path(), {folder / "c.json", folder / "gone.json", folder / "b.json"}));
  EXPECT_TRUE(is_pack(folder / "pack.json"));
  EXPECT_THAT(pack_names(), ElementsAre("c.json", "b.json", "a.json"));
}

TEST_F(Files, AMalformedPackIndexIsAnError) {
  folder.write("pack.json", R"({"format": "gridwright-pack", "version": 1, "levels": "a.json"})");
  EXPECT_THAT(error_of(list_pack(folder.path())), HasSubstr("pack.json: /levels: must be a list of file names"));
}

TEST_F(Files, ALevelNamedLikeThePackIndexIsNeverReplacedByIt) {
  const std::string path = folder.write("pack.json", kLevel);
  EXPECT_THAT(pack_names(), ElementsAre("pack.json"));
  EXPECT_FALSE(save_pack_order(folder.path(), {path}));
  EXPECT_EQ(must(read_file(path)), kLevel);
}

}  // namespace
}  // namespace gridwright::testing
