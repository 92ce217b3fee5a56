// Every command, on a project.

#include <fmt/core.h>

#include "engine/base/text.hpp"
#include "engine/formats/shipping.hpp"
#include "tests/cli/shell_session.hpp"
#include "tests/support/large_project.hpp"
#include "tests/support/process.hpp"

namespace gridwright::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

/// Its levels can be won only by the project's rule, and are listed out of the order of their names.
class ProjectCommands : public ShellSession {
 protected:
  ProjectCommands() {
    must(make_folder(folder / "game/levels"));
    must(make_folder(folder / "game/art"));
    folder.write("game/gridwright.json", R"({"format": "gridwright-project", "version": 1, "name": "Quarry",
      "prefabs": {"rock": {"prefab": "wall", "components": {"appearance": {"name": "rock"}}}},
      "rules": "rules.txt", "textures": "art/textures.json",
      "levels": ["levels/b.json", "levels/a.json"]})");
    folder.write("game/rules.txt", "( Rocks crumble. )\n[ > player | rock ] -> [ player | ]\n");
    folder.write("game/art/textures.json", R"({"format": "gridwright-textures", "version": 2, "base": "paper",
      "entries": [{"appearance": "rock", "image": "rock.png"}]})");
    must(save_png(Image({4, 4}, {200, 0, 0, 255}), folder / "game/art/rock.png"));
    write_member("b", "@rE", R"("solution": ["right", "right", "right"],)");
    write_member("a", "@r.E");
  }

  void write_member(const std::string& name, const std::string& row, const std::string& more = "") const {
    folder.write("game/levels/" + name + ".json",
                 fmt::format(R"({{"format": "gridwright-level", "version": 2, "project": "../gridwright.json", {}
      "width": {}, "height": 1, "map": ["{}"], "legend": {{".": ["floor"], "@": ["floor", "agent"],
      "r": ["floor", "rock"], "E": ["floor", "exit"], "?": ["floor", "vary"]}}}})",
                             more, row.size(), row));
  }

  std::size_t error_lines() const { return static_cast<std::size_t>(std::ranges::count(errors, '\n')); }
  std::string text_of(const std::string& name) const { return must(read_file(folder / name)); }
};

TEST_F(ProjectCommands, EachTakesTheFolderItsFileOrALevel) {
  const std::vector<std::pair<std::string, std::string>> commands{
      {"run {} --actions right,right,right", "won"},
      {"solve {}", "b: solved, minimum 3"},
      {"validate {}", "1 valid level"},
      {"check {} --require solution", "b: ok"},
      {"analyze {} --visits heat.png", "b"},
      {"suggest {} --goal longer; true", "b: "},
      {"trace {} --actions right --save play.json --force && mv game gone && gridwright trace play.json && mv gone "
       "game",
       "line 2"},
      {"run {0} --actions right,right,right --transcript t.json && gridwright replay {0} t.json", "holds: b"},
      {"env {} <<< '{{\"op\": \"reset\"}}'", "\"kind\": \"rock\""},
      {"eval {} --agent random", "b, seed 0: "},
      {"render {} -o picture.png", "picture.png"},
      {"export {} -o shipped.json && gridwright solve shipped.json", "minimum 3"},
      {"convert {} -o map.tmj --force && gridwright solve map.tmj", "minimum 3"},
      {"diff {0} {0}", "b: unchanged"}};
  for (const char* input : {"game --levels 1", "game/gridwright.json --levels 1", "game/levels/b.json"}) {
    for (const auto& [pattern, expected] : commands) {
      std::string command = fmt::format(fmt::runtime(pattern), input);
      if (command.starts_with("diff") && command.ends_with(" --levels 1")) command.resize(command.size() - 11);
      EXPECT_EQ(run(command), 0) << command << errors;
      EXPECT_THAT(out, HasSubstr(expected)) << command;
      EXPECT_EQ(errors, "") << command;
    }
  }
  ASSERT_EQ(sh("cd game && gridwright solve . --json"), 0);
  EXPECT_THAT(column("name"), ElementsAre("b", "a"));
  EXPECT_EQ(must(load_pack(folder / "game")).size(), 2);
}

TEST_F(ProjectCommands, GeneratedLevelsJoinTheProjectOnlyInsideItsFolder) {
  write_member("pattern", "@???E");
  ASSERT_EQ(
      sh(R"(set -e; for to in game/made out; do gridwright generate game/levels/pattern.json --place rock=2 -o $to; done
    gridwright check game/made; mv game gone; gridwright check out)"),
      0)
      << errors;
  EXPECT_THAT(text_of("gone/made/01-pattern-1.json"), HasSubstr(R"("project": "../gridwright.json")"));
  EXPECT_THAT(text_of("gone/made/01-pattern-1.json"), Not(HasSubstr("crumble")));
}

TEST_F(ProjectCommands, ALevelConvertedToElsewhereStandsAloneAndKeepsItsLook) {
  ASSERT_EQ(sh(R"(set -e; gridwright render game/levels/a.json -o inside.png; gridwright convert game -o out
    rm game/gridwright.json game/rules.txt game/art/textures.json
    gridwright solve out; gridwright render out --levels 2 -o outside.png)"),
            0)
      << errors;
  EXPECT_EQ(must(load_image(folder / "outside.png")).pixels, must(load_image(folder / "inside.png")).pixels);
  ASSERT_EQ(
      sh("gridwright new plain && gridwright convert plain -o plain.json && gridwright convert plain -o plain.xsb"), 0);
  EXPECT_THAT(text_of("plain.json"), Not(HasSubstr("\"art\"")));
}

TEST_F(ProjectCommands, NoOutputReplacesAFileOfTheProject) {
  for (const char* command :
       {"convert game/levels/a.json -o game/levels/b.json", "convert game/levels/a.json -o game/art/textures.json",
        "convert game/levels/a.json --to json -o game/rules.txt",
        "convert game/levels/a.json --to json -o game/gridwright.json",
        "render game/levels/a.json --textures workshop -o game/art/rock.png",
        "export game/levels/a.json -o game/levels/b.json", "run game/levels/a.json --transcript game/gridwright.json",
        "trace game/levels/a.json --save game/rules.txt", "analyze game/levels/a.json --visits game/art/rock.png",
        "diff game/levels/a.json game/levels/b.json -o game/art/rock.png", "export game -o game",
        "export game -o game/art"})
    expect_refusal(std::string(command) + " --force", 2, "another");
  EXPECT_EQ(run("convert game/levels/a.json -o game/levels/a.json"), 0);
  EXPECT_THAT(text_of("game/levels/a.json"), Not(HasSubstr("crumble")));
}

TEST_F(ProjectCommands, AnErrorInTheSharedRulesIsToldOnceWhereItWasWritten) {
  ASSERT_EQ(sh("echo '[ rokc ] -> [ ]' >> game/rules.txt"), 0);
  const std::string told = "error: game/rules.txt: line 3, column 3: unknown name \"rokc\"";
  for (const char* command :
       {"validate game", "solve game", "run game/levels/*.json", "eval game --agent random", "trace game"}) {
    EXPECT_EQ(run(command), 1) << command;
    EXPECT_THAT(errors, StartsWith(told)) << command;
    EXPECT_EQ(error_lines(), 1) << command;
  }
  EXPECT_EQ(run("export game -o pack"), 1);
  EXPECT_THAT(errors, StartsWith(told));
  EXPECT_EQ(run("validate game --json"), 1);
  EXPECT_THAT(column("file"), ElementsAre("game/rules.txt"));
  EXPECT_EQ(run("check game --json"), 1);
  EXPECT_THAT(column("file"), ElementsAre("game/rules.txt"));
  EXPECT_EQ(run("check game --junit report.xml"), 1);
  EXPECT_THAT(out, HasSubstr("0 levels checked, 0 failed, 2 not checked; the project has errors"));
  EXPECT_THAT(text_of("report.xml"), HasSubstr(R"(tests="3" failures="1" errors="0" skipped="2")"));
  EXPECT_THAT(text_of("report.xml"), HasSubstr(R"(classname="game/rules.txt")"));
}

TEST_F(ProjectCommands, ALevelsOwnRulesCountFromOne) {
  write_member("a", "@r.E", R"("rules": ["", "[ rokc ] -> [ ]"],)");
  for (const char* command : {"validate game 2>&1", "check game", "solve game 2>&1", "export game -o pack 2>&1"}) {
    EXPECT_EQ(run(command), 1) << command;
    EXPECT_THAT(out, HasSubstr("game/levels/a.json")) << command;
    EXPECT_THAT(out, HasSubstr("/rules/1: line 2, column 3")) << command;
  }
  write_member("a", "@r.E", R"("rules": ["[ left player ] -> cancel"],)");
  EXPECT_EQ(run("run game/levels/a.json --actions left"), 0);
  EXPECT_THAT(out, HasSubstr("cancelled by line 1:"));
}

TEST_F(ProjectCommands, ASharedRuleNeedNotApplyButASharedGoalMustBeThere) {
  write_member("a", "@..E");
  EXPECT_EQ(run("validate game"), 0);
  EXPECT_EQ(errors, "");
  EXPECT_EQ(sh("echo 'win some rock' >> game/rules.txt; gridwright validate game/levels/a.json"), 0);
  EXPECT_THAT(errors, HasSubstr("game/rules.txt: line 3, column 5: this cannot be met"));
  EXPECT_THAT(errors, HasSubstr("(in game/levels/a.json)"));
}

TEST_F(ProjectCommands, ASharedDefinitionThatOneLevelBreaksIsThatLevelsFailure) {
  write_member("a", "@r.E", R"("components": {"weight": {}},)");
  EXPECT_EQ(sh(R"(sed -i 's/"appearance"/"weight": {"tons": 2}, &/
    s/"prefabs"/"components": {"weight": {"fields": [{"name": "tons", "type": "int"}]}}, &/' game/gridwright.json
    gridwright check game)"),
            1);
  EXPECT_THAT(out, HasSubstr("b: ok\na: FAILED (game/levels/a.json)\n  valid: game/gridwright.json: /prefabs/rock/"));
}

TEST_F(ProjectCommands, AProjectThatCannotBeReadIsToldOnce) {
  folder.write("game/gridwright.json", R"({"format": "gridwright-project", "version": 1, "levels": 3})");
  for (const char* input : {"game", "game/levels", "game/levels/*.json"}) {
    EXPECT_EQ(run(std::string("validate ") + input), 1);
    EXPECT_EQ(errors, "error: game/gridwright.json: /levels: must be a list, not 3\n");
  }
}

TEST_F(ProjectCommands, ValidateAndCheckLookAtTheProjectsFiles) {
  write_member("forgotten", "@E");
  ASSERT_EQ(sh(R"(rm game/art/rock.png; cp door.json game/levels
    sed -i 's|"levels": \[|"colour": 1, "hidden_prefabs": ["lazer"], &"../walled.json", "levels/door.json", |' game/gridwright.json)"),
            0);
  for (const char* command : {"validate game", "check game"}) {
    EXPECT_EQ(run(command), 0) << errors;
    for (const char* part : {"gridwright.json: /colour: unknown key", "/hidden_prefabs/0: unknown",
                             "textures.json: the image \"art/rock.png\"", "/levels/0: \"../walled.json\" is outside",
                             "door.json: /project: the project lists", "walled.json: /project",
                             "forgotten.json: the level names the project"})
      EXPECT_THAT(errors, HasSubstr(part)) << command;
    EXPECT_EQ(error_lines(), 7) << errors;
  }
  EXPECT_EQ(run("validate game --json"), 0);
  EXPECT_EQ(errors, "");
  EXPECT_EQ(column("severity"), std::vector<std::string>(7, "warning"));
  EXPECT_EQ(sh("sed -i s/paper/papre/ game/art/textures.json; gridwright validate game"), 1);
  EXPECT_THAT(errors, HasSubstr("error: game/art/textures.json: /base: unknown"));
  folder.write("game/art/textures.json", "{");
  EXPECT_EQ(run("check game --json"), 1);
  EXPECT_EQ(column("file").front(), "game/art/textures.json");
  EXPECT_EQ(run("solve game/levels/a.json"), 0);
  EXPECT_EQ(sh("rm game/levels/a.json; gridwright validate game --json"), 2);
  EXPECT_THAT(column("file"), Contains("game/levels/a.json"));
}

TEST_F(ProjectCommands, TheSchemasTakeAProjectAndItsLevelsAndNoBadProject) {
  write_large_project(folder / "large", 3);
  const int status = sh(R"(gridwright schema > level.schema && gridwright schema --project > project.schema
    /usr/bin/python3 -c 'import jsonschema' || exit 77
    /usr/bin/python3 -c '
import glob, json, jsonschema
read = lambda path: json.load(open(path))
project, level = (jsonschema.Draft7Validator(read(name + ".schema")) for name in ("project", "level"))
for path in glob.glob("*/gridwright.json"): project.validate(read(path))
for path in glob.glob("*/levels/*.json"): level.validate(read(path))
level.validate(read(path) | {"solution": ["dig"], "entities": [{"at": [0, 0], "components": {"dye": {}}}]})
for fault in ({"levels": "a"}, {"rules": 3}, {"chapters": [{"name": "A"}]}, {"prefabs": {"a": {"components": {"helth": {}}}}}):
    assert not project.is_valid(read("game/gridwright.json") | fault), fault')");
  if (status == 77) GTEST_SKIP() << "needs the Python package jsonschema";
  EXPECT_EQ(status, 0) << errors;
}

class ProjectDiff : public ProjectCommands {
 protected:
  /// What diff says after a script has changed the project.
  std::string after(const std::string& script, const std::string& flags = "") {
    EXPECT_EQ(
        sh("set -e; rm -rf new; cp -r game new; cd new; " + script + "; cd ..; gridwright diff game new " + flags), 0);
    EXPECT_EQ(errors, "");
    return out;
  }
};

TEST_F(ProjectDiff, ASharedChangeIsToldOnceWithTheLevelsThatItAffects) {
  write_member("a", "@..E");
  const std::string harden = "sed -i 2d rules.txt";
  EXPECT_EQ(after(harden),
            "project: changed\n  removed rules line 2: [ > player | rock ] -> [ player | ]\n"
            "b: affected\n  its stored solution no longer wins\n  minimum: 3 -> unsolvable\n1 level unchanged\n");
  after(harden, "--json");
  EXPECT_THAT(column("status"), ElementsAre("project", "affected"));
  EXPECT_EQ(after(R"(sed -i 's/"appearance"/"cost": {}, &/' gridwright.json)"),
            "project: changed\n  changed prefabs.rock.components.cost none -> {}\n"
            "1 level affected, with the same minimum: b\n1 level unchanged\n");
  EXPECT_THAT(after(R"(sed -i 's/"name": "rock"/"name": "boulder"/' gridwright.json; echo '( More. )' >> rules.txt)"),
              HasSubstr("\n2 levels unchanged\n"));
}

TEST_F(ProjectDiff, ALevelsOwnChangesAreKeptApartFromTheProjects) {
  EXPECT_THAT(after(R"(sed -i 's/"appearance"/"cost": {}, &/' gridwright.json
    sed -i 's/"width"/"rules": ["win some agent"], &/' levels/a.json)"),
              HasSubstr("a: changed\n  added rules line 1: win some agent\n  minimum: 4 -> 1\n"));
}

TEST_F(ProjectDiff, OrderChaptersAndArtAreToldOnce) {
  must(save_png(Image({4, 4}, {0, 0, 200, 255}), folder / "blue.png"));
  EXPECT_EQ(
      after(
          R"(sed -i 's|"levels": .*|"levels": ["levels/a.json", "levels/b.json"], "chapters": [{"name": "End", "from": "levels/b.json"}]}|' gridwright.json
    sed -i s/paper/workshop/ art/textures.json; cp ../blue.png art/rock.png)"),
      "project: changed\n  changed chapters.End none -> {\"from\": \"levels/b.json\"}\n"
      "  changed art.base \"paper\" -> \"workshop\"\n  changed image art/rock.png\n"
      "order: changed\n  moved a from place 2 to 1\n2 levels unchanged\n");
}

TEST_F(ProjectDiff, MakingAFolderAProjectChangesNoLevel) {
  ASSERT_EQ(sh("set -e; mkdir old; cp '" + source_path("levels") + R"('/0*.json old; cp -r old new
    gridwright convert new -o new/gridwright.json > /dev/null; gridwright diff old new)"),
            0);
  EXPECT_THAT(out, StartsWith("project: changed\n  changed prefabs."));
  EXPECT_THAT(out, HasSubstr("\n9 levels unchanged\n"));
}

TEST_F(ProjectDiff, GitShowsAProjectsFilesOneAtATime) {
  const int status = sh(R"(command -v git > /dev/null || exit 77
    set -e; cd game; git init -q; echo '*.json diff=gridwright' > .gitattributes; git config diff.gridwright.command 'gridwright diff --'
    git add -A; sed -i s/@r.E/@.rE/ levels/a.json; sed -i 's/Quarry/Pit/; s|"levels/b.json", ||' gridwright.json; git diff)");
  if (status == 77) GTEST_SKIP() << "needs git";
  EXPECT_EQ(errors, "");
  EXPECT_EQ(out,
            "diff gridwright.json\nproject: changed\n  changed name \"Quarry\" -> \"Pit\"\n"
            "order: changed\n  removed levels/b.json from place 1\n"
            "diff levels/a.json\na: changed\n  removed rock at [1, 0]\n  added rock at [2, 0]\n  minimum: 4 -> 4\n");
}

TEST_F(ProjectDiff, MemoryHardlyGrowsWithTheLevels) {
  const auto peak_for = [&](int levels) {
    const std::string project = write_large_project(folder / std::to_string(levels), levels);
    const Process::Ending ending = Process({built_path("gridwright"), "diff", project, project},
                                           {"ASAN_OPTIONS=quarantine_size_mb=0"}, folder / "output")
                                       .wait();
    EXPECT_EQ(text_of("output"), fmt::format("{} levels unchanged\n", levels));
    return ending.peak_bytes;
  };
  EXPECT_LT(peak_for(310) - peak_for(10), 300 * 20e3);
  EXPECT_EQ(run("solve 10"), 0) << out << errors;
}

}  // namespace
}  // namespace gridwright::testing
