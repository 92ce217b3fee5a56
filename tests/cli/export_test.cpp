// The command export.

#include "engine/formats/shipping.hpp"
#include "engine/play/reducer.hpp"
#include "engine/solver/solver.hpp"
#include "tests/cli/shell_session.hpp"

namespace gridwright::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

using Export = ShellSession;

TEST_F(Export, ExportsOneLevelWithItsProofInPlaceOfStaleClaims) {
  door.minimum = 2;
  door.solution = actions("ll");
  save("door.json", door);
  ASSERT_EQ(run("export door.json -o new/out.json"), 0) << errors;
  const Level level = must(load_level(folder / "new/out.json"));
  EXPECT_EQ(level.minimum, 6);
  EXPECT_EQ(level.stars, (StarThresholds{6, 8}));
  EXPECT_EQ(level.solution, actions("rpkrrr"));
  EXPECT_EQ(run("check new/out.json"), 0);

  door.stars = {5, 8};
  save("door.json", door);
  ASSERT_EQ(run("export door.json -o new/out.json"), 0) << errors;
  EXPECT_THAT(errors, HasSubstr("its stars, 5 and 8, do not rise from the minimum of 6"));
  EXPECT_EQ(must(load_level(folder / "new/out.json")).stars, suggest_stars(6));
  ASSERT_EQ(run("export three.xsb --levels 2 -o bare"), 0);
  EXPECT_EQ(must(load_level(folder / "bare")).minimum, 2);
}

TEST_F(Export, RefusesWhatIsNotProvedUnlessAllowedAndThenClaimsNothing) {
  for (const auto& [kind, arguments] : std::map<std::string, std::string>{
           {"invalid", "invalid.json"}, {"unsolvable", "walled.json"}, {"unknown", "door.json --max-states 1"}}) {
    const std::string command = "export " + arguments + " -o out.json";
    const std::string reason = kind == "unknown" ? "no win is known" : "is " + kind;
    expect_refusal(command, 1, reason);
    expect_refusal(command + " --allow " + (kind == "invalid" ? "unknown,unsolvable" : "invalid"), 1, reason);
    ASSERT_EQ(run(command + " --allow " + kind), 0) << errors;
    const Level level = must(load_level(folder / "out.json"));
    EXPECT_FALSE(level.minimum || level.stars || level.solution) << kind;
  }
  expect_refusal("export door.json -o x.json --allow unkown", 2, "unknown kind");
  expect_refusal("export three.xsb -o x.json", 2, "3 levels need a folder");
  expect_refusal("export door.json -o door.json --force", 2, "the level comes from this file");
  expect_refusal("export door.json -o walled.json", 2, "not an earlier export");
  EXPECT_EQ(run("export door.json -o walled.json --force"), 0);
}

TEST_F(Export, ExportsAPackInOrderAllOrNothingAndReplacesOnlyItsOwnFiles) {
  expect_refusal("export three.xsb walled.json -o deep/pack", 1, "walled.json: refused");
  expect_refusal("export three.xsb broken.json -o deep/pack", 2, "broken.json");
  ASSERT_EQ(run("export door.json three.xsb -o pack --atlas"), 0) << errors;
  std::vector<int> minimums;
  for (const Level& level : must(load_pack(folder / "pack"))) minimums.push_back(level.minimum.value_or(-1));
  EXPECT_THAT(minimums, ElementsAre(6, 1, 2, 3));
  EXPECT_EQ(run("check pack"), 0) << out;

  folder.write("pack/README.md", "mine");
  folder.write("pack/01-one.json", "mine");
  folder.write(
      "bad.map",
      R"({"format": "gridwright-textures", "version": 1, "entries": [{"appearance": "exit", "image": "gone.png"}]})");
  expect_refusal("export door.json walled.json -o pack", 1, "unsolvable");
  expect_refusal("export door.json -o pack --atlas --textures bad.map", 2, "gone.png");
  expect_refusal("export three.xsb -o pack", 2, "01-one.json: the file is there already");
  expect_refusal("export door.json three.xsb -o . --force", 2, "the levels come from this folder");
  // This fails half way through the renaming, which is then taken back.
  std::filesystem::create_directory(folder / "pack/02-two.json");
  expect_refusal("export three.xsb -o pack --force", 2, "02-two.json: cannot write");
  std::filesystem::remove(folder / "pack/02-two.json");

  ASSERT_EQ(sh("gridwright convert three.xsb --levels 2-3 -o two.xsb >&2 && gridwright export two.xsb -o pack >&2 && "
               "LC_ALL=C ls -A pack"),
            0)
      << errors;
  EXPECT_EQ(out, "01-one.json\n01-two.json\n02-three.json\nREADME.md\npack.json\n");
}

TEST_F(Export, TheAtlasDrawsALevelAsItsTextureMapDoes) {
  door.seed = 7;
  door.board.add({3, 0}, EntitySpec{}.set("appearance", "name", "statue"));
  save("door.json", door);
  ASSERT_EQ(sh("gridwright export door.json -o pack --atlas --textures paper && gridwright render pack -o a.png "
               "--textures pack/atlas && gridwright render door.json -o b.png --textures paper && cmp a.png b.png"),
            0)
      << errors;
  EXPECT_EQ(must(read_json_file(folder / "pack/pack.json"))["atlas"], "atlas/textures.json");
  EXPECT_THAT(must(read_file(folder / "pack/atlas/textures.json")), HasSubstr("statue"));
  EXPECT_THAT(must(read_file(folder / "pack/atlas/textures.json")), ::testing::Not(HasSubstr("faces.top")));
}

}  // namespace
}  // namespace gridwright::testing
