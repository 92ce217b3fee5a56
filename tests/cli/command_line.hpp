#pragma once

#include <gmock/gmock.h>
#include <sys/wait.h>

#include <cstdlib>

#include "engine/base/json.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/pictures/image_files.hpp"
#include "engine/platform/files.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/paths.hpp"

namespace gridwright::testing {

inline Value json(std::string_view text) { return must(parse_json(text)); }

struct Outcome {
  int status = 0;
  std::string out;
  std::string errors;

  std::vector<Value> lines() const { return parse_json_lines(out); }

  /// One key of every line.
  std::vector<Value> column(std::string_view key) const {
    std::vector<Value> values;
    for (const Value& line : lines()) values.push_back(line[key]);
    return values;
  }
};

/// Runs the real program, in a folder with a few levels.
class CommandLine : public ::testing::Test {
 protected:
  CommandLine() {
    Level door = board({"@kD.E"});
    door.name = "Door";
    door.stars = {6, 8};
    folder.write("door.json", write_level(door));
    folder.write("walled.json", write_level(board({"@#E"})));
    folder.write("invalid.json", write_level(board({"..E"})));
    folder.write("broken.json", "{\n  \"format\" 1\n}");
    folder.write("three.xsb", "; one\n5#|#@$.#|5#\n\n; two\n6#|#@$-.#|6#\n\n; three\n7#|#@$2-.#|7#\n");
  }

  /// Runs it in the folder, with arguments as a shell would take them.
  Outcome run(const std::string& arguments) const {
    const std::string command =
        "cd '" + folder.path() + "' && '" + built_path("gridwright") + "' " + arguments + " >stdout 2>stderr";
    const int status = std::system(command.c_str());
    return {WIFEXITED(status) ? WEXITSTATUS(status) : -1, text_of("stdout"), text_of("stderr")};
  }

  Outcome succeed(const std::string& arguments) const {
    Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, 0) << arguments;
    EXPECT_EQ(outcome.errors, "") << arguments;
    return outcome;
  }

  void expect_refusal(const std::string& arguments, int status, const std::string& message) const {
    const Outcome outcome = run(arguments);
    EXPECT_EQ(outcome.status, status) << arguments;
    EXPECT_THAT(outcome.errors, ::testing::HasSubstr(message)) << arguments;
    EXPECT_EQ(outcome.out, "") << arguments;
  }

  /// Saves door.json as edited.json with one more key.
  void edit_door(const std::string& key, const Value& value) const {
    Value level = json(text_of("door.json"));
    level.set(key, value);
    folder.write("edited.json", to_json(level));
  }

  std::string text_of(const std::string& name) const { return must(read_file(folder / name)); }
  Image image_of(const std::string& name) const { return must(load_image(folder / name)); }

  TemporaryFolder folder;
};

}  // namespace gridwright::testing
