#include <gmock/gmock.h>

#include <filesystem>
#include <set>

#include "engine/base/json.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/interchange/level_mending.hpp"
#include "engine/interchange/numbered_levels.hpp"
#include "engine/interchange/other_formats.hpp"
#include "engine/level/validate.hpp"
#include "engine/platform/files.hpp"
#include "engine/publish/export.hpp"
#include "engine/render/painter.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/paths.hpp"

namespace gridwright::testing {
namespace {

using ::testing::HasSubstr;

class Saving : public ::testing::Test {
 protected:
  std::string save(const Level& level) const {
    return must(save_with_comments(level, path, commented_text(path), standard_catalog()));
  }
  std::string text_of(const std::string& name) const { return must(read_file(folder / name)); }

  TemporaryFolder folder;
  std::string path = folder / "a.json";
};

constexpr std::string_view kCommented = R"(// Above the level
{
  "format": "gridwright-level",
  "version": 1,
  /* Two
     lines */
  "name": "// not /* a comment", // Beside a key
  "width": 2,
  "height": 2,
  "legend": { // Beside a section
    ".": ["floor"]
  },
  "map": [
    "..",
    ".." // Beside a row
  ],
  "entities": [
    // Above the hero
    {"id": "hero", "at": [0, 0], "prefab": "agent"},
    {"at": [1, 0], "prefab": "box"} // Beside the box
    // {"at": [1, 1], "prefab": "coin"}
  ]
}
// Below the level
)";

TEST_F(Saving, CommentsStayWhereTheyWere) {
  EXPECT_EQ(save(must(load_level(folder.write("a.json", std::string(kCommented))))), kCommented);
}

TEST_F(Saving, CommentsFollowTheirEntityAndOutliveIt) {
  Level level = must(load_level(folder.write("a.json", std::string(kCommented))));
  level.board.set({1, 1}, level.board.at({0, 0}));
  level.board.set({0, 0}, level.board.at({0, 1}));
  level.board.set({1, 0}, level.board.at({0, 1}));
  level.name.clear();
  const std::string saved = save(level);
  EXPECT_THAT(saved, HasSubstr("// Above the hero\n    {\"id\": \"hero\", \"at\": [1, 1]"));
  EXPECT_THAT(saved, HasSubstr("\"entities\": [ // Beside the box\n"));
  EXPECT_THAT(saved, ::testing::EndsWith("}\n/* Two\n     lines */\n// Beside a key\n// Below the level\n"));
  EXPECT_EQ(save(level), saved);
}

TEST_F(Saving, CommentsInAnyLayoutAreKept) {
  folder.write("a.json", R"({/*1*/"format"/*2*/:/*3*/"gridwright-level","version":1,"width":1,"height":1,//4
    "entities":[/*5*/{"at":[0,/*6*/0],
    //7
    "prefab":"agent"}/*8*/]/*9*/}//10)");
  const std::string saved = save(must(load_level(path)));
  for (const char* comment : {"/*1*/", "/*2*/", "/*3*/", "//4", "/*5*/", "/*6*/", "//7", "/*8*/", "/*9*/", "//10"})
    EXPECT_THAT(saved, HasSubstr(comment));
}

TEST_F(Saving, ALevelSavedOverAnotherGetsNoneOfItsComments) {
  folder.write("a.json", std::string(kCommented));
  EXPECT_EQ(must(save_level(make_level({1, 1}), path)), write_level(make_level({1, 1})));
}

TEST_F(Saving, PackIndexesMappingsAndTextureMapsKeepTheirCommentsAndOtherKeys) {
  folder.write("pack.json", R"({"format": "gridwright-pack", "version": 1, "atlas": "x", "levels": ["a", // First
    "b"]})");
  must(save_pack_order(folder.path(), {"b", "a"}));
  EXPECT_THAT(text_of("pack.json"), ::testing::AllOf(HasSubstr("\"b\",\n    \"a\" // First"), HasSubstr("atlas")));

  folder.write("m.json", R"({"format": "gridwright-mapping", "version": 1, "pieces": {"A": null /* Why */}})");
  must(save_mapping(must(load_mapping(folder / "m.json")), folder / "m.json"));
  EXPECT_THAT(text_of("m.json"), HasSubstr(R"("A": null /* Why */)"));

  folder.write("t.json", R"({"$schema": "s", "format": "gridwright-textures", "version": 1, "entries": [] /* Why */})");
  must(save_texture_map(must(load_texture_map(folder / "t.json")), folder / "t.json"));
  EXPECT_THAT(text_of("t.json"), ::testing::AllOf(HasSubstr("/* Why */"), HasSubstr("$schema")));
}

TEST_F(Saving, ALevelFullOfMistakesLosesNothing) {
  const std::string text = R"({"format": "gridwright-level", "version": 1, "width": 2, "height": 1,
    "move": {"name": "wrpa", "far": 1}, "objectve": "exit", "components": {"sign": {"felds": 3}},
    "prefabs": {"a": {"id": 4, "at": [0, 0], "prefab": "a", "components": {"helth": 1}}},
    "legend": {".": ["floor"], ",": ["floor"], "w": ["wal"], "s": ["floor", "spike"], "m": ["mudd"]}, "map": [".w"],
    "entities": [{"at": [0, 0], "prefab": 7, "components": [], "note": "n"}, {"id": "x", "at": [5, -1]}]})";
  EXPECT_EQ(must(parse_json(save(must(parse_level(text))))), must(parse_json(text)));
}

TEST_F(Saving, WhatCannotBeReadIsSetAsideAndTheMapIsFitted) {
  folder.write("a.json", R"({"format": "gridwright-level", "version": 1, "width": 2, "height": 2, "judge": "sumbove",
    "solution": ["rihgt"], "prefabs": {"a/b": 3}, "legend": {".": ["floor"], "#": "wall"}, "map": ["..#", ".", "?."],
    "entities": [7, {"prefab": "key"}, {"at": [0, 0], "prefab": "agent"}]})");
  ASSERT_FALSE(load_level(path));
  const MendableLevel opened = must(load_for_mending(path, standard_catalog()));
  EXPECT_EQ(opened.changes.size(), 7U);
  const Value saved = must(parse_json(save(opened.level)));
  EXPECT_EQ(saved["set_aside"], must(parse_json(R"([{"from": "/judge", "was": "sumbove"},
    {"from": "/solution", "was": ["rihgt"]}, {"from": "/prefabs/a~1b", "was": 3}, {"from": "/legend/#", "was": "wall"},
    {"from": "/entities/0", "was": 7}, {"from": "/entities/1", "was": {"prefab": "key"}}])")));
  EXPECT_EQ(to_json(saved["map"]), R"(["..#", ".__", "?._"])");
  const Problems problems = validate(must(load_level(path)), standard_catalog());
  EXPECT_THAT(problem_lines(problems, Severity::error),
              ::testing::ElementsAre(HasSubstr(R"(unknown prefab "map #")"), HasSubstr(R"(unknown prefab "map ?")")));
  EXPECT_THAT(problem_lines(problems, Severity::warning), ::testing::Contains(HasSubstr("/set_aside: ")));
}

TEST_F(Saving, NamesStayTextAndFilesStayInTheirFolder) {
  std::vector<Level> levels;
  Painter painter;
  for (const char* name : {"../../up", "/root", "..", "a\\..\\b", "</a>&\"%s{}", "x\n#@$.#", "pack", "\x1B[2J"}) {
    Level& level = levels.emplace_back(board({"#####", "#@$E#", "#####"}));
    level.name = name;
    level.objective.name = "push";
    level.prefabs.push_back({name, EntitySpec::of("floor")});
    level.board.add({1, 1}, EntitySpec::of(name).named(name));
    must(save_tiled(level, folder / "map.tmj", painter, standard_catalog()));
    EXPECT_TRUE(must(load_levels(folder / "map.tmj", {}, standard_catalog())).levels.at(0) == level) << name;
    EXPECT_EQ(must(parse_levels(write_sokoban(level, standard_catalog()).text, standard_catalog())).levels.size(), 1U)
        << name;
  }
  const std::filesystem::path out = folder / "deep/out";
  std::vector<std::string> files = must(save_numbered(levels, out / "numbered", standard_catalog()));
  ExportOptions options;
  options.destination = out / "exported";
  options.is_pack = true;
  for (const ExportOutcome& outcome : must(export_levels(levels, options, {}, nullptr, standard_catalog())))
    files.push_back(outcome.file);
  for (const std::string& file : files)
    EXPECT_EQ(std::filesystem::canonical(file).parent_path().parent_path(), std::filesystem::canonical(out));
  EXPECT_EQ(std::set(files.begin(), files.end()).size(), 2 * levels.size());
}

}  // namespace
}  // namespace gridwright::testing
