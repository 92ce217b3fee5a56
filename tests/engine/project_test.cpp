#include <gmock/gmock.h>

#include <filesystem>

#include "engine/base/json.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/level/validate.hpp"
#include "engine/platform/file_changes.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/output_mark.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/paths.hpp"

namespace gridwright::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

class ProjectFilesTest : public ::testing::Test {
 protected:
  void write_game(const std::string& keys) const {
    folder.write("gridwright.json", R"({"format": "gridwright-project", "version": 1)" + keys + "}");
  }
  Result<Level> level_with(const std::string& keys, int version = 2) const {
    return load_level(
        folder.write("levels/a.json", R"({"format": "gridwright-level", "width": 2, "height": 1, "version": )" +
                                          std::to_string(version) + keys + "}"));
  }
  std::string journal(const std::string& file, const std::string& was, const std::string& text) const {
    const Value entry = Value::object({{"file", file}, {"was", checksum_of(was)}, {"size", text.size()}});
    return folder.write(".gridwright-change", to_json(Value::list({entry})) + "\n" + text);
  }

  static inline const std::string link = R"(, "project": "../gridwright.json")";
  testing::TemporaryFolder folder;
};

TEST_F(ProjectFilesTest, ALevelsDefinitionsComeOnTopAndItsRulesAfter) {
  write_game(R"(, "rules": ["action hop"], "components": {"tag": {"fields": []}},
    "prefabs": {"gem": {"prefab": "coin", "components": {"rewardable": {"amount": 3}, "tag": {}}}, "rock": {"prefab": "box"}})");
  const Level level = must(level_with(link + R"(, "rules": ["win no gem"], "solution": ["hop"],
    "prefabs": {"gem": {"prefab": "gem", "components": {"tag": null}}, "rock": {"prefab": "wall"}})"));
  EXPECT_THAT(level.rules, ElementsAre("action hop", "win no gem"));
  const Resolver resolver(level, standard_catalog());
  EXPECT_EQ(resolver.prefab("gem")->find("tag"), nullptr);
  EXPECT_EQ(level.find_prefab("gem")->spec.components["rewardable"]["amount"], 3);
  EXPECT_EQ(resolver.prefab("rock")->find("pushable"), nullptr);

  const Value written = level_to_value(level);
  EXPECT_EQ(to_json(written["prefabs"]["gem"]),
            to_json(must(parse_json(R"({"prefab": "gem", "components": {"tag": null}})"))));
  EXPECT_EQ(written["rules"], Value::list({"win no gem"}));
  EXPECT_TRUE(written["components"].is_null());
  EXPECT_EQ(must(parse_level(write_level(standalone(level)))).prefabs, level.prefabs);
  EXPECT_THAT(parse_level(write_level(level)).error().message, HasSubstr("from its file"));
}

TEST_F(ProjectFilesTest, AStudiosOwnProjectKeyIsKept) {
  Level level = must(level_with(R"(, "project": "Orchard")", 1));
  EXPECT_EQ(level_to_value(level)["project"], "Orchard");
  level.rules = {"win no box"};
  EXPECT_EQ(level_to_value(level)["old_project"], "Orchard");
  write_game(R"(, "rules": ["win no box"])");
  EXPECT_THAT(must(level_with(link, 1)).rules, ElementsAre("win no box"));
}

TEST_F(ProjectFilesTest, ProblemsNameTheFileAndLineWhereTheyWereWritten) {
  write_game(R"(, "rules": "rules.txt")");
  folder.write("rules.txt", "\xEF\xBB\xBF( Fine. )\r\nwin no unicorn\r\n");
  const Level level = must(level_with(link + R"(, "rules": ["lose no dragon"])"));
  const Problems problems = validate(level, standard_catalog());
  ASSERT_GE(problems.size(), 2U);
  const PlacedProblem shared = place_problem(level, problems[0]);
  EXPECT_THAT(shared.file, ::testing::EndsWith("/rules.txt"));
  EXPECT_THAT(shared.problem.message, ::testing::StartsWith("line 2,"));
  const PlacedProblem own = place_problem(level, problems[1]);
  EXPECT_EQ(own.file + own.problem.path, "/rules/0");
  EXPECT_THAT(own.problem.message, ::testing::StartsWith("line 1,"));
}

TEST_F(ProjectFilesTest, MistakesAreToldWithTheirPlace) {
  EXPECT_THAT(level_with(link).error().text(), HasSubstr("gridwright.json"));
  for (const auto& [keys, place] : std::vector<std::pair<std::string, std::string>>{
           {R"(, "levels": ["a.json", "./a.json"])", "/levels/1"},
           {R"(, "levels": ["a.json"], "chapters": [{"name": "One", "from": "b.json"}])", "/chapters/0/from"},
           {R"(, "prefabs": {"gem": 3})", "/prefabs/gem"},
           {R"(, "rules": 3)", "/rules"},
           {R"(, "rules": "missing.txt")", "missing.txt"}}) {
    write_game(keys);
    EXPECT_THAT(load_project(folder.path()).error().text(), HasSubstr(place));
  }
}

TEST_F(ProjectFilesTest, ChaptersAndUnknownKeysSurviveWriting) {
  write_game(
      R"(, "studio": 1, "levels": ["a", "b", "c", "d"], "chapters": [{"name": "", "from": "d"}, {"name": "One", "from": "b"}])");
  const Project project = *must(load_project(folder.path()));
  EXPECT_THAT(project.levels,
              ElementsAre(ListedLevel{"a"}, ListedLevel{"b", "One"}, ListedLevel{"c", "One"}, ListedLevel{"d"}));
  folder.write("gridwright.json", write_project(project));
  EXPECT_EQ(must(load_project(folder.path()))->levels, project.levels);
  EXPECT_EQ(must(load_project(folder.path()))->unread["studio"], 1);
}

TEST_F(ProjectFilesTest, AChangeThatFailsLeavesEveryFileOld) {
  folder.write("a.txt", "old");
  folder.write("blocked", "a file where a folder should be");
  EXPECT_FALSE(change_files(
      folder.path(), {{"a.txt", file_text("new")}, {"b.txt", file_text("new")}, {"blocked/c.txt", file_text("new")}}));
  EXPECT_EQ(must(read_file(folder / "a.txt")), "old");
  EXPECT_EQ(file_stamp(folder / "b.txt"), 0);
  EXPECT_FALSE(must(finish_file_changes(folder.path())));
}

TEST_F(ProjectFilesTest, FinishingAChangeKeepsWhatWasWrittenSince) {
  folder.write("a.txt", "theirs");
  journal("a.txt", "old", "new");
  EXPECT_TRUE(must(finish_file_changes(folder.path())));
  EXPECT_EQ(must(read_file(folder / "a.txt")), "new");
  EXPECT_EQ(must(read_file(folder / "a.txt.conflict")), "theirs");
}

TEST_F(ProjectFilesTest, AJournalReachesNothingOutsideItsFolderOrHidden) {
  const testing::TemporaryFolder elsewhere;
  std::filesystem::create_directory_symlink(elsewhere.path(), folder / "linked");
  for (const std::string& file : {elsewhere / "a.txt", std::string("linked/a.txt"), std::string(".hidden/a.txt")}) {
    journal(file, "", "new");
    EXPECT_FALSE(finish_file_changes(folder.path())) << file;
  }
  EXPECT_TRUE(std::filesystem::is_empty(elsewhere.path()));
  EXPECT_EQ(file_stamp(folder / ".hidden"), 0);
}

}  // namespace
}  // namespace gridwright::testing
