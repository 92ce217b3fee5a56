#include <gmock/gmock.h>

#include "app/editor/platform/imgui_text.hpp"
#include "app/editor/platform/system_fonts.hpp"
#include "app/editor/ui/display_text.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/platform/files.hpp"
#include "tests/support/cases.hpp"
#include "tests/window/editor_driver.hpp"

namespace gridwright::testing {
namespace {

constexpr const char* kLevelToTypeIn = R"({"format": "gridwright-level", "version": 1, "name": "\ud83d\ude00 \u3400",
  "width": 5, "height": 3, "legend": {".": ["floor"]}, "map": [".....", ".....", "....."], "minimum": 4,
  "components": {"loot": {"fields": [{"name": "worth", "type": "int", "default": 30}]}},
  "entities": [{"id": "hero", "at": [2, 1], "prefab": "agent"}, {"at": [4, 2], "prefab": "exit"},
    {"id": "one", "at": [0, 0], "prefab": "portal", "components": {"portal": {"pair": "two"}, "loot": {"worth": 50}}},
    {"id": "two", "at": [4, 0], "prefab": "portal", "components": {"portal": {"pair": "one"}}}]})";

class Fields : public ::testing::Test, protected EditorDriver {
 protected:
  Level on_disk() const { return must(load_level(path)); }
  void open_field(const std::string& panel, const std::string& field) {
    click("panel:" + panel);
    click(field);
  }

  const std::string path = folder.write("level.json", kLevelToTypeIn);
};

TEST_F(Fields, TextIsAnEditFromItsFirstKey) {
  start({path});
  open_field("Level", "message");
  type("G");
  EXPECT_TRUE(report()["modified"].flag());
  type("o on");
  keys("ctrl+s");
  EXPECT_EQ(on_disk().message, "Go on");
  EXPECT_FALSE(report()["modified"].flag());
  type("!");
  EXPECT_EQ(report()["steps"], Value(1));
  keys("ctrl+q");
  EXPECT_TRUE(report()["dialog"].is_text());
  xdotool({"key", "Return"});
  EXPECT_EQ(wait_for_exit(), 0);
  EXPECT_EQ(on_disk().message, "Go on!");
}

TEST_F(Fields, EscapeTakesTheTypingBack) {
  start({path});
  open_field("Level", "message");
  type("No");
  keys("Escape");
  EXPECT_FALSE(report()["modified"].flag());
  EXPECT_EQ(report()["steps"], Value(0));
}

TEST_F(Fields, TextStaysWithItsOwnTab) {
  const std::string other = folder.write("other.json", kLevelToTypeIn);
  start({other, path});
  for (const std::string field : {"message", "seed"}) {
    open_field("Level", field);
    type("12");
    keys("ctrl+Tab");
    EXPECT_FALSE(report()["modified"].flag()) << field;
    keys("ctrl+Tab");
  }
  keys("ctrl+s");
  EXPECT_EQ(on_disk().message, "12");
  EXPECT_EQ(on_disk().seed, 12U);
}

TEST_F(Fields, HalfTypedTextLeavesNoHarm) {
  start({path});
  keys("s");
  click(Cell{0, 0});
  click("id");
  keys("BackSpace");
  type("two2");
  click(Cell{4, 0});
  open_field("Components", "field.max");
  type("100");
  keys("ctrl+s");
  const Level level = on_disk();
  EXPECT_EQ(level.board.at({0, 0})[1].id, "two2");
  EXPECT_EQ(level.board.at({4, 0})[1].components["portal"]["pair"].text(), "two2");
  EXPECT_EQ(level.board.at({0, 0})[1].components["loot"]["worth"], Value(50));
  EXPECT_EQ(level.components["loot"]["fields"].items().at(0)["default"], Value(30));
  EXPECT_EQ(level.components["loot"]["fields"].items().at(0)["max"], Value(100));
  EXPECT_EQ(level.minimum, 4);
  EXPECT_EQ(report()["steps"], Value(2));
}

TEST_F(Fields, KeepCharactersBeyondSixteenBits) {
  start({path});
  open_field("Level", "name");
  keys("ctrl+a ctrl+c End ctrl+v ctrl+s");
  EXPECT_EQ(on_disk().name, "\U0001F600 \u3400\U0001F600 \u3400");
}

struct Keyboard {
  std::vector<std::string> layout;
  /// X's codes for the keys that A, C, V, X, Z and S are typed with.
  std::array<const char*, 6> keys;
  std::string take_back;

  friend std::ostream& operator<<(std::ostream& out, const Keyboard& keyboard) {
    return out << keyboard.layout.front();
  }
};

class Keyboards : public Fields, public ::testing::WithParamInterface<Keyboard> {};

TEST_P(Keyboards, EditTextAndPlay) {
  const auto& [a, c, v, x, z, s] = GetParam().keys;
  const auto with_ctrl = [&](const char* key) { keys(std::string("37+") + key); };
  folder.write("level.json", std::string(kLevelToTypeIn).insert(1, R"("message": "hi", )"));
  set_layout(GetParam().layout);
  start({path});
  open_field("Level", "message");
  keys("End");
  for (const char* key : {a, c, x, v, v, v, z, s}) with_ctrl(key);
  EXPECT_EQ(on_disk().message, "hihi");
  keys("Return");
  with_ctrl(z);
  EXPECT_EQ(report()["steps"], Value(0));

  keys("F5");
  int turn = 0;
  for (const char* place : {"25", "38", "39", "40"}) {
    keys(place);
    EXPECT_EQ(report()["turn"], Value(++turn)) << place;
  }
  keys(GetParam().take_back);
  EXPECT_EQ(report()["turn"], Value(3));
  keys("39 40 40 40");
  EXPECT_EQ(report()["status"].text(), "won");
}

constexpr std::array kByPlace{"38", "54", "55", "53", "52", "39"};
INSTANTIATE_TEST_SUITE_P(Layouts, Keyboards,
                         ::testing::Values(Keyboard{{"ru"}, kByPlace, "52"}, Keyboard{{"gr"}, kByPlace, "52"},
                                           Keyboard{{"il"}, kByPlace, "52"},
                                           Keyboard{{"fr"}, {"24", "54", "55", "53", "25", "39"}, "52"},
                                           Keyboard{{"dvorak"}, {"38", "31", "60", "56", "61", "47"}, "61"}),
                         [](const auto& test) { return test.param.layout.front(); });

TEST_F(Fields, AzertyHasDigitsAndHelpNamesItsKeys) {
  set_layout({"fr"});
  start({path});
  for (const char* digit : {"11", "50+11"}) {
    keys("s");
    keys(digit);
    EXPECT_EQ(report()["tool"].text(), "brush") << digit;
  }
  keys("F5");
  point_at("play.up");
  wait_for("tip", "Go up  (Up or Z)\nMoves the agent, and pushes what can be pushed.");
}

TEST(DisplayedText, RunsFromRightToLeftWithJoinedLetters) {
  EXPECT_EQ(editor::visual_line(U"a \u05D0\u05D1 12").characters, U"a 12 \u05D1\u05D0");
  // Beh, yeh and teh: initial, medial and final.
  EXPECT_EQ(editor::visual_line(U"\u0628\u064A\u062A").characters, U"\uFE96\uFEF4\uFE91");
}

TEST(DisplayedText, HasGlyphsFromTheSystem) {
  for (const char32_t character : std::u32string(U"\u5009\u3055\uD55C\u05D0\uFE91")) {
    const std::optional<editor::GlyphImage> glyph = editor::system_glyph(character, 14);
    ASSERT_TRUE(glyph) << static_cast<int>(character) << ": scripts/setup installs fonts that have it";
    EXPECT_TRUE(std::ranges::any_of(glyph->image.pixels, [](Rgba pixel) { return pixel.alpha > 0; }));
  }
  EXPECT_FALSE(editor::system_glyph(0x10FFFF, 14));
}

}  // namespace
}  // namespace gridwright::testing
