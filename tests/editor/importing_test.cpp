#include "app/editor/model/resizing.hpp"
#include "app/editor/workspace/importer.hpp"
#include "engine/pieces/guards/guards.hpp"
#include "tests/editor/editor_fixture.hpp"

namespace gridwright::editor {
namespace {

TEST_F(EditorFixture, TheImportDialogEditsAMappingAndItsLevelIsNeverSavedOverTheMap) {
  const std::string text = R"({"type": "map", "width": 2, "height": 1, "tilewidth": 8, "tileheight": 8, "layers": [
    {"type": "objectgroup", "objects": [{"id": 1, "type": "Knight"}, {"id": 2, "type": "goal", "x": 8}]}]})";
  const std::string map = folder.write("map.json", text);
  run("file.import");
  take_dialog<FileRequest>().accept(map);
  const auto importer = take_dialog<std::shared_ptr<Importer>>();
  EXPECT_EQ(importer->problem(), "the level has no agent");
  const std::vector<std::string>& choices = importer->choices();
  importer->choose("Knight", static_cast<std::size_t>(std::ranges::find(choices, "agent") - choices.begin()));
  EXPECT_EQ(importer->problem(), "");

  ask_to_save_mapping(*editor, importer);
  take_dialog<FileRequest>().accept(folder / "mapping.json");
  EXPECT_EQ(take_dialog<std::shared_ptr<Importer>>(), importer);
  Importer again(map, editor->catalog);
  must(again.load(folder / "mapping.json"));
  show_levels(*editor, map, *again.result());
  EXPECT_THAT(picture(document().level()), ElementsAre("@E"));

  run("file.save");
  take_dialog<FileRequest>().accept(map);
  EXPECT_THAT(take_dialog<Question>().text, HasSubstr("not replaced"));
  run("file.export_sokoban");
  take_dialog<FileRequest>().accept(map);
  EXPECT_THAT(take_dialog<Question>().text, HasSubstr("not replaced"));
  EXPECT_EQ(must(read_file(map)), text);
}

TEST_F(EditorFixture, AnImportedPointFollowsAResize) {
  Level level =
      must(load_levels(testing::source_path("tests/cases/imports/points.ldtk"), {}, standard_catalog())).levels.at(0);
  resize(level, {10, 9}, {2, 3});
  const Cell post{4, 5};
  const Guard guard =
      Resolver(level, standard_catalog()).resolve(level.board.at(post).specs().back()).get<Guard>().value();
  EXPECT_EQ(post + guard.stops().at(0), (Cell{4, 2} + Offset{2, 3}));
}

TEST_F(EditorFixture, ExportingToAnotherFormatSaysWhatIsLost) {
  open("level.json", {"@cE"});
  run("file.export_tiled");
  take_dialog<FileRequest>().accept(folder / "level.tmj");
  EXPECT_THAT(editor->dialogs, IsEmpty());
  run("file.export_sokoban");
  take_dialog<FileRequest>().accept(folder / "level.sok");
  EXPECT_THAT(take_dialog<Question>().text, HasSubstr("coin (1)"));
  ASSERT_TRUE(open_path(*editor, folder / "level.tmj"));
  EXPECT_THAT(picture(document().level()), ElementsAre("@cE"));
  EXPECT_EQ(tab().path, "");
}

}  // namespace
}  // namespace gridwright::editor
