#pragma once

#include <filesystem>
#include <map>

#include "tests/cli/command_line.hpp"

namespace gridwright::testing {

/// Runs shell scripts that use the real program beside other tools, such as git, in a folder with a few levels.
class ShellSession : public ::testing::Test {
 protected:
  ShellSession() {
    door.name = "Door";
    door.stars = {6, 8};
    save("door.json", door);
    save("walled.json", board({"@#E"}));
    save("invalid.json", board({"..E"}));
    folder.write("broken.json", "{");
    folder.write("three.xsb", "; one\n5#|#@$.#|5#\n\n; two\n6#|#@$-.#|6#\n\n; ../three\n7#|#@$2-.#|7#\n");
  }

  /// Runs a shell script in the folder, which is its home too, and returns its exit status.
  int sh(const std::string& script) {
    const std::string path =
        logs.write("script", "cd '" + folder.path() + "'\nexport HOME=\"$PWD\" PATH='" + built_path("") +
                                 "':\"$PATH\" GIT_CONFIG_NOSYSTEM=1\n"
                                 "unset XDG_CONFIG_HOME PARALLEL GIT_DIR GIT_WORK_TREE GIT_INDEX_FILE\n" +
                                 script);
    const int status =
        std::system(("bash '" + path + "' >'" + logs / "out" + "' 2>'" + logs / "errors" + "' </dev/null").c_str());
    out = must(read_file(logs / "out"));
    errors = must(read_file(logs / "errors"));
    return WIFEXITED(status) ? WEXITSTATUS(status) : -1;
  }
  int run(const std::string& arguments) { return sh("gridwright " + arguments); }

  void save(const std::string& name, const Level& level) const { folder.write(name, write_level(level)); }

  /// Everything in the folder, hidden or not, with the bytes of each file.
  std::map<std::string, std::string> snapshot() const {
    std::map<std::string, std::string> files;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path()))
      files[entry.path()] = entry.is_regular_file() ? must(read_file(entry.path())) : "";
    return files;
  }

  void expect_refusal(const std::string& arguments, int status, const std::string& reason) {
    const auto before = snapshot();
    EXPECT_EQ(run(arguments), status) << arguments;
    EXPECT_THAT(errors, ::testing::HasSubstr(reason)) << arguments;
    EXPECT_EQ(snapshot(), before) << arguments;
  }

  std::vector<std::string> column(std::string_view key) const {
    std::vector<std::string> values;
    for (const Value& line : parse_json_lines(out)) values.push_back(line[key].text());
    return values;
  }

  /// The first block of shell commands under a heading of the manual.
  static std::string recipe(const std::string& heading) {
    const std::string page = must(read_file(source_path("docs/checking.md")));
    const std::size_t first = page.find("```sh\n", page.find("## " + heading)) + 6;
    return page.substr(first, page.find("```", first) - first);
  }

  TemporaryFolder folder;
  TemporaryFolder logs;
  Level door = board({"@kD.E"});
  std::string out;
  std::string errors;
};

}  // namespace gridwright::testing
