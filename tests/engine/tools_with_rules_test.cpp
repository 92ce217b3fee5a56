// Plays, analyses and exports of levels with rules of their own.
#include <gmock/gmock.h>

#include "engine/analysis/analysis.hpp"
#include "engine/analysis/layout.hpp"
#include "engine/analysis/rule_use.hpp"
#include "engine/analysis/suggestions.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/generate/generator.hpp"
#include "engine/generate/symmetry.hpp"
#include "engine/play/agent_game.hpp"
#include "engine/play/faults.hpp"
#include "engine/play/fingerprint.hpp"
#include "engine/publish/check.hpp"
#include "engine/publish/level_diff.hpp"
#include "engine/publish/shipping_form.hpp"
#include "engine/render/settled.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/rule_games.hpp"

namespace gridwright::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;

constexpr const char* kNoGrass = "[ > agent | grass ] -> cancel";

Analysis analysed(const Level& level) { return must(analyze(level, {}, nullptr, standard_catalog())); }
std::string print_of(const Level& level) { return fingerprint_of(play(level)); }

Cheat only_cheat(const Level& level) {
  const std::vector<Cheat> cheats = must(find_cheats(level, {}, nullptr, standard_catalog()));
  EXPECT_EQ(cheats.size(), 1U);
  return cheats.at(0);
}

Symbols marked_as_x(const char* prefab) { return {{'x', {EntitySpec::of(prefab).add("must_use")}}}; }

TEST(RuleUse, TellsANeededRuleFromOneThatAWinCanAvoid) {
  const State start = play(rule_game({".@r.E"}, {kPushRocks, kPullRocks, "win all rock on exit"}));
  EXPECT_THAT(lines_fired(start, actions("lrrr")), ElementsAre(1, 2));
  EXPECT_THAT(lines_fired(start, actions("w")), IsEmpty());
  EXPECT_EQ(rule_use(start, 1, {}).kind, RuleUse::Kind::needed);
  const RuleUse pull = rule_use(start, 2, {});
  EXPECT_EQ(pull.kind, RuleUse::Kind::avoidable);
  EXPECT_EQ(pull.actions, actions("rr"));
  EXPECT_EQ(rule_use(start, 1, {.max_states = 1}).kind, RuleUse::Kind::unknown);
}

TEST(RuleUse, LeavesOutWhatIsTakenBack) {
  const State start = play(rule_game({"@rw.E"}, {kPushRocks, "late [ rock grass ] -> cancel"}));
  EXPECT_THAT(lines_fired(start, actions("r")), IsEmpty());
}

TEST(RuleUse, CountsARuleThatFiresOnlyInALaterRound) {
  const Level level = rule_game(
      {"@w", ".."},
      {"[ stubble ] -> [ mark ]", "late [ agent grass ] -> [ agent stubble ] again", "win no grass", "win no stubble"});
  EXPECT_THAT(lines_fired(play(level), actions("r")), ElementsAre(1, 2));
  EXPECT_EQ(rule_use(play(level), 1, {}).kind, RuleUse::Kind::needed);
}

TEST(RuleUse, CheckHoldsALevelToItsMarkedRules) {
  Level level = rule_game({".@r.E"}, {std::string("must_use ") + kPushRocks, kPullRocks, "win all rock on exit"});
  EXPECT_THAT(check_level(level, {.intent = true}, {}, standard_catalog()).problems, IsEmpty());
  level.rules[1].insert(0, "must_use ");
  EXPECT_THAT(check_level(level, {}, {}, standard_catalog()).problems,
              ElementsAre("must_use: A win in 2 actions does not use the rule on line 2. It is right,right"));
}

TEST(MarkedPieceAndRules, IsUsedWhenARuleMovesItForThePlayer) {
  const std::vector<std::string> rules{kPushRocks, "win all rock on exit"};
  EXPECT_EQ(only_cheat(rule_game({"Er@xE"}, rules, marked_as_x("rock"))).kind, Cheat::Kind::none);
  const Cheat spare = only_cheat(rule_game({"Er@xE"}, {kPushRocks, "win some rock on exit"}, marked_as_x("rock")));
  EXPECT_EQ(spare.actions, actions("l"));
}

TEST(MarkedPieceAndRules, StaysItselfAmongPiecesThatRulesMake) {
  const std::vector<std::string> rules{kPushRocks, "late [ agent grass ] -> [ agent ]",
                                       "late [ mark no rock ] -> [ rock ]", "win some rock on exit"};
  EXPECT_EQ(only_cheat(rule_game({"m.@x.E"}, rules, marked_as_x("rock"))).kind, Cheat::Kind::none);
  EXPECT_EQ(only_cheat(rule_game({"E.m.@xE"}, rules, marked_as_x("rock"))).actions, actions("lll"));
}

TEST(MarkedPieceAndRules, IsUsedWhenARuleOnlyReadsIt) {
  const std::vector<std::string> rules{"late [ agent | mark ] [ rock ] -> [ agent | mark ] [ ]"};
  EXPECT_EQ(only_cheat(rule_game({"@.rE", "#x##"}, rules, marked_as_x("mark"))).kind, Cheat::Kind::none);
  EXPECT_EQ(only_cheat(rule_game({"@..rE", "#mx##"}, rules, marked_as_x("mark"))).actions, actions("rrrr"));
}

TEST(MarkedPieceAndRules, IsUsedWhenARockIsPushedOntoIt) {
  const Level level = rule_game({"mr@rx"}, {kPushRocks, "win all mark on rock"}, marked_as_x("mark"));
  EXPECT_EQ(only_cheat(level).kind, Cheat::Kind::none);
}

TEST(CancelledAction, IsLegalButNeitherCountedNorUseful) {
  Level level = rule_game({"w@E"}, {kNoGrass});
  AgentGame game = must(AgentGame::of(level, 0, 10, standard_catalog()));
  const auto left = static_cast<std::size_t>(Action::left);
  EXPECT_TRUE(game.masks().legal[left]);
  EXPECT_FALSE(game.masks().useful[left]);
  ASSERT_TRUE(game.step(Action::left));
  EXPECT_EQ(game.play().actions_used, 0);
  EXPECT_EQ(game.play().state.turn(), 0);
  ASSERT_TRUE(game.step(Action::right));

  Transcript transcript = game.transcript();
  EXPECT_THAT(transcript.actions, ElementsAre("right"));
  transcript.actions.insert(transcript.actions.begin(), "left");
  EXPECT_TRUE(must(recheck_transcript(level, transcript)).ok());

  level.solution = actions("lr");
  level.minimum = 1;
  level.stars = {1, 2};
  EXPECT_THAT(check_level(level, {}, {}, standard_catalog()).problems, IsEmpty());
  EXPECT_THAT(problem_lines(validate_in_play(level, standard_catalog()), Severity::warning), IsEmpty());
}

TEST(FingerprintOfRules, CoversWordsAndKindsButNotLayout) {
  const Level level = rule_game({"@R.E"}, {kPushRocks});
  EXPECT_EQ(print_of(level), print_of(rule_game({"@R.E"}, {"( Push. )", "", "[> agent|rock]->[> agent|> rock] (so)"})));
  EXPECT_NE(print_of(level), print_of(rule_game({"@R.E"}, {kPullRocks})));
  EXPECT_NE(print_of(level), print_of(rule_game({"@R.E"}, {kPushRocks, "action jump"})));
  EXPECT_NE(print_of(level), print_of(rule_game({"@r.E"}, {kPushRocks})));
  Level apart = level;
  apart.prefabs.back().spec = apart.prefabs.front().spec;
  EXPECT_NE(print_of(level), print_of(apart));
  EXPECT_EQ(print_of(rule_game({"@R.E"}, {"( None yet. )"})), print_of(rule_game({"@r.E"}, {})));
}

TEST(RulesWithChance, FollowTheSeedFromTheStartAndRefuseAnother) {
  const Level level = rule_game({"@wwwwwwE"}, {"run_rules_on_level_start", "random [ grass ] -> [ mark ]"});
  AgentGame game = must(AgentGame::of(level, 0, 10, standard_catalog()));
  std::set<std::string> starts;
  for (std::uint32_t seed = 1; seed <= 6; ++seed) {
    game.reset(seed);
    EXPECT_EQ(describe_state(game.play().state), describe_state(must(Reducer::init(level, seed)).state));
    starts.insert(describe_state(game.play().state));
    EXPECT_TRUE(must(recheck_transcript(level, game.transcript())).ok());
    EXPECT_EQ(must(recheck_with_own_seed(level, game.transcript())).problems.at(0).code, "wrong_seed");
  }
  EXPECT_GT(starts.size(), 1U);
}

TEST(ReducerKey, IsEqualForEqualBoardsOfMadePieces) {
  const Level level = rule_game({"w@w", "##E"}, {"late [ agent grass ] -> [ agent stubble ]"});
  const auto key = [&](std::string_view letters) { return LevelReducer::key({play(level, letters)}); };
  EXPECT_EQ(key("lrrl"), key("rllr"));
  EXPECT_NE(key("lr"), key("rl"));
}

TEST(ExportWithRules, KeepsKindsAndSoTheFingerprint) {
  const Symbols more{{'o', {EntitySpec::of("boulder").remove("blocking")}},
                     {'@', {EntitySpec::of("agent").carry(EntitySpec::of("mark"))}},
                     {'W', {EntitySpec::of("wraith")}}};
  for (const char* row : {"@R.Eow", "WR.Eow"}) {
    const Level level =
        rule_game({row},
                  {kPushRocks, "late [ rock grass ] -> [ rock box stubble ]", "[ agent mark ] -> [ wraith ]",
                   "late [ agent stubble | mark ] -> [ agent stubble | agent ]"},
                  more);
    const Level exported = must(parse_level(must(write_shipping_form(level, standard_catalog()))));
    EXPECT_EQ(print_of(exported), print_of(level));
    EXPECT_EQ(describe_state(play(exported, "rr")), describe_state(play(level, "rr")));
    EXPECT_EQ(agent_cell(play(exported, "rr")), (Cell{2, 0}));
    const EntitySpec& open = exported.board.at({4, 0})[1];
    EXPECT_EQ(open.prefab, "boulder");
    ASSERT_NE(open.components.find("blocking"), nullptr);
    EXPECT_TRUE(open.components["blocking"].is_null());
    EXPECT_NE(exported.find_prefab("box"), nullptr);
  }
}

TEST(DiffOfRules, GoesByLineAndSeesAKind) {
  Level after = rule_game({"@rE"}, {"( New. )", "( A )", kPullRocks, "( B )"},
                          {{'r', {EntitySpec{}.set("appearance", "name", "rock").add("blocking")}}});
  std::vector<std::string> found;
  for (const LevelChange& change :
       diff_levels(rule_game({"@rE"}, {"( A )", kPushRocks, "( B )", "( C )"}), after, standard_catalog()))
    found.push_back(change.field + " " + std::to_string(change.line_before) + " " + std::to_string(change.line_after));
  EXPECT_THAT(found, ElementsAre("rules 0 1", "rules 2 3", "rules 4 0", "prefab 0 0"));
}

TEST(AnalysisWithRules, NeedsNoAgent) {
  const std::vector<std::string> rules{"player = pawn", "win all pawn on mark"};
  const Analysis analysis = analysed(rule_game({"p.m", "###", "p.m", "###", "m.."}, rules));
  EXPECT_EQ(analysis.solution.minimum(), 2);
  EXPECT_THAT(analysis.shortest.visits, ElementsAre(1, 1, 1, 0, 0, 0, 1, 1, 1, 0, 0, 0, 0, 0, 0));
  EXPECT_EQ(analysis.census.states_by_cell[1], 1U);

  const Analysis walled = analysed(rule_game({"p.#m"}, rules));
  ASSERT_TRUE(walled.closest);
  EXPECT_THAT(walled.closest->lacks, ::testing::SizeIs(1));
}

TEST(AnalysisWithRules, TriesPiecesThatOnlyRulesKnow) {
  const Analysis analysis =
      analysed(rule_game({"@ww", "#m#"}, {"late [ agent grass ] -> [ agent stubble ]", "win no grass"}));
  ASSERT_EQ(analysis.unneeded.pieces.size(), 1U);
  EXPECT_EQ(analysis.unneeded.pieces[0].label, "grass at 1,0");
  EXPECT_EQ(analysis.lines_fired, std::vector{1});
}

TEST(AnalysisWithRules, FindsPiecesThatTheStartHasMovedOrRemoved) {
  const Level level = rule_game({"m$.", "@.r", "#.E"}, {"run_rules_on_level_start", "[ mark ] [ rock ] -> [ ] [ ]",
                                                        "late down [ box | no blocking no agent ] -> [ | box ]"});
  const State start = play(level);
  const Layout layout(level, standard_catalog());
  EXPECT_EQ(start.world().cell_of(layout.entity_at(start, {{1, 0}, 1})), (Cell{1, 2}));
  EXPECT_FALSE(start.world().alive(layout.entity_at(start, {{0, 0}, 1})));
  std::vector<std::string> unneeded;
  for (const NamedPiece& piece : analysed(level).unneeded.pieces) unneeded.push_back(piece.label);
  EXPECT_THAT(unneeded, ::testing::Not(::testing::Contains("mark at 0,0")));
  EXPECT_THAT(unneeded, ::testing::Contains("rock at 2,1"));
}

TEST(AnalysisWithRules, TakesWhatSharesThePlayersLayerForAWall) {
  const Level level = rule_game({"pwrm"}, {"player = pawn", "layer mark", "layer pawn grass rock",
                                           "[ > pawn | rock ] -> [ > pawn | > rock ]", "win all rock on mark"});
  const Layout layout(level, standard_catalog());
  EXPECT_THAT(layout.spots_of(Role::wall), ElementsAre(Spot{{1, 0}, 1}));
  EXPECT_EQ(layout.spots_of(Role::piece).size(), 3U);
  const Suggestions found = must(suggest_edits(level, {}, {}, nullptr, standard_catalog()));
  ASSERT_FALSE(found.best.empty());
  EXPECT_THAT(found.best[0].text, HasSubstr("Remove the grass at 1,0"));
}

TEST(DrawingWithRules, LeavesPiecesThatTheStartMovesWhereTheyWereDrawn) {
  const Symbols more{{'_', {EntitySpec::of("plate"), EntitySpec::of("box")}}, {'H', {EntitySpec::of("gate")}}};
  const Level level =
      rule_game({"@_H.E"}, {"run_rules_on_level_start", "once right [ gate | no exit ] -> [ | gate ]"}, more);
  const Level drawn = as_drawn(level, standard_catalog());
  EXPECT_FALSE(Resolver(drawn, standard_catalog()).resolve(drawn.board.at({2, 0})[1]).has<Blocking>());
  EXPECT_EQ(drawn.rules, level.rules);
}

TEST(SymmetryWithRules, KeepsOnlyTheFlipsThatRulesCannotTell) {
  const auto same = [](const std::vector<std::string>& a, const std::vector<std::string>& b, const char* rule) {
    return shape_of(rule_game(a, {rule}), standard_catalog()) == shape_of(rule_game(b, {rule}), standard_catalog());
  };
  const std::vector<std::string> rows{"@r", ".E"};
  const std::vector<std::string> mirrored{"r@", "E."};
  const std::vector<std::string> upside_down{".E", "@r"};
  const std::vector<std::string> half_turned{"E.", "r@"};
  EXPECT_TRUE(same(rows, upside_down, kPushRocks));
  EXPECT_FALSE(same(rows, {"@R", ".E"}, kPushRocks));
  const char* falling = "late down [ rock | no blocking ] -> [ | rock ]";
  EXPECT_TRUE(same(rows, mirrored, falling));
  EXPECT_FALSE(same(rows, upside_down, falling));
  const char* sideways = "[ > agent | rock ] -> [ > agent | ^ rock ]";
  EXPECT_TRUE(same(rows, half_turned, sideways));
  EXPECT_FALSE(same(rows, mirrored, sideways));
  EXPECT_FALSE(same(rows, mirrored, "lose some rock{position.x = 0}"));
}

TEST(GeneratorWithRules, MovesOwnPiecesAndHoldsLevelsToMarkedRules) {
  const Level pattern =
      rule_game({"@rm.", "...."}, {kPushRocks, std::string("must_use ") + kPullRocks, "win all rock on mark"});
  const Generated made = must(generate_levels(pattern, {.count = 2}, {}, nullptr, standard_catalog()));
  ASSERT_EQ(made.levels.size(), 2U) << made.summary;
  for (const Level& level : made.levels) {
    EXPECT_EQ(level.rules, pattern.rules);
    EXPECT_EQ(rule_use(play(level), 2, {}).kind, RuleUse::Kind::needed);
  }
}

}  // namespace
}  // namespace gridwright::testing
