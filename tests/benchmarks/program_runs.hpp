#pragma once

#include <benchmark/benchmark.h>

#include <string>
#include <vector>

#include "engine/base/value.hpp"
#include "tests/support/process.hpp"

// Whole programs are timed, so the figures include reading the file and starting up.
namespace gridwright::testing {

inline constexpr const char* kBoxoban = "samples/boxoban/hard_000.txt";
inline constexpr const char* kMicroban = "samples/sokoban/microban_155.xsb";

struct Run {
  std::string output;
  Process::Ending ending;
  double wall_seconds = 0;
};

Run run_program(const std::vector<std::string>& command);
/// The best CPU time of three runs, and the first one's output.
Run best_of_three(const std::vector<std::string>& command);
/// `gridwright solve --json` on a file of `shared`.
Run run_solver(const std::string& sample, std::vector<std::string> flags);

// Each skips the benchmark, and says why, if it cannot go on.
bool lacks_samples(benchmark::State& state);
bool builds_yardstick(benchmark::State& state, const std::string& path);

/// How many minimums equal the number that begins their line. Fails the benchmark if one differs.
double count_same(benchmark::State& state, const std::vector<Value>& results, const std::string& known);

inline void run_once(benchmark::internal::Benchmark* benchmark) { benchmark->Iterations(1)->Unit(benchmark::kSecond); }

}  // namespace gridwright::testing
