#include "app/editor/core/searches.hpp"
#include "app/editor/workspace/file_actions.hpp"
#include "engine/platform/file_url.hpp"
#include "tests/editor/game_fixture.hpp"
#include "tests/support/art_project.hpp"
#include "tests/support/web_pages.hpp"

namespace gridwright::editor {
namespace {

class ExportingAPage : public GameFixture {
 protected:
  Exporting& exporting() const { return editor->searches->exporting; }
  testing::UnpackedPage exported() const {
    exporting().start();
    EXPECT_EQ(exporting().page_file(), "");
    editor->settle();
    return testing::UnpackedPage(must(*exporting().result()).front().file);
  }

  testing::TinyWebPlayer player;
};

TEST_F(ExportingAPage, TakesAWholeGameWithItsUnsavedEdits) {
  open_game();
  open_map(1);
  retype("title Ferry", "title Night Ferry");
  ASSERT_TRUE(run("file.export_web"));
  EXPECT_EQ(exporting().options.destination, folder / "ferry.html");
  const testing::UnpackedPage page = exported();
  EXPECT_EQ(page.header["title"], "Night Ferry");
  EXPECT_EQ(page.index["ending"], Value::list({"All ashore."}));
  ASSERT_THAT(page.levels, SizeIs(2));
  EXPECT_EQ(page.levels[1].minimum, 1);
  EXPECT_NE(page.levels[1].art.get(), nullptr);

  ASSERT_TRUE(exporting().has_choice_of_levels());
  exporting().choose_levels(false);
  EXPECT_THAT(exported().levels, SizeIs(1));
}

TEST_F(ExportingAPage, TakesAProjectWithItsArtOrWithout) {
  ASSERT_TRUE(open_path(*editor, testing::write_art_project(folder / "garden")));
  ASSERT_TRUE(run("file.export_web"));
  const testing::UnpackedPage page = exported();
  EXPECT_EQ(page.header["title"], "Garden");
  EXPECT_TRUE(page.files.contains("atlas/atlas.png"));
  exporting().page_has_art = false;
  exporting().title = "Plain garden";
  const testing::UnpackedPage plain = exported();
  EXPECT_EQ(plain.header["title"], "Plain garden");
  EXPECT_THAT(plain.files, SizeIs(5));
}

TEST_F(ExportingAPage, TakesTheTitleOfThePageThatItReplaces) {
  player.data.write("web/page.html", "<title>{{title}}</title><script id=\"gridwright-data\">\n{{data}}");
  const std::string project = testing::write_art_project(folder / "garden");
  for (const std::string title : {"", "<Tom> &#38; Jo's"}) {
    ASSERT_TRUE(open_path(*editor, project));
    ASSERT_TRUE(run("file.export_web"));
    exporting().title = title;
    exported();
    restart();
    ASSERT_TRUE(open_path(*editor, project));
    ASSERT_TRUE(run("file.export_web"));
    EXPECT_EQ(exporting().title, title);
    editor->dialogs.clear();
  }
}

TEST_F(ExportingAPage, TakesTheOpenCollectionOrALevelThatWasNeverSaved) {
  ASSERT_TRUE(open_path(*editor, folder.write("two.xsb", "5#|#@$.#|5#\n\n6#|#@$-.#|6#\n")));
  ASSERT_TRUE(run("file.export_web"));
  EXPECT_THAT(exported().levels, SizeIs(2));

  editor->dialogs.clear();
  editor->add_tab(testing::board({"@..E"}));
  ASSERT_TRUE(run("file.export_web"));
  EXPECT_FALSE(exporting().has_choice_of_levels());
  exporting().options.destination = folder / "50% #1 é";
  EXPECT_EQ(exported().levels.at(0).minimum, 3);
  EXPECT_THAT(file_url(exporting().page_file()),
              ::testing::AllOf(::testing::StartsWith("file:///"), ::testing::EndsWith("/50%25%20%231%20%C3%A9.html")));
}

}  // namespace
}  // namespace gridwright::editor
