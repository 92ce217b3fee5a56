#include <benchmark/benchmark.h>

#include <cmath>

#include "engine/formats/level_json.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/interchange/other_formats.hpp"
#include "engine/level/pieces.hpp"
#include "engine/level/to_state.hpp"
#include "engine/publish/shipping_form.hpp"
#include "engine/render/painter.hpp"
#include "tests/benchmarks/timing.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/oversized.hpp"
#include "tests/support/process.hpp"

namespace gridwright {
namespace {

using testing::must;

Level square_level(int cells) {
  const auto side = static_cast<int>(std::lround(std::sqrt(cells)));
  Level level = make_level({side, side});
  level.board.add({1, 1}, pieces::agent());
  return level;
}

Cell nth_cell(const Level& level, int number) { return level.size().cell(static_cast<unsigned>(number)); }

// Each of these grows in another way.

Level of_terrain(int scale) {
  Level level = square_level(150'000 * scale);
  const Stack wall({EntitySpec::of("floor"), EntitySpec::of("wall")});
  for (unsigned i = 0; i < level.size().area(); i += 7) level.board.set(level.size().cell(i), wall);
  return level;
}

Level of_linked_entities(int scale) {
  Level level = square_level(4000 * scale);
  for (int i = 0; i < 2000 * scale; ++i)
    level.board.add(nth_cell(level, i), pieces::portal(std::to_string(i ^ 1)).named(std::to_string(i)));
  return level;
}

Level of_prefabs(int scale) {
  Level level = square_level(4000 * scale);
  for (int i = 0; i < 2000 * scale; ++i) {
    level.prefabs.push_back({"mud " + std::to_string(i), EntitySpec::of("floor").set("cost", "amount", i)});
    level.board.add(nth_cell(level, i), EntitySpec::of(level.prefabs.back().name));
  }
  return level;
}

Level of_one_pile(int scale) {
  Level level = square_level(4);
  level.board.set({0, 0}, Stack(std::vector(static_cast<std::size_t>(3000 * scale), EntitySpec::of("floor"))));
  return level;
}

/// The seconds that each job takes on a level, and their ratio on one ten times as large.
void ten_times_the_level(benchmark::State& run, Level (*make)(int)) {
  const testing::TemporaryFolder folder;
  const std::array levels{make(1), make(10)};
  Painter painter;
  using Job = std::function<void(const Level&, const std::string& stem)>;
  const auto load = [](const char* extension) -> Job {
    return [=](const Level& /*level*/, const std::string& stem) {
      must(to_state(must(load_levels(stem + extension, {}, standard_catalog())).levels.front(), standard_catalog()));
    };
  };
  const std::vector<std::pair<std::string, Job>> jobs{
      {"save", [](const Level& level, const std::string& stem) { must(save_level(level, stem + ".json")); }},
      {"load", load(".json")},
      {"export",
       [](const Level& level, const std::string& /*stem*/) { must(write_shipping_form(level, standard_catalog())); }},
      {"to_tiled",
       [&](const Level& level, const std::string& stem) {
         must(save_tiled(level, stem + ".tmj", painter, standard_catalog()));
       }},
      {"from_tiled", load(".tmj")}};
  for ([[maybe_unused]] const auto once : run) {
    for (const auto& job : jobs) {
      const auto seconds = best_seconds(
          3, [&] { job.second(levels[0], folder / "small"); }, [&] { job.second(levels[1], folder / "large"); });
      run.counters[job.first + "_ms"] = seconds[1] * 1e3;
      run.counters[job.first + "_ratio"] = seconds[1] / seconds[0];
    }
  }
}

BENCHMARK_CAPTURE(ten_times_the_level, terrain, of_terrain)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(ten_times_the_level, linked_entities, of_linked_entities)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(ten_times_the_level, prefabs, of_prefabs)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK_CAPTURE(ten_times_the_level, one_pile, of_one_pile)->Iterations(1)->Unit(benchmark::kSecond);

/// The processor's seconds that `gridwright validate` takes to refuse each file, with 2 GB of address space.
void refusal_past_a_limit(benchmark::State& run) {
  const testing::TemporaryFolder folder;
  for ([[maybe_unused]] const auto once : run) {
    for (const testing::Oversized& file : testing::oversized_files()) {
      const std::string path = folder.write("file", file.bytes());
      const auto ending = testing::Process({"sh", "-c", R"(ulimit -v 1953125 && exec "$0" validate "$1" 2>&1)",
                                            testing::built_path("gridwright"), path},
                                           {}, folder / "output")
                              .wait();
      if (ending.status != 1 && ending.status != 2) run.SkipWithError((file.name + " was not refused").c_str());
      run.counters[file.name] = ending.cpu_seconds;
    }
  }
}

BENCHMARK(refusal_past_a_limit)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace gridwright
