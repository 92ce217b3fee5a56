#include <benchmark/benchmark.h>

#include <array>

#include "engine/platform/files.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/large_project.hpp"
#include "tests/support/process.hpp"

namespace gridwright {
namespace {

/// The peak memory and processor time of commands on a project of 5,000 levels.
void project_commands(benchmark::State& run) {
  constexpr int kLevels = 5000;
  const testing::TemporaryFolder folder;
  for (const char* name : {"old", "same", "new"}) testing::write_large_project(folder / name, kLevels);
  // A third of the levels have an apple.
  folder.write("new/rules.txt", testing::must(read_file(folder / "new/rules.txt")) + "late [ box apple ] -> [ box ]\n");
  const std::string program = testing::built_path("gridwright");
  const std::array<std::pair<std::string, std::vector<std::string>>, 4> commands{
      {{"diff_same", {program, "diff", folder / "old", folder / "same"}},
       {"diff_rule", {program, "diff", folder / "old", folder / "new"}},
       {"validate", {program, "validate", folder / "old"}},
       {"solve", {program, "solve", folder / "old"}}}};
  for ([[maybe_unused]] const auto once : run) {
    for (const auto& [name, command] : commands) {
      const auto ending = testing::Process(command, {}, folder / "output").wait();
      if (ending.status != 0) run.SkipWithError((name + " failed").c_str());
      run.counters[name + "_mb"] = ending.peak_bytes / 1e6;
      run.counters[name + "_seconds"] = ending.cpu_seconds;
    }
  }
}

BENCHMARK(project_commands)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace gridwright
