#include "engine/base/text.hpp"
#include "tests/cli/command_line.hpp"

namespace gridwright::testing {
namespace {

using ::testing::HasSubstr;

class ImportWarnings : public CommandLine {
 protected:
  ImportWarnings() { folder.write("old.sok", "Caf\xE9\n\n#####\n#@$.# $\n#####\n\nTwo\n\n5#|#.$@#|5#\n"); }

  static std::ptrdiff_t lines_with(const std::string& text, std::string_view part) {
    return std::ranges::count_if(split(text, '\n'),
                                 [&](std::string_view line) { return line.find(part) != std::string_view::npos; });
  }
};

TEST_F(ImportWarnings, EveryCommandGivesEachOnceOnStandardError) {
  run("run old.sok --levels 1 --actions right --transcript play.json");
  for (const std::string command :
       {"solve old.sok", "solve old.sok old.sok", "validate old.sok", "analyze old.sok", "check old.sok",
        "run old.sok --actions right", "trace old.sok --levels 1 --actions right", "render old.sok --levels 1 -o a.png",
        "convert old.sok -o converted/", "export old.sok -o exported/", "diff old.sok three.xsb",
        "suggest old.sok --levels 2 --goal longer", "replay old.sok play.json", "eval old.sok --agent optimal",
        "env old.sok </dev/null"}) {
    const Outcome outcome = run(command);
    EXPECT_EQ(lines_with(outcome.errors, "warning: old.sok: line 1: not UTF-8"), 1) << command;
    EXPECT_EQ(lines_with(outcome.errors, "kept as decoration"), 1) << command;
    EXPECT_EQ(lines_with(outcome.out, "UTF-8"), 0) << command;
  }
}

TEST_F(ImportWarnings, ALevelNamedAfterAFileNameWithBadBytesIsExported) {
  folder.write("caf\xE9.xsb", "5#|#@$.#|5#");
  succeed("export caf*.xsb -o pack/");
  EXPECT_EQ(succeed("solve pack --json").lines().at(0)["name"], "caf\uFFFD");
}

TEST_F(ImportWarnings, JsonOutputStaysClean) {
  const Outcome outcome = run("solve old.sok --json");
  EXPECT_EQ(outcome.status, 0);
  EXPECT_EQ(outcome.column("minimum"), (std::vector<Value>{1, 1}));
  EXPECT_THAT(outcome.errors, HasSubstr("not UTF-8"));
}

TEST_F(ImportWarnings, ValidateListsThemAmongItsProblems) {
  const Outcome outcome = succeed("validate old.sok --json");
  EXPECT_EQ(outcome.column("severity"), (std::vector<Value>{"warning", "warning"}));
  EXPECT_THAT(outcome.lines().at(0)["message"].text(), HasSubstr("not UTF-8"));
}

}  // namespace
}  // namespace gridwright::testing
