#include "app/editor/workspace/mechanic_library.hpp"

#include <set>

#include "app/common/data_folder.hpp"
#include "engine/base/text.hpp"
#include "engine/debug/turn_record.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/language/program.hpp"
#include "engine/level/from_state.hpp"
#include "engine/level/looks.hpp"
#include "engine/level/validate.hpp"
#include "engine/play/faults.hpp"
#include "engine/play/reducer.hpp"
#include "engine/solver/solver.hpp"
#include "tests/editor/editor_fixture.hpp"

namespace gridwright::editor {
namespace {

using ::testing::Contains;
using testing::play;

const BundledLevel& mechanic_called(const std::string& stem) {
  const auto found = std::ranges::find(ready_mechanics(), stem, &BundledLevel::stem);
  return ready_mechanics().at(static_cast<std::size_t>(found - ready_mechanics().begin()));
}

Level with_mechanics(const Level& level, const Rows& stems) {
  Document document(level, standard_catalog());
  for (const std::string& stem : stems) must(add_mechanic(document, mechanic_called(stem).level));
  return document.level();
}

/// Without the warnings that last until a mechanic's pieces are painted.
Rows lasting_problems(const Level& level) {
  Rows lines;
  for (const Problem& problem : validate(level, standard_catalog())) {
    if (problem.severity == Severity::error || !problem.message.ends_with("nothing makes one"))
      lines.push_back(problem.message);
  }
  return lines;
}

/// A board with some of the library's pieces, by character.
Level mechanic_board(const std::string& stem, const Rows& rows, const std::map<char, std::string>& prefabs) {
  testing::Symbols symbols;
  for (const auto& [symbol, prefab] : prefabs) symbols[symbol] = {EntitySpec::of(prefab)};
  Level level = with_mechanics(board({"@E"}), {stem});
  level.board = board(rows, symbols).board;
  return level;
}

std::vector<Piece> pieces_with(const State& state, const std::string& component) {
  std::vector<Piece> found;
  for (const Cell cell : box_cells(Box::from({}, state.world().size()), state.world().size(), true)) {
    for (const Entity entity : state.entities_at(cell)) {
      if (Piece piece = piece_of(state, entity); piece.find(component) != nullptr) found.push_back(std::move(piece));
    }
  }
  return found;
}

std::string image_in(const TextureMap& map, const Piece& piece) {
  const TextureEntry* entry = map.choose(piece.get<Appearance>().value().name.text(), piece);
  return entry != nullptr ? entry->path : "";
}

TEST(MechanicDemos, AreFaultlessAndInTheWritersOwnForm) {
  ASSERT_GE(ready_mechanics().size(), 18U);
  EXPECT_EQ(ready_mechanics().size(), must(list_pack(testing::source_path("assets/mechanics"))).size());
  for (const BundledLevel& demo : ready_mechanics()) {
    SCOPED_TRACE(demo.stem);
    EXPECT_THAT(testing::problem_lines(validate_in_play(demo.level, standard_catalog()), Severity::warning), IsEmpty());
    EXPECT_EQ(write_level(demo.level), must(read_file(demo.path)));
    EXPECT_NE(mechanic_help(demo.level), demo.level.message) << "the message also tells the demo's goal";
  }
}

TEST(MechanicDemos, StoreTheirMinimum) {
  for (const BundledLevel& demo : ready_mechanics()) {
    EXPECT_EQ(solve(play(demo.level)).minimum(), demo.level.minimum) << demo.stem;
    EXPECT_EQ(std::ssize(demo.level.solution.value()), demo.level.minimum) << demo.stem;
  }
}

TEST(MechanicDemos, AreWonByFiringEveryRuleThatDoesNotCancel) {
  for (const BundledLevel& demo : ready_mechanics()) {
    State state = play(demo.level);
    std::set<int> fired;
    for (const Action action : demo.level.solution.value()) {
      TurnRecord record;
      record.play(state, action);
      EXPECT_EQ(record.capped_line, 0) << demo.stem;
      for (const RecordedMatch& match : record.matches) {
        if (!match.is_taken_back) fired.insert(match.line);
      }
    }
    EXPECT_EQ(state.status(), GameStatus::won) << demo.stem;
    for (const language::Rule& rule : state.setup().program->rules)
      EXPECT_NE(fired.contains(rule.line), rule.commands.cancel) << demo.stem << ", line " << rule.line;
  }
}

TEST(MechanicPieces, EachHaveTheirOwnSpriteInBothTextureMaps) {
  for (const char* name : {"workshop", "paper"}) {
    const TextureMap map = must(load_texture_map(texture_map_path(name)));
    std::set<std::string> images{""};
    for (const BundledLevel& mechanic : ready_mechanics()) {
      const Resolver resolver(mechanic.level, standard_catalog());
      for (const Prefab& prefab : mechanic.level.prefabs)
        EXPECT_TRUE(images.insert(image_in(map, *resolver.prefab(prefab.name))).second) << name << " " << prefab.name;
    }
    for (const TextureEntry& entry : map.entries) EXPECT_TRUE(fs::exists(map.full_path(entry))) << entry.path;
  }
}

TEST(MechanicPieces, ShowWhatRulesDoToTheirFields) {
  const TextureMap map = must(load_texture_map(texture_map_path("paper")));
  const auto shown = [&](const Level& level, const char* moves, const char* component) {
    return image_in(map, pieces_with(play(level, moves), component).at(0));
  };
  const Level die = mechanic_board("rolling-die", {"......", "@d....", "......", ".....E"}, {{'d', "die"}});
  EXPECT_EQ(shown(die, "r", "faces"), "mechanics/die/4_2.png");
  EXPECT_EQ(shown(die, "rr", "faces"), "mechanics/die/6_2.png");
  EXPECT_EQ(shown(die, "rrrr", "faces"), "mechanics/die/1_2.png");
  EXPECT_EQ(shown(die, "urd", "faces"), "mechanics/die/2_6.png");
  EXPECT_EQ(shown(mechanic_board("merging-numbers", {"@nnE"}, {{'n', "number_4"}}), "r", "number"),
            "mechanics/number_5.png");
  EXPECT_EQ(
      shown(mechanic_board("coloured-goals", {"@bpE"}, {{'b', "red_box"}, {'p', "blue_puddle"}}), "r", "pushable"),
      "mechanics/coloured_box_blue.png");
}

TEST(MechanicRules, AFourthGemGoesWithTheLine) {
  const Level level = mechanic_board("match-three", {"..@.E", "..r..", "rr.rs"}, {{'r', "ruby"}, {'s', "sapphire"}});
  EXPECT_THAT(pieces_with(play(level, "d"), "gem"), SizeIs(1));
}

TEST(MechanicRules, OneBlockedStickyBoxHoldsTheRest) {
  const Level level = mechanic_board("sticky-boxes", {"@b..", ".b#E"}, {{'b', "sticky_box"}});
  EXPECT_EQ(testing::agent_cell(play(level, "r")), Cell{});
}

TEST(MechanicRules, ASnakeGrowsAndCannotCrossItsTail) {
  const Level level = mechanic_board("snake", {"S...a..", "......E"}, {{'S', "snake"}, {'a', "apple"}});
  EXPECT_THAT(pieces_with(play(level, "rrr"), "segment"), SizeIs(2));
  EXPECT_THAT(pieces_with(play(level, "rrrr"), "segment"), SizeIs(3));
  EXPECT_THAT(pieces_with(play(level, "rrrrrrr"), "segment"), SizeIs(3)) << "the edge does not shorten it";
  EXPECT_EQ(play(level, "rrl").turn(), 2);
}

TEST(MechanicRules, WakingReachesEverySleeper) {
  State state = play(mechanic_board("switching-characters", {"@zzzE"}, {{'z', "sleeper"}}));
  std::set<int> columns;
  for (int i = 0; i < 3; ++i) {
    step(state, static_cast<Action>(7));
    columns.insert(testing::agent_cell(state).x);
  }
  EXPECT_THAT(columns, ElementsAre(1, 2, 3));
}

TEST(MechanicRules, WalkingIntoFireLoses) {
  const Level level = mechanic_board("spreading-fire", {"@h.z", "...E"}, {{'h', "hay"}, {'z', "brazier"}});
  EXPECT_EQ(play(level, "rr").status(), GameStatus::lost);
  EXPECT_EQ(play(level, "rwr").status(), GameStatus::playing);
}

TEST(AddingMechanics, AloneOrInPairsLeavesALevelFaultlessAndItsGoalAsItWas) {
  Level level = board({"@C.E"});
  level.objective = {};
  const auto expect_unchanged = [](const Level& changed) {
    EXPECT_THAT(lasting_problems(changed), IsEmpty());
    State state = play(changed, "rrr");
    EXPECT_EQ(state.status(), GameStatus::playing);
    for (const Action action : testing::actions("llprr")) step(state, action);
    EXPECT_EQ(state.status(), GameStatus::won);
  };
  Rows all;
  for (const BundledLevel& first : ready_mechanics()) {
    SCOPED_TRACE(first.stem);
    const Level alone = with_mechanics(level, {first.stem});
    expect_unchanged(alone);
    for (const std::string& second : all) {
      SCOPED_TRACE(second);
      expect_unchanged(with_mechanics(alone, {second}));
    }
    all.push_back(first.stem);
  }
  expect_unchanged(with_mechanics(level, all));
}

TEST(AddingMechanics, EachDemoPlaysTheSameWithAllTheOthersAdded) {
  for (const BundledLevel& demo : ready_mechanics()) {
    Document document(demo.level, standard_catalog());
    for (const BundledLevel& other : ready_mechanics())
      EXPECT_EQ(static_cast<bool>(add_mechanic(document, other.level)), &other != &demo) << demo.stem << other.stem;
    EXPECT_TRUE(wins_with(play(document.level()), demo.level.solution.value())) << demo.stem;
  }
}

TEST(AddingMechanics, KeepsTheDesignersOwnDefinitions) {
  Level level = board({"@bE"}, {{'b', {EntitySpec::of("barrel")}}});
  level.prefabs = {{"barrel", EntitySpec::of("coin")}, {"box", EntitySpec::of("box").add("health")}};
  level.components.set("number", json(R"({"fields": [{"name": "text", "type": "string"}]})"));
  level.rules = {"Pullable = box or barrel", "action flip Q", "player = agent or box ( both )"};
  const Level merged = with_mechanics(level, {"pulling", "merging-numbers", "lights-out", "two-players"});
  EXPECT_THAT(lasting_problems(merged), IsEmpty());
  EXPECT_THAT(merged.prefabs, ::testing::IsSupersetOf(level.prefabs));
  EXPECT_EQ(merged.components["number"], level.components["number"]);
  EXPECT_EQ(merged.rules.at(2), "player = agent or box or partner ( both )");
  EXPECT_THAT(merged.rules, Contains(::testing::MatchesRegex("pullable_.... = barrel_....")));
  EXPECT_THAT(merged.rules, Contains(::testing::MatchesRegex("action flip_....")));
  EXPECT_THAT(merged.rules, Contains(::testing::ContainsRegex("box\\{number_....\\.value = n\\}")));
  EXPECT_EQ(merged.find_prefab("number_1")->spec.prefab, "box");
}

TEST(AddingMechanics, IsRefusedWhereItCouldNotWork) {
  for (const char* line : {"( never closed", "player = agent and box"}) {
    Level level = board({"@E"});
    level.rules = {line};
    Document document(level, standard_catalog());
    EXPECT_FALSE(add_mechanic(document, mechanic_called("two-players").level)) << line;
    EXPECT_FALSE(document.can_undo());
  }
}

class MechanicLibrary : public EditorFixture {};

TEST_F(MechanicLibrary, AddsOnceAsOneStepAndHandsOverItsPieces) {
  editor->add_tab(starter_level());
  add_from_library(*editor, mechanic_called("falling"));
  EXPECT_EQ(document().current_step(), 1U);
  EXPECT_EQ(document().level().rules.at(0), "( === Falling === )");
  EXPECT_THAT(join(document().level().rules, "\n"), ::testing::Not(HasSubstr("win")));
  EXPECT_EQ(editor->toolbox.options().brush, EntitySpec::of("boulder"));
  std::vector<Brush> brushes = palette_brushes(document().resolver());
  shelve_by_mechanic(brushes, document().level());
  std::erase_if(brushes, [](const Brush& brush) { return brush.shelf != Shelf{kGamePage, "Falling"}; });
  EXPECT_THAT(brushes, SizeIs(2));

  add_from_library(*editor, mechanic_called("falling"));
  EXPECT_THAT(take_dialog<Question>().text, HasSubstr("already"));
  document().undo();
  EXPECT_EQ(document().level(), starter_level());
}

TEST_F(MechanicLibrary, SaysWhenItsWinLineIsTheOnlyGoal) {
  editor->add_tab(starter_level());
  add_from_library(*editor, mechanic_called("mowing"));
  EXPECT_THAT(editor->notices.back().text, HasSubstr("any move wins until you paint"));
  add_from_library(*editor, mechanic_called("match-three"));
  EXPECT_THAT(editor->notices.back().text, HasSubstr("must hold too"));
}

TEST_F(MechanicLibrary, FindsByNameFirstAndThenByPiecesAndRules) {
  EXPECT_EQ(search_mechanics("").size(), ready_mechanics().size());
  EXPECT_EQ(search_mechanics("PAINT").at(0)->stem, "painting");
  EXPECT_THAT(search_mechanics("topaz"), ElementsAre(&mechanic_called("match-three")));
  EXPECT_THAT(search_mechanics("rigid box"), ElementsAre(&mechanic_called("sticky-boxes")));
  EXPECT_THAT(search_mechanics("zebra"), IsEmpty());
}

}  // namespace
}  // namespace gridwright::editor
