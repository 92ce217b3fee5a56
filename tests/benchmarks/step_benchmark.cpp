#include <benchmark/benchmark.h>

#include "engine/level/pieces.hpp"
#include "engine/play/reducer.hpp"
#include "engine/rules/turn.hpp"
#include "tests/benchmarks/timing.hpp"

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
  level.board.add({7, 2}, pieces::patrol({.axis = Axis::vertical, .speed = 2}, 0));
  level.board.add({12, 12}, pieces::chaser("hero", Chase::path, 0));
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

BENCHMARK_CAPTURE(step_by_board_size, in_place, in_place)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(step_by_board_size, by_reducer, by_reducer)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace gridwright
