#include <fmt/format.h>
#include <gmock/gmock.h>

#include "engine/analysis/analysis.hpp"
#include "engine/analysis/shortest_ways.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/level/validate.hpp"
#include "engine/mechanisms/random.hpp"
#include "engine/solver/bare_slots.hpp"
#include "tests/solver/mixtures.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/puzzlescript_games.hpp"
#include "tests/support/seeds.hpp"

namespace gridwright::testing {
namespace {

Analysis analysis_of(const Level& level, const SolveOptions& options) {
  return must(analyze(level, options, nullptr, standard_catalog()));
}

/// All that does not depend on which shortest solution is shown.
std::string figures_of(const Analysis& analysis) {
  const StateCensus& census = analysis.census;
  std::string text = fmt::format("{} in {}, {} ways; visits {}; states {} and {}; dead ends {} and {}",
                                 verdict_name(analysis.solution.verdict), analysis.solution.minimum(),
                                 analysis.shortest.count, fmt::join(analysis.shortest.visits, ","),
                                 fmt::join(census.states_by_depth, ","), fmt::join(census.states_by_cell, ","),
                                 fmt::join(census.dead_ends_by_depth, ","), fmt::join(census.dead_ends_by_cell, ","));
  if (analysis.best_score) text += fmt::format("; score {}", analysis.best_score->score);
  if (analysis.closest) text += "; closest " + analysis.actions.text(analysis.closest->actions);
  for (const Cheat& cheat : analysis.cheats) text += "; " + cheat.text();
  for (const Measure& measure : analysis.measures) text += fmt::format("; {} {}", measure.key, measure.value);
  return text;
}

/// The plain analysis has no bound, keeps its entities, and runs on one thread.
std::string difference_from_plain(const Level& level, const SolveOptions& options) {
  const Analysis found = analysis_of(level, options);
  Analysis truth =
      analysis_of(level, {.max_states = options.max_states, .plain = true, .known_win = found.solution.actions});
  for (std::size_t i = 0; i < truth.cheats.size(); ++i) {
    if (either(truth.cheats[i].limit, found.cheats[i].limit) != Limit::none) truth.cheats[i] = found.cheats[i];
  }
  std::string ours = figures_of(found);
  std::string theirs = figures_of(truth);
  if (found.solution.actions != truth.solution.actions) {
    for (std::string* text : {&ours, &theirs}) text->resize(std::min(text->size(), text->find("; direction_changes")));
  }
  return ours == theirs ? "" : ours + "\nbut the plain analysis gives\n" + theirs;
}

Level storeroom(const std::vector<std::string>& rows, const Symbols& more = {}) {
  Level level = board(rows, more);
  level.objective.name = "push";
  return level;
}

Level map_of_game(const std::string& rules, const std::string& map, const std::string& conditions,
                  const std::string& prelude = "") {
  const TemporaryFolder folder;
  const std::string path = folder.write("game.txt", game_with(rules, map, conditions, prelude));
  return must(load_levels(path, {}, standard_catalog())).levels.at(0);
}

Level with_a_mark(Level level, std::uint32_t seed) {
  Mulberry32 random(seed);
  for (int tries = 0; tries < 8; ++tries) {
    const Cell cell = level.size().cell(random.below(level.size().area()));
    std::vector<EntitySpec> specs = level.board.at(cell).specs();
    if (specs.size() < 2) continue;
    specs.back().add("must_use");
    level.board.set(cell, Stack(std::move(specs)));
    break;
  }
  return level;
}

TEST(PrunedAnalysis, AgreesWithThePlainOneOnRandomLevels) {
  int compared = 0;
  int bounded = 0;
  const auto make = [](std::uint32_t seed) {
    return seed % 2 == 0 ? random_mixture(seed) : with_a_mark(random_mixture(seed), seed);
  };
  check_seeds(seed_count(60), make, [&](const Level& level) -> std::string {
    if (first_error(validate(level, standard_catalog()))) return "";
    const State start = play(level);
    if (start.status() != GameStatus::playing || why_no_minimum(start)) return "";
    StateGraph graph(start, Budget({.max_states = narrow(start).has_slow_rules ? 100U : 600U}));
    if (graph.limit() != Limit::none) return "";
    ++compared;
    bounded += graph.has_bound() ? 1 : 0;
    if (graph.minimum() > 0) {
      if (ShortestWays::within(start, graph.minimum(), Budget({}))->count() !=
          ShortestWays(start, graph, Budget({})).count())
        return "the pruned graph has another count of solutions";
    }
    // Without one of its pieces, a level may have no end of states.
    return difference_from_plain(level, {.max_states = 3000});
  });
  EXPECT_GT(compared, 20);
  EXPECT_GT(bounded, 5);
}

TEST(PrunedAnalysis, IsTheSameOnAnyThreads) {
  const Level level = storeroom({"@......", ".$.$.E.", "...*.E.", "......."});
  EXPECT_GT(analysis_of(level, {}).census.states, 20'000U);
  EXPECT_EQ(difference_from_plain(level, {.threads = 3}), "");
  const SolveOptions one{.max_states = 15'000};
  const SolveOptions three{.max_states = 15'000, .threads = 3};
  EXPECT_EQ(figures_of(analysis_of(level, one)), figures_of(analysis_of(level, three)));
}

TEST(PrunedAnalysis, CountsAGamesStatesOnBareSlotsWithWhatCannotAffectAWin) {
  const std::string push = "[ > Player | Crate ] -> [ > Player | > Crate ]\n";
  const std::string trail = "late [ Crate no X ] -> [ Crate X ]\n";
  const std::string map = "P....\n.*.Y.\n.....";
  const Level marked = map_of_game(push + trail, map, "all Crate on Y");
  ASSERT_TRUE(is_bare(laid_bare(narrow(play(marked)), Detail::all).start));
  EXPECT_EQ(difference_from_plain(marked, {.threads = 2}), "");
  const Analysis analysis = analysis_of(marked, {});
  EXPECT_GT(analysis.census.states, 2 * analysis_of(map_of_game(push, map, "all Crate on Y"), {}).census.states);
  EXPECT_EQ(analysis.solution.verdict, Verdict::solved);
  EXPECT_FALSE(analysis.best_score) << "a game has no score";

  const std::string flags = push + "late [ Player X ] -> checkpoint\nlate [ Player Y ] -> restart\n";
  for (const char* conditions : {"no Crate", "all Crate on Y\nsome A", "all Y on Crate", ""})
    EXPECT_EQ(difference_from_plain(map_of_game(flags, "P.X.\n.*.Y\n.*.Y", conditions), {}), "") << conditions;
}

TEST(PrunedAnalysis, CountsAGamesSolutionsWithoutItsDecoration) {
  const Level trail = map_of_game("late [ Player no X ] -> [ Player X ]", "P...\n....\n....\n...Y", "some Player on Y");
  const Analysis cut = analysis_of(trail, {.max_states = 70});
  EXPECT_EQ(cut.census.limit, Limit::states);
  EXPECT_EQ(std::pair(cut.shortest.limit, cut.shortest.count), std::pair(Limit::none, std::int64_t{20}));
  EXPECT_EQ(cut.shortest.visits, analysis_of(trail, {.max_states = 1000}).shortest.visits);
}

TEST(PrunedAnalysis, CountsNoSolutionThatDecorationKeepsFromSettling) {
  // Beside the crate the rounds go on for ever, as X blinks under the wall.
  const std::string blink =
      "late [ Player | Crate ] -> again\n"
      "late [ Wall X ] -> [ Wall Y ]\nlate [ Wall no Y ] -> [ Wall X ]\nlate [ Wall Y ] -> [ Wall ]\n";
  const Level level = map_of_game(blink + "late down [ Player | A ] -> win", "P.*\n..#\n#A#", "");
  const std::unique_ptr<ShortestWays> ways = ShortestWays::within(play(level), 2, Budget({}));
  EXPECT_EQ(ways->count(), 1);
  EXPECT_EQ(analysis_of(level, {.plain = true}).shortest.count, 1);
}

TEST(PrunedAnalysis, CountsShortestSolutionsWhereTheWholeGraphIsTooLarge) {
  const Level level = storeroom({"........", ".@$.E...", "..$.E...", "..$.E...", "........"});
  const Analysis whole = analysis_of(level, {});
  const Analysis cut = analysis_of(level, {.max_states = 4000});
  ASSERT_EQ(cut.census.limit, Limit::states);
  ASSERT_LT(std::ssize(cut.census.states_by_depth), whole.solution.minimum());
  EXPECT_EQ(cut.shortest.limit, Limit::none);
  EXPECT_EQ(cut.shortest.count, whole.shortest.count);
  EXPECT_EQ(cut.shortest.visits, whole.shortest.visits);
  EXPECT_EQ(cut.best_score->limit, Limit::none);
  EXPECT_GT(cut.census.dead_ends, 1000U) << "the bound knows them without seeing where they lead";
  for (std::size_t depth = 0; depth < cut.census.dead_ends_by_depth.size(); ++depth)
    EXPECT_LE(cut.census.dead_ends_by_depth[depth], whole.census.dead_ends_by_depth[depth]);
}

TEST(PrunedAnalysis, ProvesThatThereIsNoCheatWithoutEnteringDeadEnds) {
  const Level level =
      storeroom({"......#.", ".@$.$kME", "......#.", ".*.E..##"}, {{'M', {EntitySpec::of("door").add("must_use")}}});
  const auto kind = [&](bool plain) {
    return must(find_cheats(level, {.max_states = 12'000, .plain = plain}, nullptr, standard_catalog())).at(0).kind;
  };
  ASSERT_EQ(solve(play(level)).verdict, Verdict::solved);
  EXPECT_EQ(kind(false), Cheat::Kind::none);
  EXPECT_EQ(kind(true), Cheat::Kind::unknown);
}

TEST(PrunedAnalysis, MeasuresAWinThatIsNotProvedShortest) {
  const Level level = board({"@.........", "~.........", "..........", "E........."});
  const Analysis analysis = analysis_of(level, {.max_states = 2, .plain = true, .known_win = actions("rrdddll")});
  ASSERT_EQ(analysis.solution.verdict, Verdict::unknown);
  EXPECT_EQ(analysis.solution.best_found, actions("rrdddll"));
  EXPECT_FALSE(analysis.closest);
  EXPECT_THAT(figures_of(analysis), ::testing::EndsWith("direction_changes 2; risky_steps 1"));
}

TEST(StateGraph, KeepsAStateInUnder48Bytes) {
  const std::string room = "P...........\n..*.*.*.*...\n...*.*.*.*..\n..*.*.*.*...\n............\n............";
  for (const Level& level : {storeroom({"@.......", ".$.$.E..", "...*.E*.", "........"}),
                             map_of_game("[ > Player | Crate ] -> [ > Player | > Crate ]", room, "no Crate")}) {
    const StateGraph graph(play(level), Budget({.max_states = 60'000}));
    ASSERT_EQ(graph.size(), 60'000U);
    EXPECT_LE(graph.bytes(), 48U * graph.size());
  }
}

TEST(StateEdges, KeepThePlayersCellOnTheLargestBoard) {
  constexpr std::uint32_t kArea = kLargestSide * kLargestSide;
  StateEdges edges(kArea);
  edges.describe(0, StateEdges::Kind::leads, kArea - 1);
  edges.add_successors(0, 0, 2, {});
  edges.describe(2, StateEdges::Kind::dead, 32767);
  EXPECT_EQ(edges.cell_of(0), kArea - 1);
  EXPECT_EQ(edges.cell_of(1), StateEdges::kNoCell);
  EXPECT_EQ(edges.cell_of(2), 32767U);
}

TEST(KeyCompressor, GivesBackKeysThatWerePackedBeforeItGrew) {
  Mulberry32 random(1);
  KeyCompressor compressor;
  std::vector<std::pair<std::vector<Word>, std::vector<Word>>> packings;
  for (std::uint32_t i = 0; i < 2000; ++i) {
    std::vector<Word> key(1 + i / 100);
    for (Word& word : key) word = random.below(3) == 0 ? 0 : Word{random.below(400)} << 40U;
    compressor.learn(key);
    std::vector<Word> packed(compressor.words());
    ASSERT_TRUE(compressor.pack(key, packed.data()));
    packings.emplace_back(key, packed);
  }
  EXPECT_LE(compressor.words(), 5U);
  std::vector<Word> unpacked(20);
  for (auto& [key, packed] : packings) {
    key.resize(unpacked.size());
    packed.resize(compressor.words());
    compressor.unpack(packed.data(), unpacked);
    ASSERT_EQ(unpacked, key);
  }
  EXPECT_FALSE(compressor.pack(std::vector<Word>{0, 1}, packings[0].second.data()));
}

}  // namespace
}  // namespace gridwright::testing
