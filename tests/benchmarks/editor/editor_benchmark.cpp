#include <benchmark/benchmark.h>

#include <algorithm>
#include <thread>

#include "app/editor/core/searches.hpp"
#include "app/editor/jobs/level_survey.hpp"
#include "app/editor/shell/application.hpp"
#include "app/editor/workspace/file_actions.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/mechanisms/random.hpp"
#include "tests/benchmarks/timing.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/large_project.hpp"
#include "tests/support/process.hpp"

namespace gridwright::editor {
namespace {

/// Something on every cell: floor throughout, walls on a quarter, and coins, boxes and spikes among them.
Level full_level(int side) {
  const auto on_floor = [](const char* prefab) { return Stack({EntitySpec::of("floor"), EntitySpec::of(prefab)}); };
  const std::array<Stack, 8> stacks{on_floor("wall"), on_floor("wall"), on_floor("coin"), on_floor("spike"),
                                    on_floor("box")};
  Level level = make_level({side, side});
  for (const Cell cell : box_cells({{}, {side - 1, side - 1}}, level.size(), true)) {
    const Stack& stack = stacks.at(Mulberry32(static_cast<std::uint32_t>(cell.y * 1000 + cell.x)).below(stacks.size()));
    if (!stack.empty()) level.board.set(cell, stack);
  }
  level.board.set({1, 1}, on_floor("agent"));
  return level;
}

/// The editor in a window of 1280x720, with a level of each size open and both cameras on the same cells.
struct Bench {
  Bench() {
    editor.settings.solve_while_editing = false;
    for (Tab* tab : {&small, &large}) tab->camera = {{30, 30}, 24, false};
  }

  static std::unique_ptr<Window> open_window(const testing::VirtualDisplay& on) {
    setenv("DISPLAY", on.name().c_str(), 1);
    return testing::must(Window::open({1280, 720}));
  }

  void frames(Tab& tab, int count) {
    editor.show(&tab);
    for (int i = 0; i < count; ++i) {
      tab.camera.centre.x += (i % 2 == 0 ? 8 : -8) / tab.camera.zoom;
      application.build_frame();
      application.render();
    }
  }

  /// The time of the thread that the designer waits for. Validation runs on another.
  void strokes(Tab& tab, int count) {
    editor.show(&tab);
    for (int i = 0; i < count; ++i) {
      editor.toolbox.press(tab.document, {{10.5, 20.5 + i % 20}}, Button::left);
      for (int x = 12; x <= 50; x += 2) editor.toolbox.point(tab.document, {{x + 0.5, 20.5 + i % 20}});
      editor.toolbox.release(tab.document);
      tab.document.undo();
    }
  }

  testing::TemporaryFolder folder;
  testing::VirtualDisplay display;
  std::unique_ptr<Window> window = open_window(display);
  Editor editor{{folder.path(), folder.path(), {}, {}}, standard_catalog()};
  Application application{*window, editor};
  Tab& small = editor.add_tab(full_level(64));
  Tab& large = editor.add_tab(full_level(512));
};

void editor_by_board_size(benchmark::State& run) {
  constexpr int kCount = 20;
  Bench searches;
  const auto report = [&](const std::string& name, std::array<double, 2> seconds) {
    run.counters[name + "_ms_64"] = seconds[0] / kCount * 1e3;
    run.counters[name + "_ms_512"] = seconds[1] / kCount * 1e3;
    run.counters[name + "_ratio"] = seconds[1] / seconds[0];
  };
  // Changing tabs redraws the minimap, which is no part of a frame on one level.
  const auto steady_frames = [&](Tab& tab) {
    searches.frames(tab, 2);
    return seconds_for([&] { searches.frames(tab, kCount); });
  };
  for ([[maybe_unused]] const auto once : run) {
    std::array<double, 2> frame{1e9, 1e9};
    for (int round = 0; round < 5; ++round)
      frame = {std::min(frame[0], steady_frames(searches.small)), std::min(frame[1], steady_frames(searches.large))};
    report("frame", frame);
    report("stroke", best_seconds(
                         15, [&] { searches.strokes(searches.small, kCount); },
                         [&] { searches.strokes(searches.large, kCount); }));
    searches.large.camera = {{256, 256}, 0.85, false};
    run.counters["frame_ms_512_whole"] =
        std::min(steady_frames(searches.large), steady_frames(searches.large)) / kCount * 1e3;
  }
}

/// In play, the Tables panel opens on `position`, which has a row for every entity.
void editor_by_table_size(benchmark::State& run) {
  constexpr int kCount = 20;
  Bench searches;
  for ([[maybe_unused]] const auto once : run) {
    for (Tab* tab : {&searches.small, &searches.large}) {
      searches.editor.show(tab);
      searches.editor.start_play();
      searches.editor.tab()->play->set_debugging(true);
      searches.editor.tab()->play->table.hides_scenery = false;
      searches.frames(*tab, 3);
      const std::string rows = std::to_string(tab->play->state().world().count<Position>()) + "_rows";
      const auto seconds = best_seconds(
          3, [&] { searches.frames(*tab, kCount); },
          [&] {
            tab->play->act(Action::wait);
            searches.frames(*tab, 1);
          });
      run.counters["frame_ms_" + rows] = seconds[0] / kCount * 1e3;
      run.counters["action_and_frame_ms_" + rows] = seconds[1] * 1e3;
    }
  }
}

/// Up to `most` cells of bare floor, spread over the level.
std::vector<Cell> bare_cells(const Level& level, std::size_t most) {
  std::vector<Cell> bare;
  level.board.each_stack([&](Cell cell, const Stack& stack) {
    if (stack.size() == 1 && stack.specs().front().prefab == "floor") bare.push_back(cell);
  });
  std::vector<Cell> spread(std::min(most, bare.size()));
  for (std::size_t i = 0; i < spread.size(); ++i) spread[i] = bare[i * bare.size() / spread.size()];
  return spread;
}

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values.at(values.size() / 2);
}

/// Paints a wall, and then runs the window's loop until its verdict is in: on screen if `draws`, else in the model.
double seconds_to_verdict(Bench& searches, Cell cell, bool draws) {
  Editor& editor = searches.editor;
  return seconds_for([&] {
    editor.toolbox.press(editor.tab()->document, {{cell.x + 0.5, cell.y + 0.5}}, Button::left);
    editor.toolbox.release(editor.tab()->document);
    for (bool is_known = false; !is_known;) {
      editor.update(0);
      is_known = editor.tab()->findings->result() != nullptr;
      if (draws) {
        searches.application.build_frame();
        searches.application.render();
      } else if (!is_known) {
        std::this_thread::sleep_for(std::chrono::microseconds(100));
      }
    }
  });
}

/// For each bundled level the median of five edits, and then the median over the levels.
void edit_to_verdict(benchmark::State& run) {
  Bench searches;
  searches.editor.settings.solve_while_editing = true;
  for ([[maybe_unused]] const auto once : run) {
    for (const bool draws : {true, false}) {
      std::vector<double> levels;
      for (const std::string& path : example_paths()) {
        open_example(searches.editor, path);
        Tab& tab = *searches.editor.tab();
        tab.shows_solution = true;
        std::vector<double> edits;
        for (const Cell cell : bare_cells(tab.document.level(), 5)) {
          searches.editor.settle();
          searches.frames(tab, 1);
          edits.push_back(seconds_to_verdict(searches, cell, draws));
          tab.document.undo();
        }
        if (!edits.empty()) levels.push_back(median(edits));
        searches.editor.remove_tab(tab);
      }
      const std::string name = draws ? "on_screen" : "undrawn";
      run.counters[name + "_median_ms"] = median(levels) * 1e3;
      run.counters[name + "_slowest_ms"] = std::ranges::max(levels) * 1e3;
    }
  }
}

/// From the path to the first frame on screen, and then to the verdicts of the levels in view.
std::array<double, 2> seconds_to_open(Bench& searches, const std::string& path) {
  Editor& editor = searches.editor;
  const auto frame = [&] {
    editor.update(0);
    searches.application.build_frame();
    searches.application.render();
  };
  const double to_frame = seconds_for([&] {
    open_path(editor, path);
    frame();
  });
  const double to_verdicts = seconds_for([&] {
    while (!editor.shown_project()->survey->has_verdicts_in_view()) frame();
  });
  editor.remove_project(*editor.shown_project());
  return {to_frame, to_frame + to_verdicts};
}

void project_by_level_count(benchmark::State& run) {
  Bench searches;
  const std::array paths{testing::write_large_project(searches.folder / "500", 500),
                         testing::write_large_project(searches.folder / "5000", 5000)};
  for ([[maybe_unused]] const auto once : run) {
    std::array<std::array<std::vector<double>, 2>, 2> seconds;
    for (std::size_t round = 0; round < 18; ++round) {
      const std::array<double, 2> taken = seconds_to_open(searches, paths.at(round % 2));
      for (const std::size_t stage : {0U, 1U}) seconds.at(stage).at(round % 2).push_back(taken.at(stage));
    }
    for (const std::size_t stage : {0U, 1U}) {
      const std::string name = stage == 0 ? "first_frame" : "verdicts_in_view";
      run.counters[name + "_ms_500"] = median(seconds.at(stage)[0]) * 1e3;
      run.counters[name + "_ms_5000"] = median(seconds.at(stage)[1]) * 1e3;
      run.counters[name + "_ratio"] = median(seconds.at(stage)[1]) / median(seconds.at(stage)[0]);
    }
  }
}

void idle_editor(benchmark::State& run) {
  constexpr int kSeconds = 8;
  const testing::TemporaryFolder folder;
  const testing::VirtualDisplay display;
  const testing::Process process(
      {testing::built_path("gridwright-editor"), "--example", "--no-guide"},
      {"DISPLAY=" + display.name(), "XDG_CONFIG_HOME=" + folder.path(), "XDG_STATE_HOME=" + folder.path()});
  std::this_thread::sleep_for(std::chrono::seconds(3));
  for ([[maybe_unused]] const auto once : run) {
    const double before = process.cpu_seconds();
    std::this_thread::sleep_for(std::chrono::seconds(kSeconds));
    run.counters["percent_of_a_core"] = (process.cpu_seconds() - before) / kSeconds * 100;
  }
}

BENCHMARK(editor_by_board_size)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK(editor_by_table_size)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK(edit_to_verdict)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK(project_by_level_count)->Iterations(1)->Unit(benchmark::kSecond);
BENCHMARK(idle_editor)->Iterations(1)->Unit(benchmark::kSecond);

}  // namespace
}  // namespace gridwright::editor
