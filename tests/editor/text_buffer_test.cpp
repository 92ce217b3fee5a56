#include "app/editor/model/text_buffer.hpp"

#include <gmock/gmock.h>

#include "engine/base/edited_lines.hpp"
#include "engine/base/text.hpp"
#include "engine/mechanisms/random.hpp"

namespace gridwright::editor {
namespace {

using ::testing::ElementsAre;
using Motion = TextBuffer::Motion;

TEST(TextBuffer, TakesAnyLineEndsAndNoControlCharacters) {
  TextBuffer text;
  text.insert("a\r\nb\rc\n\td\x01\xff");
  EXPECT_THAT(text.lines(), ElementsAre("a", "b", "c", " d\ufffd"));
}

TEST(TextBuffer, MovesAndErasesByWholeCharactersAndWords) {
  TextBuffer text;
  text.insert("[ ящик ] -> \U0001F600");
  text.erase(Motion::left);
  text.erase(Motion::word_left);
  EXPECT_THAT(text.lines(), ElementsAre("[ ящик ] "));
  text.place({0, 5});
  EXPECT_EQ(text.caret().byte, 4U);
  text.select_word();
  EXPECT_EQ(text.selected_text(), "ящик");
}

TEST(TextBuffer, KeepsItsColumnThroughAShortLine) {
  TextBuffer text;
  text.insert("яяяя\n\nabc");
  text.move_rows(-1, false);
  text.move_rows(-1, true);
  EXPECT_EQ(text.selected_text(), "я\n");
}

TEST(TextBuffer, ReplacingASelectionWithItselfChangesNothing) {
  const std::vector<std::string> scraps{"a", " ", "\n", "я", "->", "\U0001F600 b\n"};
  Mulberry32 random(5);
  TextBuffer text;
  for (int i = 0; i < 2000; ++i) {
    const auto motion = static_cast<Motion>(random.below(8));
    switch (random.below(6)) {
      case 0: text.erase(motion); break;
      case 1: text.move(motion, random.below(2) == 0); break;
      case 2: text.move_rows(static_cast<int>(random.below(5)) - 2, true); break;
      case 3: text.shift_lines(random.below(2) == 0); break;
      default: text.insert(scraps[random.below(6)]);
    }
    TextBuffer copy = text;
    copy.insert(copy.selected_text());
    ASSERT_EQ(copy.lines(), text.lines());
    ASSERT_TRUE(utf8_text(join(text.lines(), "\n")));
  }
}

TEST(FollowingLines, GoesByTextAndThenByPlace) {
  EXPECT_THAT(follow_lines({"a", "b"}, {"", "a", "b"}), ElementsAre(0, 2, 3));
  EXPECT_THAT(follow_lines({"a", "b", "c"}, {"a", "c"}), ElementsAre(0, 1, 0, 2));
  EXPECT_THAT(follow_lines({"a", "b"}, {"b", "a"}), ElementsAre(0, 2, 1));
  EXPECT_THAT(follow_lines({"a", "b", "c"}, {"new", "a", "b!", "c"}), ElementsAre(0, 2, 3, 4));
}

}  // namespace
}  // namespace gridwright::editor
