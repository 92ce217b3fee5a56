// Ctrl+C, and a reader that goes away.

#include <sys/stat.h>

#include <csignal>
#include <filesystem>

#include "engine/interchange/level_files.hpp"
#include "engine/level/pieces.hpp"
#include "engine/pictures/image_files.hpp"
#include "tests/cli/command_line.hpp"
#include "tests/support/process.hpp"

namespace gridwright::testing {
namespace {

using ::testing::AllOf;
using ::testing::Each;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::StartsWith;

/// Far beyond a plain search.
constexpr const char* kVastRoom =
    "; vast\n14#|#@11-#|#-$-$-$-$-$--#|#12-#|#--$-$-$-$-$-#|#12-#|#-$-$-$-$-$--#|#12-#|#12.#|#3.9-#|14#\n";

class Interruption : public CommandLine {
 protected:
  Interruption() {
    Level vast = must(load_levels(folder.write("vast.xsb", kVastRoom), {}, standard_catalog())).levels.at(0);
    vast.minimum = 300;
    folder.write("vast.json", write_level(vast));
    std::string many;
    for (int i = 0; i < 2000; ++i) many += "6#|#@$-.#|6#\n\n";
    folder.write("many.xsb", many);
    EXPECT_EQ(::mkfifo((folder / "pipe").c_str(), 0600), 0);
  }

  std::vector<std::string> shell_words(const std::string& arguments) const {
    folder.write("stdout", "");
    // A test runner that was started in the background passes on that it ignores SIGINT.
    return {"--default-signal=INT", "sh", "-c",
            "cd '" + folder.path() + "' && exec '" + built_path("gridwright") + "' " + arguments + " >stdout 2>stderr"};
  }

  using Moment = std::function<bool(const Process&)>;
  static bool is_searching(const Process& program) { return program.cpu_seconds() > 0.5; }
  Moment has_printed() const {
    return [this](const Process&) { return text_of("stdout").find('\n') != std::string::npos; };
  }
  Moment has_made(const std::string& name) const {
    return [this, name](const Process&) { return std::filesystem::exists(folder / name); };
  }

  Outcome interrupt(const std::string& arguments, const Moment& moment, int signal = SIGINT) const {
    Process program(shell_words(arguments));
    wait_until("the moment to interrupt " + arguments, [&] { return !program.is_running() || moment(program); });
    program.send(signal);
    wait_until("the end of " + arguments, [&] { return !program.is_running(); });
    Outcome outcome{program.wait().status, text_of("stdout"), text_of("stderr")};
    EXPECT_EQ(outcome.status, 130) << arguments;
    EXPECT_THAT(outcome.errors, HasSubstr("interrupted")) << arguments;
    for (const auto& entry : std::filesystem::recursive_directory_iterator(folder.path()))
      EXPECT_FALSE(entry.path().filename().string().starts_with('.')) << entry.path();
    return outcome;
  }

  std::size_t count_files(const std::string& name) const {
    return static_cast<std::size_t>(std::distance(std::filesystem::directory_iterator(folder / name), {}));
  }
};

TEST_F(Interruption, SolveGivesWhatItHasProvedAndABoundForTheRest) {
  for (const int signal : {SIGINT, SIGTERM}) {
    const Outcome outcome =
        interrupt("solve door.json vast.json three.xsb --plain --threads 1 --json", is_searching, signal);
    ASSERT_THAT(outcome.column("verdict"), ElementsAre("solved", "unknown"));
    EXPECT_EQ(outcome.lines()[1]["limit"], "cancelled");
    EXPECT_GT(outcome.lines()[1]["lower_bound"].integer(), 1);
  }
}

TEST_F(Interruption, CheckCountsTheRestAsNotCheckedAndNotAsFailed) {
  const Outcome outcome =
      interrupt("check door.json vast.json walled.json --plain --threads 1 --junit report.xml", is_searching);
  EXPECT_EQ(outcome.out, "Door: ok\n1 level checked, 0 failed, 2 not checked\n");
  EXPECT_THAT(text_of("report.xml"), HasSubstr(R"(tests="3" failures="0" errors="0" skipped="2")"));
}

TEST_F(Interruption, AnalyzeSuggestAndDiffSayWhatIsUnknown) {
  EXPECT_THAT(interrupt("analyze door.json vast.json three.xsb --plain --json", is_searching).column("verdict"),
              ElementsAre("solved", "unknown"));
  EXPECT_THAT(interrupt("suggest vast.json door.json --goal solvable --plain --json", is_searching).column("limit"),
              ElementsAre("cancelled"));
  EXPECT_THAT(interrupt("diff door.json vast.json --plain --timeout 1000", is_searching).out,
              HasSubstr("minimum: 6 -> unknown (at least"));
}

TEST_F(Interruption, ExportWritesNothing) {
  interrupt("export door.json vast.json -o pack --plain --allow unknown", is_searching);
  EXPECT_FALSE(std::filesystem::exists(folder / "pack"));
}

TEST_F(Interruption, GenerateSavesTheLevelsSoFar) {
  folder.write("room.json", write_level(board({"@.....", "......", "......", "......", ".....E"})));
  std::size_t listed = 0;
  // Nothing shows until the end, so a slow build is tried again with more time.
  for (int halves = 1; listed == 0 && halves <= 16; halves *= 2) {
    const Moment moment = [halves](const Process& program) { return program.cpu_seconds() > halves * 0.5; };
    const std::string command = "generate room.json --place wall=9..12 --minimum 12.. --count 100000 -o made --json";
    listed = interrupt(command, moment).lines().size();
  }
  ASSERT_GT(listed, 0U);
  EXPECT_EQ(count_files("made"), listed);
}

TEST_F(Interruption, ConvertAndRenderLeaveWholeFilesAndListThem) {
  const Outcome converted = interrupt("convert many.xsb -o maps --to tmj --json", has_made("maps"));
  for (const Value& file : converted.column("file")) EXPECT_TRUE(read_json_file(folder / file.text()));
  EXPECT_LT(converted.lines().size(), 2000U);

  const Outcome drawn = interrupt("render many.xsb -o pictures --json", has_printed());
  EXPECT_EQ(count_files("pictures"), drawn.lines().size());
  EXPECT_TRUE(load_image(folder / drawn.lines().back()["file"].text()));

  interrupt("render vast.json -o play.gif --actions $(yes right,left, | head -1000 | tr -d '\\n')", is_searching);
  EXPECT_FALSE(std::filesystem::exists(folder / "play.gif"));
}

TEST_F(Interruption, RunAndTraceStopBetweenLines) {
  for (const std::string command : {"run", "trace"}) {
    const Outcome outcome =
        interrupt(command + " many.xsb --json --actions $(yes up, | head -1000 | tr -d '\\n')", has_printed());
    EXPECT_TRUE(outcome.lines().back()["turn"].is_number());
  }
}

TEST_F(Interruption, EvalSumsUpTheFinishedEpisodesAndEndsItsAgent) {
  folder.write("agent.sh", R"(while read -r turn; do
    case $turn in *'"seed": 3'*) echo $$ >id; mv id pid; exec sleep 1000; esac
    echo '{"action": "right"}'
  done)");
  const Outcome outcome =
      interrupt("eval three.xsb --seeds 1-9 --agent 'sh agent.sh' --timeout 1000 --json", has_made("pid"));
  EXPECT_THAT(outcome.column("outcome"), ElementsAre("won", "won", Value()));
  EXPECT_EQ(outcome.lines().back()["summary"]["episodes"], 2);
  EXPECT_FALSE(std::filesystem::exists("/proc/" + std::to_string(std::stoi(text_of("pid")))));

  EXPECT_THAT(interrupt("eval door.json vast.json --agent optimal --solve-timeout 1000", is_searching).out,
              AllOf(StartsWith("Door, seed 0: won"), HasSubstr("won 1 of 1 episode")));
}

TEST_F(Interruption, EnvStopsWaitingForARequest) {
  const Process agent({"sh", "-c", R"(exec >"$0"; echo '{"op": "reset"}'; exec sleep 1000)", folder / "pipe"});
  EXPECT_THAT(interrupt("env door.json <pipe", has_printed()).column("terminated"), Each(Value(false)));
}

TEST_F(Interruption, ASecondOneEndsEvenAReadThatWaits) {
  const Process writer({"sh", "-c", R"(exec >"$0"; touch "$0-open"; exec sleep 1000)", folder / "pipe"});
  Process program(shell_words("solve pipe"));
  wait_until("the pipe to be opened", [&] { return has_made("pipe-open")(program); });
  wait_until("the end", [&] {
    program.send(SIGINT);
    return !program.is_running();
  });
  EXPECT_EQ(program.wait().status, 130);
}

TEST_F(Interruption, AClosedPipeEndsTheWorkQuietlyAndAFullDiskWithAnError) {
  const std::string endless = "eval door.json --agent random --seeds 1-999999";
  EXPECT_THAT(run(endless + " 2>errors | head -1").out, StartsWith("Door, seed 1: "));
  EXPECT_EQ(text_of("errors"), "");
  EXPECT_THAT(run(endless + " >/dev/full 2>errors; cat errors").out, HasSubstr("standard output: cannot write"));
}

}  // namespace
}  // namespace gridwright::testing
