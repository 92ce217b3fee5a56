#include "tests/benchmarks/program_runs.hpp"

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/memory.hpp"
#include "tests/benchmarks/timing.hpp"
#include "tests/support/cases.hpp"

namespace gridwright::testing {

Run run_program(const std::vector<std::string>& command) {
  // A child's peak memory starts at what its parent holds.
  return_free_memory();
  const TemporaryFolder folder;
  Run run;
  run.wall_seconds = seconds_for([&] { run.ending = Process(command, {}, folder / "output").wait(); });
  run.output = must(read_file(folder / "output"));
  return run;
}

Run best_of_three(const std::vector<std::string>& command) {
  Run run = run_program(command);
  for (int round = 1; round < 3; ++round)
    run.ending.cpu_seconds = std::min(run.ending.cpu_seconds, run_program(command).ending.cpu_seconds);
  return run;
}

Run run_solver(const std::string& sample, std::vector<std::string> flags) {
  flags.insert(flags.begin(), {built_path("gridwright"), "solve", "--json", shared_path(sample)});
  return run_program(flags);
}

bool lacks_samples(benchmark::State& state) {
  if (shared_path(kBoxoban).empty()) state.SkipWithError("skipped: there is no ../shared");
  return shared_path(kBoxoban).empty();
}

bool builds_yardstick(benchmark::State& state, const std::string& path) {
  const int status =
      run_program({"c++", "-std=c++20", "-O2", shared_path("bench/yardstick.cpp"), "-o", path}).ending.status;
  if (status != 0) state.SkipWithError("the yardstick does not compile");
  return status == 0;
}

double count_same(benchmark::State& state, const std::vector<Value>& results, const std::string& known) {
  const std::vector<std::string_view> lines = split(trim(known), '\n');
  double same = 0;
  for (std::size_t i = 0; i < results.size(); ++i) {
    if (lines.at(i).starts_with("not known") || results[i]["verdict"].text() == "unknown") continue;
    if (results[i]["minimum"].integer() == std::stoi(std::string(lines[i]))) {
      ++same;
    } else {
      state.SkipWithError("a minimum differs");
    }
  }
  return same;
}

}  // namespace gridwright::testing
