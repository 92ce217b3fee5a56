#include "engine/playtest/reader.hpp"

#include <gmock/gmock.h>

#include "engine/platform/files.hpp"
#include "engine/play/transcript.hpp"
#include "engine/playtest/collection.hpp"
#include "tests/playtest/attempts.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/resaved.hpp"

namespace gridwright::playtest {
namespace {

using ::testing::ElementsAre;
using ::testing::HasSubstr;
using ::testing::IsEmpty;
using ::testing::SizeIs;

std::string entry(const std::string& id, const std::string& inputs = R"([[850,"right"],[1200,":tick",3]])") {
  return R"({"id":")" + id + R"(","level":"One","number":1,"fingerprint":"f1","seed":0,"inputs":)" + inputs +
         R"(,"duration":2000})";
}

std::string record(const std::string& entries, const std::string& player = R"({"id":"3f9a77","name":"Zoë}\"{"})") {
  return R"({"format":"gridwright-playtest","version":1,"game":"G","player":)" + player + R"(,"attempts":[)" + entries +
         "]}";
}

std::vector<std::string> problems_in(const Reading& reading) {
  std::vector<std::string> texts;
  texts.reserve(reading.problems.size());
  for (const Error& problem : reading.problems) texts.push_back(problem.text());
  return texts;
}

void expect_the_one_attempt(const std::string& bytes) {
  const Reading reading = parse_playtests(bytes, "f");
  EXPECT_THAT(problems_in(reading), IsEmpty()) << bytes;
  ASSERT_THAT(reading.attempts, SizeIs(1)) << bytes;
  EXPECT_EQ(reading.attempts[0].player_name, "Zoë}\"{");
  EXPECT_EQ(reading.attempts[0].fingerprint, "f1");
  EXPECT_THAT(reading.attempts[0].inputs, ElementsAre(Input{850, "right"}, Input{1200, ":tick", 3}));
  EXPECT_TRUE(mentions_playtest(bytes));
}

TEST(PlaytestReader, TakesTextAsPeopleSendIt) {
  const std::string text = record(entry("a"));
  for (const testing::Resaved& file : testing::resaved("a.json", text + "\n")) expect_the_one_attempt(file.bytes);
  expect_the_one_attempt("Here's \"mine {sorry:\n```json\n" + text + "\n```\nLevel 2 is hard :}");
  expect_the_one_attempt(R"({"attempts":[)" + entry("a") +
                         R"(],"player":{"id":"3f","name":"Zoë}\"{"},"format" : "gridwright-playtest","version":1})");
  for (const std::string line_break : {"\r\n", "\n> > ", "=\r\n"}) {
    std::string wrapped = "On Monday you wrote: ";
    for (std::size_t at = 0; at < text.size(); at += 20) wrapped += text.substr(at, 20) + line_break;
    expect_the_one_attempt(wrapped);
  }
}

TEST(PlaytestReader, TakesUtf16) {
  std::string little = "\xFF\xFE";
  std::string big = "\xFE\xFF";
  for (const char letter : record(entry("a"), "{\"id\":\"1\",\"name\":\"Zo\xEB}\\\"{\"}")) {
    little += {letter, '\0'};
    big += {'\0', letter};
  }
  expect_the_one_attempt(little);
  expect_the_one_attempt(big);
}

TEST(PlaytestReader, ARecordCutAnywhereIsToldAndSparesTheNext) {
  const std::string text = record(entry("a"));
  for (std::size_t length = text.find(",\"version"); length < text.size(); ++length) {
    if (text[length] == '\xAB') continue;  // Inside a letter.
    const Reading reading = parse_playtests(text.substr(0, length) + "\n" + record(entry("b")), "f");
    EXPECT_THAT(problems_in(reading), ElementsAre(HasSubstr("cut short"))) << length;
    ASSERT_THAT(reading.attempts, SizeIs(1)) << length;
    EXPECT_EQ(reading.attempts[0].id, "b");
  }
}

TEST(PlaytestReader, NamesTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {" \n", "f: it is empty"},
      {R"({"format": "gridwright-level"})", "not a playtest or a transcript"},
      {record(entry("a")).substr(40), "the start of the record is missing"},
      {"{“format”:“gridwright-playtest”}", "curly"},
      {R"({"format":"gridwright-playtest","version":2})", "newer Gridwright"},
      {"\n\n" + record("oops"), "f: line 3: the record is damaged"},
      {record(""), "it has no attempts"},
      {record(entry("a"), "{}"), "/player/id: is missing"},
      {std::string(kLargestFileBytes + 1, ' '), "32 MB at most"}};
  for (const auto& [text, cause] : cases)
    EXPECT_THAT(problems_in(parse_playtests(text, "f")), ElementsAre(HasSubstr(cause)));
}

TEST(PlaytestReader, ABadAttemptSparesTheRest) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {R"([[5,"up"],[4,"up"]])", "/attempts/0/inputs/1/0: time runs backwards, from 5 to 4"},
      {R"([[-1,"up"]])", "whole milliseconds"},
      {R"(["up"])", "a time and an input"},
      {R"([[1,"up",2]])", "only a tick"},
      {R"([[1,":tick",2000000],[2,":tick"]])", "2000000 inputs at most"}};
  for (const auto& [inputs, cause] : cases) {
    const Reading reading = parse_playtests(record(entry("a", inputs) + "," + entry("b")), "f");
    EXPECT_THAT(problems_in(reading), ElementsAre(HasSubstr(cause)));
    EXPECT_THAT(reading.attempts, SizeIs(1));
  }
}

TEST(PlaytestReader, ReadsAFolderWithTranscriptsAndPassesOverTheRest) {
  const testing::TemporaryFolder folder;
  testing::must(make_folder(folder / "more"));
  const Level level = testing::board({"@.E"});
  const std::string transcript =
      testing::must(write_transcript(testing::must(make_transcript(level, 0, testing::actions("rr")))));
  folder.write("more/run.json", transcript);
  folder.write("more/same.json", transcript);
  folder.write("pasted.TXT", record(entry("a")));
  folder.write("notes.txt", "nothing");
  folder.write("._pasted.txt", record("oops"));
  folder.write("empty.playtest.json", "");
  Collection all;
  EXPECT_EQ(all.add(load_playtests(folder.path())), 2U);
  EXPECT_EQ(all.duplicates(), 1U);
  ASSERT_THAT(all.problems(), SizeIs(1));
  EXPECT_THAT(all.problems()[0].text(), HasSubstr("empty.playtest.json: it is empty"));
  const Attempt& run = *all.attempts()[0];
  EXPECT_EQ(all.player_label(run.player_id), "run");
  const LevelReport report = report_of(level, {run});
  EXPECT_EQ(report.median_actions, 2);
  EXPECT_EQ(report.median_time, std::nullopt);
}

TEST(PlaytestCollection, KeepsTheLongestAndTellsPlayersApart) {
  Collection all;
  const auto add = [&](const std::string& inputs, const std::string& player) {
    return all.add(parse_playtests(record(entry("a", inputs), player), "f"));
  };
  EXPECT_EQ(add(R"([[1,"up"]])", R"({"id":"3f9a77"})"), 1U);
  EXPECT_EQ(all.player_label("3f9a77"), "Player 3f9a");
  EXPECT_EQ(add(R"([[1,"up"],[2,"up"]])", R"({"id":"3f9a77","name":"A\u001b[2J"})"), 1U);
  EXPECT_EQ(add(R"([[1,"up"]])", R"({"id":"3f9a77"})"), 0U);
  EXPECT_EQ(add("[]", R"({"id":"other","name":"A\n[2J"})"), 1U);
  EXPECT_THAT(all.attempts()[0]->inputs, SizeIs(2));
  EXPECT_EQ(all.player_label("3f9a77"), "A?[2J");
  EXPECT_EQ(all.player_label("other"), "A?[2J (2)");
}

TEST(PlaytestMatching, GoesByFingerprintThenByName) {
  const std::vector<LevelKey> levels{{"One", 1, "f1"}, {"Twin", 2, "f2"}, {"Twin", 3, "f2"}, {"Echo", 4, "f2"}};
  const std::vector<SharedAttempt> attempts = shared({{.game = "Old title", .level = "Twin", .fingerprint = "f1"},
                                                      {.level = "Twin", .number = 3, .fingerprint = "f2"},
                                                      {.level = "Echo", .number = 2, .fingerprint = "f2"},
                                                      {.game = "Old title", .level = "One", .fingerprint = "x"},
                                                      {.game = "Title", .level = "Gone", .fingerprint = "x"},
                                                      {.game = "Other", .level = "Else", .fingerprint = "x"}});
  const Matching matching = match_attempts(attempts, levels, "Title");
  EXPECT_THAT(matching.levels[0].current, ElementsAre(attempts[0]));
  EXPECT_THAT(matching.levels[1].current, IsEmpty());
  EXPECT_THAT(matching.levels[2].current, ElementsAre(attempts[1]));
  EXPECT_THAT(matching.levels[3].current, ElementsAre(attempts[2]));
  EXPECT_THAT(matching.levels[0].older, ElementsAre(attempts[3]));
  EXPECT_THAT(matching.of_no_level, ElementsAre(attempts[4]));
  EXPECT_THAT(matching.of_other_games, ElementsAre(attempts[5]));
  EXPECT_EQ(tally_text(matching.levels), "4 attempts by 1 player");
}

TEST(PlaytestMatching, AnotherTitleFitsIfMostOfItsNamesAreHere) {
  const std::vector<LevelKey> levels{{"One", 1, "f1"}, {"Level 2", 2, "f2"}};
  const std::vector<SharedAttempt> attempts = shared({{.game = "Retitled", .level = "One"},
                                                      {.game = "Level 2", .level = "Level 2"},
                                                      {.game = "Numbered", .level = "Level 2"},
                                                      {.game = "Half", .level = "One"},
                                                      {.game = "Half", .level = "Else"}});
  EXPECT_THAT(match_attempts(attempts, levels, "Title").of_other_games,
              ElementsAre(attempts[2], attempts[3], attempts[4]));
}

}  // namespace
}  // namespace gridwright::playtest
