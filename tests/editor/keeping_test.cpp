#include <set>

#include "app/common/data_folder.hpp"
#include "app/editor/model/definitions.hpp"
#include "app/editor/model/fragment.hpp"
#include "app/editor/model/linking.hpp"
#include "app/editor/model/selection_edits.hpp"
#include "app/editor/model/tags.hpp"
#include "app/editor/workspace/texture_images.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/level/validate.hpp"
#include "tests/editor/editor_fixture.hpp"

namespace gridwright::editor {
namespace {

Level editor_case(const std::string& name) {
  return must(load_level(testing::source_path("tests/cases/editor/" + name + ".json")));
}

/// Three cells in a row, with these definitions and one entity in the middle.
Level level_with(const std::string& definitions, const std::string& entity = R"("prefab": "floor")") {
  return must(parse_levels(R"({"format": "gridwright-level", "version": 1, "width": 3, "height": 1, )" + definitions +
                               R"(, "entities": [{"at": [1, 0], )" + entity + "}]}",
                           standard_catalog()))
      .levels.front();
}

Level copy_of_middle(const Level& level) {
  const Document source(level, standard_catalog());
  return must(parse_levels(write_level(copy_fragment(source, {top(source, {1, 0})})), standard_catalog()))
      .levels.front();
}

Value components_of(const Piece& piece) { return written_out(piece).components; }

TEST(StoredClaim, FollowsWhatASpawnedPrefabIs) {
  Document document(editor_case("spawned-prefab"), standard_catalog());
  set_value(document, {"prize"}, "colour", "tint", "#ff0000");
  rename_prefab(document, "prize", "reward");
  set_value(document, {"spike"}, "damage", "amount", 9);
  EXPECT_EQ(document.level().minimum, 6);
  set_value(document, {"reward"}, "key", "key_id", "zz");
  EXPECT_FALSE(document.level().minimum || document.level().solution);
  document.undo();
  EXPECT_EQ(document.level().minimum, 6);
  set_value(document, {"key"}, "key", "key_id", "zz");
  EXPECT_FALSE(document.level().minimum) << "the prefab that the spawned one builds on";
}

TEST(StoredClaim, ComesBackWithTheFingerprint) {
  const Level opened = editor_case("spawned-prefab");
  Document document(opened, standard_catalog());
  document.select({top(document, {3, 0})});
  move_selection(document, kLeft, {});
  EXPECT_FALSE(document.level().minimum);
  move_selection(document, kRight, {});
  EXPECT_EQ(document.level().minimum, 6);
  EXPECT_EQ(document.level().solution, opened.solution);
}

TEST(StoredClaim, FollowsTheSeedOnlyWhereThereIsChance) {
  for (const bool is_windy : {false, true}) {
    Level level = board({"@.E"});
    if (is_windy) level.move.name = "windy";
    level.minimum = 2;
    level.solution = {Action::right, Action::right};
    Document document(level, standard_catalog());
    document.edit("", [](Draft& draft) { draft.level.seed = 10; });
    EXPECT_EQ(document.level().minimum.has_value(), !is_windy);
    EXPECT_EQ(document.level().solution.has_value(), !is_windy);
  }
}

TEST(StoredClaim, FollowsWhatIsHeldAndWhereLinksLeadButNotTheirIds) {
  Level level = board({"@12E"});
  level.minimum = 2;
  Document document(level, standard_catalog());
  document.select({top(document, {1, 0})});
  set_id(document, {}, "entrance");
  EXPECT_TRUE(document.level().minimum);
  document.edit("", [&](Draft& draft) { disconnect(document, draft.level, top(document, {1, 0})); });
  EXPECT_FALSE(document.level().minimum);
  document.undo();
  document.select({top(document, {0, 0})});
  hold(document, {}, EntitySpec::of("key"));
  EXPECT_FALSE(document.level().minimum);
}

TEST(Pasting, AClashingPrefabComesUnderANewNameOnce) {
  const Document source(editor_case("paste-from"), standard_catalog());
  Document target(editor_case("paste-into"), standard_catalog());
  const Value coin = components_of(*target.resolver().prefab("tile"));
  for (const Cell cell : {Cell{1, 1}, Cell{2, 1}}) {
    paste(target, copy_of_middle(source.level()), cell);
    EXPECT_EQ(components_of(top_piece(target, cell)), components_of(*source.resolver().prefab("lava")));
  }
  EXPECT_THAT(target.level().prefabs, SizeIs(2));
  EXPECT_EQ(components_of(*target.resolver().prefab("tile")), coin);
}

TEST(Pasting, NeverChangesWhatAPieceIsInEitherLevel) {
  const std::vector<std::string> definitions{
      R"("prefabs": {"tile": {"prefab": "box"}})",
      R"("prefabs": {"tile": {"prefab": "base"}, "base": {"prefab": "lava"}})",
      R"("prefabs": {"tile": {"prefab": "base"}, "base": {"prefab": "coin"}})",
      R"("prefabs": {"tile": {"prefab": "box"}, "box": {"prefab": "box", "components": {"pushable": null}}})",
      R"("prefabs": {"tile": {"prefab": "box"}, "box": {"prefab": "spike"}})",
      R"("prefabs": {"tile": {"components": {"inventory": {"items": [{"prefab": "base"}]}}}, "base": {"prefab": "key"}})",
      R"("prefabs": {"tile": {"components": {"inventory": {"items": [{"prefab": "base"}]}}}, "base": {"prefab": "box"}})"};
  for (const std::string& from : definitions) {
    for (const std::string& into : definitions) {
      for (const std::string prefab : {"tile", "box"}) {
        SCOPED_TRACE(from + " into " + into + ": " + prefab);
        const Document source(level_with(from, R"("prefab": ")" + prefab + '"'), standard_catalog());
        const Document before(level_with(into), standard_catalog());
        Document target(before.level(), standard_catalog());
        paste(target, copy_of_middle(source.level()), {1, 0});
        EXPECT_EQ(components_of(top_piece(target, {1, 0})), components_of(top_piece(source, {1, 0})));
        EXPECT_THAT(target.resolver().definition_problems(), IsEmpty());
        for (const std::string& name : before.resolver().prefab_names())
          EXPECT_EQ(components_of(*target.resolver().prefab(name)), components_of(*before.resolver().prefab(name)));
        EXPECT_TRUE(from != into || target.level().prefabs == before.level().prefabs);
      }
    }
  }
}

TEST(Pasting, BringsWhatATriggerSpawns) {
  for (const char* into : {R"("prefabs": {})", R"("prefabs": {"prize": {"prefab": "coin"}})"}) {
    Document target(level_with(into), standard_catalog());
    paste(target, copy_of_middle(editor_case("spawned-prefab")), {1, 0});
    const Piece* spawned = target.resolver().prefab(field_at(target, {1, 0}, "trigger", "spawn").text());
    ASSERT_NE(spawned, nullptr);
    EXPECT_NE(spawned->find("key"), nullptr);
  }
}

TEST(Pasting, AClashingComponentComesUnderANewName) {
  const Level source = level_with(R"("components": {"loot": {"fields": [{"name": "worth", "type": "int"}]}})",
                                  R"("prefab": "coin", "components": {"loot": {"worth": 7}})");
  Document target(level_with(R"("components": {"loot": {"fields": [{"name": "worth", "type": "bool"}]}})"),
                  standard_catalog());
  paste(target, copy_of_middle(source), {0, 0});
  paste(target, copy_of_middle(source), {2, 0});
  ASSERT_THAT(target.level().components.members(), SizeIs(2));
  EXPECT_EQ(field_at(target, {2, 0}, target.level().components.members().back().key, "worth"), Value(7));
}

TEST_F(EditorFixture, ABrushStaysWhatItWasInAnotherTab) {
  Tab& home_tab = editor->add_tab(editor_case("paste-from"));
  editor->toolbox.choose_brush(EntitySpec::of("tile"));
  Tab& other = editor->add_tab(editor_case("paste-into"));
  editor->show(&home_tab);
  EXPECT_FALSE(editor->toolbox.has_foreign_brush());
  editor->show(&other);
  drag(editor->toolbox, document(), {1, 1}, {3, 1});
  paint({1, 2});
  for (const Cell cell : {Cell{1, 1}, Cell{3, 1}, Cell{1, 2}})
    EXPECT_EQ(components_of(top_piece(document(), cell)), components_of(*document().resolver().prefab("lava")));
  EXPECT_THAT(document().level().prefabs, SizeIs(2));
  EXPECT_EQ(document().current_step(), 2U);
}

/// The ids, channels and key ids that one branch makes in a row of its own.
std::set<std::string> names_made_in_row(int y) {
  Document document(editor_case("merge-base"), standard_catalog());
  Toolbox toolbox;
  int x = 0;
  for (const char* prefab : {"portal", "portal", "plate", "gate", "key", "door"}) {
    toolbox.choose_brush(EntitySpec::of(prefab));
    drag(toolbox, document, {x, y}, {x, y});
    ++x;
  }
  drag(toolbox, document, {3, 3}, {3, 3});
  toolbox.choose("link");
  drag(toolbox, document, {2, y}, {3, y});
  drag(toolbox, document, {4, y}, {5, y});
  paste(document, copy_fragment(document, {top(document, {0, y})}), {0, y + 1});
  return {top_piece(document, {0, y}).id, top_piece(document, {1, y}).id, top_piece(document, {0, y + 1}).id,
          field_at(document, {2, y}, "source", "channel").text(), field_at(document, {4, y}, "key", "key_id").text()};
}

TEST(MadeUpNames, DifferBetweenBranches) {
  std::set<std::string> names = names_made_in_row(0);
  EXPECT_EQ(names, names_made_in_row(0));
  names.merge(names_made_in_row(5));
  EXPECT_THAT(names, SizeIs(10));
  EXPECT_THAT(names, ::testing::Each(::testing::MatchesRegex("(portal_)?[a-z][0-9][a-z0-9]{2}")));
}

TEST(MadeUpNames, DoNotGrowWithEachCopy) {
  const auto is_free = [](const std::string& /*name*/) { return false; };
  const std::string first = tagged("door", {}, is_free);
  EXPECT_THAT(tagged(first, {}, [&](const std::string& name) { return name == first; }), SizeIs(first.size()));
  EXPECT_FALSE(has_tag("door_left"));
}

TEST(AddedImages, ChangeThePieceThatTheyAreNamedAfter) {
  const Resolver resolver{Level(), standard_catalog()};
  const testing::TemporaryFolder folder;
  for (const char* bundled : {"workshop", "paper"}) {
    TextureMap map = must(load_texture_map(texture_map_path(bundled)));
    const auto image_of = [&](const std::string& prefab) {
      const Piece& piece = *resolver.prefab(prefab);
      return map.choose(components_of(piece)["appearance"]["name"].text(), piece)->path;
    };
    for (const std::string prefab : {"box", "door", "gate", "agent"}) {
      for (const char* again : {"", "new"}) {
        fs::create_directories(folder / again);
        const std::string path = folder.write((fs::path(again) / (prefab + ".png")).string(), "own");
        add_image(map, path, resolver);
        EXPECT_EQ(image_of(prefab), path);
      }
    }
    const std::string locked = folder.write("door_locked.png", "own");
    add_image(map, locked, resolver);
    add_image(map, folder / "door.png", resolver);
    EXPECT_EQ(image_of("door"), locked) << "the designer's own variant stays";
  }
}

}  // namespace
}  // namespace gridwright::editor
