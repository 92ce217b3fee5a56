#include "app/editor/workspace/palette.hpp"
#include "tests/editor/game_fixture.hpp"

namespace gridwright::editor {
namespace {

TEST_F(GameFixture, BecomesAProjectAndAGameAgainWithUnsavedEdits) {
  const std::string text = replaced(replaced(testing::kFerryGame, "LEGEND", "Wall\ngrey\n\nLEGEND"), "COLLISIONLAYERS",
                                    "COLLISIONLAYERS\nWall");
  open_game(text);
  open_map(0);
  paint_with("reef", {5, 1});
  EXPECT_FALSE(run("file.export_puzzlescript"));
  ASSERT_TRUE(run("file.convert_game"));
  take_dialog<FileRequest>().accept(folder / "project");
  ASSERT_THAT(editor->projects(), SizeIs(2));
  OpenProject& project = *editor->projects().back();
  EXPECT_EQ(project.document->title(), "Ferry");
  EXPECT_EQ(must(read_file(path)), text);

  open_project_level(*editor, project, std::string(project.document->project().levels.at(0).file));
  for (const Brush& brush : palette_of(*editor)) EXPECT_NE(brush.is_hidden, brush.shelf == kProjectShelf) << brush.name;
  paint_with("reef", {4, 1});
  run("file.new");
  EXPECT_THAT(objects_at({1, 1}), ElementsAre("background"));
  ASSERT_TRUE(run("file.export_puzzlescript"));
  const FileRequest request = take_dialog<FileRequest>();
  request.accept(folder / "back.txt");
  EXPECT_THAT(must(read_file(folder / "back.txt")), HasSubstr("\n#...##\n"));
  request.accept(folder / "project/rules.txt");
  EXPECT_THAT(take_dialog<Question>().text, HasSubstr("not replaced"));
}

TEST_F(GameFixture, ALevelOfBuiltInPiecesNeitherBecomesAGameNorReplacesOne) {
  path = folder.write("ferry.txt", testing::kFerryGame);
  open("level.json", {"@.E"});
  run("file.export_puzzlescript");
  EXPECT_THAT(take_dialog<Question>().text, HasSubstr("cell (0, 0): agent is a built-in piece"));
  run("file.export_sokoban");
  take_dialog<FileRequest>().accept(path);
  EXPECT_THAT(take_dialog<Question>().text, HasSubstr("it is a PuzzleScript game"));
  EXPECT_EQ(must(read_file(path)), testing::kFerryGame);
}

}  // namespace
}  // namespace gridwright::editor
