// Names from a file stay text: in the terminal, in XML and in the names of output files.

#include <set>

#include "engine/level/pieces.hpp"
#include "tests/cli/shell_session.hpp"

namespace gridwright::testing {
namespace {

using ::testing::HasSubstr;
using ::testing::Not;
using ::testing::StartsWith;

/// It clears the screen, sets the title, has a C1 control and a format string, starts a line, and leaves the folder.
constexpr const char* kHostileName = "../../\x1b[2J\x1b]0;t\a\u009b1m\x7f{}%n\r\nFORGED]]><&\"'/\\..";

class HostileNames : public ShellSession {
 protected:
  HostileNames() {
    const std::string name = kHostileName;
    Level level = board({"@kDtE", "c###."}, {{'@', {pieces::agent().named(name)}},
                                             {'k', {pieces::key(name).named(name + "k").add("must_use")}},
                                             {'c', {EntitySpec::of(name).add(name).set("appearance", "name", name)}},
                                             {'D', {EntitySpec::of("door").set("locked", "key_id", name)}},
                                             {'t',
                                              {EntitySpec::of("trigger").set("trigger", "message", name),
                                               EntitySpec::of("energy").set("counter", "name", name)}}});
    level.name = level.message = name;
    level.minimum = 1;
    level.components = Value::object({{name, Value::object()}});
    Value file = level_to_value(level);
    file.set("prefabs", Value::object({{name, Value::object({{"prefab", "coin"}})}}));
    file.set(name, 1);
    std::filesystem::create_directories(folder / "in");
    folder.write("in/\x1b[2J\nFORGED.json", to_json(file));
    file.set("objective", name);
    folder.write("wrong.json", to_json(file));
  }

  void expect_only_text(const std::string& command) const {
    for (const std::string& text : {out, errors}) {
      const auto is_control = [](char letter) {
        return letter != '\n' && ((letter >= 0 && letter < ' ') || letter == 0x7F);
      };
      EXPECT_TRUE(std::ranges::none_of(text, is_control)) << command;
      EXPECT_THAT(text, Not(HasSubstr("\u009b"))) << command;
      EXPECT_THAT(text, Not(HasSubstr("\nFORGED"))) << command;
    }
  }
};

TEST_F(HostileNames, CannotDriveTheTerminalOrForgeALine) {
  const std::string play = " --actions right,pick_up,use_key,right,right,right";
  for (const std::string& command : std::vector<std::string>{
           "run FILE --transcript t.json" + play, "replay FILE t.json", "trace FILE" + play, "solve FILE",
           "validate FILE", "check FILE", "analyze FILE --plot", "suggest FILE --goal longer", "diff door.json FILE",
           "generate FILE -o made --force", "export FILE -o pack/", "convert FILE -o text --to xsb",
           "convert FILE -o maps --to tmj", "render FILE -o pictures", "eval FILE --agent optimal",
           "env FILE <<<'{\"op\": \"reset\"}'"}) {
    for (const std::string file : {"in", "in --json", "wrong.json"}) {
      const std::string whole = std::string(command).replace(command.find("FILE"), 4, file);
      EXPECT_LE(run(whole), 2) << whole;
      if (whole != "convert in -o maps --to tmj") {
        // The lower-case form is in the names of output files.
        EXPECT_THAT(out + errors, ::testing::ContainsRegex("FORGED|-forged-")) << whole;
      }
      expect_only_text(whole);
    }
  }
}

TEST_F(HostileNames, JsonKeepsThemExactly) {
  ASSERT_EQ(run("solve in --json"), 0) << errors;
  EXPECT_EQ(json(out)["name"], kHostileName);
}

TEST_F(HostileNames, JUnitStaysWellFormed) {
  folder.write("in/\xff\xfe\uFFFF.json", "{");
  EXPECT_EQ(run("check in wrong.json --junit report.xml"), 2);
  ASSERT_EQ(sh(R"(/usr/bin/python3 -c '
import xml.etree.ElementTree as tree
print(*[each.tag for each in tree.parse("report.xml").iter()])')"),
            0)
      << errors;
  EXPECT_EQ(out, "testsuites testsuite testcase error testcase failure testcase failure\n");
}

TEST_F(HostileNames, OutputFilesStayInTheirFolder) {
  for (const std::string command :
       {"convert in", "convert in --to tmj", "convert in --to xsb", "export in --atlas", "render in", "generate in",
        "suggest in --goal longer", "eval in --agent optimal"}) {
    std::filesystem::create_directories(folder / "a/b/out");
    const auto before = snapshot();
    EXPECT_EQ(run(command + " -o a/b/out"), 0) << command << errors;
    const auto after = snapshot();
    EXPECT_GT(after.size(), before.size()) << command;
    for (const auto& [path, bytes] : after) {
      if (before.contains(path)) continue;
      EXPECT_THAT(path, ::testing::MatchesRegex(".*/a/b/out(/[a-z0-9_][a-z0-9_.-]*)+")) << command;
      EXPECT_THAT(path, StartsWith(folder.path()));
    }
    std::filesystem::remove_all(folder / "a");
  }
}

}  // namespace
}  // namespace gridwright::testing
