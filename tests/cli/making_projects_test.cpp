// The commands new and convert, as far as they make projects.

#include <fmt/core.h>

#include <random>

#include "app/common/data_folder.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/interchange/lifting.hpp"
#include "engine/interchange/new_project.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/interchange/project_from_folder.hpp"
#include "engine/level/to_state.hpp"
#include "engine/play/fingerprint.hpp"
#include "tests/cli/shell_session.hpp"

namespace gridwright::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

/// One row: the agent, a piece of this prefab, and an exit.
std::string level_with(const std::string& piece, const std::string& definitions) {
  return fmt::format(R"({{"format": "gridwright-level", "version": 2, "width": 4, "height": 1, {}
    "legend": {{"@": ["agent"], "x": ["{}"], ".": [], "E": ["exit"]}}, "map": ["@x.E"]}})",
                     definitions.empty() ? "" : definitions + ",", piece);
}

std::string start_print(const Level& level) {
  const Result<State> start = to_state(level, standard_catalog());
  return start ? fingerprint_of(*start) : "invalid";
}

class MakingProjects : public ShellSession {
 protected:
  /// Makes a project of these levels, each of which must start as it did, and gives the names of what is shared.
  std::vector<std::string> lifted(const std::vector<std::string>& texts) {
    const std::string game = folder / fmt::format("game{}", ++games_);
    must(make_folder(game));
    for (std::size_t i = 0; i < texts.size(); ++i) must(write_file(fmt::format("{}/{}.json", game, i), texts[i]));
    plan = must(project_from_folder(game, {}, standard_catalog()));
    for (std::size_t i = 0; i < texts.size(); ++i) {
      const Level level = must(load_level(fmt::format("{}/{}.json", game, i)));
      EXPECT_TRUE(level.membership);
      EXPECT_EQ(start_print(level), start_print(must(parse_level(texts[i])))) << texts[i];
    }
    std::vector<std::string> names;
    for (const Value::Member& component : plan.project.definitions.components.members()) names.push_back(component.key);
    for (const Prefab& prefab : plan.project.definitions.prefabs) names.push_back(prefab.name);
    return names;
  }

  std::string text_of(const std::string& name) const { return must(read_file(folder / name)); }

  PlannedProject plan;

 private:
  int games_ = 0;
};

TEST_F(MakingProjects, EveryTemplateGivesACleanProjectWhoseFirstLevelIsSolved) {
  const std::vector<ProjectTemplate> templates = list_templates(templates_folder());
  ASSERT_GE(templates.size(), 3);
  EXPECT_EQ(templates.front().name, kDefaultTemplate);
  EXPECT_NE(templates.front().description, "");
  for (const ProjectTemplate& each : templates) {
    EXPECT_EQ(sh(fmt::format("set -e; gridwright new a/{0} --template {0}; mv a/{0} {0}; gridwright validate {0}\n"
                             "gridwright solve {0} --levels 1",
                             each.name)),
              0);
    EXPECT_EQ(errors, "") << each.name;
    const auto project = must(load_project(folder / each.name));
    EXPECT_EQ(project->name, each.name);
    EXPECT_EQ(project->rules_file, "rules.txt");
    ASSERT_NE(project->art.get(), nullptr);
  }
}

TEST_F(MakingProjects, NewReplacesNothing) {
  ASSERT_EQ(sh("gridwright new game --name 'A \"game\"' --json && mkdir notes && echo mine > notes/Rules.txt"), 0);
  EXPECT_THAT(column("name"), ElementsAre("A \"game\""));
  expect_refusal("new game", 2, "there is a project here already");
  expect_refusal("new notes", 2, "Rules.txt: the file is there already");
  expect_refusal("new .", 2, "it holds levels");
  expect_refusal("new door.json", 2, "a project needs a folder");
  expect_refusal("new other --template box", 2, "\"boxes\"");
  expect_refusal("convert door.json -o game/gridwright.json --force", 2, "there is a project here already");
  EXPECT_EQ(sh("rm notes/Rules.txt; echo mine > notes/README.md; gridwright new notes --template game"), 0) << errors;
}

TEST_F(MakingProjects, TheCommonestVersionIsSharedAndAnOddOneStaysInItsLevel) {
  const std::string rock =
      R"("components": {"heavy": {}}, "prefabs": {"rock": {"prefab": "box", "components": {"heavy": {}}}})";
  EXPECT_THAT(lifted({level_with("rock", R"("prefabs": {"rock": {"prefab": "wall"}, "only": {}})"),
                      level_with("rock", rock), level_with("rock", rock), level_with("box", "")}),
              ElementsAre("heavy", "rock"));
  EXPECT_THAT(text_of("game1/0.json"), HasSubstr(R"("rock": {"prefab": "wall"})"));
  EXPECT_THAT(text_of("game1/1.json"), Not(HasSubstr("heavy")));
  EXPECT_THAT(plan.summary(), ElementsAre("shared 1 component: heavy", "shared 1 prefab: rock"));
  EXPECT_THAT(lifted({level_with("rock", rock)}), ElementsAre("heavy", "rock"));
}

TEST_F(MakingProjects, AReplacedBuiltInIsSharedOnlyIfNoLevelMeansTheBuiltIn) {
  const std::string fixed =
      level_with("box", R"("prefabs": {"box": {"prefab": "box", "components": {"pushable": null}}})");
  EXPECT_THAT(lifted({fixed, fixed, level_with("wall", "")}), ElementsAre("box"));
  EXPECT_THAT(lifted({fixed, fixed, level_with("box", "")}), IsEmpty());
  EXPECT_THAT(plan.notes.front(), HasSubstr("the prefab box stays in its levels"));
  // This one would come to build on the project's.
  EXPECT_THAT(
      lifted({fixed, fixed, level_with("box", R"("prefabs": {"box": {"prefab": "box", "components": {"cost": {}}}})")}),
      IsEmpty());
}

TEST_F(MakingProjects, ANameThatAnotherLevelsRulesUseIsNotShared) {
  const std::string prefab = level_with("Sticky", R"("prefabs": {"Sticky": {"prefab": "wall"}})");
  EXPECT_THAT(lifted({prefab, prefab, level_with("glue", R"("components": {"sticky": {}},
    "prefabs": {"glue": {"components": {"sticky": {}}}}, "rules": ["[ > player | sticky ] -> cancel"])")}),
              IsEmpty());
  const std::string player = level_with("player", R"("prefabs": {"player": {"prefab": "box"}})");
  EXPECT_THAT(lifted({player, player, level_with("box", R"("rules": ["[ box ] -> [ ]"])")}), IsEmpty());
}

TEST_F(MakingProjects, APrefabIsSharedOnlyWithWhatItNeeds) {
  const auto with_base = [](const char* base) {
    return level_with(
        "rock", fmt::format(R"("prefabs": {{"rock": {{"prefab": "stone"}}, "stone": {{"prefab": "{}"}}}})", base));
  };
  EXPECT_THAT(lifted({with_base("box"), with_base("wall")}), IsEmpty());
  const std::string heavy =
      level_with("rock", R"("components": {"weight": {"fields": [{"name": "tons", "type": "int"}]}},
    "prefabs": {"rock": {"components": {"weight": {"tons": 2}}}})");
  EXPECT_THAT(lifted({heavy, heavy, level_with("box", R"("components": {"weight": {}})")}), ElementsAre("weight"));
  const std::string wrong = level_with("box", R"("prefabs": {"rock": {"prefab": "nothing"}})");
  EXPECT_THAT(lifted({wrong, wrong, level_with("box", "")}), IsEmpty());
}

TEST_F(MakingProjects, TheLeadingRulesAreSharedAsFarAsTheyStandAlone) {
  const auto shared_of = [&](const std::string& first, const std::string& second) {
    lifted({level_with("box", "\"rules\": [" + first + "]"), level_with("box", "\"rules\": [" + second + "]")});
    return plan.project.definitions.rules;
  };
  const std::string pull = R"("[ < player | box ] -> [ < player | < box ]")";
  const std::string melt = R"("late [ box exit ] -> [ exit ]")";
  EXPECT_EQ(shared_of(pull + R"x(, "( Then: )", )x" + melt, pull + R"x(, "( Then: )", "win no box")x").size(), 1);
  EXPECT_EQ(shared_of(pull + ", " + melt, pull + ", " + melt).size(), 2);
  EXPECT_THAT(shared_of(pull + ", " + melt, melt + ", " + pull), IsEmpty());
  EXPECT_THAT(shared_of(pull + R"(, "+ [ wall ] -> [ ]")", pull), IsEmpty());
  EXPECT_THAT(shared_of(R"("startloop", )" + pull + R"(, "[ wall ] -> [ ]", "endloop")",
                        R"("startloop", )" + pull + R"(, "endloop")"),
              IsEmpty());
}

TEST_F(MakingProjects, RandomDefinitionsAreLiftedWithoutChangingAnyLevel) {
  const std::vector<std::string> names{"box", "rock", "Rock", "wall", "coin", "heavy"};
  std::size_t shared = 0;
  for (unsigned seed = 0; seed < 40; ++seed) {
    std::mt19937 random(seed);
    const auto name = [&] { return names[random() % names.size()]; };
    std::vector<Prefab> pool;
    while (pool.size() < 4) pool.push_back({name(), EntitySpec::of(name()).set("cost", "amount", pool.size())});
    std::vector<Level> levels;
    while (levels.size() < 4) {
      Level& level = levels.emplace_back(must(parse_level(level_with(name(), ""))));
      for (const Prefab& prefab : pool) {
        if (random() % 3 > 0 && level.find_prefab(prefab.name) == nullptr) level.prefabs.push_back(prefab);
      }
      if (random() % 2 == 0) level.components.set("heavy", Value::object());
      if (seed % 2 == 0)
        level.rules = {"late [ player coin ] -> [ player ]", "[ > player | " + name() + " ] -> cancel"};
    }
    const auto project =
        std::make_shared<const Project>(Project{.definitions = lift_definitions(levels, standard_catalog()).shared});
    shared += project->definitions.prefabs.size();
    for (const Level& level : levels)
      EXPECT_EQ(start_print(lifted_into(level, project, "")), start_print(level)) << seed;
  }
  EXPECT_GT(shared, 10);
}

TEST_F(MakingProjects, AFolderOfTheFirstReleaseKeepsItsOrderCommentsKeysAndProofs) {
  ASSERT_EQ(sh("cp -r '" + source_path("tests/frozen/0.1/pack") + R"(' old; chmod -R u+w old; echo notes > old/rules.txt
    printf '{"format": "gridwright-pack", "version": 1, "studio": 7, "rules": "fair",\n"levels": [\n// Easy.\n"warm-up.json", "gone.json", "bridge.json"]}' > old/pack.json
    sed -i '1a // By the river.' old/bridge.json
    gridwright solve old --json)"),
            0);
  const std::vector<Value> before = parse_json_lines(out);
  ASSERT_EQ(run("convert old -o old/gridwright.json"), 0) << errors;
  EXPECT_THAT(errors, HasSubstr("gone.json"));
  EXPECT_THAT(out, HasSubstr("attic.sok gave 1 level file"));
  EXPECT_THAT(text_of("old/gridwright.json"), HasSubstr("// Easy.\n    \"warm-up.json\""));
  EXPECT_EQ(must(load_project(folder / "old"))->unread, json(R"({"studio": 7, "old_rules": "fair"})"));
  EXPECT_THAT(text_of("old/bridge.json"), HasSubstr("// By the river."));
  EXPECT_EQ(text_of("old/rules.txt"), "notes\n");
  EXPECT_EQ(file_stamp(folder / "old/pack.json"), 0);
  ASSERT_EQ(run("solve old --json"), 0);
  const std::vector<Value> after = parse_json_lines(out);
  ASSERT_EQ(after.size(), before.size());
  for (std::size_t i = 0; i < after.size(); ++i) {
    for (const char* key : {"name", "minimum", "actions"}) EXPECT_EQ(after[i][key], before[i][key]);
  }
}

TEST_F(MakingProjects, AFolderThatCannotBeConvertedWholeStaysAsItWas) {
  expect_refusal("convert . -o gridwright.json", 2, "broken.json");
  ASSERT_EQ(sh("gridwright export door.json -o pack/ && gridwright new game && mkdir odd && cp door.json "
               "odd/Gridwright.json"),
            0);
  expect_refusal("convert pack -o pack/gridwright.json", 2, "is an export");
  expect_refusal("convert game/levels -o game/levels/gridwright.json", 2, "in another project already");
  expect_refusal("convert odd -o odd/gridwright.json", 2, "needs this name");
  expect_refusal("convert door.json -o x.json --name X", 2, "it is for a project");
}

TEST_F(MakingProjects, ATextureMapIsMadeToMoveWithTheProjectAndLooksTheSame) {
  TextureMap map = must(load_texture_map(texture_map_path("paper")));
  must(make_folder(folder / "game"));
  must(make_folder(folder / "elsewhere/floors"));
  must(save_png(Image({4, 4}, {200, 0, 0, 255}), folder / "elsewhere/key.png"));
  must(save_png(Image({4, 4}, {0, 0, 90, 255}), folder / "elsewhere/floors/a.png"));
  must(save_png(Image({4, 4}, {0, 90, 0, 255}), folder / "elsewhere/floors/b.png"));
  folder.write("elsewhere/secret.png", "no image");
  std::erase_if(map.entries, [](const TextureEntry& entry) {
    return entry.appearance == "key" || entry.appearance == "floor" || entry.appearance == "exit";
  });
  map.entries.push_back({"key", {}, folder / "elsewhere/key.png"});
  map.entries.push_back({"floor", {}, folder / "elsewhere/floors", true});
  map.entries.push_back({"exit", {}, "coin.png"});
  must(save_texture_map(map, folder / "game/textures.json"));
  ASSERT_EQ(sh(R"(set -e; cp door.json game; gridwright render door.json --textures game/textures.json -o before.png
    sed -i 's|"entries": \[|&{"appearance": "odd", "image": "../elsewhere/secret.png"},|' game/textures.json
    gridwright convert game -o game/gridwright.json; rm -r elsewhere; mkdir far; mv game far
    gridwright render far/game/door.json -o after.png)"),
            0)
      << errors;
  EXPECT_THAT(out, HasSubstr("copied 4 images into art/images"));
  EXPECT_THAT(errors, HasSubstr("secret.png"));
  EXPECT_EQ(must(load_image(folder / "after.png")).pixels, must(load_image(folder / "before.png")).pixels);
  const TextureMap moved = must(load_texture_map(folder / "far/game"));
  EXPECT_EQ(moved.base, "paper");
  EXPECT_EQ(moved.entries.size(), 4);
}

TEST_F(MakingProjects, PicturesOfAnInstallationThatIsGoneAreFoundInThisOne) {
  ASSERT_EQ(
      sh(R"(mkdir -p game/look; cp door.json game; echo '{"format": "gridwright-textures", "version": 1, "entries": [
    {"appearance": "coin", "image": "/gone/share/gridwright/assets/textures/workshop/coin.png"}]}' > game/look/textures.json
    gridwright convert game -o game/gridwright.json && gridwright validate game)"),
      0);
  EXPECT_EQ(errors, "");
  EXPECT_EQ(must(load_texture_map(folder / "game/look")).base, "workshop");
}

TEST_F(MakingProjects, OtherToolsFilesGiveANewProjectWithTheirArt) {
  must(make_folder(folder / "maps"));
  must(save_png(Image({16, 8}, {9, 99, 199, 255}), folder / "maps/tiles.png"));
  folder.write("maps/yard.tmj",
               R"({"type": "map", "orientation": "orthogonal", "width": 2, "height": 1, "tilewidth": 8, "tileheight": 8,
    "tilesets": [{"firstgid": 1, "name": "tiles", "image": "tiles.png", "imagewidth": 16, "imageheight": 8, "tilewidth": 8,
                  "tileheight": 8, "columns": 2, "tilecount": 2, "tiles": [{"id": 0, "type": "agent"}, {"id": 1, "type": "exit"}]}],
    "layers": [{"type": "tilelayer", "name": "a", "width": 2, "height": 1, "data": [1, 2]}]})");
  ASSERT_EQ(sh(R"(set -e; gridwright render maps/yard.tmj -o before.png >/dev/null
    gridwright convert maps/yard.tmj three.xsb door.json -o game/gridwright.json --json; rm -r maps
    gridwright validate game >/dev/null; gridwright render game --levels 1 -o after.png >/dev/null)"),
            0);
  EXPECT_EQ(errors, "");
  EXPECT_EQ(json(out)["levels"], json(R"(["levels/01-yard.json", "levels/02-one.json", "levels/03-two.json",
                                          "levels/04-three.json", "levels/door.json"])"));
  EXPECT_EQ(must(load_image(folder / "after.png")).pixels, must(load_image(folder / "before.png")).pixels);
  EXPECT_NE(file_stamp(folder / "game/art/tiles.png"), 0);
  EXPECT_FALSE(must(load_level(folder / "door.json")).membership);
}

}  // namespace
}  // namespace gridwright::testing
