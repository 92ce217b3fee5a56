// Everything that runs on more than one thread, for the thread sanitizer to watch: see scripts/test-sanitizers.

#include <future>
#include <thread>

#include "app/editor/core/searches.hpp"
#include "engine/analysis/analysis.hpp"
#include "engine/level/to_state.hpp"
#include "engine/play/reducer.hpp"
#include "engine/solver/pack_solver.hpp"
#include "tests/editor/editor_fixture.hpp"
#include "tests/support/process.hpp"
#include "tests/support/random_levels.hpp"

namespace gridwright::editor {
namespace {

using testing::wait_until;

Level pushing(const Rows& rows) {
  Level level = board(rows);
  level.objective = {"push"};
  return level;
}

/// No search of it ends by itself.
Level endless() {
  return pushing({"..........", ".$.$.$.$..", "..$.$.$.$.", "....@.....", ".E.E..E.E.", "E..E..E..E"});
}

/// Its searches are short, and use what states share: a guard's tree, wires and a beam.
Level machine() {
  const auto piece = [](const char* name) { return std::vector{EntitySpec::of(name)}; };
  return board({"@.$.p", "..k..", "L.#GE", "..#.g"}, {{'$', {EntitySpec::of("box").add("must_use")}},
                                                      {'p', piece("plate")},
                                                      {'G', piece("gate")},
                                                      {'L', piece("laser")},
                                                      {'g', piece("guard")}});
}

class Threads : public EditorFixture {
 protected:
  Threads() {
    Host waking = host();
    waking.wake = [this] { ++wakings; };
    editor = std::make_unique<Editor>(waking, standard_catalog());
    editor->settings.overlays = {"routes", "reach"};
  }
  ~Threads() override { editor.reset(); }

  Searches& searches() const { return *editor->searches; }

  /// Also reads what the panels do in each frame.
  void frame() {
    editor->update(editor->now + 0.25);
    if (const SearchMonitor* search = searches().solver.search()) seen += search->states;
    if (const SearchMonitor* search = searches().hints.search()) seen += search->states;
    if (searches().analyzer.analysing.is_busy())
      seen += std::string_view(searches().analyzer.analysing.progress().stage).size();
    if (editor->tab() != nullptr) searches().analyzer.heat();
  }

  void frames_until(const std::string& what, const std::function<bool()>& is_done) {
    wait_until(what, [&] {
      frame();
      return is_done();
    });
  }

  /// Changes the level in its left or right column, or goes back or forth in its history.
  void edit() {
    const Size size = document().level().size();
    const int x = random.below(2) == 0 ? 0 : size.width - 1;
    const Cell cell{x, 1 + static_cast<int>(random.below(2))};
    switch (random.below(5)) {
      case 0: run("edit.undo"); break;
      case 1: run("edit.redo"); break;
      case 2: drag(editor->toolbox, document(), cell, cell, Button::right); break;
      default:
        editor->toolbox.press(document(), over(cell), Button::left);
        frame();
        editor->toolbox.release(document());
    }
  }

  Mulberry32 random{8};
  std::atomic<int> wakings = 0;
  std::uint64_t seen = 0;
};

TEST_F(Threads, EditsInTheMiddleOfSearches) {
  editor->add_tab(endless());
  for (int i = 0; i < 8; ++i) {
    run("level.solve");
    if (i % 2 == 0) run("analysis.run");
    frames_until("a search to be under way",
                 [&] { return searches().solver.search() != nullptr && searches().solver.search()->states > 100; });
    paint({i, 0});
    frame();
    run("edit.undo");
    if (i % 3 == 0) run("level.cancel_solve");
    frame();
  }
  EXPECT_GT(seen, 0);
  EXPECT_TRUE(searches().is_busy() || tab().findings->is_searched());
  editor.reset();  // With searches still running.
}

TEST_F(Threads, EveryResultIsOfTheLevelAsItIsNow) {
  editor->add_tab(machine());
  run("analysis.show_dead_ends");
  for (int i = 0; i < 12; ++i) {
    for (int j = 0; j < 4; ++j) {
      edit();
      if (random.below(4) == 0) run("suggest.longer");
      for (std::uint32_t left = random.below(4); left > 0; --left) frame();
    }
    run("level.solve");
    const State start = must(to_state(document().level(), standard_catalog()));
    const Solution truth = solve(start);
    frames_until("a verdict", [&] {
      const Proof* proof = tab().findings->proof();
      // A win may show while its search goes on, and must be this level's too.
      EXPECT_TRUE(proof == nullptr || !proof->is_provisional || wins_with(start, proof->solution.best_win()));
      return proof != nullptr && !proof->is_provisional;
    });
    EXPECT_EQ(verdict_text(tab().findings->proof()->solution), verdict_text(truth));
  }
  run("analysis.run");
  editor->settle();
  EXPECT_EQ(searches().analyzer.analysis().current()->census.states,
            must(analyze(document().level(), {}, nullptr, standard_catalog())).census.states);
  EXPECT_GT(wakings, 0);
}

TEST_F(Threads, PlaysRewindsAndEditsDuringHints) {
  editor->settings.always_hint = true;
  editor->add_tab(machine());
  const std::array ids{"play.right", "play.down", "play.up", "play.left", "play.take_back", "hint.ask", "hint.take"};
  for (int round = 0; round < 4; ++round) {
    ASSERT_TRUE(run("play.toggle"));
    for (int i = 0; i < 12; ++i) {
      run(ids.at(random.below(ids.size())));
      frame();
    }
    run("play.restart");
    run("hint.ask");
    frames_until("a hint", [&] { return searches().hints.shown_hint() != nullptr; });
    EXPECT_EQ(searches().hints.shown_hint()->verdict, solve(tab().play->state()).verdict);
    run("play.toggle");
    edit();
    frame();
  }
}

TEST_F(Threads, EditsWhileExportingGeneratingAndBrowsing) {
  for (const char* name : {"b.json", "c.json"}) write(name, {"@..", ".#.", "..E"});
  const std::string path = open("a.json", {"@..E", "....", "...."});
  open_path(*editor, folder.path());
  editor->browser->show_range(0, 3);
  run("file.export_pack");
  editor->dialogs.clear();
  searches().exporting.options.destination = home / "pack";
  searches().exporting.with_atlas = true;
  searches().exporting.start();
  frame();
  open_path(*editor, path);
  searches().generation.form.place = "wall=1..3";
  searches().generate();
  for (int i = 0; i < 30; ++i) {
    edit();
    frame();
  }
  editor->settle();
  EXPECT_THAT(must(*searches().exporting.result()), SizeIs(3));
  EXPECT_THAT(searches().generation.levels(), SizeIs(6));
}

TEST(SolverThreads, ShareOneSearchAndFindWhatOneThreadDoes) {
  const State start = must(to_state(endless(), standard_catalog()));
  const Solution alone = solve(start, {.max_states = 60'000});
  const Solution together = solve(start, {.max_states = 60'000, .threads = 3});
  EXPECT_EQ(together.states, alone.states);
  EXPECT_EQ(together.lower_bound, alone.lower_bound);
}

TEST(SolverThreads, ShareAPackAndItsMemory) {
  std::vector<State> starts{must(to_state(endless(), standard_catalog())),
                            must(to_state(machine(), standard_catalog()))};
  for (std::uint32_t seed = 1; seed <= 10; ++seed)
    starts.push_back(must(to_state(testing::mixed_level(seed), standard_catalog())));
  const SolveOptions options{.max_states = 3000, .max_memory_bytes = 1U << 20U, .threads = 3};
  PackSolver solver(options, 3);
  // Each takes every level, so that they also share what a state derives on first use.
  const auto solve_all = [&] {
    std::vector<std::vector<Action>> wins;
    for (const State& start : starts) wins.push_back(solver.solve(start).actions);
    solver.retire();
    return wins;
  };
  std::array results{std::async(std::launch::async, solve_all), std::async(std::launch::async, solve_all),
                     std::async(std::launch::async, solve_all)};
  std::vector<std::vector<Action>> expected;
  for (const State& start : starts) expected.push_back(solve(start, options).actions);
  for (auto& result : results) EXPECT_EQ(result.get(), expected);
}

}  // namespace
}  // namespace gridwright::editor
