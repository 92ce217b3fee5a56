#include "tests/support/own_actions.hpp"

#include "app/editor/core/searches.hpp"
#include "tests/editor/editor_fixture.hpp"

namespace gridwright::editor {
namespace {

class OwnActionsInTheEditor : public EditorFixture {
 protected:
  OwnActionsInTheEditor() {
    editor = std::make_unique<Editor>(host(), catalog);
    EXPECT_TRUE(open_path(*editor, path));
    editor->settle();
  }
  ~OwnActionsInTheEditor() override { editor.reset(); }

  const Catalog catalog = testing::chanting_catalog(30);
  const std::string path = folder.write("curtain.json", write_level(testing::curtained({"@..|E"}), catalog));
};

TEST_F(OwnActionsInTheEditor, AKeyPlaysOneUnlessPlayUsesThatKey) {
  EXPECT_TRUE(own_action_commands(*editor).empty());
  run("play.toggle");
  const Commands commands = own_action_commands(*editor);
  ASSERT_EQ(commands.size(), 32U);
  EXPECT_EQ(commands[1].title, "Gesture 0");
  EXPECT_THAT(commands.front().shortcuts, SizeIs(1));
  for (const char* key : {"D", "D", "Q", "D", "D"}) EXPECT_TRUE(run_shortcut(*editor, key));
  EXPECT_EQ(tab().play->state().status(), GameStatus::won);
}

TEST_F(OwnActionsInTheEditor, HintsTakeThem) {
  run("play.toggle");
  for (int turn = 0; turn < 5; ++turn) {
    EXPECT_TRUE(run("hint.take"));
    editor->settle();
  }
  EXPECT_EQ(tab().play->state().status(), GameStatus::won);
}

TEST_F(OwnActionsInTheEditor, AStoredSolutionIsSavedAndOpensAgain) {
  for (const char* id : {"level.store_proof", "file.save", "file.close"}) EXPECT_TRUE(run(id)) << id;
  ASSERT_TRUE(open_path(*editor, path));
  editor->settle();
  EXPECT_EQ(tab().findings->proof()->actions.text(document().level().solution.value()),
            "right,right,chant,right,right");
}

}  // namespace
}  // namespace gridwright::editor
