// A search that lacks memory or threads gives the right answer or "unknown", and whatever asked for it lives on.

#include <sys/resource.h>

#include <future>

#include "engine/analysis/analysis.hpp"
#include "engine/level/to_state.hpp"
#include "tests/faults/shortage.hpp"
#include "tests/faults/studio.hpp"
#include "tests/support/random_levels.hpp"
#include "tests/support/random_puzzles.hpp"

namespace gridwright::testing {
namespace {

using Plan = MemoryShortage::Plan;

/// Far beyond any memory that these tests allow.
Level open_warehouse() {
  Level level = board({"..........", ".$.$.$.$..", "..$.$.$.$.", "....@.....", ".E.E..E.E.", "E..E..E..E"});
  level.objective = {"push"};
  return level;
}

/// A few thousand states: enough for a second thread to be hired.
Level small_warehouse() {
  Level level = board({"......", ".$.$..", "..$@..", "E.E..E"});
  level.objective = {"push"};
  return level;
}

Level meadow() { return board({"@.k.", ".$#D", "c.#E"}, {{'$', {EntitySpec::of("box").add("must_use")}}}); }

/// Runs `task` with one request for memory refused, or all from one on, at `tries` places spread over its run, and
/// checks each answer against the unhindered one. Returns how many `check` found cut short.
template <class Task, class Check>
int starve(int tries, const Task& task, const Check& check) {
  using Answer = decltype(task());
  // On a new thread, and again there with no shortage, so that what a thread keeps between searches is tried too.
  const auto attempt = [&](Plan plan) {
    std::optional<MemoryShortage> shortage(std::in_place, plan);
    std::optional<Answer> hindered;
    return std::async(std::launch::async,
                      [&] {
                        try {
                          hindered = task();
                        } catch (const std::bad_alloc&) {
                          // The editor and the command line say "out of memory".
                        }
                        shortage.reset();
                        return std::pair(std::move(hindered), task());
                      })
        .get();
  };
  const Answer truth = attempt({.first = Plan::kNever}).second;
  const std::int64_t requests = MemoryShortage::requests();
  int cut_short = 0;
  for (int i = 0; i < tries && !::testing::Test::HasFailure(); ++i) {
    const std::int64_t first = requests * i / tries;
    SCOPED_TRACE("request " + std::to_string(first));
    const auto [hindered, afterwards] = attempt({first, i % 4 == 3 ? Plan::kNever : first});
    cut_short += hindered && check(*hindered, truth) ? 1 : 0;
    EXPECT_FALSE(check(afterwards, truth));
  }
  return cut_short;
}

bool is_solution_cut_short(const Solution& solution, const Solution& truth) {
  if (solution.limit != Limit::memory) {
    EXPECT_EQ(solution.verdict, truth.verdict);
    EXPECT_EQ(solution.actions, truth.actions);
    return false;
  }
  EXPECT_EQ(solution.verdict, Verdict::unknown);
  EXPECT_TRUE(truth.verdict != Verdict::solved || solution.lower_bound <= truth.minimum());
  return true;
}

TEST(NoMemory, TheSolverNeverThrowsAndNeverErrs) {
  int unknown = 0;
  for (std::uint32_t seed = 1; seed <= 24; ++seed) {
    SCOPED_TRACE(seed);
    const State start = must(to_state(seed % 4 == 0 ? random_warehouse(seed) : mixed_level(seed), standard_catalog()));
    const SolveOptions options{.max_states = 1000, .plain = seed % 3 == 0};
    unknown += starve(
        60, [&]() noexcept { return solve(start, options); }, is_solution_cut_short);
  }
  EXPECT_GT(unknown, 1000);
}

TEST(NoMemory, AGuardKeepsItsMind) {
  const State start =
      must(to_state(board({"@....G", "#####E"}, {{'G', {EntitySpec::of("guard").set("guard", "facing", "left")}}}),
                    standard_catalog()));
  EXPECT_GT(starve(
                600, [&] { return solve(start); }, is_solution_cut_short),
            0);
}

TEST(NoMemory, TheSolversThreadsGiveUpTogether) {
  const State start = must(to_state(open_warehouse(), standard_catalog()));
  const auto search = [&]() noexcept { return solve(start, {.max_states = 30'000, .threads = 3}); };
  EXPECT_GT(starve(16, search, is_solution_cut_short), 0);
}

TEST(NoMemory, ASearchStaysWithinItsOwnBudget) {
  constexpr std::uint64_t kBytes = 1U << 20U;
  for (const bool plain : {false, true}) {
    const Solution solution =
        solve(must(to_state(open_warehouse(), standard_catalog())), {.max_memory_bytes = kBytes, .plain = plain});
    EXPECT_EQ(solution.verdict, Verdict::unknown);
    EXPECT_EQ(solution.limit, Limit::memory);
    EXPECT_LE(solution.memory_bytes, kBytes);
  }
}

/// Whether one part of an analysis is marked as cut short. If not, it must be true.
bool is_part_cut_short(Limit limit, bool is_true) {
  EXPECT_TRUE(limit == Limit::memory || (limit == Limit::none && is_true));
  return limit != Limit::none;
}

TEST(NoMemory, AnAnalysisSaysWhichPartsAreCutShort) {
  const auto check = [](const Analysis& found, const Analysis& truth) {
    const std::array parts{
        is_solution_cut_short(found.solution, truth.solution),
        is_part_cut_short(found.shortest.limit, found.shortest.count == truth.shortest.count),
        is_part_cut_short(found.census.limit, found.census.dead_ends_by_cell == truth.census.dead_ends_by_cell),
        is_part_cut_short(found.unneeded.limit, found.unneeded.pieces.size() == truth.unneeded.pieces.size()),
        is_part_cut_short(found.cheats.at(0).limit, found.cheats.at(0).kind == truth.cheats.at(0).kind)};
    return std::ranges::count(parts, true) > 0;
  };
  const Level level = meadow();
  EXPECT_GT(starve(
                150, [&] { return must(analyze(level, {.threads = 2}, nullptr, standard_catalog())); }, check),
            0);
}

TEST(NoMemory, SuggestionsCountWhatIsUndecided) {
  const auto check = [](const Suggestions& found, const Suggestions& truth) {
    EXPECT_LE(found.found, truth.found);
    return is_part_cut_short(found.limit, found.summary == truth.summary);
  };
  const Level level = board({"@..", "..E"});
  for (const SuggestionGoal goal : {SuggestionGoal::longer, SuggestionGoal::unique}) {
    EXPECT_GT(starve(
                  60, [&] { return must(suggest_edits(level, {goal}, {}, nullptr, standard_catalog())); }, check),
              0);
  }
}

TEST(NoMemory, TheGeneratorStopsEarlyAndMakesNoOtherLevels) {
  const auto check = [](const Generated& found, const Generated& truth) {
    EXPECT_TRUE(std::ranges::mismatch(found.levels, truth.levels).in1 == found.levels.end());
    return is_part_cut_short(found.limit, found.levels.size() == truth.levels.size());
  };
  const Level level = board({"@...", "....", "...E"});
  const Recipe recipe{.count = 3, .place = {{{"wall"}, {1, 3}}}};
  EXPECT_GT(starve(
                60, [&] { return must(generate_levels(level, recipe, {}, nullptr, standard_catalog())); }, check),
            0);
}

class Shortages : public Studio {
 protected:
  /// Asks for every kind of search, and waits for each.
  void ask_for_everything(editor::Editor& editor) const {
    editor::Searches& searches = *editor.searches;
    for (const char* id : {"level.solve", "analysis.run", "suggest.longer", "file.export"}) {
      EXPECT_TRUE(run_command(editor, id)) << id;
      editor.settle();
    }
    searches.exporting.options.destination = root / "export.json";
    searches.exporting.start();
    searches.generation.form.count = 1;
    searches.generate();
    editor.settle();
    for (const char* id : {"play.toggle", "hint.ask"}) {
      EXPECT_TRUE(run_command(editor, id)) << id;
      editor.settle();
    }
  }

  void expect_all_unknown(editor::Editor& editor) const {
    const editor::Searches& searches = *editor.searches;
    ASSERT_NE(searches.hints.shown_hint(), nullptr);
    EXPECT_EQ(searches.hints.shown_hint()->limit, Limit::memory);
    run_command(editor, "play.toggle");
    editor.settle();
    ASSERT_NE(editor.tab()->findings->proof(), nullptr);
    EXPECT_EQ(editor.tab()->findings->proof()->solution.verdict, Verdict::unknown);
    EXPECT_EQ(editor.tab()->findings->proof()->solution.limit, Limit::memory);
    for (const Error& error : {searches.analyzer.analysing.result()->error(), searches.suggester.task.result()->error(),
                               searches.generation.task.result()->error(), searches.exporting.result()->error()}) {
      EXPECT_EQ(error.message, "out of memory, so the answer is unknown");
    }
    EXPECT_FALSE(fs::exists(root / "export.json"));
  }

  void expect_saving_works(editor::Editor& editor) const {
    run_command(editor, "file.save");
    EXPECT_EQ(editor::picture(must(load_level(root / "old/a.json"))), painted);
  }

  void expect_searches_work(editor::Editor& editor) const {
    ask_for_everything(editor);
    const editor::Searches& searches = *editor.searches;
    EXPECT_EQ(editor.tab()->findings->proof()->solution.minimum(), 4);
    EXPECT_EQ(searches.hints.shown_hint()->minimum(), 4);
    EXPECT_TRUE(searches.analyzer.analysing.value() && searches.suggester.task.value() &&
                searches.generation.task.value());
    EXPECT_EQ(must(load_level(root / "export.json")).minimum, 4);
  }

  template <class Shortage, class... Arguments>
  void expect_editor_lives_through(Arguments... arguments) const {
    std::optional<Shortage> shortage(std::in_place, arguments...);
    editor::Editor editor(host(), standard_catalog());
    open_and_paint(editor, root / "old/a.json");
    ask_for_everything(editor);
    expect_all_unknown(editor);
    expect_saving_works(editor);
    shortage.reset();
    expect_searches_work(editor);
  }
};

TEST_F(Shortages, TheEditorLivesThroughHavingNoMemoryToSearchWith) {
  expect_editor_lives_through<MemoryShortage>(Plan{});
}

TEST_F(Shortages, TheEditorLivesThroughHavingNoThreads) { expect_editor_lives_through<ThreadShortage>(); }

TEST_F(Shortages, TheEditorsSearchThatOutgrowsTheMachineKeepsItsBound) {
  editor::Editor editor(host(), standard_catalog());
  const MemoryShortage shortage({.bytes = 1U << 20U});
  editor.add_tab(open_warehouse());
  run_command(editor, "level.solve");
  editor.settle();
  const Solution& solution = editor.tab()->findings->proof()->solution;
  EXPECT_EQ(solution.limit, Limit::memory);
  EXPECT_GT(solution.lower_bound, 10);
}

TEST_F(Shortages, AnExportIsRefusedAsUnknownAndWritesNothing) {
  const Files before = files_in(root.path());
  const MemoryShortage shortage({.bytes = 1U << 20U});
  const auto task = [&] {
    return export_levels({meadow(), open_warehouse()}, {root / "pack", true}, {}, nullptr, standard_catalog());
  };
  const std::vector<ExportOutcome> outcomes = must(std::async(std::launch::async, task).get());
  EXPECT_TRUE(outcomes.at(1).is_refused);
  EXPECT_THAT(outcomes.at(1).remark, HasSubstr("no win is known: the search was stopped by the limit on memory"));
  EXPECT_EQ(files_in(root.path()), before);
}

TEST_F(Shortages, SearchesThatGetNoMoreThreadsDoTheWorkAlone) {
  const State start = must(to_state(small_warehouse(), standard_catalog()));
  const Solution truth = solve(start);
  const std::size_t unneeded = must(analyze(meadow(), {}, nullptr, standard_catalog())).unneeded.pieces.size();
  const ThreadShortage shortage;
  ASSERT_THROW(std::thread([] {}).join(), std::system_error);
  EXPECT_EQ(solve(start, {.threads = 4}).actions, truth.actions);
  EXPECT_EQ(solve(must(to_state(open_warehouse(), standard_catalog())), {.max_states = 100'000, .threads = 4}).limit,
            Limit::states);
  EXPECT_EQ(must(analyze(meadow(), {.threads = 4}, nullptr, standard_catalog())).unneeded.pieces.size(), unneeded);
}

std::function<void()> capped(rlim_t memory_mb, rlim_t stack_mb) {
  return [=] {
    const rlimit memory{memory_mb << 20U, memory_mb << 20U};
    const rlimit stack{stack_mb << 20U, stack_mb << 20U};
    ::setrlimit(RLIMIT_AS, &memory);
    ::setrlimit(RLIMIT_STACK, &stack);
  };
}

TEST_F(Shortages, TheCommandLineSaysUnknownUnderARealLimit) {
  if (run_child(gridwright_in(root.path(), {"--version"}, capped(80, 8))).status != 0)
    GTEST_SKIP() << "a program that is built with sanitizers cannot run under a limit on memory";
  root.write("hard.json", write_level(open_warehouse()));
  for (const std::string command : {"solve", "analyze"}) {
    const ChildEnding ending = run_child(
        gridwright_in(root.path(), {command, "hard.json", "--max-memory", "9999", "--plain", "--json"}, capped(80, 8)));
    EXPECT_LE(ending.status, 1);
    EXPECT_THAT(ending.output, ::testing::AllOf(HasSubstr(R"("unknown")"), HasSubstr(R"("memory")")));

    // Each thread would want a stack that is larger than all the memory.
    const ChildEnding alone = run_child(gridwright_in(root.path(), {command, "new", "--json"}, capped(80, 100)));
    EXPECT_EQ(alone.status, 2);
    EXPECT_THAT(alone.output, HasSubstr("the system refused a thread"));
  }
}

}  // namespace
}  // namespace gridwright::testing
