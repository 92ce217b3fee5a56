// Transcripts, saved plays and the lines of agents, as people's tools save them.

#include "tests/cli/command_line.hpp"
#include "tests/support/resaved.hpp"

namespace gridwright::testing {
namespace {

class ResavedPlays : public CommandLine {
 protected:
  /// `command` has FILE for the file, whose name may be all that differs in the output.
  void expect_same_from_every_form(const std::string& name, const std::string& command) const {
    const auto output_for = [&](const std::string& file) {
      std::string printed = succeed(std::string(command).replace(command.find("FILE"), 4, "\"" + file + "\"")).out;
      return printed.starts_with(file) ? printed.substr(file.size()) : printed;
    };
    const std::string expected = output_for(name);
    EXPECT_THAT(expected, ::testing::HasSubstr("won"));
    for (const Resaved& file : resaved(name, text_of(name))) {
      write_resaved(folder, file);
      EXPECT_EQ(output_for(file.name), expected) << file.how;
    }
  }

  void expect_newer_version_is_named(const std::string& name, const std::string& command) const {
    Value file = must(read_json_file(folder / name));
    file.set("version", 3);
    file.set("new_key", true);
    folder.write("newer.json", to_json(file));
    expect_refusal(command + " newer.json", 2, "newer.json: /version: version 3 is from a newer Gridwright");
  }

  std::string win = " door.json --actions right,pick_up,use_key,right,right,right";
};

TEST_F(ResavedPlays, ATranscript) {
  succeed("run" + win + " --transcript play.json");
  expect_same_from_every_form("play.json", "replay door.json FILE");
  expect_newer_version_is_named("play.json", "replay door.json");
}

TEST_F(ResavedPlays, ASavedPlay) {
  succeed("trace" + win + " --save play.json");
  expect_same_from_every_form("play.json", "trace FILE");
  expect_newer_version_is_named("play.json", "trace");
}

TEST_F(ResavedPlays, RequestsToEnv) {
  folder.write("requests.txt", "{\"op\": \"reset\"}\n{\"op\": \"é\"}\n{\"op\": \"step\", \"action\": 3.0}");
  expect_same_from_every_form("requests.txt", "env three.xsb <FILE");
}

TEST_F(ResavedPlays, RepliesOfAnAgent) {
  folder.write("replies.txt", "{\"action\": \"right\"}\n{\"action\": \"right\"}\n");
  expect_same_from_every_form("replies.txt", "eval three.xsb --levels 2 --agent 'cat FILE'");
  EXPECT_THAT(text_of("stdout"), ::testing::HasSubstr("won 1 of 1"));
}

}  // namespace
}  // namespace gridwright::testing
