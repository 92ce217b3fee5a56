#include "engine/level/validate.hpp"
#include "tests/editor/editor_fixture.hpp"

namespace gridwright::editor {
namespace {

std::string level_text_with(const std::string& keys) {
  return R"({"format": "gridwright-level", "version": 1, "width": 3, "height": 1, // Mine
    "entities": [{"at": [0, 0], "prefab": "agent"}], )" +
         keys + "}";
}

TEST_F(EditorFixture, ALevelThatTheCommandsCannotReadOpensAndLosesNothing) {
  const std::string path = folder.write("a.json", level_text_with(R"("judge": "sumbove", "legend": {}, "map": ["?"])"));
  ASSERT_TRUE(open_path(*editor, path));
  EXPECT_THAT(take_dialog<Question>().text, HasSubstr(R"(/judge: must be "turn" or "submove")"));
  EXPECT_TRUE(tab().is_modified());
  save(*editor, tab());
  EXPECT_THAT(must(read_file(path)), ::testing::AllOf(HasSubstr("sumbove"), HasSubstr("?__"), HasSubstr("// Mine")));
}

TEST_F(EditorFixture, AMisspeltLegendEntryGoesWithItsLastPiece) {
  const std::string keys = R"("legend": {".": ["floor"], "#": ["wal"], "x": ["unused"]}, "map": [".##"])";
  ASSERT_TRUE(open_path(*editor, folder.write("a.json", level_text_with(keys))));
  const auto erase = [&](int x) { document().edit("Erase", [&](Draft& draft) { draft.level.board.set({x, 0}, {}); }); };
  erase(1);
  EXPECT_THAT(document().level().legend, SizeIs(3));
  erase(2);
  EXPECT_THAT(document().level().legend, ElementsAre(LegendEntry{".", {"floor"}}, LegendEntry{"x", {"unused"}}));
  EXPECT_FALSE(first_error(validate(document().level(), standard_catalog())));
}

}  // namespace
}  // namespace gridwright::editor
