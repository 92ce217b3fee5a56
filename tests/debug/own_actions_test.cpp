// Levels with more actions than the standard seven, through every tool.

#include "tests/support/own_actions.hpp"

#include <gmock/gmock.h>

#include "app/cli/env_server.hpp"
#include "engine/analysis/analysis.hpp"
#include "engine/analysis/suggestions.hpp"
#include "engine/base/json.hpp"
#include "engine/debug/play_file.hpp"
#include "engine/debug/why.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/formats/shipping.hpp"
#include "engine/generate/generator.hpp"
#include "engine/level/to_state.hpp"
#include "engine/platform/files.hpp"
#include "engine/play/faults.hpp"
#include "engine/play/fingerprint.hpp"
#include "engine/publish/check.hpp"
#include "engine/solver/walk_map.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/brute_force.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/random_levels.hpp"

namespace gridwright::testing {
namespace {

using ::testing::Contains;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;

/// By the number of fillers. With the most, the table is full.
class OwnActions : public ::testing::TestWithParam<int> {
 protected:
  /// What a command prints, with its errors.
  std::string printed(const std::vector<std::string>& arguments, int status = 0) const {
    std::vector<const char*> argv{"gridwright"};
    for (const std::string& argument : arguments) argv.push_back(argument.c_str());
    ::testing::internal::CaptureStdout();
    ::testing::internal::CaptureStderr();
    const int found = cli::run_command_line(static_cast<int>(argv.size()), argv.data(), catalog, standard_style());
    std::string text = ::testing::internal::GetCapturedStdout();
    text += ::testing::internal::GetCapturedStderr();
    EXPECT_EQ(found, status) << text;
    return text;
  }
  Level with_solution() const {
    Level stored = level;
    stored.solution = win;
    stored.minimum = static_cast<int>(win.size());
    return stored;
  }

  static constexpr const char* kWin = "right,right,chant,right,right,right,right";
  TemporaryFolder folder;
  const Catalog catalog = chanting_catalog(GetParam());
  /// The way round the curtain is longer, and the chant is said in the middle of a plain walk.
  const Level level = curtained({"@....|E", "..###..", "......."});
  const State start = play(level, "", catalog);
  const std::vector<Action> win = must(start.actions().parse_list(kWin));
  const Action chant = win[2];
  const std::string file = folder.write("level.json", write_level(level, catalog));
};

TEST_P(OwnActions, BothSearchesFindTheWinThatNeedsTheLastAction) {
  EXPECT_EQ(static_cast<int>(chant), 8 + GetParam());
  SearchSpace space = narrow(start);
  std::erase_if(space.actions, is_own_action);
  ASSERT_TRUE(WalkMap::of(space, FloorPlan::of(start).value())) << "only the own actions keep walks from being folded";
  for (const bool promises : {false, true}) {
    const Catalog other = chanting_catalog(GetParam(), promises);
    for (const bool plain : {false, true})
      EXPECT_EQ(solve(play(level, "", other), {.plain = plain}).actions, win) << promises << plain;
  }
}

TEST_P(OwnActions, TheSolverAgreesWithASearchOfWholeStates) {
  int chanted = 0;
  int unsolvable = 0;
  for (std::uint32_t seed = 0; seed < 60; ++seed) {
    Mulberry32 random(seed);
    std::vector<std::string> rows(3, ".....");
    for (const char piece : std::string_view("###|||$^c")) {
      const std::uint32_t cell = random.below(15);
      rows[cell / 5][cell % 5] = piece;
    }
    rows[random.below(3)][3] = '|';
    rows[random.below(3)][0] = '@';
    rows[random.below(3)][4] = 'E';
    const State state = play(curtained(rows), "", catalog);
    const NaiveResult expected = naive_search(state, 100'000);
    for (const bool plain : {false, true}) {
      const Solution found = solve(state, {.plain = plain});
      EXPECT_EQ(std::pair(found.verdict, found.minimum()), std::pair(expected.verdict, expected.minimum)) << seed;
      chanted += std::ranges::count(found.actions, chant) > 0 ? 1 : 0;
    }
    unsolvable += expected.verdict == Verdict::unsolvable ? 1 : 0;
  }
  EXPECT_GT(chanted, 10);
  EXPECT_GT(unsolvable, 0);
}

TEST_P(OwnActions, TheAnalysisCountsThem) {
  // An own action that does nothing is one more way to wait, and the second level is won only after a wait.
  Level waiting = curtained({"@..|E"});
  waiting.objective = {"survive_exit", Value::object({{"turns", 6}})};
  for (const Level& each : {level, waiting}) {
    const Analysis analysis = must(analyze(each, {}, nullptr, catalog));
    const State state = play(each, "", catalog);
    EXPECT_EQ(analysis.shortest.count, brute_shortest(state).count);
    EXPECT_EQ(analysis.census.states_by_depth, brute_census(state, 1000).value().states_by_depth);
    EXPECT_THAT(analysis.best_score->actions, Contains(chant));
  }
}

TEST_P(OwnActions, OpeningAMarkedPieceByOneIsAUseOfIt) {
  const auto cheat_in = [&](const std::vector<std::string>& rows) {
    const Level marked = board(rows, {{'|', {EntitySpec::of("curtain").add("must_use")}}});
    return must(analyze(marked, {}, nullptr, catalog)).cheats.at(0).kind;
  };
  EXPECT_EQ(cheat_in({"@..|E"}), Cheat::Kind::none);
  EXPECT_EQ(cheat_in({"@..|E", "....."}), Cheat::Kind::found);
}

TEST_P(OwnActions, SuggestionsAndGeneratedLevelsUseThem) {
  const Suggestions found = must(suggest_edits(curtained({"@#.|E"}), {SuggestionGoal::solvable}, {}, nullptr, catalog));
  ASSERT_THAT(found.best, Not(IsEmpty()));
  EXPECT_THAT(found.best[0].actions, Contains(chant));
  const Generated made =
      must(generate_levels(curtained({"@..|.E"}), {.place = {{{"coin"}, {1, 1}}}}, {}, nullptr, catalog));
  EXPECT_THAT(*made.levels.at(0).solution, Contains(chant));
}

TEST_P(OwnActions, AStoredSolutionIsSavedByNameAndChecked) {
  EXPECT_THAT(must(save_level(with_solution(), file, catalog)), HasSubstr("\"chant\""));
  const Level loaded = must(load_level(file, catalog));
  EXPECT_EQ(loaded.solution, win);
  EXPECT_THAT(check_level(loaded, {.solution = true, .minimum = true}, {}, catalog).problems, IsEmpty());
  EXPECT_THAT(load_level(file).error().text(), HasSubstr("/solution/2"));

  Value document = level_to_value(loaded, catalog);
  document.set("solution", Value::list({"right", "chnat"}));
  const Error misspelt = level_from_value(document, catalog).error();
  EXPECT_EQ(misspelt.place, "/solution/1");
  EXPECT_THAT(misspelt.message, HasSubstr("chant"));
}

TEST_P(OwnActions, ASolutionWhoseActionHasLeftTheLevelIsRefusedInWords) {
  Level stale = with_solution();
  stale.board = curtained({"@.....E"}).board;
  EXPECT_FALSE(Reducer::apply(must(Reducer::init(stale, {}, catalog)), chant));
  EXPECT_THAT(problem_lines(validate_in_play(stale, catalog), Severity::warning),
              Contains(HasSubstr("not end in a win")));
  EXPECT_THAT(check_level(stale, {}, {}, catalog).problems, Contains(HasSubstr("unknown action at 3")));
  EXPECT_THAT(save_level(stale, file, catalog).error().text(), HasSubstr("/solution/2"));
}

TEST_P(OwnActions, ASolutionSurvivesAnExportAndATiledMap) {
  printed({"export", file, folder.write("second.json", write_level(level, catalog)), "-o", folder / "pack"});
  EXPECT_EQ(must(load_pack(folder / "pack", catalog)).at(0).solution, win);
  must(save_level(with_solution(), file, catalog));
  printed({"convert", file, "-o", folder / "map.tmj"});
  printed({"convert", folder / "map.tmj", "-o", folder / "back.json"});
  EXPECT_EQ(must(load_level(folder / "back.json", catalog)).solution, win);
}

TEST_P(OwnActions, ATranscriptNamesThemAndIsRechecked) {
  Transcript transcript = must(make_transcript(level, 0, win, catalog));
  EXPECT_EQ(transcript.actions.at(2), "chant");
  EXPECT_EQ(transcript.result.status, GameStatus::won);
  EXPECT_TRUE(must(recheck_transcript(level, transcript, catalog)).ok());
  transcript.actions[2] = "sing";
  const TranscriptProblem problem = must(recheck_transcript(level, transcript, catalog)).problems.at(0);
  EXPECT_EQ(problem.code, "unknown_action");
  EXPECT_THAT(problem.message, HasSubstr(",chant"));
  EXPECT_NE(fingerprint_of(play(board({"@E"}), "", catalog)), fingerprint_of(play(board({"@E"}))));
}

TEST_P(OwnActions, ASavedPlayKeepsThemAndTheDebuggerExplainsThem) {
  Timeline timeline(must(Recording::of(level, catalog)));
  timeline.act(chant);
  EXPECT_EQ(why_blocked(timeline).at(0).text, "no curtain hears it");
  for (const Action action : std::span(win).first(3)) timeline.act(action);
  EXPECT_THAT(why_blocked(timeline), IsEmpty());
  for (const Action action : std::span(win).subspan(3)) timeline.act(action);
  must(save_play(timeline, folder / "play.json"));
  EXPECT_EQ(must(load_play(folder / "play.json", catalog)).state().status(), GameStatus::won);
}

TEST_P(OwnActions, AnAgentIsOfferedThem) {
  AgentGame game = must(AgentGame::of(level, 0, 100, catalog));
  const auto number = static_cast<std::size_t>(chant);
  EXPECT_EQ(game.masks().legal.count(), number + 1);
  EXPECT_FALSE(game.masks().useful[number]);
  must(game.step(Action::right));
  must(game.step(Action::right));
  EXPECT_TRUE(game.masks().useful[number]);
  EXPECT_FALSE(game.step(static_cast<Action>(number + 1)));

  cli::EnvServer server({{file, 0, level}}, {}, 100, catalog);
  EXPECT_EQ(server.answer(std::string(R"({"op": "reset"})"))["legal_actions"].items().back(), "chant");
  server.answer(std::string(R"({"op": "step", "action": "chant"})"));
  server.answer(R"({"op": "step", "action": )" + std::to_string(number) + "}");
  EXPECT_THAT(server.answer(std::string(R"({"op": "transcript"})"))["transcript"]["actions"].items(),
              ElementsAre("chant", "chant"));
}

TEST_P(OwnActions, TheCommandLineReadsAndPrintsThem) {
  for (const char* command : {"solve", "analyze"}) {
    EXPECT_THAT(printed({command, file}), HasSubstr(kWin));
    EXPECT_EQ(must(parse_json(printed({command, file, "--json"})))["actions"].items().at(2), "chant");
  }
  EXPECT_THAT(printed({"run", file, "--actions", kWin, "--transcript", folder / "won.json"}), HasSubstr("chant: "));
  printed({"replay", file, folder / "won.json"});
  EXPECT_THAT(printed({"trace", file, "--actions", kWin}), HasSubstr("turn 3: chant\n  open_curtains"));
  for (const char* command : {"run", "trace"})
    EXPECT_THAT(printed({command, file, "--actions", "right,chnat"}, 2), HasSubstr("--actions: action 2: "));
  const std::string sealed = folder.write("sealed.json", write_level(curtained({"@..|E"}), catalog));
  EXPECT_THAT(printed({"eval", sealed, "--agent", "random"}), HasSubstr("won"));
  EXPECT_THAT(printed({"schema"}), HasSubstr("\"shrug\""));
}

INSTANTIATE_TEST_SUITE_P(Fillers, OwnActions, ::testing::Values(2, static_cast<int>(ActionTable::kMostActions) - 9));

}  // namespace
}  // namespace gridwright::testing
