// Runs the manual's commands against the built programs.
#include <fmt/core.h>
#include <gmock/gmock.h>

#include <algorithm>
#include <csignal>
#include <filesystem>
#include <span>

#include "engine/base/text.hpp"
#include "engine/platform/files.hpp"
#include "tests/manual/page.hpp"
#include "tests/support/process.hpp"

namespace gridwright::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

constexpr std::string_view kAnything = "...";
constexpr std::size_t kMostBlocksNotRun = 10;

struct ShownCommand {
  std::string text;
  std::vector<std::string> output{};

  int status() const {
    constexpr std::string_view kMark = "# exits ";
    const std::size_t mark = text.rfind(kMark);
    return mark == std::string::npos ? 0 : std::stoi(text.substr(mark + kMark.size()));
  }
};

bool has_commands(const CodeBlock& block) {
  return (block.language == "sh" || block.language == "console") && block.saved_as.empty();
}

std::vector<std::string> lines_of(std::string_view text) {
  std::vector<std::string> lines;
  for (const std::string_view line : split(text, '\n'))
    lines.emplace_back(line.substr(0, line.find_last_not_of(' ') + 1));
  while (!lines.empty() && lines.back().empty()) lines.pop_back();
  return lines;
}

std::vector<ShownCommand> commands_in(const CodeBlock& block) {
  std::vector<ShownCommand> commands;
  bool goes_on = false;
  for (const std::string& line : lines_of(block.text)) {
    if (goes_on) {
      commands.back().text += "\n" + line;
    } else if (block.language == "sh") {
      commands.push_back({line});
    } else if (line.starts_with("$ ") || commands.empty()) {
      commands.push_back({line.starts_with("$ ") ? line.substr(2) : line});
    } else {
      commands.back().output.push_back(line);
      continue;
    }
    goes_on = line.ends_with('\\') || line.ends_with('|') || line.ends_with("&&");
  }
  return commands;
}

bool line_fits(std::string_view shown, std::string_view printed) {
  const std::size_t gap = shown.find(kAnything);
  if (gap == std::string_view::npos) return shown == printed;
  if (!printed.starts_with(shown.substr(0, gap))) return false;
  for (std::size_t rest = gap; rest <= printed.size(); ++rest) {
    if (line_fits(shown.substr(gap + kAnything.size()), printed.substr(rest))) return true;
  }
  return false;
}

bool lines_fit(std::span<const std::string> shown, std::span<const std::string> printed) {
  if (shown.empty()) return printed.empty();
  if (trim(shown[0]) != kAnything) {
    return !printed.empty() && line_fits(shown[0], printed[0]) && lines_fit(shown.subspan(1), printed.subspan(1));
  }
  for (std::size_t rest = 0; rest <= printed.size(); ++rest) {
    if (lines_fit(shown.subspan(1), printed.subspan(rest))) return true;
  }
  return false;
}

/// Stands in for a built checkout: a git repository with copies of the data, and no display.
class ScratchCheckout {
 public:
  ScratchCheckout() {
    namespace fs = std::filesystem;
    fs::create_directories(path("build"));
    for (const char* data : {"assets", "examples", "levels"}) {
      fs::copy(source_path(data), path(data), fs::copy_options::recursive);
    }
    for (const std::string program : {"gridwright", "jugs", "marsh"}) {
      fs::create_symlink(built_path(program), path("build/" + program));
    }
    run("git init --quiet");
  }

  std::string path(const std::string& name) const { return home_ / ("checkout/" + name); }

  /// The exit status, and both kinds of output.
  std::pair<int, std::string> run(const std::string& command) const {
    const std::string script = fmt::format(
        "exec 2>&1 </dev/null; unset DISPLAY WAYLAND_DISPLAY ${{!XDG_@}} ${{!GIT_@}}\n"
        "cd ~/checkout; PATH=$PWD/build:$PATH\n{}",
        command);
    Process shell({"timeout", "120", "bash", "-e", "-o", "pipefail", "-c", script}, {"HOME=" + home_.path()},
                  home_ / "output");
    const int status = shell.wait().status;
    // What feeds `head` ends this way.
    return {status == 128 + SIGPIPE ? 0 : status, *read_file(home_ / "output")};
  }

 private:
  TemporaryFolder home_;
};

void run_block(const CodeBlock& block, const ScratchCheckout& checkout, Faults& faults) {
  for (const ShownCommand& command : commands_in(block)) {
    const auto [status, printed] = checkout.run(command.text);
    if (status != command.status()) {
      faults.push_back(fmt::format("{}: `{}` exits {}:\n{}", block.place, command.text, status, printed));
    } else if (block.language == "console" && !lines_fit(lines_of(join(command.output, "\n")), lines_of(printed))) {
      faults.push_back(fmt::format("{}: `{}` prints something else:\n{}", block.place, command.text, printed));
    }
  }
}

Faults run_commands(const Page& page) {
  Faults faults;
  if (std::ranges::none_of(page.blocks, has_commands)) return faults;
  const ScratchCheckout checkout;
  for (const CodeBlock& block : page.blocks) {
    if (!block.saved_as.empty()) {
      const std::filesystem::path file = checkout.path(block.saved_as);
      std::filesystem::create_directories(file.parent_path());
      if (const auto saved = write_file(file, block.text); !saved) faults.push_back(saved.error().text());
    }
    if (has_commands(block) && !block.not_run_because) run_block(block, checkout, faults);
  }
  return faults;
}

class ManualCommands : public ::testing::TestWithParam<std::string> {};

TEST_P(ManualCommands, DoWhatThePageShows) {
  for (const std::string& fault : run_commands(load_page(GetParam()))) ADD_FAILURE() << fault;
}

INSTANTIATE_TEST_SUITE_P(Pages, ManualCommands, ::testing::ValuesIn(manual_pages()), [](const auto& page) {
  std::string name = std::filesystem::path(page.param).replace_extension();
  std::ranges::replace_if(
      name, [](char letter) { return letter == '/' || letter == '-'; }, '_');
  return name;
});

TEST(CommandBlocks, FewAreNotRunAndEachSaysWhy) {
  std::vector<std::string> skipped;
  for (const std::string& path : manual_pages()) {
    for (const CodeBlock& block : load_page(path).blocks) {
      if (!block.not_run_because) continue;
      EXPECT_NE(*block.not_run_because, "") << block.place;
      skipped.push_back(block.place);
    }
  }
  EXPECT_LE(skipped.size(), kMostBlocksNotRun) << join(skipped, "\n");
}

TEST(CommandBlocks, AWrongStatusOrOutputIsCaught) {
  const Page page = parse_page("page.md", R"(
<!-- file: notes/a.txt -->
```text
one 1
two
three
```
```console
$ cat \
    notes/a.txt
one ...
...
$ cat notes/a.txt
one 1
three
$ echo unshown
```
```sh
gridwright solve missing.json   # exits 2
gridwright solve --no-such-flag | cat
true   # exits 1
```
<!-- not run: it would fail -->
```sh
false
```
)");
  EXPECT_THAT(run_commands(page),
              ElementsAre(HasSubstr("page.md:8: `cat notes/a.txt` prints something else"), HasSubstr("unshown"),
                          HasSubstr("--no-such-flag | cat` exits 2"), HasSubstr("` exits 0")));
}

}  // namespace
}  // namespace gridwright::testing
