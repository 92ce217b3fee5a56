#include <benchmark/benchmark.h>
#include <malloc.h>

#include <algorithm>
#include <random>

#include "engine/debug/history.hpp"
#include "engine/debug/table_view.hpp"
#include "engine/rules/turn.hpp"
#include "tests/benchmarks/timing.hpp"

namespace gridwright {
namespace {

constexpr int kTurns = 100'000;

/// It has no exit and no hazard, so no play of it ends. One cell in `spacing` has a coin or a box.
Level endless_level(int side, int spacing, int movers) {
  Level level = make_level({side, side});
  level.board.add({side / 2, side / 2}, EntitySpec::of("agent").named("hero"));
  for (int cell = 0; cell < side * side; cell += spacing) {
    level.board.add({cell % side, cell / side}, EntitySpec::of(cell % 7 == 1 ? "box" : "coin"));
  }
  for (int row = 0; row < movers; ++row) {
    level.board.add({1, row}, EntitySpec::of("monster").remove("damage").add("moving"));
  }
  return level;
}

double heap_megabytes() {
  const struct mallinfo2 heap = mallinfo2();
  return static_cast<double>(heap.uordblks + heap.hblkhd) / 1e6;
}

/// Jumps to 1,024 turns in a row, so to every distance from a kept state. Each counts at its best of three, which
/// leaves out what else the machine was doing.
double worst_jump_seconds(Timeline& timeline) {
  double worst = 0;
  for (int turn = kTurns - 1024; turn <= kTurns; ++turn) {
    double best = 1;
    for (int attempt = 0; attempt < 3; ++attempt) {
      timeline.restart();
      best = std::min(best, seconds_for([&] { timeline.go_to({1, turn}); }));
    }
    worst = std::max(worst, best);
  }
  return worst;
}

void long_play(benchmark::State& run) {
  const Level level = endless_level(64, static_cast<int>(run.range(0)), static_cast<int>(run.range(1)));
  std::mt19937 random(1);
  std::vector<Action> actions(kTurns);
  for (Action& action : actions) action = kActions[random() % kActions.size()];
  for ([[maybe_unused]] auto iteration : run) {
    const double heap_before = heap_megabytes();
    Timeline timeline(*Recording::of(level, standard_catalog()));
    timeline.load(actions, "long");
    run.counters["megabytes"] = heap_megabytes() - heap_before;

    State plain = timeline.recording().start();
    const double step_seconds = seconds_for([&] {
                                  for (const Action action : actions) step(plain, action);
                                }) /
                                kTurns;
    const double jump_seconds = worst_jump_seconds(timeline);
    run.counters["worst_jump_steps"] = jump_seconds / step_seconds;
    run.counters["worst_jump_us"] = jump_seconds * 1e6;

    History column({timeline.state().agent(), "position", "x"});
    run.counters["history_ms"] = 1e3 * seconds_for([&] { column.update(timeline); });
    run.counters["marks_us"] =
        1e6 * seconds_for([&] { benchmark::DoNotOptimize(timeline.recording().marks(1, 1000)); });
  }
}
BENCHMARK(long_play)
    ->ArgNames({"spacing", "movers"})
    ->Args({4096, 0})
    ->Args({20, 16})
    ->Args({1, 0})
    ->Iterations(1)
    ->Unit(benchmark::kMillisecond);

void table_of_100k_rows(benchmark::State& run) {
  Timeline timeline(*Recording::of(endless_level(317, 1000, 0), standard_catalog()));
  TableView table;
  for ([[maybe_unused]] auto iteration : run) {
    timeline.act(Action::wait);
    table.update(timeline, {{"position", "cost"}, "x >= 0", 1, true});
  }
  run.counters["rows"] = static_cast<double>(table.rows().size());
}
BENCHMARK(table_of_100k_rows)->Unit(benchmark::kMillisecond);

}  // namespace
}  // namespace gridwright
