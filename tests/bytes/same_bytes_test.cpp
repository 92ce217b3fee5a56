// The same levels and actions give the same bytes from every compiler and kind of build. A digest may change only with
// a deliberate change to that output. To see how two builds differ, name a folder in GRIDWRIGHT_KEEP_BYTES for each.

#include <gmock/gmock.h>

#include "engine/analysis/analysis.hpp"
#include "engine/analysis/suggestions.hpp"
#include "engine/base/json.hpp"
#include "engine/debug/play_file.hpp"
#include "engine/debug/trace.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/generate/generator.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/interchange/other_formats.hpp"
#include "engine/level/from_state.hpp"
#include "engine/level/to_state.hpp"
#include "engine/mechanisms/random.hpp"
#include "engine/pictures/raster.hpp"
#include "engine/platform/files.hpp"
#include "engine/play/transcript.hpp"
#include "engine/publish/export.hpp"
#include "engine/rules/turn.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/digest.hpp"
#include "tests/support/paths.hpp"

namespace gridwright::testing {
namespace {

class SameBytes : public ::testing::Test {
 protected:
  struct Played {
    Level level;
    std::vector<Action> actions;
  };

  /// The frozen level, which has every piece, and small boards strewn with its pieces.
  static std::vector<Played> plays() {
    constexpr std::array kMoves{"default", "wrap", "mirror", "slippery", "gravity", "windy", "dash_drift"};
    constexpr std::array kGoals{"exit", "collect", "default", "unlock", "push", "all_exit"};
    const Level museum = must(load_level(source_path("tests/frozen/0.1/level.json")));
    std::vector<std::string> prefabs;
    museum.board.each_stack([&](Cell /*cell*/, const Stack& stack) {
      if (stack.specs().back().prefab != "wall") prefabs.push_back(stack.specs().back().prefab);
    });

    std::vector<Played> all{{museum, *museum.solution}};
    for (std::uint32_t seed = 0; seed < 42; ++seed) {
      Mulberry32 random(seed);
      Played& made = all.emplace_back(Played{make_level({5, 4}), {}});
      Level& level = made.level;
      level.prefabs = museum.prefabs;
      level.components = museum.components;
      level.seed = seed;
      level.move.name = kMoves.at(seed % 2 == 0 ? 0 : seed % kMoves.size());
      level.objective.name = kGoals.at(seed / 2 % kGoals.size());
      level.board.add({0, 0}, EntitySpec::of("agent").set("health", "health", 30).set("health", "max_health", 30));
      for (std::size_t i = 0; i < 10; ++i) {
        const Cell cell = level.size().cell(1 + random.below(level.size().area() - 1));
        const std::uint32_t choice = random.below(static_cast<std::uint32_t>(prefabs.size()));
        level.board.add(cell, EntitySpec::of(i < 3 ? std::array{"exit", "box", "core"}.at(i) : prefabs[choice]));
      }
      while (made.actions.size() < 24) made.actions.push_back(kActions.at(random.below(kActions.size())));
    }
    return all;
  }

  static std::vector<Level> warehouses() {
    return must(parse_levels("8#|#2-.3-#|#-$#$2-#|#-.@-$.#|#3-#2-#|8#\n\n"
                             "9#|#7-#|#-$-$-$-#|#2-#@#2-#|#-$3-2.#|#-2.4-#|9#\n",
                             standard_catalog()))
        .levels;
  }

  /// Which tables a search makes goes by its memory, so that is not left to the machine.
  static SolveOptions limits(int threads = 1) {
    return {.max_states = 20'000, .max_memory_bytes = 256U << 20U, .threads = threads};
  }

  static Painter painter() { return Painter(must(load_texture_map(source_path("tests/frozen/0.1/textures")))); }

  void add(const std::string& text) { bytes_ += text + "\n"; }
  void add_file(const std::string& name) { add(must(read_file(folder / name))); }

  void expect_digest(const std::string& digest) {
    const std::string name = ::testing::UnitTest::GetInstance()->current_test_info()->name();
    if (const char* kept = std::getenv("GRIDWRIGHT_KEEP_BYTES")) must(write_file(kept + ("/" + name), bytes_));
    EXPECT_EQ(digest_of(std::exchange(bytes_, "")), digest);
  }

  TemporaryFolder folder;

 private:
  std::string bytes_;
};

TEST_F(SameBytes, States) {
  for (const auto& [level, actions] : plays()) {
    State state = must(to_state(level, standard_catalog()));
    for (const Action action : actions) {
      step(state, action);
      add(write_level(from_state(state, level)));
    }
  }
  expect_digest("d87b33e9e7e2d1aa");
}

TEST_F(SameBytes, EveryWriteInItsOrder) {
  for (const auto& [level, actions] : plays()) {
    Recording recording = must(Recording::of(level, standard_catalog()));
    for (const Action action : actions) recording.append(0, action);
    must(trace(recording, 0, {}, [&](Action /*action*/, const TraceLine& line) { add(to_json(line.to_value())); }));
  }
  expect_digest("d641b7e7bc7670e7");
}

TEST_F(SameBytes, SavedFiles) {
  for (const auto& [level, actions] : plays()) {
    add(must(save_level(level, folder / "level.json")));
    must(save_transcript(must(make_transcript(level, 77, actions)), folder / "transcript.json"));
    add_file("transcript.json");
    Timeline timeline(must(Recording::of(level, standard_catalog())));
    timeline.load(actions, "all");
    must(save_play(timeline, folder / "play.json"));
    add_file("play.json");
    add(write_sokoban(level, standard_catalog()).text);
  }
  expect_digest("dbcd81262371537f");
}

TEST_F(SameBytes, SolverAnswersOnAnyNumberOfThreads) {
  std::vector<Level> levels = warehouses();
  for (const Played& played : plays()) levels.push_back(played.level);
  for (const int threads : {1, 3}) {
    for (const Level& level : levels) {
      SolveOptions options = limits(threads);
      if (level.size() == Size{5, 4}) options.max_states = 1000;
      const Solution solution = solve(must(to_state(level, standard_catalog())), options);
      add(fmt::format("{} {} {} {}", verdict_name(solution.verdict), solution.lower_bound, solution.states,
                      actions_text(solution.actions)));
    }
    expect_digest("9cfe702ad2a9c7a1");
  }
}

TEST_F(SameBytes, AnalysesAndSuggestions) {
  const Level level = board({"@.k..", ".$#D#", "c.#.E"});
  const Analysis analysis = must(analyze(level, limits(2), nullptr, standard_catalog()));
  add(fmt::format("{} {} {}", analysis.shortest.count, analysis.census.states, analysis.census.dead_ends));
  add(actions_text(analysis.best_score->actions));
  for (const double visits : analysis.shortest.visits) add(fmt::format("{:a}", visits));
  for (const Measure& measure : analysis.measures) add(fmt::format("{} {:a}", measure.key, measure.value));
  for (const Suggestion& each :
       must(suggest_edits(level, {SuggestionGoal::longer}, limits(2), nullptr, standard_catalog())).best)
    add(write_level(each.level) + actions_text(each.actions));
  expect_digest("931e5414e32015f1");
}

TEST_F(SameBytes, GeneratedLevels) {
  const Level pattern = board({"@......", ".......", ".......", ".......", "......E"});
  for (const bool maze : {false, true}) {
    const Recipe recipe{.count = 4, .seed = 9, .place = {{{"key", "door"}, {1, 2}}, {{"box"}, {0, 2}}}, .maze = maze};
    for (const Level& level : must(generate_levels(pattern, recipe, limits(2), nullptr, standard_catalog())).levels)
      add(write_level(level));
  }
  expect_digest("d7649baf03b92520");
}

TEST_F(SameBytes, Exports) {
  const std::vector<Level> levels{plays().front().level, warehouses().front()};
  for (const ExportOutcome& outcome :
       must(export_levels(levels, {folder / "pack", true}, limits(2), nullptr, standard_catalog())))
    add(must(read_file(outcome.file)));
  add_file("pack/pack.json");
  Painter tiles = painter();
  must(save_tiled(levels.front(), folder / "level.tmj", tiles, standard_catalog()));
  add_file("level.tmj");
  expect_digest("8889b646ca85f847");
}

// Pixels and not a PNG, whose bytes are up to the system's library.
TEST_F(SameBytes, Pictures) {
  Painter drawing = painter();
  const Image image = render_state(play(plays().front().level, "rrw"), drawing, 24);
  for (const Rgba pixel : image.pixels) add(colour_text(pixel));
  expect_digest("90da165d4cf14e1d");
}

}  // namespace
}  // namespace gridwright::testing
