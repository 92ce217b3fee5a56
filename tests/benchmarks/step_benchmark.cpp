#include <benchmark/benchmark.h>

#include <stdexcept>

#include "engine/level/pieces.hpp"
#include "engine/play/reducer.hpp"
#include "engine/rules/turn.hpp"
#include "engine/solver/solver.hpp"
#include "tests/benchmarks/timing.hpp"
#include "tests/support/machine_levels.hpp"

namespace gridwright {
namespace {

constexpr int kSteps = 20'000;

/// The same room of moving pieces in the corner of a board full of floors, walls and spikes. No game in it ends.
Play room_on_board(int side) {
  Level level = make_level({side, side});
  for (int y = 0; y < side; ++y) {
    for (int x = 0; x < side; ++x) {
      if (x % 15 == 0 || y % 15 == 0) level.board.add({x, y}, pieces::wall());
      if (x % 15 == 13 && y % 15 == 13) level.board.add({x, y}, pieces::spike(0));
    }
  }
  level.board.add({3, 3}, pieces::agent().named("hero"));
  level.board.add({5, 3}, pieces::box());
  level.board.add({9, 9}, pieces::box());
  level.board.add({2, 7}, pieces::patrol({}, 0));
  level.board.add({7, 2}, pieces::patrol({.axis = pieces::Axis::vertical, .speed = 2}, 0));
  level.board.add({12, 12}, pieces::chaser("hero", pieces::Chase::path, 0));
  level.board.add({3, 5}, pieces::portal().named("in"));
  level.board.add({11, 4}, pieces::portal("in"));
  level.board.add({4, 4}, pieces::coin());
  return *Reducer::init(level);
}

void in_place(Play play) {
  for (int i = 0; i < kSteps; ++i) step(play.state, action_at(i));
  benchmark::DoNotOptimize(play.state.score());
}

void by_reducer(Play play) {
  for (int i = 0; i < kSteps; ++i) play = Reducer::apply(play, action_at(i)).value();
  benchmark::DoNotOptimize(play.state.score());
}

void step_by_board_size(benchmark::State& run, void (*play)(Play)) {
  const Play small = room_on_board(16);
  const Play large = room_on_board(256);
  for ([[maybe_unused]] const auto once : run) {
    const auto seconds = best_seconds(
        15, [&] { play(small); }, [&] { play(large); });
    run.counters["ns_16x16"] = seconds[0] / kSteps * 1e9;
    run.counters["ns_256x256"] = seconds[1] / kSteps * 1e9;
    run.counters["ratio"] = seconds[1] / seconds[0];
  }
}

/// Ten times the machines, every one of them at work in every turn.
void step_by_machines(benchmark::State& run, Level (*make)(int), int count) {
  constexpr int kTurns = 8;
  State few = Reducer::init(make(count / 10))->state;
  State many = Reducer::init(make(count))->state;
  const auto pace = [](State& state) {
    for (int i = 0; i < kTurns; ++i) {
      if (step(state, i % 2 == 0 ? Action::right : Action::left).failed()) throw std::logic_error("a turn failed");
    }
  };
  for ([[maybe_unused]] const auto once : run) {
    const auto seconds = best_seconds(
        9, [&] { pace(few); }, [&] { pace(many); });
    run.counters["ms_tenth"] = seconds[0] / kTurns * 1e3;
    run.counters["ms_full"] = seconds[1] / kTurns * 1e3;
    run.counters["ratio"] = seconds[1] / seconds[0];
  }
  // How long after its limit a search of the large level comes back.
  constexpr double kTimeout = 0.5;
  const State start = Reducer::init(make(count))->state;
  for (const bool plain : {false, true}) {
    const double taken = seconds_for([&] { solve(start, {.timeout_seconds = kTimeout, .plain = plain}); });
    run.counters[plain ? "ms_late_plain" : "ms_late"] = std::max(0.0, taken - kTimeout) * 1e3;
  }
}

BENCHMARK_CAPTURE(step_by_machines, plates, testing::toggling_plates, 1000)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(step_by_machines, one_channel, testing::gates_on_one_channel, 2000)
    ->Iterations(1)
    ->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(step_by_machines, lasers, testing::flickering_lasers, 1000)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(step_by_machines, guards, testing::chasing_guards, 200)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(step_by_machines, chasers, testing::chasing_monsters, 200)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(step_by_board_size, in_place, in_place)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(step_by_board_size, by_reducer, by_reducer)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace gridwright
