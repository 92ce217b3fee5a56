#include "engine/analysis/analysis.hpp"

#include <gmock/gmock.h>

#include <set>

#include "engine/analysis/layout.hpp"
#include "engine/analysis/suggestions.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/generate/generator.hpp"
#include "engine/generate/symmetry.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/level/pieces.hpp"
#include "engine/level/to_state.hpp"
#include "engine/play/reducer.hpp"
#include "engine/publish/check.hpp"
#include "engine/rules/turn.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/naive_search.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/random_levels.hpp"

namespace gridwright::testing {
namespace {

using ::testing::DoubleNear;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Pointwise;

constexpr std::uint32_t kSeeds = 100;
constexpr std::size_t kBruteStates = 200;

/// Each round of --gtest_repeat with --gtest_shuffle tries other levels.
Level any_level(std::uint32_t seed) {
  if (GTEST_FLAG_GET(shuffle))
    seed += kSeeds * static_cast<std::uint32_t>(::testing::UnitTest::GetInstance()->random_seed());
  return seed % 2 == 0 ? random_level(seed) : mixed_level(seed);
}

Level with_objective(Level level, const std::string& name) {
  level.objective.name = name;
  return level;
}
Level sokoban(const std::vector<std::string>& rows, const Symbols& more = {}) {
  return with_objective(board(rows, more), "push");
}

std::vector<std::string> labels(const std::vector<NamedPiece>& pieces) {
  std::vector<std::string> result;
  result.reserve(pieces.size());
  for (const NamedPiece& piece : pieces) result.push_back(piece.label);
  return result;
}

std::map<std::string, double> measures_of(const Analysis& analysis) {
  std::map<std::string, double> result;
  for (const Measure& measure : analysis.measures) result[measure.key] = measure.value;
  return result;
}

TEST(Analysis, CountsAnOpenRoom) {
  const Analysis analysis = must(analyze(board({"@..", "...", "..E", "..."}), {}, nullptr, standard_catalog()));
  EXPECT_EQ(analysis.shortest.count, 6);
  EXPECT_THAT(analysis.shortest.visits,
              Pointwise(DoubleNear(1e-9), {1., .5, 1. / 6, .5, 4. / 6, .5, 1. / 6, .5, 1., 0., 0., 0.}));
  EXPECT_THAT(analysis.shortest.unvisited, ElementsAre(Cell{0, 3}, Cell{1, 3}, Cell{2, 3}));
  EXPECT_THAT(analysis.census.states_by_depth, ElementsAre(1, 2, 3, 3, 1, 1));
  EXPECT_EQ(analysis.census.dead_ends, 0U);
  EXPECT_FALSE(analysis.closest);
}

TEST(Analysis, CountsEveryActionThatOnlyPassesTime) {
  Level level = with_objective(board({"@E"}), "survive_exit");
  level.objective.parameters.set("turns", 1);
  // Six ways to stay and then right, or right and then six ways to stay.
  EXPECT_EQ(must(analyze(level, {}, nullptr, standard_catalog())).shortest.count, 12);
  level.objective.parameters.set("turns", 40);
  const Analysis many = must(analyze(level, {}, nullptr, standard_catalog()));
  EXPECT_TRUE(many.shortest.saturated);
  EXPECT_THAT(many.shortest.unvisited, IsEmpty());
}

TEST(Analysis, FindsDeadEndsAndMeasuresThem) {
  // The agent has six cells with the box where it is, five with it one to the left, and six with it stuck in the
  // corner.
  const Analysis analysis = must(analyze(sokoban({"E.$.", "#@.."}), {}, nullptr, standard_catalog()));
  EXPECT_EQ(analysis.solution.minimum(), 5);
  EXPECT_EQ(analysis.census.states, 6U + 5U + 6U);
  EXPECT_EQ(analysis.census.dead_ends, 6U);
  const std::map<std::string, double> measures = measures_of(analysis);
  EXPECT_EQ(measures.at("first_dead_end"), 2);
  EXPECT_EQ(measures.at("direction_changes"), 2);
  EXPECT_EQ(measures.at("forced_steps"), 5);
  EXPECT_EQ(measures.at("risky_steps"), 0);
  EXPECT_EQ(measures_of(must(analyze(board({"@..E", ".~~."}), {}, nullptr, standard_catalog()))).at("risky_steps"), 2);
}

TEST(Analysis, JudgesDeadEndsByTheTurnLimit) {
  Level level = board({"...@.E"});
  level.turn_limit = 4;
  const Analysis analysis = must(analyze(level, {}, nullptr, standard_catalog()));
  EXPECT_EQ(analysis.census.states, 5U);
  EXPECT_THAT(analysis.census.dead_ends_by_cell, ElementsAre(1, 1, 0, 0, 0, 0));
}

TEST(Analysis, ListsUnneededPiecesButNoFloorsOrWalls) {
  const Level level = board({"@kD.E", "c####", "1.2#k"});
  EXPECT_THAT(labels(must(analyze(level, {}, nullptr, standard_catalog())).unneeded.pieces),
              ElementsAre("coin at 0,1", "one", "two", "key at 4,2"));
}

TEST(Analysis, FindsTheBestScoreAmongTheShortestSolutions) {
  const Analysis analysis = must(
      analyze(board({"@.", "rE"}, {{'r', {pieces::coin(7).remove("collectible")}}}), {}, nullptr, standard_catalog()));
  EXPECT_EQ(analysis.best_score->actions, actions("dr"));
  EXPECT_EQ(analysis.best_score->score, play(board({"@.", ".E"}), "dr").score() + 7);
}

TEST(Analysis, ShowsTheClosestStateOfAnUnsolvableLevel) {
  const Analysis walled = must(analyze(board({"@..#E"}), {}, nullptr, standard_catalog()));
  EXPECT_EQ(walled.closest->actions, actions("rr"));
  EXPECT_EQ(walled.closest->lacks.at(0).text, "hero is not on an exit");
  EXPECT_EQ(walled.census.dead_ends, 3U);
  const Analysis stuck = must(analyze(sokoban({"@$.E", "$..E"}), {}, nullptr, standard_catalog()));
  EXPECT_EQ(stuck.closest->actions, actions("rr"));
  ASSERT_EQ(stuck.closest->lacks.size(), 1U);
  EXPECT_EQ(stuck.closest->lacks[0].cell, (Cell{0, 1}));
}

TEST(Analysis, SaysWhatALimitCutShort) {
  const Level level = sokoban({"@$E....", ".......", "..*.*..", ".......", "......."});
  const Analysis whole = must(analyze(level, {}, nullptr, standard_catalog()));
  const Analysis cut = must(analyze(level, {.max_states = 3000}, nullptr, standard_catalog()));
  EXPECT_EQ(cut.census.limit, Limit::states);
  EXPECT_EQ(cut.census.states, 3000U);
  EXPECT_LE(cut.census.dead_ends, whole.census.dead_ends);
  EXPECT_EQ(std::pair(cut.shortest.limit, cut.shortest.count), std::pair(Limit::none, whole.shortest.count));
  EXPECT_EQ(must(analyze(level, {.max_memory_bytes = 300'000}, nullptr, standard_catalog())).census.limit,
            Limit::memory);

  Level windy = board({"@.E"});
  windy.move.name = "windy";
  EXPECT_EQ(must(analyze(windy, {}, nullptr, standard_catalog())).census.limit, Limit::actions);

  SearchMonitor monitor;
  monitor.cancel = true;
  const Analysis cancelled = must(analyze(board({"@.^.^...E"}), {.monitor = &monitor}, nullptr, standard_catalog()));
  EXPECT_EQ(cancelled.census.limit, Limit::cancelled);
  EXPECT_EQ(cancelled.shortest.limit, Limit::cancelled);
  EXPECT_EQ(cancelled.unneeded.limit, Limit::cancelled);
}

void expect_census(const Level& level, const StateCensus& census, const BruteCensus& wanted) {
  const bool same_states = keeps_every_entity_apart(play(level));
  for (std::size_t cell = 0; cell < wanted.states_by_cell.size(); ++cell) {
    EXPECT_EQ(census.states_by_cell[cell] > 0, wanted.states_by_cell[cell] > 0);
    // Stopping for loot makes a whole state that is new, and may be too late under a turn limit.
    if (level.turn_limit && !same_states && census.dead_ends_by_cell[cell] == 0) continue;
    EXPECT_EQ(census.dead_ends_by_cell[cell] > 0, wanted.dead_ends_by_cell[cell] > 0);
  }
  if (!same_states) return;
  EXPECT_EQ(census.states_by_depth, wanted.states_by_depth);
  EXPECT_EQ(census.dead_ends_by_cell, wanted.dead_ends_by_cell);
}

void expect_shortest(const State& start, const Analysis& analysis) {
  const BruteShortest wanted = brute_shortest(start);
  EXPECT_EQ(analysis.solution.minimum(), wanted.minimum);
  EXPECT_EQ(analysis.shortest.count, wanted.count);
  EXPECT_THAT(analysis.shortest.visits, Pointwise(DoubleNear(1e-9), wanted.visits));
  EXPECT_EQ(analysis.best_score->score, wanted.best_score);
  State state = start;
  for (const Action action : analysis.best_score->actions) step(state, action);
  EXPECT_EQ(std::pair(state.status(), state.score()), std::pair(GameStatus::won, wanted.best_score));
  EXPECT_EQ(std::ssize(analysis.best_score->actions), wanted.minimum);
}

void expect_unneeded(const Level& level, const Analysis& analysis) {
  const Layout layout(level, standard_catalog());
  const State start = play(level);
  for (const Spot spot : layout.spots_of(Role::piece)) {
    if (layout.entity_at(start, spot) == start.agent()) continue;
    const NaiveResult naive = naive_search(play(without(level, spot, standard_catalog())), kBruteStates);
    if (naive.verdict == Verdict::unknown) continue;
    EXPECT_EQ(std::ranges::count(analysis.unneeded.pieces, spot, &NamedPiece::spot) == 1,
              naive.minimum == analysis.solution.minimum())
        << layout.name(spot).label;
  }
}

TEST(Analysis, AgreesWithBruteForceOnRandomLevels) {
  std::uint32_t solved = 0;
  for (std::uint32_t seed = 0; seed < kSeeds; ++seed) {
    SCOPED_TRACE(seed);
    const Level level = any_level(seed);
    const std::optional<BruteCensus> wanted = brute_census(play(level), kBruteStates);
    if (!wanted) continue;
    const Analysis analysis =
        must(analyze(level, {.threads = static_cast<int>(1 + seed % 3)}, nullptr, standard_catalog()));
    expect_census(level, analysis.census, *wanted);
    ASSERT_EQ(analysis.solution.verdict == Verdict::solved, wanted->winnable);
    if (!wanted->winnable) {
      EXPECT_TRUE(analysis.closest->lacks.size() <= wanted->fewest_lacks);
      continue;
    }
    ++solved;
    expect_shortest(play(level), analysis);
    expect_unneeded(level, analysis);
  }
  EXPECT_GT(solved, kSeeds / 5);
}

EntitySpec marked(EntitySpec spec) { return spec.add("must_use"); }

/// The actions of the cheat past the piece `M`, or "none".
std::string cheat_past(const EntitySpec& piece, const std::vector<std::string>& rows, Symbols more = {}) {
  more['M'] = {marked(piece)};
  const Cheat cheat = must(find_cheats(board(rows, more), {}, nullptr, standard_catalog())).at(0);
  return cheat.kind == Cheat::Kind::none ? "none" : actions_text(cheat.actions);
}

TEST(Intent, FindsAWinOfAnyLengthThatLeavesAPieceAlone) {
  const auto text = [](std::string_view letters) { return actions_text(actions(letters)); };
  EXPECT_EQ(cheat_past(pieces::door(), {"@kME"}), "none");
  EXPECT_EQ(cheat_past(pieces::door(), {"@kME", ".##.", "...."}), text("ddrrruu"));
  EXPECT_EQ(cheat_past(pieces::door(), {"@gME"}), text("rprr")) << "a ghost passes without opening it";
  EXPECT_EQ(cheat_past(pieces::coin(), {"@ME"}), text("rr")) << "to walk over it is not to pick it up";
  EXPECT_EQ(cheat_past(pieces::key(), {"@MDE"}), "none");
  EXPECT_EQ(cheat_past(pieces::portal("two"), {"@M#2E"}), "none");
  EXPECT_EQ(cheat_past(pieces::box(), {"@M.", "#E#"}), "none");
  EXPECT_EQ(cheat_past(pieces::box(), {"#E.", "@M.", "...", "$.."}), text("drruul"));
}

TEST(Intent, APieceThatOnlyChangedIsUsedIfTheSameActionsFailWithoutIt) {
  const EntitySpec gate = EntitySpec::of("gate");
  const Symbols machines{{'_', {EntitySpec::of("plate")}}, {'G', {gate}}, {'L', {EntitySpec::of("laser")}}};
  EXPECT_EQ(cheat_past(gate, {"@_.E", "####", "..M."}, machines), "right,right,right") << "it is sealed off";
  EXPECT_EQ(cheat_past(gate, {"@_ME"}, machines), "none") << "the agent goes through it";
  EXPECT_EQ(cheat_past(EntitySpec::of("receiver"), {"@.GE", "####", "L..M"}, machines), "none");
  EXPECT_EQ(cheat_past(EntitySpec::of("receiver"), {"@..E", "####", "LG.M"}, machines), "right,right,right");
  const Symbols bomb{{'B', {EntitySpec::of("bomb").add("lit").set("bomb", "fuse", 1)}}};
  EXPECT_EQ(cheat_past(EntitySpec::of("cracked_wall"), {"@.ME", "##B#"}, bomb), "none")
      << "the agent goes through its gap";
  EXPECT_EQ(cheat_past(EntitySpec::of("cracked_wall"), {"@.E#", "##MB"}, bomb), "right,right");
  EXPECT_EQ(cheat_past(pieces::patrol(), {"@.E", "###", "M.."}), "right,right");
}

TEST(Intent, IsNotShownByALevelThatNothingWins) {
  const Level level = board({"@#ME"}, {{'M', {marked(pieces::key())}}});
  EXPECT_THAT(check_level(level, {.intent = true}, {}, standard_catalog()).problems,
              ::testing::ElementsAre(HasSubstr("there is no win")));
  EXPECT_THAT(must(analyze(level, {}, nullptr, standard_catalog())).cheats.at(0).text(), HasSubstr("There is no win"));
}

TEST(Intent, CountsAFixedPieceThatChangesHowATurnGoes) {
  Level level = board({"@..M", "##E#"}, {{'M', {marked(pieces::wall())}}});
  EXPECT_EQ(must(find_cheats(level, {}, nullptr, standard_catalog())).at(0).kind, Cheat::Kind::found);
  level.move.name = "slippery";
  ASSERT_EQ(solve(play(level)).verdict, Verdict::solved);
  EXPECT_EQ(must(find_cheats(level, {}, nullptr, standard_catalog())).at(0).kind, Cheat::Kind::none);
  EXPECT_EQ(must(find_cheats(board({"@..M.E"}, {{'M', {marked(pieces::coin())}}}), {.max_states = 2}, nullptr,
                             standard_catalog()))
                .at(0)
                .kind,
            Cheat::Kind::unknown);
}

TEST(Intent, AgreesWithBruteForceOnRandomLevels) {
  std::map<Cheat::Kind, std::uint32_t> met;
  std::uint32_t pieces_met = 0;
  for (std::uint32_t seed = 0; seed < kSeeds; ++seed) {
    const Level plain = any_level(seed);
    if (naive_search(play(plain), kBruteStates).verdict != Verdict::solved) continue;
    for (const Spot spot : Layout(plain, standard_catalog()).spots_of(Role::piece)) {
      if (++pieces_met % 3 != 0) continue;
      Level level = plain;
      replace(level, spot, marked(level.board.at(spot.cell)[spot.index]));
      const NaiveResult wanted = brute_cheat(level, spot, kBruteStates);
      if (wanted.verdict == Verdict::unknown) continue;
      const Cheat cheat = must(find_cheats(level, {}, nullptr, standard_catalog())).at(0);
      EXPECT_EQ(std::ssize(cheat.actions), wanted.minimum) << seed << " " << cheat.label;
      ++met[cheat.kind];
    }
  }
  EXPECT_GT(met[Cheat::Kind::found], kSeeds / 10);
  EXPECT_GT(met[Cheat::Kind::none], kSeeds / 10);
}

TEST(Suggestions, MakeALevelSolvableWithinTheArea) {
  const Level level = board({"@#E", ".#."});
  const Suggestions found =
      must(suggest_edits(level, {SuggestionGoal::solvable, {{1, 0}, {1, 1}}}, {}, nullptr, standard_catalog()));
  ASSERT_EQ(found.best.size(), 2U);
  EXPECT_EQ(found.best[0].text, "Remove the wall at 1,1: it can then be won in 4 actions.");
  EXPECT_EQ(found.best[1].level, board({"@.E", ".#."}));
  EXPECT_EQ(found.summary, "2 of 2 edits make the level solvable.");
  EXPECT_THAT(must(suggest_edits(level, {SuggestionGoal::longer}, {}, nullptr, standard_catalog())).summary,
              HasSubstr("unsolvable"));
}

TEST(Suggestions, AreProvedAndTheSameOnAnyThreads) {
  Level level = board({"@..#", "....", "1.E2"});
  level.minimum = 3;
  for (const SuggestionGoal goal : {SuggestionGoal::longer, SuggestionGoal::unique}) {
    if (goal == SuggestionGoal::unique) level = board({"@..", "..E"});
    const Suggestions found = must(suggest_edits(level, {goal, {}, 1000}, {}, nullptr, standard_catalog()));
    const Suggestions threaded =
        must(suggest_edits(level, {goal, {}, 1000}, {.threads = 3}, nullptr, standard_catalog()));
    ASSERT_GT(found.best.size(), 2U);
    ASSERT_EQ(threaded.best.size(), found.best.size());
    for (std::size_t i = 0; i < found.best.size(); ++i) {
      const Suggestion& each = found.best[i];
      const BruteShortest wanted = brute_shortest(play(each.level));
      EXPECT_EQ(threaded.best[i].text, each.text);
      EXPECT_EQ(std::ssize(each.actions), wanted.minimum);
      EXPECT_TRUE(goal == SuggestionGoal::unique ? wanted.count == 1 : each.level.minimum > 3) << each.text;
    }
  }
}

TEST(Symmetry, TakesFlipsAndTurnsForTheSameLevel) {
  const Symbols patrols{{'-', {pieces::patrol()}}, {'|', {pieces::patrol({.axis = pieces::Axis::vertical})}}};
  const std::string shape = shape_of(board({"@1-", "2#E"}, patrols), standard_catalog());
  EXPECT_EQ(shape_of(board({"1#E", "@2-"}, patrols), standard_catalog()), shape);
  EXPECT_EQ(shape_of(board({"2@", "#1", "E|"}, patrols), standard_catalog()), shape);
  EXPECT_NE(shape_of(board({"2@", "#1", "E-"}, patrols), standard_catalog()), shape);
  EXPECT_NE(shape_of(board({"-1@", "E#2"}, patrols), standard_catalog()), shape) << "the patrol sets off the other way";
}

TEST(Generator, RunsOutOfDistinctLevels) {
  // Two pieces on a square of four cells are side by side or across a corner.
  const Generated made =
      must(generate_levels(board({"@.", ".E"}), {.count = 3, .attempts = 60}, {}, nullptr, standard_catalog()));
  EXPECT_EQ(made.levels.size(), 2U);
  EXPECT_EQ(made.summary, "Kept 2 of 3 levels in 60 attempts (58 the same as another).");
}

TEST(Generator, ChangesOnlyTheMarkedAreaAndKeepsToTheRecipe) {
  const Level pattern = board({"@????", ".????", "?????", "#?E??"}, {{'?', {EntitySpec::of("vary")}}});
  Recipe recipe{.count = 6, .seed = 5, .place = {must(parse_scatter("wall=3..5"))}, .minimum = {6, 8}};
  const Generated made = must(generate_levels(pattern, recipe, {}, nullptr, standard_catalog()));
  ASSERT_EQ(made.levels.size(), 6U) << made.summary;
  for (const Level& level : made.levels) {
    const std::size_t walls = Layout(level, standard_catalog()).spots_of(Role::wall).size();
    EXPECT_TRUE(walls >= 4 && walls <= 6 && level.minimum >= 6 && level.minimum <= 8);
    EXPECT_EQ(level.minimum, naive_search(play(level), 100).minimum);
    EXPECT_TRUE(wins_with(play(level), level.solution.value()));
    for (const Cell cell : {Cell{0, 0}, Cell{0, 1}, Cell{2, 3}})
      EXPECT_EQ(level.board.at(cell), pattern.board.at(cell));
    EXPECT_EQ(write_level(level).find("vary"), std::string::npos);
  }
  EXPECT_EQ(must(generate_levels(pattern, recipe, {.threads = 3}, nullptr, standard_catalog())).levels, made.levels);
  recipe.seed = 6;
  EXPECT_NE(must(generate_levels(pattern, recipe, {}, nullptr, standard_catalog())).levels, made.levels);
}

TEST(Generator, CarvesMazesThatReachWhatLiesBeside) {
  const Level pattern = board({"#??????#", "@??????#", "#??????#", "#??????E"}, {{'?', {EntitySpec::of("vary")}}});
  const Generated made = must(generate_levels(pattern, {.count = 3, .maze = true}, {}, nullptr, standard_catalog()));
  EXPECT_EQ(made.levels.size(), 3U);
  EXPECT_EQ(made.summary.find("unsolvable"), std::string::npos) << made.summary;
}

TEST(Generator, RefusesARecipeThatCannotApply) {
  const auto error = [](const Level& level, const std::string& place) {
    return generate_levels(level, {.place = {must(parse_scatter(place))}}, {}, nullptr, standard_catalog())
        .error()
        .message;
  };
  EXPECT_THAT(error(board({"@.E"}), "bx=1"), HasSubstr("unknown prefab \"bx\""));
  EXPECT_THAT(error(board({"@.E"}), "box+exit=1.."), HasSubstr("4 pieces do not fit"));
  EXPECT_THAT(error(board({"..E"}), "coin=1"), HasSubstr("no agent"));
  for (const char* text : {"box", "=2", "box=", "box=..", "box=4..2", "box+=1", "box=-1", "box=1.5"})
    EXPECT_FALSE(parse_scatter(text)) << text;
}

TEST(Generator, MakesLevelsFromEveryBundledTemplate) {
  const std::vector<std::string> paths = must(list_pack(source_path("levels/templates")));
  ASSERT_GE(paths.size(), 3U);
  for (const std::string& path : paths)
    EXPECT_EQ(
        must(generate_levels(must(load_level(path)), {.count = 3}, {}, nullptr, standard_catalog())).levels.size(), 3U)
        << path;
}

}  // namespace
}  // namespace gridwright::testing
