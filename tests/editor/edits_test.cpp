#include "app/editor/model/definitions.hpp"
#include "app/editor/model/fragment.hpp"
#include "app/editor/model/resizing.hpp"
#include "app/editor/model/selection_edits.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/level/own_components.hpp"
#include "engine/level/pieces.hpp"
#include "engine/level/validate.hpp"
#include "engine/pieces/guards/moving.hpp"
#include "tests/editor/editing.hpp"
#include "tests/support/paths.hpp"

namespace gridwright::editor {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::Not;
using ::testing::SizeIs;

Document document_of(const Rows& rows) {
  return Document(board(rows, {{'p', {pieces::monster().add("moving")}}, {'m', {pieces::chaser("hero")}}}),
                  standard_catalog());
}

Rows errors_of(const Document& document) {
  return testing::problem_lines(validate(document.level(), standard_catalog()), Severity::error);
}

void select_tops(Document& document, const std::vector<Cell>& cells) {
  Selection spots;
  for (const Cell cell : cells) spots.push_back(top(document, cell));
  document.select(spots);
}

Level through_clipboard(const Document& document) {
  return must(parse_levels(write_level(copy_fragment(document, document.selection())), standard_catalog()))
      .levels.front();
}

TEST(History, AGestureIsOneStepAndANewEditEndsRedo) {
  Document document = document_of({"c"});
  select_tops(document, {{0, 0}});
  const std::uint64_t gesture = unique_number();
  for (const int amount : {1, 2, 3}) set_value(document, {}, "rewardable", "amount", amount, gesture);
  EXPECT_THAT(document.history(), SizeIs(2));
  document.undo();
  EXPECT_EQ(field_at(document, {}, "rewardable", "amount"), Value(10));
  set_value(document, {}, "rewardable", "amount", 10);
  EXPECT_TRUE(document.can_redo());
  set_value(document, {}, "rewardable", "amount", 4, gesture);
  EXPECT_FALSE(document.can_redo());
  EXPECT_TRUE(document.can_undo());
}

TEST(History, UndoBringsBackTheSelection) {
  Document document = document_of({"c."});
  select_tops(document, {{0, 0}});
  delete_selection(document, {});
  EXPECT_THAT(document.selection(), IsEmpty());
  document.undo();
  EXPECT_EQ(document.selection(), Selection{top(document, {})});
}

TEST(Selections, AMovedRoomLeavesFloorAndKeepsItsIds) {
  Document document = document_of({"#@m.."});
  select_box(document, {{0, 0}, {2, 0}});
  move_selection(document, {9, 0}, {});
  EXPECT_EQ(picture(document), Rows{"..#@m"});
  EXPECT_EQ(field_at(document, {4, 0}, "pathfinding", "target"), Value("hero"));
}

TEST(Selections, TurningGroundAloneKeepsWhatStandsOnIt) {
  Document document = document_of({"c$."});
  document.select(find_entities(document, "floor", FindBy::prefab));
  reorient_selection(document, kFlipHorizontal, "Flip", {});
  EXPECT_EQ(picture(document), Rows{"c$."});
}

TEST(Selections, DirectionFieldsTurn) {
  Document document = document_of({"p#", ".."});
  select_tops(document, {{0, 0}});
  set_value(document, {}, "transform", "offset", json("[-0.25, 0]"));
  select_box(document, {{0, 0}, {1, 1}});
  reorient_selection(document, kClockwise, "Rotate", {});
  EXPECT_THAT(picture(document), ElementsAre(".m", ".#"));
  EXPECT_EQ(top_piece(document, {1, 0}).get<Moving>()->heading(), kDown);
  EXPECT_EQ(to_json(field_at(document, {1, 0}, "transform", "offset")), "[0, -0.25]");
  reorient_selection(document, kFlipVertical, "Flip", {});
  EXPECT_EQ(top_piece(document, {1, 1}).get<Moving>()->heading(), kUp);
}

TEST(Selections, FourRotationsAreTheIdentity) {
  Document document = document_of({".....", ".p1#.", ".@.2.", ".....", "....."});
  select_tops(document, {{1, 1}});
  set_value(document, {}, "shape", "points", json("[[-0.5, 0], [0, -0.5], [0.25, 0.5]]"));
  const std::string before = write_level(document.level());
  select_box(document, {{1, 1}, {3, 2}});
  for (int i = 0; i < 4; ++i) EXPECT_TRUE(reorient_selection(document, kClockwise, "Rotate", {}));
  EXPECT_EQ(write_level(document.level()), before);
}

TEST(Selections, ARotationThatDoesNotFitIsRefused) {
  Document document = document_of({"c$k"});
  select_box(document, {{0, 0}, {2, 0}});
  EXPECT_FALSE(reorient_selection(document, kClockwise, "Rotate", {}));
  EXPECT_FALSE(document.can_undo());
}

TEST(Selections, CopiesGetFreshIdsAndTheirLinksFollow) {
  Document document = document_of({"12m@", "...."});
  select_box(document, {{0, 0}, {3, 0}});
  duplicate_selection(document, {});
  EXPECT_THAT(picture(document), ElementsAre("oom@", "oom."));
  EXPECT_THAT(top_piece(document, {1, 1}).id, ::testing::MatchesRegex("two_...."));
  EXPECT_EQ(field_at(document, {0, 1}, "portal", "pair"), Value(top_piece(document, {1, 1}).id));
  EXPECT_EQ(field_at(document, {2, 1}, "pathfinding", "target"), Value("hero"));
}

TEST(Selections, ACopyOfHalfAPairIsUnpaired) {
  Document document = document_of({"1.2"});
  select_tops(document, {{0, 0}});
  duplicate_selection(document, {});
  EXPECT_THAT(top_piece(document, {1, 0}).links, IsEmpty());
}

TEST(Clipboard, CarriesPrefabsAndComponentsToAnotherLevel) {
  Document source = document_of({"c12"});
  add_own_component(source, "loot");
  set_own_field(source, "loot", 0, json(R"({"name": "worth", "type": "int"})"));
  select_tops(source, {{0, 0}});
  set_value(source, {}, "loot", "worth", 7);
  save_as_prefab(source, top(source, {}), "gem");
  select_box(source, {{0, 0}, {2, 0}});

  Document target = document_of({"...", "@12", "E.."});
  paste(target, through_clipboard(source), {1, 0});
  EXPECT_EQ(field_at(target, {0, 0}, "loot", "worth"), Value(7));
  EXPECT_EQ(field_at(target, {1, 0}, "portal", "pair"), Value(top_piece(target, {2, 0}).id));
  EXPECT_THAT(errors_of(target), IsEmpty());
}

TEST(Clipboard, APastedPrefabDoesNotLinkIntoTheLevelThatItCameFrom) {
  Document source = document_of({"c@"});
  save_as_prefab(source, top(source, {}), "gem");
  set_value(source, {"gem"}, "pathfinding", "target", "hero");
  select_tops(source, {{0, 0}});
  Document target = document_of({"."});
  paste(target, through_clipboard(source), {});
  EXPECT_THAT(top_piece(target, {}).links, IsEmpty());
}

TEST(Clipboard, PastedSokobanTextGrowsTheLevelAndTakesOverTheAgent) {
  Level level = board({"@m"}, {{'m', {pieces::chaser("hero")}}});
  level.objective = {};
  Document document(level, standard_catalog());
  const Level sokoban = must(parse_levels("#####\n#@$.#\n#####\n", standard_catalog())).levels.front();
  paste(document, sokoban, {});
  EXPECT_THAT(picture(document), ElementsAre("#####", "#@$E#", "#####"));
  EXPECT_EQ(top_piece(document, {1, 1}).id, "hero");
  EXPECT_TRUE(document.level().objective == sokoban.objective);
  EXPECT_THAT(errors_of(document), IsEmpty());
}

TEST(Clipboard, NothingIsPastedOnALockedLayer) {
  Document document = document_of({"...@"});
  paste(document, board({"#c@"}), {1, 0}, locking(Layer::actors));
  EXPECT_EQ(picture(document), Rows{"#c.@"});
  document.undo();
  paste(document, board({"#c."}), {1, 0}, locking(Layer::terrain));
  EXPECT_TRUE(document.level().board == board({".c.@"}).board);
}

TEST(Links, DeletingOneEndUnsetsTheOtherAndSaysSo) {
  Document document = document_of({"12m@"});
  select_tops(document, {{1, 0}, {3, 0}});
  delete_selection(document, {});
  EXPECT_THAT(top_piece(document, {0, 0}).links, IsEmpty());
  EXPECT_THAT(top_piece(document, {2, 0}).links, IsEmpty());
  EXPECT_THAT(document.take_notices(), ElementsAre(HasSubstr("2 links")));
  EXPECT_EQ(document.current_step(), 1U);
}

TEST(Links, APrefabLosesItsLinkToWhatIsDeleted) {
  Document document = document_of({"@"});
  set_value(document, {"monster"}, "pathfinding", "target", "hero");
  select_tops(document, {{0, 0}});
  delete_selection(document, {});
  EXPECT_THAT(document.resolver().prefab("monster")->links, IsEmpty());
}

TEST(Links, OneThatCameBrokenInTheFileIsLeftForTheDesignerToMend) {
  Document document = document_of({"mc"});
  select_tops(document, {{1, 0}});
  delete_selection(document, {});
  EXPECT_EQ(field_at(document, {}, "pathfinding", "target"), Value("hero"));
}

TEST(Links, FollowANewId) {
  Document document = document_of({"m@1"});
  select_tops(document, {{1, 0}});
  EXPECT_TRUE(set_id(document, {}, "one"));
  EXPECT_FALSE(set_id(document, {}, "ada"));
  EXPECT_EQ(field_at(document, {}, "pathfinding", "target"), Value("ada"));
}

TEST(Inspection, EditsManyAndMarksWhatDiffers) {
  Document document = document_of({"cc"});
  const Schema& schema = *document.resolver().component("rewardable");
  const auto summary = [&] { return summarise(inspect(document, {}), schema, schema.fields.front()); };
  select_tops(document, {{0, 0}});
  set_value(document, {}, "rewardable", "amount", 3);
  select_tops(document, {{0, 0}, {1, 0}});
  EXPECT_TRUE(summary().mixed);
  set_value(document, {}, "rewardable", "amount", 5);
  EXPECT_FALSE(summary().mixed);
  EXPECT_TRUE(summary().overridden);
  edit_subject(document, {},
               [&](EntitySpec& spec, const Piece* base) { reset_field(spec, base, schema, schema.fields.front()); });
  EXPECT_FALSE(summary().overridden);
  EXPECT_TRUE(document.level().board == board({"cc"}).board);
}

TEST(Inspection, EditsWhatAnEntityHolds) {
  Document document = document_of({"@"});
  select_tops(document, {{0, 0}});
  hold(document, {}, EntitySpec::of("key"));
  const Subject key{.held = {{Pocket::inventory, 0}}};
  set_value(document, key, "key", "key_id", "gold");
  EXPECT_FALSE(set_id(document, key, "spare"));
  EXPECT_TRUE(inspect(document, key).at(0).spec == pieces::key("gold").named("spare"));
  EXPECT_EQ(document.index().find("spare"), top(document, {}));
}

TEST(Inspection, WhatManyAlikeHoldCannotShareAnId) {
  Document document(make_level({2, 1}), standard_catalog());
  select_box(document, {{0, 0}, {1, 0}});
  hold(document, {}, EntitySpec::of("key"));
  const Subject key{.held = {{Pocket::inventory, 0}}};
  EXPECT_EQ(inspect(document, key).at(0).count, 2U);
  EXPECT_TRUE(set_id(document, key, "spare"));
}

TEST(Prefabs, InstancesFollowChangesRenamingAndDeleting) {
  Document document = document_of({"m@"});
  EXPECT_TRUE(save_as_prefab(document, top(document, {}), "wall"));
  EXPECT_FALSE(save_as_prefab(document, top(document, {}), "hound"));
  EXPECT_THAT(document.resolver().prefab("hound")->links, IsEmpty());
  set_value(document, {"hound"}, "damage", "amount", 9);
  document.edit("Add", [](Draft& draft) {
    draft.level.board.add({1, 0}, EntitySpec::of("trigger").set("trigger", "spawn", "hound"));
  });
  EXPECT_FALSE(rename_prefab(document, "hound", "wolf"));
  EXPECT_EQ(field_at(document, {1, 0}, "trigger", "spawn"), Value("wolf"));
  EXPECT_EQ(top_piece(document, {}).prefab, "wolf");
  delete_prefab(document, "wolf");
  EXPECT_EQ(top_piece(document, {}).prefab, "monster");
  EXPECT_EQ(field_at(document, {}, "damage", "amount"), Value(9));
  EXPECT_EQ(field_at(document, {}, "pathfinding", "target"), Value("hero"));
}

TEST(Prefabs, ABuiltInIsChangedForOneLevelAndRestored) {
  Document document = document_of({"c"});
  set_value(document, {"coin"}, "rewardable", "amount", 50);
  EXPECT_EQ(field_at(document, {}, "rewardable", "amount"), Value(50));
  delete_prefab(document, "coin");
  EXPECT_TRUE(document.level() == board({"c"}));
}

TEST(OwnComponents, HoldAFieldOfEveryTypeThroughAFile) {
  const Value values = json(R"({"int": 3, "float": 0.5, "bool": true, "string": "é", "enum": "b", "entity": "hero",
    "vector": [1, 2], "vectors": [[1, 2]], "colour": "#102030", "rectangle": [1, 2, 3, 4], "json": {"a": [null]}})");
  Document document = document_of({"E@"});
  add_own_component(document, "data");
  select_tops(document, {{0, 0}});
  for (const std::string& type : own_field_types()) {
    Value field = Value::object({{"name", type}, {"type", type}});
    if (type == "enum") field.set("choices", json(R"(["a", "b"])"));
    EXPECT_FALSE(set_own_field(document, "data", kMostOwnFields, field));
    set_value(document, {}, "data", type, values[type]);
  }
  const Document read(must(parse_level(write_level(document.level()))), standard_catalog());
  EXPECT_EQ(written_out(top_piece(read, {})).components["data"], values);
  EXPECT_THAT(errors_of(read), IsEmpty());
}

TEST(OwnComponents, ValuesFollowNewNamesAndGoWhenTheyNoLongerFit) {
  Document document = document_of({"E@"});
  EXPECT_TRUE(add_own_component(document, "health"));
  add_own_component(document, "sign");
  set_own_field(document, "sign", 0, json(R"({"name": "text", "type": "string"})"));
  EXPECT_TRUE(set_own_field(document, "sign", 1, json(R"({"name": "text", "type": "int"})")));
  select_tops(document, {{0, 0}});
  set_value(document, {}, "sign", "text", "hello");
  set_own_field(document, "sign", 0, json(R"({"name": "words", "type": "string"})"));
  rename_own_component(document, "sign", "note");
  EXPECT_EQ(field_at(document, {}, "note", "words"), Value("hello"));
  for (const char* type : {"int", "entity"}) {
    set_own_field(document, "note", 0, Value::object({{"name", "words"}, {"type", type}}));
    EXPECT_THAT(write_level(document.level()), Not(HasSubstr("hello"))) << type;
    document.undo();
  }
  delete_own_component(document, "note");
  EXPECT_TRUE(document.level() == board({"E@"}));
}

TEST(Resizing, ShowsWhatItWouldCutAndKeepsTheAnchor) {
  Document document = document_of({"2.1", "..@"});
  const ResizePlan plan{{2, 3}, {2, 2}};
  EXPECT_EQ(cut_by(document, plan), Selection{top(document, {})});
  select_tops(document, {{0, 0}, {2, 1}});
  resize(document, plan);
  EXPECT_THAT(picture(document), ElementsAre("..", ".o", ".@"));
  EXPECT_EQ(document.selection(), Selection{top(document, {1, 2})});
  EXPECT_THAT(top_piece(document, {1, 1}).links, IsEmpty());
}

TEST(Resizing, CropsToContent) {
  Document document = document_of({"....", ".@..", "..E.", "...."});
  crop_to_content(document);
  EXPECT_THAT(picture(document), ElementsAre("@.", ".E"));
  Document bare = document_of({".."});
  crop_to_content(bare);
  EXPECT_FALSE(bare.can_undo());
}

TEST(Find, ByPrefabComponentOrId) {
  Document document = document_of({"@kc1"});
  select_tops(document, {{0, 0}});
  hold(document, {}, EntitySpec::of("key"));
  EXPECT_THAT(find_entities(document, "KEY", FindBy::prefab), SizeIs(2));
  EXPECT_THAT(find_entities(document, "collectible", FindBy::component), SizeIs(3));
  EXPECT_EQ(find_entities(document, "one", FindBy::id), Selection{top(document, {3, 0})});
  EXPECT_THAT(find_entities(document, "coin", FindBy::id), IsEmpty());
}

TEST(StoredMinimum, IsDroppedOnlyByEditsThatCanChangeTheOutcome) {
  const auto survives = [](const std::function<void(Document&)>& edit) {
    Level level = board({"@^E", "c.."});
    level.minimum = 2;
    level.solution = testing::actions("rr");
    Document document(level, standard_catalog());
    select_tops(document, {{1, 0}});
    edit(document);
    EXPECT_TRUE(document.can_undo());
    EXPECT_EQ(document.level().minimum.has_value(), document.level().solution.has_value());
    return document.level().minimum.has_value();
  };
  EXPECT_TRUE(survives([](Document& it) { it.edit("", [](Draft& draft) { draft.level.name = "New"; }); }));
  EXPECT_TRUE(survives([](Document& it) { set_value(it, {}, "colour", "tint", "#ff0000"); }));
  EXPECT_TRUE(survives([](Document& it) { set_value(it, {"coin"}, "rewardable", "amount", 1); }));
  EXPECT_TRUE(survives([](Document& it) { add_own_component(it, "note"); }));
  EXPECT_TRUE(survives([](Document& it) { save_as_prefab(it, it.selection().front(), "thorn"); }));
  EXPECT_TRUE(survives([](Document& it) { set_id(it, {}, "thorn"); }));
  EXPECT_FALSE(survives([](Document& it) { set_value(it, {}, "damage", "amount", 9); }));
  EXPECT_FALSE(survives([](Document& it) { set_value(it, {"spike"}, "damage", "amount", 9); }));
  EXPECT_FALSE(survives([](Document& it) { move_selection(it, kDown, {}); }));
  EXPECT_FALSE(survives([](Document& it) { resize(it, {{4, 2}, {}}); }));
  EXPECT_FALSE(survives([](Document& it) { it.edit("", [](Draft& draft) { draft.level.turn_limit = 1; }); }));
}

TEST(StoredMinimum, IsDroppedWhenAnIdThatARuleFollowsPassesToAnother) {
  Level level = board({"@12E"}, {{'E', {pieces::portal()}}});
  level.minimum = 2;
  Document document(level, standard_catalog());
  document.edit("Swap", [&](Draft& draft) {
    edit_spec(draft.level, top(document, {2, 0}), [](EntitySpec& spec) { spec.id.clear(); });
    edit_spec(draft.level, top(document, {3, 0}), [](EntitySpec& spec) { spec.id = "two"; });
  });
  EXPECT_FALSE(document.level().minimum);
}

TEST(Files, MovingOneEntityChangesFewLines) {
  for (const std::string& path : must(list_pack(testing::source_path("levels")))) {
    Document document(must(load_level(path)), standard_catalog());
    const std::string before = write_level(document.level());
    document.select({document.index().agent().value()});
    move_selection(document, document.selection().front().cell.x > 1 ? kLeft : kRight, {});
    const std::string after = write_level(document.level());
    const auto old_lines = split(before, '\n');
    const auto is_new = [&](std::string_view line) { return std::ranges::count(old_lines, line) == 0; };
    EXPECT_NE(after, before);
    EXPECT_LE(std::ranges::count_if(split(after, '\n'), is_new), 4) << path;
  }
}

}  // namespace
}  // namespace gridwright::editor
