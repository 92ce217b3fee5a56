// The command diff, alone and in git.

#include "engine/level/pieces.hpp"
#include "engine/pictures/image_files.hpp"
#include "engine/publish/level_diff.hpp"
#include "tests/cli/shell_session.hpp"
#include "tests/cli/shipping_levels.hpp"
#include "tests/support/random_levels.hpp"

namespace gridwright::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::StartsWith;

using Diffing = ShellSession;

TEST_F(Diffing, DiffSpeaksOfPiecesAndMinimums) {
  save("a.json", board({"@.k.D.E", "c.$.$.#"}));
  Level after = board({"@k..D.E", "^.$$..."}, {{'@', {pieces::agent(2).named("hero")}}});
  after.turn_limit = 30;
  save("b.json", after);
  ASSERT_EQ(run("diff a.json b.json -o picture.png"), 0) << errors;
  EXPECT_THAT(
      out,
      AllOf(HasSubstr("  changed turn_limit none -> 30\n  removed coin at [0, 1]\n  removed wall at [6, 1]\n"
                      "  added spike at [0, 1]\n  moved key from [2, 0] to [1, 0]\n"
                      "  moved box from [4, 1] to [3, 1]\n"),
            HasSubstr("  changed agent \"hero\" at [0, 0]: health.health 5 -> 2\n"), HasSubstr("  minimum: 8 -> 8\n")));
  const Image picture = must(load_image(folder / "picture.png"));
  // The left edge of the coin's cell in the first board, and of the spike's in the second.
  EXPECT_EQ(picture.at({16 + 3, 52 + 96}), (Rgba{255, 80, 80}));
  EXPECT_EQ(picture.at({32 + 7 * 64 + 3, 52 + 96}), (Rgba{70, 220, 110}));

  save("open.json", board({"@.E"}));
  ASSERT_EQ(run("diff walled.json open.json --json"), 0);
  EXPECT_EQ(json(out),
            json(R"({"name": "open", "status": "changed", "before": {"verdict": "unsolvable", "minimum": null},
    "after": {"verdict": "solved", "minimum": 2}, "changes": [{"change": "removed", "piece": "wall", "at": [1, 0]}]})"));

  folder.write("two.xsb", "; two\n6#|#@-$.#|6#\n\n; ../three\n7#|#@$2-.#|7#\n");
  ASSERT_EQ(run("diff three.xsb two.xsb"), 0);
  EXPECT_EQ(out,
            "two: changed\n  moved box from [2, 1] to [3, 1]\n  minimum: 2 -> 2\none: removed\n  minimum: 1 -> none\n1 "
            "level unchanged\n");
  expect_refusal("diff door.json broken.json", 2, "broken.json");
  expect_refusal("diff door.json", 2, "give two versions");
}

TEST(LevelDiff, SeesNoChangeInAnExportAndSomeInEveryEdit) {
  for (std::uint32_t seed = 0; seed < 100; ++seed) {
    const Level level = mixed_level(seed);
    for (const LevelChange& change : diff_levels(level, shipped(level), standard_catalog()))
      EXPECT_THAT(change.field, StartsWith("prefabs.")) << seed;
    EXPECT_THAT(diff_levels(level, mixed_level(seed + 1), standard_catalog()), Not(IsEmpty()));
  }
  const auto fields = [](const std::vector<EntitySpec>& before, const std::vector<EntitySpec>& after) {
    std::vector<std::string> names;
    for (const LevelChange& change :
         diff_levels(board({"x"}, {{'x', before}}), board({"x"}, {{'x', after}}), standard_catalog()))
      names.push_back(change.field);
    return names;
  };
  EXPECT_THAT(fields({pieces::coin(), pieces::key()}, {pieces::key(), pieces::coin()}),
              ElementsAre("place in its cell"));
  EXPECT_THAT(fields({pieces::coin()}, {pieces::coin().named("a")}), ElementsAre("id"));
  EXPECT_THAT(fields({pieces::coin()}, {pieces::coin().add("typo")}), ElementsAre("typo"));
  EXPECT_THAT(fields({pieces::agent().carry(pieces::key("a"))}, {pieces::agent().carry(pieces::key("b"))}),
              ElementsAre("inventory.items.0.components.key.key_id"));
}

TEST_F(Diffing, DiffWorksAsGitsDriverAndAsItsDifftool) {
  save("open.json", board({"@.E"}));
  ASSERT_EQ(sh("set -e; mkdir -p game/levels; cd game; git init -q\n" + recipe("In git") + R"(
    git config user.name test; git config user.email test@example.invalid
    cp ../walled.json levels/edited.json; cp ../door.json levels/old.json; cp ../three.xsb levels/gone.xsb
    git add -A; git commit -qm first
    cp ../open.json levels/edited.json; cp ../broken.json levels/broken.json; git rm -q levels/gone.xsb
    echo '5#|#@$.#|5#' >'levels/a new one.xsb'; git mv levels/old.json levels/renamed.json
    sed -i 's/"Door"/"Gate"/' levels/renamed.json; git add -A
    git diff --cached)"),
            0)
      << errors;
  const std::string edit = "edited: changed\n  removed wall at [1, 0]\n  minimum: unsolvable -> 2\n";
  EXPECT_THAT(
      out,
      AllOf(HasSubstr("diff levels/edited.json\n" + edit), HasSubstr("a new one: added\n  minimum: none -> 1"),
            HasSubstr("two: removed\n  minimum: 2 -> none"),
            HasSubstr(
                "diff levels/old.json -> levels/renamed.json\nGate: changed\n  changed name \"Door\" -> \"Gate\"")));
  EXPECT_THAT(errors, HasSubstr("levels/broken.json: not compared"));
  ASSERT_EQ(sh("cd game; git config --unset diff.gridwright.command\ngit difftool -y -t gridwright HEAD -- "
               "levels/edited.json levels/gone.xsb"),
            0)
      << errors;
  EXPECT_THAT(out, AllOf(StartsWith(edit), HasSubstr("one: removed")));
}

}  // namespace
}  // namespace gridwright::testing
