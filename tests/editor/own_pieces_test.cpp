// What the editor makes of the pieces of examples/extending, of which it knows only what they say.

#include "app/editor/workspace/brushes.hpp"
#include "engine/level/validate.hpp"
#include "examples/extending/marsh.hpp"
#include "tests/editor/editing.hpp"

namespace gridwright::editor {
namespace {

class OwnPieces : public ::testing::Test {
 protected:
  void paint(const char* prefab, Cell cell) {
    toolbox.choose_brush(EntitySpec::of(prefab));
    drag(toolbox, document, cell, cell);
  }
  Rows warnings() const {
    return testing::problem_lines(validate(document.level(), marsh::catalog()), Severity::warning);
  }

  Document document{board({"....", "@..E"}), marsh::catalog()};
  Toolbox toolbox;
};

TEST_F(OwnPieces, HaveAPageAfterTheBuiltInOnes) {
  Rows shelves;
  for (const Shelf& shelf : shelves_of(palette_brushes(document.resolver())))
    shelves.push_back(std::string(shelf.page) + "/" + std::string(shelf.name));
  EXPECT_THAT(shelves, ::testing::ElementsAre("Basics/Terrain", "Basics/Actors", "Basics/Items", "Motion/Ground",
                                              "Motion/Movers", "Machines/Signals", "Machines/Lasers, shots and bombs",
                                              "Machines/Counters", "Marsh/Fungi", "Marsh/Pond"));
}

TEST_F(OwnPieces, AreLintedAndLinkedByTheirOwnRoles) {
  paint("frog", {2, 0});
  EXPECT_THAT(warnings(), ::testing::ElementsAre(::testing::HasSubstr("no reed plays this frog's song")));
  paint("reed", {0, 0});
  toolbox.choose("link");
  drag(toolbox, document, {0, 0}, {2, 0});
  EXPECT_NE(field_at(document, {2, 0}, "frog", "song").text(), "");
  EXPECT_EQ(field_at(document, {2, 0}, "frog", "song"), field_at(document, {0, 0}, "reed", "song"));
  EXPECT_THAT(warnings(), ::testing::IsEmpty());
  ASSERT_EQ(document.index().arrows().size(), 1U);
  EXPECT_EQ(document.index().arrows().front().role->name, "song");
  drag(toolbox, document, {2, 0}, {2, 0}, Button::right);
  EXPECT_THAT(document.index().arrows(), ::testing::IsEmpty());
}

}  // namespace
}  // namespace gridwright::editor
