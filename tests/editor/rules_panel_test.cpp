#include "app/editor/core/searches.hpp"
#include "app/editor/model/definitions.hpp"
#include "app/editor/model/rule_edits.hpp"
#include "app/editor/model/rule_fixes.hpp"
#include "app/editor/model/rule_picture.hpp"
#include "engine/language/program.hpp"
#include "engine/render/settled.hpp"
#include "tests/editor/editor_fixture.hpp"

namespace gridwright::editor {
namespace {

constexpr const char* kLeapRule = "[ > agent | wall | ] -> [ | wall | agent ]";
constexpr const char* kCoinRule = "late [ agent coin ] -> [ agent ]";

class RulesPanel : public EditorFixture {
 protected:
  void open_with(const Rows& rows, const Lines& lines) const {
    Level level = board(rows);
    level.components.set("tile", json(R"({"fields": [{"name": "value", "type": "int"},
        {"name": "suit", "type": "enum", "choices": ["red", "blue"]}]})"));
    level.prefabs = {{"rock", EntitySpec::of("box").add("tile")}, {"pebble", EntitySpec::of("box").add("tile")}};
    level.rules = lines;
    editor->add_tab(level);
    editor->settings.solve_while_editing = true;
    show_rules(*editor);
    press("Ctrl+End");
    editor->settle();
  }

  RuleEditor& typist() const { return tab().rules.editor; }
  const Lines& rules() const { return document().level().rules; }
  void type(std::string_view text) const {
    for (const char letter : text) letter == '\n' ? press("Enter") : typist().type({&letter, 1});
  }
  void press(const std::string& chord) const {
    typist().press(chord, {editor->host.read_clipboard, editor->host.write_clipboard}, editor->is_playing());
  }
  int minimum() const {
    editor->settle();
    return tab().solved() != nullptr ? tab().solved()->minimum() : -1;
  }
  Rows offers() const {
    Rows words;
    for (const Completion& each : typist().completions()) words.push_back(each.text);
    return words;
  }
  void set_top(Cell cell, const EntitySpec& spec) const {
    document().edit("Set", [&](Draft& draft) { draft.level.board.set(cell, Stack({EntitySpec::of("floor"), spec})); });
  }
  /// Whether a stored minimum outlasts the edit, which is then undone.
  bool keeps_minimum(const std::function<void()>& edit) const {
    document().edit("Store", [](Draft& draft) { draft.level.minimum = 3; });
    const std::size_t step = document().current_step();
    edit();
    EXPECT_GT(document().current_step(), step);
    const bool is_kept = document().level().minimum.has_value();
    document().go_to_step(step);
    return is_kept;
  }
};

TEST_F(RulesPanel, ASpellOfTypingIsOneStep) {
  open_with({"@E"}, {});
  type("( one )\n( twoo");
  press("Backspace");
  type(" )");
  EXPECT_EQ(document().current_step(), 2U);
  press("Ctrl+Z");
  EXPECT_THAT(rules(), ElementsAre("( one )", ""));
  EXPECT_EQ(typist().text().caret(), (TextPlace{1, 0}));
  press("Ctrl+Z");
  EXPECT_THAT(rules(), IsEmpty());
  press("Ctrl+Y");
  press("Ctrl+Shift+Z");
  EXPECT_THAT(rules(), ElementsAre("( one )", "( two )"));
}

TEST_F(RulesPanel, CutsPastesAndMovesLines) {
  open_with({"@E"}, {"(a)", "(b)", "(c)"});
  press("Ctrl+Home");
  press("Ctrl+X");
  EXPECT_EQ(clipboard, "(a)\n");
  press("Down");
  press("Ctrl+V");
  press("Alt+Up");
  EXPECT_THAT(rules(), ElementsAre("(b)", "(c)", "(a)"));
  clipboard = std::string(language::kMostText, 'x');
  press("Ctrl+V");
  EXPECT_THAT(rules(), ElementsAre("(b)", "(c)", "(a)"));
  EXPECT_THAT(document().take_notices(), SizeIs(1));
}

TEST_F(RulesPanel, TakesNoMoreLinesThanAFileCanHold) {
  open_with({"@E"}, {"(a)"});
  clipboard = std::string(language::kMostLines, '\n');
  press("Ctrl+V");
  EXPECT_THAT(rules(), SizeIs(1));
  EXPECT_THAT(document().take_notices(), SizeIs(1));
}

TEST_F(RulesPanel, CompletesWhatCanStandAtTheCaret) {
  open_with({"@E"}, {"action swap", ""});
  type("lat");
  EXPECT_THAT(offers(), ElementsAre("late"));
  type("e [ swa");
  EXPECT_THAT(offers(), ElementsAre("swap"));
  type("p peb");
  EXPECT_EQ(typist().completions().at(0).prefab, "pebble");
  press("Tab");
  type("{");
  press("Tab");
  EXPECT_THAT(offers(), ElementsAre("value", "suit"));
  press("Down");
  press("Enter");
  type(" = ");
  EXPECT_THAT(offers(), ElementsAre("red", "blue"));
  type("red} ] -> canc");
  press("Tab");
  EXPECT_EQ(rules().back(), "late [ swap pebble{tile.suit = red} ] -> cancel");
  type(" ( canc");
  EXPECT_THAT(offers(), IsEmpty());
}

TEST_F(RulesPanel, EnterEndsTheLineUnlessACompletionWasChosen) {
  open_with({"@E"}, {});
  type("win no ro\n");
  EXPECT_THAT(rules(), ElementsAre("win no ro", ""));
}

TEST_F(RulesPanel, TheLastRulesThatCompiledArePlayedButNothingIsStoredForThem) {
  open_with({"@#E", "..."}, {});
  EXPECT_EQ(minimum(), 4);
  type(kLeapRule);
  EXPECT_EQ(minimum(), 1);
  EXPECT_TRUE(run("level.store_proof"));
  type("\n[ rok");
  EXPECT_EQ(minimum(), 1);
  EXPECT_FALSE(document().level().minimum || document().level().solution);
  EXPECT_FALSE(run("level.store_proof"));
  EXPECT_EQ(tab().review.problems.at(0).path, "/rules/1");

  editor->searches->exporting.options.destination = folder / "out.json";
  editor->searches->exporting.start(false);
  editor->settle();
  EXPECT_FALSE(fs::exists(folder / "out.json"));

  run("play.toggle");
  run("play.right");
  EXPECT_EQ(tab().play->state().status(), GameStatus::won);
  run("play.toggle");
  document().undo();
  EXPECT_EQ(document().level().minimum, 1);
  document().redo();
  EXPECT_THAT(document().working_rules(), ElementsAre(kLeapRule, ""));
}

TEST_F(RulesPanel, TextWithErrorsIsSavedAndCannotBePlayedWhenOpened) {
  const std::string path = open("level.json", {"@E"});
  type("[ \"half");
  run("file.save");
  restart();
  open_path(*editor, path);
  EXPECT_THAT(rules(), ElementsAre("[ \"half"));
  EXPECT_TRUE(shows_rules(tab()));
  EXPECT_FALSE(editor->start_play());
}

TEST_F(RulesPanel, AStoredMinimumGoesWithWhateverTheRulesCanRead) {
  open_with({"@.E."}, {"[ > agent | rock{tile.value = 1} ] -> [ agent | pebble ]"});
  set_top({1, 0}, EntitySpec::of("rock"));
  const auto edit = [this](const std::function<void(Level&)>& change) {
    return [this, change] { document().edit("Edit", [&](Draft& draft) { change(draft.level); }); };
  };
  EXPECT_FALSE(keeps_minimum([this] { set_top({1, 0}, EntitySpec::of("pebble")); }));
  EXPECT_FALSE(keeps_minimum([this] { set_top({1, 0}, EntitySpec::of("rock").set("tile", "value", 1)); }));
  EXPECT_FALSE(keeps_minimum(edit([](Level& level) { level.prefabs[1].spec.set("tile", "value", 1); })));
  EXPECT_FALSE(keeps_minimum(edit([](Level& level) { level.prefabs[1].spec.prefab = "rock"; })));
  EXPECT_FALSE(keeps_minimum(
      [this] { set_own_field(document(), "tile", 0, json(R"({"name": "value", "type": "int", "max": 5})")); }));
  EXPECT_TRUE(keeps_minimum(edit([](Level& level) { level.seed = 9; })));
  EXPECT_TRUE(keeps_minimum(edit([](Level& level) { level.rules.insert(level.rules.begin(), "( Note. )"); })));
  EXPECT_TRUE(keeps_minimum([this] { toggle_rule_must_use(document(), 1); }));
  edit([](Level& level) { level.rules = {"random [ rock ] -> [ ]"}; })();
  EXPECT_FALSE(keeps_minimum(edit([](Level& level) { level.seed = 9; })));
}

TEST_F(RulesPanel, RenamesReachTheTextAndNothingElseInIt) {
  open_with({"@E"},
            {"heavy = Rock or pebble ( rock )", "[ rock{tile.value = value} tile ] -> message rock", "[ rock |"});
  EXPECT_TRUE(rename_prefab(document(), "rock", "heavy"));
  EXPECT_FALSE(rename_prefab(document(), "rock", "big rock"));
  EXPECT_FALSE(rename_own_component(document(), "tile", "card"));
  EXPECT_FALSE(set_own_field(document(), "card", 0, json(R"({"name": "rank", "type": "int"})")));
  EXPECT_THAT(rules(), ElementsAre("heavy = \"big rock\" or pebble ( rock )",
                                   "[ \"big rock\"{card.rank = value} card ] -> message rock", "[ \"big rock\" |"));
}

TEST_F(RulesPanel, RemovalsLeaveRulesThatCompile) {
  open_with({"@E"}, {"heavy = rock or pebble", "only = rock", "layer pebble, rock", "[ only ] -> message :)",
                     "[ heavy{tile.suit = red} ] -> cancel", "[ heavy ] -> win"});
  delete_prefab(document(), "rock");
  set_own_field(document(), "tile", 1, {});
  EXPECT_THAT(rules(), ElementsAre("heavy = pebble", "( only = rock )", "layer pebble", "( [ only ] -> message :> )",
                                   "( [ heavy{tile.suit = red} ] -> cancel )", "[ heavy ] -> win"));
  EXPECT_FALSE(document().has_rule_errors());
  EXPECT_THAT(document().take_notices(), SizeIs(2));
}

TEST_F(RulesPanel, ANewNameChangesNoRulesMeaning) {
  open_with({"@E"}, {"action swap", "[ rock tile ] -> cancel"});
  EXPECT_FALSE(rename_prefab(document(), "rock", "swap"));
  EXPECT_EQ(rules()[1], "[ \"swap\" tile ] -> cancel");
  EXPECT_EQ(document().program().script.rules.at(0).left.at(0).at(0).terms.size(), 2U);
  EXPECT_TRUE(save_as_prefab(document(), {{1, 0}, 0}, "tile"));
}

TEST_F(RulesPanel, RulesAndPiecesFollowAnEnumsChoices) {
  open_with({"@.E"}, {"[ rock{tile.suit = Blue} ] -> [ rock{tile.suit = red} ] ( blue )",
                      "[ pebble{tile.suit != blue, tile.value = blue} ] -> cancel"});
  set_top({1, 0}, EntitySpec::of("rock").set("tile", "suit", "blue"));
  EXPECT_FALSE(set_own_field(document(), "tile", 1, json(R"({"name": "suit", "type": "enum",
      "choices": ["pink", "sky blue", "green"], "default": "red"})")));
  EXPECT_THAT(rules(), ElementsAre("[ rock{tile.suit = \"sky blue\"} ] -> [ rock{tile.suit = pink} ] ( blue )",
                                   "[ pebble{tile.suit != \"sky blue\", tile.value = blue} ] -> cancel"));
  EXPECT_EQ(document().spec({{1, 0}, 1}).components["tile"]["suit"], Value("sky blue"));
  EXPECT_EQ(document().level().components["tile"]["fields"].items().at(1)["default"], Value("pink"));

  set_own_field(document(), "tile", 1, json(R"({"name": "suit", "type": "enum", "choices": ["sky blue", "green"]})"));
  EXPECT_TRUE(rules()[0].starts_with("( "));
  EXPECT_TRUE(rules()[1].starts_with("[ "));
  EXPECT_FALSE(document().has_rule_errors());
}

TEST_F(RulesPanel, AGroupThatLosesItsFirstRuleStaysAGroupOfItsOwn) {
  open_with({"@E"}, {"[ coin ] -> [ ]", "+ [ rock ] -> [ ]", "+ [ key ] -> [ ]", "random once [ rock ] -> [ ]",
                     "+ late [ box ] -> [ ]", "+ [ pebble ] -> [ ]", "+ [ box ] -> [ ]"});
  delete_prefab(document(), "rock");
  EXPECT_THAT(rules(), ElementsAre("[ coin ] -> [ ]", "( + [ rock ] -> [ ] )", "+ [ key ] -> [ ]",
                                   "( random once [ rock ] -> [ ] )", "late [ box ] -> [ ]",
                                   "+ random once [ pebble ] -> [ ]", "+ [ box ] -> [ ]"));
  EXPECT_FALSE(document().has_rule_errors());
}

TEST_F(RulesPanel, APictureHasTheRulesSpritesArrowsAndWords) {
  open_with({"@E"}, {"heavy = rock or pebble", "up [ > player | ... | heavy{tile.value = n} no coin ] -> cancel",
                     "lose some rock on exit"});
  const std::map<int, RulePicture> pictures = rule_pictures(document().program().script, document().resolver());
  const std::vector<RulePicture::Part>& parts = pictures.at(2).parts;
  ASSERT_THAT(parts, SizeIs(3));
  EXPECT_TRUE(parts[0].is_upright);
  const std::vector<RulePicture::Tile>& tiles = parts[0].tiles;
  EXPECT_THAT(tiles.at(0).terms.at(0).specs, ElementsAre(EntitySpec::of("rock"), EntitySpec::of("pebble")));
  EXPECT_TRUE(tiles.at(0).terms.at(1).is_absent);
  EXPECT_EQ(tiles.at(0).fields, "n");
  EXPECT_EQ(tiles.at(0).words, "heavy{tile.value = n}\nno coin");
  EXPECT_TRUE(tiles.at(1).is_ellipsis);
  EXPECT_THAT(tiles.at(2).terms.at(0).specs, ElementsAre(EntitySpec::of("agent")));
  EXPECT_THAT(tiles.at(2).terms.at(0).arrows, ElementsAre(kUp));
  EXPECT_EQ(parts[2].word, "cancel");
  EXPECT_EQ(pictures.at(3).parts.back().word, "lose");
}

TEST_F(RulesPanel, ABreakpointFollowsItsRuleIntoPlayAndBack) {
  open_with({"@#.E"}, {kLeapRule});
  toggle_rule_breakpoint(tab(), 1);
  press("Ctrl+Home");
  type("( Leap. )\n");
  run("play.toggle");
  run("play.right");
  ASSERT_TRUE(tab().play->debugger().hit());
  EXPECT_EQ(tab().play->debugger().breakpoints().at(0).line, 2);

  show_rules(*editor, TextPlace{});
  type("[ oops\n");
  let_a_second_pass();
  EXPECT_THAT(tab().rules.breakpoints.lines(), ElementsAre(std::pair(3, true)));
  EXPECT_EQ(tab().play->debugger().breakpoints().at(0).line, 2);
  tab().play->debugger().breakpoints().clear();
  let_a_second_pass();
  EXPECT_THAT(tab().rules.breakpoints.lines(), IsEmpty());
}

TEST_F(RulesPanel, APlayIsRunAgainOnNewRulesWhenTypingPauses) {
  open_with({"@#.E."}, {});
  paint({4, 0});
  run("play.toggle");
  run("play.right");
  show_rules(*editor);
  type(kLeapRule);
  editor->update(editor->now);
  EXPECT_EQ(testing::agent_cell(tab().play->state()), (Cell{0, 0}));
  let_a_second_pass();
  EXPECT_EQ(testing::agent_cell(tab().play->state()), (Cell{2, 0}));
  press("Ctrl+Z");
  press("Ctrl+Z");
  EXPECT_EQ(document().current_step(), 1U) << "in play, undo must leave the board alone";
}

TEST_F(RulesPanel, CuttingTheRulesInPlayLosesNoActionAndNoBreakpoint) {
  open_with({".$@E"}, {"action zap Q", "[ zap agent | box ] -> [ agent | > box ]"});
  run("play.toggle");
  run("action.zap");
  toggle_rule_breakpoint(tab(), 2);
  show_rules(*editor);
  press("Ctrl+A");
  press("Ctrl+X");
  for (int i = 0; i < 2; ++i) let_a_second_pass();
  EXPECT_EQ(tab().rules.lacked_action, "zap");
  press("Ctrl+Z");
  for (int i = 0; i < 2; ++i) let_a_second_pass();
  EXPECT_EQ(tab().rules.lacked_action, "");
  EXPECT_EQ(tab().play->state().actions().text(tab().play->recording().branch(0).actions), "zap");
  EXPECT_THAT(tab().rules.breakpoints.lines(), ElementsAre(std::pair(2, true)));
  EXPECT_EQ(tab().play->debugger().breakpoints().at(0).line, 2);
}

TEST(RuleBreakpoints, GoWithARuleThatIsCutAndPasted) {
  for (const Lines& cut : {Lines{kCoinRule}, Lines{"", kCoinRule}}) {
    RuleBreakpoints breakpoints;
    breakpoints.follow({kLeapRule, kCoinRule});
    breakpoints.toggle(1);
    breakpoints.follow(cut);
    EXPECT_THAT(breakpoints.lines(), IsEmpty());
    breakpoints.follow({"", kCoinRule, kLeapRule});
    EXPECT_THAT(breakpoints.lines(), ElementsAre(std::pair(3, true)));
  }
}

TEST_F(RulesPanel, AMisspeltWordChangesToTheNearest) {
  open_with({"@E"}, {"[ rokc | coin ] -> [ rokc | ] ( rokc )", "[ rock{tile.valeu = 1} ] -> cancle",
                     "[ rock{tile.suit = \"bleu\"} ] -> win"});
  for (int i = 0; i < 4; ++i) {
    const auto& errors = document().program().diagnostics;
    const auto error = std::ranges::find(errors, true, &language::Diagnostic::is_error);
    ASSERT_NE(error, errors.end());
    change_to_nearest(document(), unknown_word(document(), *error).value());
  }
  EXPECT_THAT(rules(), ElementsAre("[ rock | coin ] -> [ rock | ] ( rokc )", "[ rock{tile.value = 1} ] -> cancel",
                                   "[ rock{tile.suit = \"blue\"} ] -> win"));
}

TEST_F(RulesPanel, AnUnknownNameBecomesAPiece) {
  for (const bool is_solid : {true, false}) {
    open_with({"@.E", "..."}, {"[ statue coin ] -> [ statue ]"});
    const UnknownWord word = unknown_word(document(), document().program().diagnostics.at(0)).value();
    EXPECT_TRUE(word.could_be_piece());
    EXPECT_FALSE(add_plain_piece(document(), word.text, is_solid));
    EXPECT_EQ(document().current_step(), 1U);
    EXPECT_FALSE(document().has_rule_errors());
    EXPECT_TRUE(add_plain_piece(document(), word.text, is_solid));
    editor->toolbox.choose_brush(EntitySpec::of("statue"));
    paint({1, 0});
    EXPECT_EQ(minimum(), is_solid ? 4 : 2);
  }
}

TEST_F(RulesPanel, TheMarginKnowsWhichRulesAWinNeeds) {
  open_with({"@#cE", "##.."}, {kLeapRule, "[ > agent | box ] -> cancel", "[ right agent | exit ] -> [ | agent exit ]"});
  const RuleChecker::Report* report = editor->searches->rule_checker.report();
  ASSERT_NE(report, nullptr);
  EXPECT_THAT(report->fired, ElementsAre(1, 3));
  EXPECT_EQ(report->uses.at(1).kind, RuleUse::Kind::needed);
  EXPECT_THAT(report->uses.at(3).actions, ElementsAre(Action::right, Action::down, Action::right, Action::up));
  type(std::string("\n") + kCoinRule);
  EXPECT_EQ(editor->searches->rule_checker.report(), nullptr);
}

TEST_F(RulesPanel, DemandingARuleTogglesItsPrefix) {
  open_with({"@E"}, {kCoinRule, "+ late [ box ] -> [ ]"});
  toggle_rule_must_use(document(), 2);
  EXPECT_EQ(rules()[1], "+ must_use late [ box ] -> [ ]");
  EXPECT_TRUE(document().program().rule_at(2)->must_use);
  toggle_rule_must_use(document(), 2);
  EXPECT_EQ(rules()[1], "+ late [ box ] -> [ ]");
}

TEST_F(RulesPanel, WhereTheRulesSayWhoPlaysThereMayBeNoAgentOrSeveral) {
  open_with({"$.E", "$.E"}, {"player = box or agent", "win all player on exit"});
  document().edit("Objective", [](Draft& draft) { draft.level.objective = {}; });
  EXPECT_EQ(minimum(), 2);
  EXPECT_THAT(tab().review.problems, IsEmpty());
  editor->toolbox.change_options().brush = EntitySpec::of("agent");
  paint({0, 0});
  paint({0, 1});
  EXPECT_THAT(picture(document()), ElementsAre("@.E", "@.E"));
}

TEST_F(RulesPanel, TheBoardIsDrawnAsPaintedThoughRulesRunAtItsStart) {
  Level level = board({"@$.."});
  level.objective = {"default"};
  level.board.add({2, 0}, EntitySpec::of("plate"));
  level.board.add({2, 0}, EntitySpec::of("box"));
  level.board.add({3, 0}, EntitySpec::of("gate"));
  level.rules = {"win no box"};
  const Board settled = as_drawn(level, standard_catalog()).board;
  EXPECT_NE(settled, level.board);
  level.rules.insert(level.rules.end(), {"run_rules_on_level_start", "[ gate | | box ] -> [ | | gate ]"});
  EXPECT_EQ(as_drawn(level, standard_catalog()).board, settled);
}

}  // namespace
}  // namespace gridwright::editor
