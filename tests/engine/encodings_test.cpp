#include <gmock/gmock.h>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/interchange/other_formats.hpp"
#include "engine/play/transcript.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/paths.hpp"

namespace gridwright::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;

std::string ascii_as_utf16(std::string_view ascii) {
  std::string bytes = "\xFF\xFE";
  for (const char letter : ascii) bytes += {letter, '\0'};
  return bytes;
}

std::string slc_in(const std::string& encoding, const std::string& title) {
  return R"(<?xml version="1.0")" + (encoding.empty() ? "" : " encoding='" + encoding + "'") +
         "?>\n<SokobanLevels><LevelCollection><Level Id='" + title +
         "'><L>#####</L><L>#@$.#</L><L>#####</L></Level></LevelCollection></SokobanLevels>";
}

TEST(Encodings, Utf8IsTakenWithAnyLineEndsAndAByteOrderMark) {
  for (const char* bytes : {"é関😀\uFFFD\n", "\xEF\xBB\xBFé関😀\uFFFD\r\n", "é関😀\uFFFD\r"})
    EXPECT_EQ(must(utf8_text(bytes)), "é関😀\uFFFD\n");
}

TEST(Encodings, AnythingElseIsRefusedWithItsLine) {
  // Latin-1, a cut character, an overlong one, a surrogate, and one past U+10FFFF.
  for (const std::string bad : {"\xE9", "\xEF\xBF", "\xC0\xAF", "\xED\xA0\x80", "\xF4\x90\x80\x80"}) {
    EXPECT_EQ(utf8_text("é\r\n\r" + bad + "\nmore").error().text(),
              "line 3: not UTF-8 text: open the file in a text editor and save it as UTF-8");
  }
  EXPECT_EQ(utf8_text(ascii_as_utf16("a\nb")).error().place, "line 1");
  EXPECT_EQ(utf8_text(ascii_as_utf16("a\nb").substr(2)).error().place, "line 1");
}

TEST(Encodings, EachKindOfFileIsRefusedByName) {
  const TemporaryFolder folder;
  const std::string level = write_level(board({"@E"}));
  for (const std::string& bytes :
       {level + "// caf\xE9", ascii_as_utf16(level), ascii_as_utf16("#####\r\n#@$.#\r\n#####\r\n"), slc_in("", "\xE9"),
        slc_in("UTF-8", "\xE9"), ascii_as_utf16(slc_in("", "a")), std::string("\xA0\xA0###\n###.#\n#@$ #\n#####")}) {
    const std::string error = load_levels(folder.write("old.txt", bytes), {}, standard_catalog()).error().text();
    EXPECT_THAT(error, ::testing::ContainsRegex("old.txt: .*line [0-9]+: not UTF-8")) << bytes;
  }
  EXPECT_THAT(load_transcript(folder.write("play.json", "{\n\"level\": \"\xE9\"}")).error().text(),
              HasSubstr("play.json: line 2: not UTF-8"));
}

TEST(Encodings, AFolderDoesNotPassOverBoardsInUtf16) {
  const TemporaryFolder folder;
  folder.write("readme.txt", ascii_as_utf16("Hello\r\n"));
  const std::string boards = folder.write("boards.txt", ascii_as_utf16("#####\r\n#@$.#\r\n#####\r\n#####\r\n"));
  EXPECT_THAT(must(list_pack(folder.path())), ElementsAre(boards));
}

TEST(Encodings, XmlIsReadInTheOneThatItDeclares) {
  const auto title_in = [](const std::string& bytes) {
    return must(parse_levels(bytes, standard_catalog())).levels.at(0).name;
  };
  EXPECT_EQ(title_in(slc_in("windows-1251", "\xC4\xE0")), "Да");
  EXPECT_EQ(title_in(slc_in("windows-1252", "\x93\x80\x94")), "“€”");
  EXPECT_EQ(title_in(slc_in("ISO-8859-1", "\xE9")), "é");
  EXPECT_EQ(title_in(slc_in("Shift_JIS", "\x8A\xD6")), "関");
  EXPECT_EQ(title_in(ascii_as_utf16(slc_in("UTF-16", "a"))), "a");
  EXPECT_EQ(title_in("\xEF\xBB\xBF" + slc_in("ISO-8859-1", "é")), "é");
  EXPECT_THAT(parse_levels(slc_in("us-ascii", "\xE9"), standard_catalog()).error().text(),
              HasSubstr("line 2: not in its declared"));
  EXPECT_THAT(parse_levels(slc_in("UTF-16", "a"), standard_catalog()).error().text(),
              HasSubstr("not in its declared encoding, utf-16"));
}

TEST(Encodings, SokobanTextPlaysWithItsBadBytesReplaced) {
  const LevelFile file = must(parse_levels("#####\n#@$.#\n#####\nTitle: Dave\x92s \xC4\xE0\n", standard_catalog()));
  EXPECT_EQ(file.levels.at(0).name, "Dave\uFFFDs \uFFFD\uFFFD");
  EXPECT_THAT(file.report.notes, ElementsAre(HasSubstr("line 4: not UTF-8")));
}

TEST(Encodings, ANameWithBadBytesIsWrittenAsUtf8) {
  Level level = board({"@E"});
  level.name = "caf\xE9 \xED\xA0\x80";
  level.message = "By " + level.name;
  EXPECT_TRUE(utf8_text(write_level(level)));
  EXPECT_TRUE(utf8_text(write_sokoban(level, standard_catalog()).text));
  EXPECT_TRUE(utf8_text(to_json(transcript_to_value(must(make_transcript(level, 0, {}))))));
}

}  // namespace
}  // namespace gridwright::testing
