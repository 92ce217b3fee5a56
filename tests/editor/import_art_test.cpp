#include <filesystem>

#include "app/editor/workspace/importer.hpp"
#include "app/editor/workspace/project_actions.hpp"
#include "engine/interchange/project_files.hpp"
#include "engine/pictures/image_files.hpp"
#include "tests/editor/editor_fixture.hpp"

namespace gridwright::editor {
namespace {

class ImportingArt : public EditorFixture {
 protected:
  /// Four tiles in a row, of which the third is red.
  std::shared_ptr<Importer> start_import() {
    Image image({32, 8}, {});
    fill(image, {16, 0}, {8, 8}, {255, 0, 0});
    folder.write("maps/set.png", must(encode_png(image)));
    const std::string map = folder.write("maps/dunes.tmx", R"(<map width="4" height="1" tilewidth="8" tileheight="8">
      <tileset firstgid="1" name="set" tilewidth="8" tileheight="8"><image source="set.png"/></tileset>
      <layer name="Land" width="4" height="1"><data encoding="csv">4,3,2,1</data></layer></map>)");
    run("file.import");
    take_dialog<FileRequest>().accept(map);
    return take_dialog<std::shared_ptr<Importer>>();
  }

  static void say(Importer& importer, const std::string& choice) {
    const std::vector<std::string>& choices = importer.choices();
    importer.choose_for_selection(static_cast<std::size_t>(std::ranges::find(choices, choice) - choices.begin()));
  }

  static std::vector<std::string> meanings(const Importer& importer) {
    std::vector<std::string> all;
    for (const ImportReport::Item& item : importer.pictured()) all.push_back(item.kind.becomes);
    return all;
  }
};

TEST_F(ImportingArt, SeveralPicturesAreGivenOneMeaningAndKeepTheirPlaces) {
  const auto importer = start_import();
  EXPECT_EQ(importer->picture(importer->pictured().at(2))->at({0, 0}), (Rgba{255, 0, 0}));
  importer->select(1);
  importer->select(3, false, true);
  importer->select(2, true);
  say(*importer, "wall");
  importer->select(0);
  say(*importer, "agent");
  EXPECT_THAT(meanings(*importer), ElementsAre("agent", "wall", "decoration", "wall"));
  EXPECT_EQ(importer->marks().size(), 3);
  finish_import(*editor, importer);
  std::vector<std::string> tops;
  document().level().board.each_stack([&](Cell, const Stack& stack) { tops.push_back(stack.specs().back().prefab); });
  EXPECT_THAT(tops, ElementsAre("wall_set_3", "floor_unseen", "wall_set_1", "agent_set_0"));
}

TEST_F(ImportingArt, AnImportIntoTheOpenProjectIsOneStepAndCanUseItsPieces) {
  open_path(*editor, folder.write("game/gridwright.json", R"({"format": "gridwright-project", "version": 1,
    "prefabs": {"cactus": {"prefab": "wall"}}})"));
  const auto importer = start_import();
  EXPECT_EQ(importer->choices().at(3), "cactus");
  importer->select(2);
  say(*importer, "cactus");
  finish_import(*editor, importer);
  ASSERT_THAT(editor->dialogs, IsEmpty());
  OpenProject& open = *editor->project();
  EXPECT_EQ(document().level().art.get(), nullptr);
  EXPECT_EQ(document().level().board.at({1, 0}).specs().back().prefab, "cactus_set_2");

  undo_in_project(*editor, open);
  EXPECT_FALSE(open.document->is_modified());
  redo_in_project(*editor, open);
  save_project(*editor, open);
  const auto saved = must(load_project(folder / "game"));
  EXPECT_EQ(saved->levels.at(0).file, "levels/dunes.json");
  ASSERT_NE(saved->art.get(), nullptr);
  EXPECT_THAT(saved->art.get()->files(), ElementsAre(folder / "game/art/set.png"));
  EXPECT_TRUE(load_image(folder / "game/art/set.png"));
}

TEST_F(ImportingArt, AnImportCanStartAProject) {
  const auto importer = start_import();
  importer->set_destination(Importer::Destination::new_project);
  finish_import(*editor, importer);
  take_dialog<FileRequest>().accept(folder / "new");
  EXPECT_THAT(editor->dialogs, IsEmpty());
  ASSERT_NE(editor->project(), nullptr);
  EXPECT_EQ(document().level().decoration.size(), 1);
  EXPECT_THAT(must(load_project(folder / "new"))->art.get()->files(), ElementsAre(folder / "new/art/set.png"));

  const auto again = start_import();
  again->set_destination(Importer::Destination::new_project);
  finish_import(*editor, again);
  take_dialog<FileRequest>().accept(folder / "new");
  EXPECT_EQ(take_dialog<Question>().title, "Nothing was imported");
  EXPECT_EQ(take_dialog<std::shared_ptr<Importer>>(), again);
}

}  // namespace
}  // namespace gridwright::editor
