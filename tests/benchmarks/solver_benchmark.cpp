#include <benchmark/benchmark.h>

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/formats/files.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/process.hpp"

namespace gridwright::testing {
namespace {

/// Both are whole programs, so the figures include reading the file and starting up.
void boxoban_against_yardstick(benchmark::State& run) {
  const std::string levels = shared_path("samples/boxoban/hard_000.txt");
  const std::string source = shared_path("bench/yardstick.cpp");
  if (levels.empty() || source.empty()) return run.SkipWithError("skipped: there is no ../shared");
  const TemporaryFolder folder;
  if (Process({"c++", "-std=c++20", "-O2", source, "-o", folder / "yardstick"}).wait().status != 0)
    return run.SkipWithError("the yardstick does not compile");
  const std::string count = std::to_string(run.range(0));
  for ([[maybe_unused]] const auto once : run) {
    const auto theirs = Process({folder / "yardstick", levels, count}, {}, folder / "theirs").wait();
    const auto ours = Process({built_path("gridwright"), "solve", "--plain", "--threads", "1", "--json", "--levels",
                               "1-" + count, levels},
                              {}, folder / "ours")
                          .wait();
    const std::vector<Value> results = parse_json_lines(must(read_file(folder / "ours")));
    const std::string expected = must(read_file(folder / "theirs"));
    const std::vector<std::string_view> lines = split(trim(expected), '\n');
    double most_states = 0;
    double same = 0;
    for (std::size_t i = 0; i < std::min(results.size(), lines.size()); ++i) {
      same += results[i]["minimum"].integer() == std::stoi(std::string(lines[i])) ? 1 : 0;
      most_states = std::max(most_states, results[i]["states"].number());
    }
    if (same != static_cast<double>(run.range(0))) run.SkipWithError("the minimums differ");
    run.counters["same_minimums"] = same;
    run.counters["cpu_s_yardstick"] = theirs.cpu_seconds;
    run.counters["cpu_s_gridwright"] = ours.cpu_seconds;
    run.counters["ratio"] = ours.cpu_seconds / theirs.cpu_seconds;
    run.counters["peak_bytes_a_state"] = ours.peak_bytes / most_states;
  }
}

BENCHMARK(boxoban_against_yardstick)->Arg(1000)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace gridwright::testing
