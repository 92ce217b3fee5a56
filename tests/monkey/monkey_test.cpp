#include "tests/monkey/monkey.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>
#include <unistd.h>

#include <filesystem>

#include "app/editor/commands/command.hpp"
#include "app/editor/shell/docks.hpp"
#include "engine/base/text.hpp"
#include "engine/platform/files.hpp"
#include "tests/monkey/reach.hpp"
#include "tests/monkey/sandbox.hpp"
#include "tests/support/cases.hpp"

namespace gridwright::testing {
namespace {

using ::testing::IsEmpty;
using ::testing::IsSupersetOf;

/// Each round has a new editor, a new folder and the next seed, so that one that fails can be run again alone.
constexpr int kRoundInputs = 2'500;
constexpr int kShortRun = 5'000;
constexpr int kFullRun = 100'000;

int number_from(const char* variable, int otherwise) {
  const char* text = std::getenv(variable);
  return text != nullptr ? std::stoi(text) : otherwise;
}

std::string last_lines(const std::string& log, std::size_t count) {
  const std::vector<std::string_view> lines = split(log, '\n');
  std::string text;
  for (const std::string_view line : std::span(lines).last(std::min(count, lines.size())))
    text += fmt::format("{}\n", line);
  return text;
}

/// About half of what runs of that length reach, so that only a monkey that has lost its way falls short.
void expect_reach(const Reached& reached, int inputs) {
  std::vector<std::string> commands;
  for (const editor::Command& command : editor::all_commands()) commands.push_back(command.id);
  std::vector<std::string> panels;
  for (const editor::Panel& panel : editor::make_panels()) panels.push_back(panel.name);
  const std::vector<std::string> not_run = reached.missing("command", commands);
  fmt::print("{}commands not run: {} of {}", reached.summary(), not_run.size(), commands.size());
  fmt::print("{}\n", inputs >= kFullRun ? " (" + join(not_run, ", ") + ")" : "");
  if (inputs < kShortRun) return;
  EXPECT_GE(reached.times("edit"), inputs / 200);
  EXPECT_GE(reached.times("step checked"), inputs / 200);
  EXPECT_GE(reached.names("command").size(), commands.size() / 3);
  EXPECT_GE(reached.names("panel").size(), panels.size() / 2);
  EXPECT_GE(reached.names("dialog").size(), 6U);
  EXPECT_GE(reached.names("control").size(), 100U);
  if (inputs < kFullRun) return;
  EXPECT_LE(not_run.size(), commands.size() / 20);
  EXPECT_THAT(reached.missing("panel", panels), IsEmpty());
  EXPECT_THAT(reached.names("dialog"),
              IsSupersetOf({"Open", "Save level", "Import", "Export", "Resize", "Shortcuts", "Preferences",
                            "Generate levels", "Recover unsaved work?", "Sheets and pictures"}));
  EXPECT_THAT(reached.names("sight"),
              IsSupersetOf({"problems", "a minimum", "an analysis", "suggestions", "an export", "a win", "a loss",
                            "a branch", "a what-if", "a breakpoint hit", "a watch", "the browser", "a project's levels",
                            "a rule being typed"}));
}

TEST(Monkey, BreaksNothingAndUndoReturnsToTheStart) {
  if (!Sandbox::is_possible()) GTEST_SKIP() << "this kernel has no Landlock to keep the monkey in its folder";
  const int inputs = number_from("GRIDWRIGHT_MONKEY_INPUTS", kShortRun);
  int seed = number_from("GRIDWRIGHT_MONKEY_SEED", 1);
  Reached reached;
  double cpu_seconds = 0;
  std::string failures;
  for (int done = 0; done < inputs; done += kRoundInputs, ++seed) {
    const int share = std::min(kRoundInputs, inputs - done);
    const Sandbox::Ending ending = Sandbox().run([&] { Monkey(static_cast<std::uint32_t>(seed)).play(share); });
    reached.add(ending.log);
    cpu_seconds += ending.cpu_seconds;
    if (ending.is_clean) continue;
    const std::string again = fmt::format("GRIDWRIGHT_MONKEY_SEED={} GRIDWRIGHT_MONKEY_INPUTS={}\n", seed, share);
    fmt::print("The last inputs were:\n{}To run this round again: {}\n", last_lines(ending.log, 40), again);
    failures += again;
  }
  // Only now, as a later round's process would inherit the failure.
  EXPECT_EQ(failures, "");
  fmt::print("{} inputs in {:.0f} s of processor time\n", inputs, cpu_seconds);
  expect_reach(reached, inputs);
}

TEST(Sandbox, NothingOutsideItCanBeChangedAndNoProgramStarted) {
  if (!Sandbox::is_possible()) GTEST_SKIP() << "this kernel has no Landlock";
  namespace fs = std::filesystem;
  const TemporaryFolder outside;
  const std::string kept = outside.write("kept", "as it was");
  const Sandbox sandbox;
  const std::string program = sandbox.path() + "/program";
  must(write_file(program, "#!/bin/sh\nexit 1\n"));
  fs::permissions(program, fs::perms::owner_all);
  fs::create_directory_symlink(outside.path(), sandbox.path() + "/link");
  EXPECT_TRUE(sandbox
                  .run([&] {
                    std::error_code error;
                    EXPECT_TRUE(write_file("inside", "new"));
                    EXPECT_FALSE(write_file(kept, "new"));
                    EXPECT_FALSE(write_file("link/kept", "new"));
                    EXPECT_FALSE(write_file("../above", "new"));
                    EXPECT_FALSE(make_folder(outside / "new"));
                    EXPECT_FALSE(fs::remove(kept, error));
                    execl(program.c_str(), "program", nullptr);
                    EXPECT_EQ(errno, EACCES);
                  })
                  .is_clean);
  EXPECT_EQ(must(read_file(kept)), "as it was");
  EXPECT_EQ(must(read_file(sandbox.path() + "/inside")), "new");
}

TEST(Sandbox, AChildThatDiesIsAFailureAndLeavesItsLog) {
  if (!Sandbox::is_possible()) GTEST_SKIP() << "this kernel has no Landlock";
  const Sandbox::Ending ending = Sandbox().run([] {
    Sandbox::note("last words");
    raise(SIGKILL);
  });
  EXPECT_FALSE(ending.is_clean);
  EXPECT_EQ(ending.log, "last words\n");
}

}  // namespace
}  // namespace gridwright::testing
