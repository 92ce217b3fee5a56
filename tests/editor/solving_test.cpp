#include "app/editor/commands/command.hpp"
#include "app/editor/core/editor.hpp"
#include "app/editor/core/searches.hpp"
#include "app/editor/solving/must_use.hpp"
#include "app/editor/workspace/file_actions.hpp"
#include "engine/formats/shipping.hpp"
#include "engine/level/design_marks.hpp"
#include "engine/platform/files.hpp"
#include "tests/editor/editing.hpp"
#include "tests/support/process.hpp"

namespace gridwright::editor {
namespace {

using gridwright::testing::actions;
using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

class Solving : public ::testing::Test {
 protected:
  void open(const Level& level) {
    editor.add_tab(level);
    editor.settle();
  }
  /// Runs each command, and waits for what it starts.
  void run(std::initializer_list<const char*> ids) {
    for (const char* id : ids) {
      EXPECT_TRUE(run_command(editor, id)) << id;
      editor.settle();
    }
  }
  void paint(Cell cell) { drag(editor.toolbox, document(), cell, cell); }

  Tab& tab() const { return *editor.tab(); }
  Document& document() const { return tab().document; }
  Findings& findings() const { return *tab().findings; }
  std::string verdict() const {
    return findings().result() != nullptr ? verdict_text((*findings().result())->solution) : "";
  }
  int fatal_turn() const { return searches.hints.fatal_turn().value_or(FatalTurn{{0, -1}}).point.turn; }

  /// The box must go right. Pushed up against the wall, it is lost.
  static Level warehouse() {
    Level level = board({".....", "@$.E.", "....."});
    level.objective = {"push"};
    return level;
  }

  testing::TemporaryFolder home;
  Editor editor{{home / "config", home / "state", {}, {}}, standard_catalog()};
  Searches& searches = *editor.searches;
};

TEST_F(Solving, AVerdictGoesWithAnEditAndComesBackWithUndo) {
  open(board({"@.E", "..."}));
  EXPECT_EQ(verdict(), "Minimum 2");
  paint({1, 0});
  EXPECT_EQ(verdict(), "");
  editor.settle();
  EXPECT_EQ(verdict(), "Minimum 4");
  document().undo();
  searches.follow();
  EXPECT_EQ(verdict(), "Minimum 2");
  EXPECT_EQ(searches.solver.search(), nullptr);
}

TEST_F(Solving, RenamingNeedsNoNewSearch) {
  open(board({"@.E"}));
  document().edit("Rename", [](Draft& draft) { draft.level.name = "Corridor"; });
  searches.follow();
  EXPECT_EQ(verdict(), "Minimum 2");
}

TEST_F(Solving, AStrokeHasAVerdictThatTheDocumentGetsOnlyOnRelease) {
  open(board({"@.E", "..."}));
  editor.toolbox.press(document(), over({1, 0}), Button::left);
  editor.settle();
  EXPECT_EQ(verdict(), "Minimum 4");
  EXPECT_FALSE(run_command(editor, "level.store_proof"));
  editor.toolbox.cancel();
  searches.follow();
  EXPECT_EQ(verdict(), "Minimum 2");

  editor.toolbox.press(document(), over({1, 0}), Button::left);
  editor.toolbox.point(document(), over({1, 1}));
  editor.settle();
  editor.toolbox.release(document());
  searches.follow();
  EXPECT_EQ(verdict(), "Unsolvable");
}

TEST_F(Solving, ASearchThatIsCutShortKeepsWhatAnEarlierOneFound) {
  editor.settings.solve_while_editing = false;
  open(board({"@..E"}));
  const std::vector<Action> win{Action::wait, Action::right, Action::right, Action::right};
  findings().file(findings().game(), Proof{{Verdict::unknown, Limit::time, {}, 2, win}, {}});
  findings().file(findings().game(), Proof{{Verdict::unknown, Limit::cancelled, {}, 1, {}}, {}});
  EXPECT_EQ(verdict(), "Solvable, between 2 and 4");
  run({"level.watch_solution"});
  EXPECT_EQ(tab().play->timeline().last_turn(), 4);
  run({"level.solve"});
  EXPECT_EQ(verdict(), "Minimum 3");
}

/// Nothing is searched, so all that is known comes from wins.
class OwnWins : public Solving {
 protected:
  OwnWins() {
    editor.settings.solve_while_editing = false;
    open(board({"@.E", "...", "..."}));
  }
  void win_in_four() { run({"play.toggle", "play.down", "play.right", "play.right", "play.up"}); }
  const Level& level() const { return document().level(); }
};

TEST_F(OwnWins, AWinCountsAtOnceAndIsStoredInOneStep) {
  run({"play.toggle", "play.down", "play.down", "play.take_back", "play.right", "play.right"});
  EXPECT_FALSE(run_command(editor, "level.store_play"));
  run_command(editor, "play.up");
  searches.follow();
  EXPECT_EQ(verdict(), "Solvable, at most 4");
  run({"level.store_play"});
  EXPECT_EQ(level().solution, actions("drru"));
  EXPECT_EQ(level().stars, suggest_stars(4));
  EXPECT_EQ(level().minimum, std::nullopt);
  EXPECT_EQ(document().current_step(), 1U);
  EXPECT_FALSE(run_command(editor, "level.store_play"));
}

TEST_F(OwnWins, OnlyAShorterPlayReplacesASolutionAndTheDesignersStarsStay) {
  document().edit("Stars", [](Draft& draft) { draft.level.stars = {4, 20}; });
  win_in_four();
  run({"level.store_play", "play.restart", "play.wait", "play.down", "play.right", "play.right", "play.up"});
  EXPECT_THAT(refusal_of(find_command("level.store_play"), editor), HasSubstr("a solution of 4 actions"));
  run({"play.restart", "play.right", "play.right", "level.store_play"});
  EXPECT_EQ(level().solution, actions("rr"));
  EXPECT_EQ(level().stars, (StarThresholds{4, 20}));
}

TEST_F(OwnWins, StarsGoByAProvedMinimumThoughThePlayIsLonger) {
  findings().file(findings().game(), Proof{{Verdict::solved, Limit::none, actions("rr")}, {}});
  win_in_four();
  run({"level.store_play"});
  EXPECT_EQ(level().stars, suggest_stars(2));
  run({"play.stop", "edit.undo"});
  document().edit("Stars", [](Draft& draft) { draft.level.stars = {2, 3}; });
  win_in_four();
  run({"level.store_play"});
  EXPECT_EQ(level().minimum, 2);
  EXPECT_EQ(level().solution, actions("drru"));
  EXPECT_EQ(level().stars, (StarThresholds{2, 3}));
}

TEST_F(OwnWins, APlayIsStoredAfterASearchHasFailedAndRefutesALongerMinimum) {
  document().edit("Minimum", [](Draft& draft) { draft.level.minimum = 5; });
  win_in_four();
  searches.follow();
  findings().file(findings().game(), Error{"", "", "the search failed"});
  ASSERT_EQ(findings().known(), nullptr);
  EXPECT_TRUE(run_command(editor, "level.store_play"));
  EXPECT_EQ(level().solution, actions("drru"));
  EXPECT_EQ(level().minimum, std::nullopt);
}

TEST_F(OwnWins, StarsGoByTheShortestKnownWinAndAPlayThatMissesThemGivesWayToIt) {
  findings().file(findings().game(), Proof{{Verdict::unknown, Limit::time, {}, 1, actions("rr")}, {}});
  run({"play.toggle", "play.wait", "play.right", "play.right"});
  EXPECT_FALSE(run_command(editor, "level.store_shorter"));
  run({"level.store_play"});
  EXPECT_THAT(level().solution.value(), SizeIs(3));
  EXPECT_EQ(level().stars, suggest_stars(2));

  run({"play.stop", "edit.undo", "play.toggle", "play.restart"});
  for (int i = 0; i < suggest_stars(2).three; ++i) run({"play.wait"});
  run({"play.right", "play.right"});
  EXPECT_THAT(refusal_of(find_command("level.store_play"), editor), HasSubstr("A shorter win is known"));
  run({"level.store_shorter"});
  EXPECT_EQ(level().solution, actions("rr"));
  EXPECT_EQ(level().stars, suggest_stars(2));
  EXPECT_FALSE(run_command(editor, "level.store_shorter"));
}

TEST_F(OwnWins, AnAnalysisSharesItsWin) {
  win_in_four();
  run({"play.stop", "analysis.run"});
  EXPECT_EQ(findings().known()->best_win(), actions("rr"));
}

/// Too hard to prove in a list's search, and quick to win.
class UnprovedPack : public Solving {
 protected:
  UnprovedPack() {
    Level level = board({"@...........", ".$.$.$.$.$..", "............", "..$.$.$.$.$.", "............", "............",
                         ".$.$.$.$....", "............", "EEEEEEEEEEEE", "E..........E"});
    level.objective = {"push"};
    must(make_folder(home / "pack"));
    path = home.write("pack/a.json", write_level(level));
  }

  std::string path;
};

TEST_F(UnprovedPack, TheFirstWinIsFiledWhileTheSearchGoesOn) {
  editor.settings.solve_while_editing = false;
  ASSERT_TRUE(open_path(editor, path));
  searches.solve();
  searches.solver.finish();
  ASSERT_NE(tab().solvable(), nullptr);
  EXPECT_NE(searches.solver.search(), nullptr);
  searches.stop();
  editor.settle();
  EXPECT_EQ(tab().solvable()->limit, Limit::cancelled);
}

TEST_F(Solving, TheBrowsersWinGoesToALevelOpenedFromIt) {
  editor.settings.solve_while_editing = false;
  must(make_folder(home / "pack"));
  home.write("pack/a.json", write_level(board({"@.E", "..."})));
  ASSERT_TRUE(open_path(editor, home / "pack"));
  // As if its search had been cut short.
  const_cast<Browser::Entry&>(editor.browser->entries().at(0)).solution =  // NOLINT(*-const-cast)
      Solution{Verdict::unknown, Limit::time, {}, 1, actions("drru")};
  open_from_browser(editor, 0);
  editor.settle();
  EXPECT_EQ(verdict(), "Solvable, at most 4");
}

TEST_F(OwnWins, AWhatIfIsNoWin) {
  run({"play.toggle"});
  must(tab().play->what_if({{tab().play->state().agent(), "position", "x"}, 1}));
  run({"play.right"});
  ASSERT_EQ(tab().play->state().status(), GameStatus::won);
  EXPECT_EQ(verdict(), "");
  EXPECT_FALSE(run_command(editor, "level.store_play"));
}

TEST_F(OwnWins, TheLastWinIsTriedAgainAfterAnEditAndAStoredOneStaysWhileItWins) {
  win_in_four();
  run({"play.stop"});
  paint({0, 2});
  editor.settle();
  EXPECT_EQ(verdict(), "Solvable, at most 4");
  run({"level.store_proof"});
  EXPECT_EQ(level().minimum, std::nullopt);
  paint({1, 2});
  EXPECT_EQ(level().solution, actions("drru"));
  paint({1, 1});
  editor.settle();
  EXPECT_EQ(level().solution, std::nullopt);
  EXPECT_EQ(verdict(), "");
}

TEST_F(OwnWins, AWinThatMeetsTheLowerBoundIsTheMinimum) {
  findings().file(findings().game(), Proof{{Verdict::unknown, Limit::time, {}, 2}, {}});
  win_in_four();
  EXPECT_EQ(verdict(), "Solvable, between 2 and 4");
  run({"play.restart", "play.right", "play.right", "level.store_play"});
  EXPECT_EQ(verdict(), "Minimum 2");
  EXPECT_EQ(level().minimum, 2);
}

TEST_F(OwnWins, AStoredSolutionGivesAVerdictAndHintsWithNoSearch) {
  Level stored = level();
  stored.solution = actions("drru");
  open(stored);
  EXPECT_EQ(verdict(), "Solvable, at most 4");
  run({"play.toggle", "play.down", "hint.ask"});
  EXPECT_EQ(searches.hints.shown_hint()->best_found, actions("rru"));
  run({"hint.take", "hint.ask"});
  EXPECT_EQ(searches.hints.shown_hint()->verdict, Verdict::solved);
}

TEST_F(Solving, HiddenVerdictsShowOnlyWhenAskedForAndUntilTheNextEdit) {
  open(board({"@.E", "..."}));
  run({"analysis.show_visits", "solver.hide"});
  EXPECT_EQ(verdict(), "");
  EXPECT_FALSE(tab().thresholds());
  EXPECT_EQ(searches.analyzer.heat(), nullptr);
  EXPECT_FALSE(run_command(editor, "level.watch_solution"));
  run({"level.solve"});
  EXPECT_EQ(verdict(), "Minimum 2");
  EXPECT_FALSE(tab().shows_solution);
  paint({1, 0});
  editor.settle();
  EXPECT_EQ(verdict(), "");
  EXPECT_EQ(findings().outdated(), nullptr);
  editor.shut_down();
  EXPECT_TRUE(load_settings(home / "config/settings.json").hide_verdicts);
}

TEST_F(Solving, TakingHintsWinsInTheMinimumFromWhereverThePlayIs) {
  open(board({"@#E", "..."}));
  run({"play.toggle", "play.down", "play.right"});
  EXPECT_EQ(searches.hints.shown_hint(), nullptr);
  run({"hint.ask"});
  EXPECT_THAT(searches.hints.shown_hint()->actions, ElementsAre(Action::right, Action::up));
  run({"play.take_back"});
  EXPECT_EQ(searches.hints.shown_hint(), nullptr);
  run({"hint.take", "hint.take", "hint.take"});
  EXPECT_EQ(tab().play->state().status(), GameStatus::won);
  EXPECT_EQ(tab().play->state().turn(), 4);
}

TEST_F(Solving, TheTurnThatLostTheWinIsFoundOnItsBranchAlone) {
  open(warehouse());
  run({"play.toggle", "play.down", "play.right"});
  EXPECT_EQ(fatal_turn(), -1);
  // Played faster than the searches go.
  for (const Action action : {Action::up, Action::down, Action::right, Action::left, Action::wait})
    tab().play->act(action);
  editor.settle();
  EXPECT_EQ(fatal_turn(), 3);
  EXPECT_TRUE(searches.hints.fatal_turn()->is_exact);
  run({"hint.fatal_turn", "hint.ask"});
  EXPECT_EQ(tab().play->timeline().cursor().turn, 3);
  EXPECT_EQ(searches.hints.shown_hint()->verdict, Verdict::unsolvable);
  run({"play.take_back", "play.left"});
  EXPECT_EQ(fatal_turn(), -1);
}

TEST_F(Solving, NoTurnIsBlamedInAnUnsolvableLevelNorWhileVerdictsAreHidden) {
  open(board({"@.#E"}));
  run({"play.toggle", "play.right"});
  EXPECT_EQ(fatal_turn(), -1);
  open(warehouse());
  run({"solver.hide", "hint.always", "play.toggle", "play.down", "play.right", "play.up"});
  EXPECT_EQ(fatal_turn(), -1);
  EXPECT_EQ(searches.hints.shown_hint(), nullptr);
  run({"hint.ask"});
  EXPECT_EQ(fatal_turn(), 3);
}

TEST_F(Solving, AHintFollowsAWhatIf) {
  open(board({"@...E"}));
  run({"play.toggle", "hint.always"});
  const Entity agent = tab().play->state().agent();
  for (const int x : {2, 3}) {
    must(tab().play->what_if({{agent, "position", "x"}, x}));
    editor.settle();
    EXPECT_EQ(searches.hints.shown_hint()->minimum(), 4 - x);
  }
}

TEST_F(Solving, TheAnalysisSelectsWhatPlaysNoPartAndAHeatMapKeepsItCurrent) {
  open(board({"@.E", "..^"}));
  EXPECT_FALSE(run_command(editor, "analysis.select_unneeded"));
  run({"analysis.run", "analysis.select_unneeded"});
  EXPECT_THAT(document().selection(), ElementsAre(top(document(), {2, 1})));
  run({"analysis.select_unvisited"});
  EXPECT_THAT(searches.suggester.area(), ElementsAre(Cell{0, 1}, Cell{1, 1}, Cell{2, 1}));

  run({"analysis.show_visits"});
  EXPECT_THAT(searches.analyzer.heat()->values, ElementsAre(1, 1, 1, std::nullopt, std::nullopt, std::nullopt));
  paint({1, 0});
  EXPECT_FALSE(searches.analyzer.analysis().is_current);
  EXPECT_FALSE(run_command(editor, "analysis.watch_best_score"));
  editor.settle();
  EXPECT_THAT(searches.analyzer.heat()->values, ElementsAre(1, std::nullopt, 1, 1, 1, 1));
  editor.add_tab(board({"@E"}));
  EXPECT_EQ(searches.analyzer.analysis().value, nullptr);
}

TEST_F(Solving, TheClosestAttemptAtAnUnsolvableLevelCanBeWatched) {
  open(board({"@..#E"}));
  run({"analysis.run", "analysis.watch_closest", "debug.end"});
  const State& state = tab().play->state();
  EXPECT_EQ(state.world().cell_of(state.agent()), (Cell{2, 0}));
}

TEST_F(Solving, AMarkedPieceThatCanBeSkippedIsReportedUntilItCannot) {
  open(board({"@.E", ".^."}));
  select_box(document(), {{0, 0}, {1, 1}});
  run({"intent.toggle"});
  EXPECT_TRUE(top_piece(document(), {1, 1}).has<MustUse>());
  EXPECT_FALSE(top_piece(document(), {0, 0}).has<MustUse>());
  EXPECT_FALSE(top_piece(document(), {1, 0}).has<MustUse>());
  ASSERT_NE(searches.analyzer.first_cheat(), nullptr);
  run({"intent.watch"});
  EXPECT_EQ(tab().play->timeline().last_turn(), 2);
  run({"play.stop"});
  paint({1, 0});
  editor.settle();
  EXPECT_EQ(searches.analyzer.cheats().current()->at(0).kind, Cheat::Kind::none);
  document().select({top(document(), {1, 1})});
  run({"intent.toggle"});
  EXPECT_THAT(*searches.analyzer.cheats().current(), IsEmpty());
}

TEST_F(Solving, ASuggestionKeepsToTheSelectionAndIsOneUndoStep) {
  open(board({"@#E", ".#."}));
  select_box(document(), {{1, 1}, {1, 1}});
  run({"suggest.solvable"});
  ASSERT_THAT((*searches.suggester.advice())->suggestions.best, SizeIs(1));
  searches.suggester.apply(0);
  EXPECT_EQ(picture(document()), (Rows{"@#E", "..."}));
  EXPECT_EQ(searches.suggester.advice(), nullptr);
  document().undo();
  EXPECT_EQ(picture(document()), (Rows{"@#E", ".#."}));
  EXPECT_NE(searches.suggester.advice(), nullptr);
}

TEST_F(Solving, GeneratesWhatTheLibraryDoesAndOpensAndSavesIt) {
  Level pattern = board({"@...", "....", "...E"});
  pattern.name = "Field";
  open(pattern);
  Generation& generation = searches.generation;
  generation.form = {.count = 3, .seed = 7, .place = "wall=1..3, spike=1", .minimum = " 3.. "};
  searches.generate();
  editor.settle();
  const Recipe recipe{3, 7, {{{"wall"}, {1, 3}}, {{"spike"}, {1, 1}}}, false, {.low = 3}};
  const std::vector<Level> expected = must(generate_levels(pattern, recipe, {}, nullptr, standard_catalog())).levels;
  ASSERT_THAT(expected, SizeIs(3));
  EXPECT_TRUE(std::ranges::equal(generation.levels(), expected));
  searches.open_generated(1);
  EXPECT_EQ(picture(document()), picture(expected[1]));
  EXPECT_TRUE(tab().is_modified());
  searches.save_generated();
  std::get<FileRequest>(editor.dialogs.front()).accept(home / "made");
  EXPECT_THAT(editor.browser->entries(), SizeIs(3));

  generation.form.minimum = "many";
  EXPECT_THAT(generation.form.recipe().error().text(), HasSubstr("Minimum"));
}

TEST_F(Solving, ExportsALevelOnlyOnceItIsProved) {
  open(board({"@#E"}));
  run({"file.export"});
  Exporting& exporting = searches.exporting;
  exporting.options.destination = home / "out/level.json";
  exporting.start();
  EXPECT_EQ(exporting.result(), nullptr);
  editor.settle();
  EXPECT_EQ(must(*exporting.result()).front().remark, "it is unsolvable");
  EXPECT_FALSE(load_level(home / "out/level.json"));

  editor.dialogs.clear();
  open(warehouse());
  exporting.start();
  editor.settle();
  EXPECT_EQ(must(load_level(home / "out/level.json")).minimum, 2);
}

TEST_F(Solving, ExportsTheOpenPackWithItsUnsavedEdits) {
  must(make_folder(home / "pack"));
  home.write("pack/a.json", write_level(warehouse()));
  const std::string path = home.write("pack/b.json", write_level(board({"@.E", "..."})));
  ASSERT_TRUE(open_path(editor, home / "pack") && open_path(editor, path));
  document().edit("Wall", [](Draft& draft) { draft.level.board.add({1, 0}, EntitySpec::of("wall")); });
  run({"file.export_pack"});
  searches.exporting.with_atlas = true;
  searches.exporting.start();
  editor.settle();
  const std::vector<Level> levels = must(load_pack(home / "pack-export"));
  ASSERT_THAT(levels, SizeIs(2));
  EXPECT_EQ(levels[1].name, "b");
  EXPECT_EQ(levels[1].minimum, 4);
  EXPECT_TRUE(load_texture_map(home / "pack-export/atlas"));
}

}  // namespace
}  // namespace gridwright::editor
