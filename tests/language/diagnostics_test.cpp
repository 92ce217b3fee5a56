// What the compiler says of faulty and oversized rules.

#include <gmock/gmock.h>

#include "engine/base/text.hpp"
#include "engine/language/program.hpp"
#include "engine/level/to_state.hpp"
#include "engine/level/validate.hpp"
#include "tests/language/games.hpp"

namespace gridwright::testing {
namespace {

using ::testing::AllOf;
using ::testing::Contains;
using ::testing::HasSubstr;
using ::testing::StartsWith;

Lines said_of(const Lines& rules, Severity severity) {
  Lines lines = problem_lines(validate(game({"@rE"}, rules), standard_catalog()), severity);
  std::erase_if(lines, [](const std::string& line) { return !line.starts_with("/rules"); });
  return lines;
}

std::string first_error_in(const Lines& rules) {
  const Lines errors = said_of(rules, Severity::error);
  return errors.empty() ? "no error" : errors.front();
}

/// The error is on the second line, where that has a "~", and names `nearest`.
void expect_error(std::string line, const std::string& nearest = "") {
  SCOPED_TRACE(line);
  const std::size_t at = line.find('~');
  const std::size_t column = characters(std::string_view(line).substr(0, at)).size() + 1;
  line.erase(at, 1);
  const std::string error = first_error_in({"action swap", line});
  EXPECT_THAT(error, StartsWith("/rules/1: line 2, column " + std::to_string(column) + ": "));
  if (!nearest.empty()) {
    EXPECT_THAT(error, HasSubstr('"' + nearest + '"'));
  }
}

TEST(Diagnostics, AnObjectiveThatNeedsTheMissingAgentIsWarnedOf) {
  const auto warnings = [](const Lines& rules) {
    return problem_lines(validate(game({"r.E"}, rules), standard_catalog()), Severity::warning);
  };
  EXPECT_THAT(warnings({"player = rock"}), Contains(HasSubstr("needs the agent")));
  EXPECT_THAT(warnings({"player = rock", "win some rock on exit"}), ::testing::IsEmpty());
}

TEST(Diagnostics, HabitsFromElsewhereGetTheirCure) {
  EXPECT_THAT(first_error_in({"// pull"}), HasSubstr("round brackets"));
  EXPECT_THAT(first_error_in({"WINCONDITIONS"}), HasSubstr("no sections"));
  EXPECT_THAT(first_error_in({"Box, Wall"}), HasSubstr("needs layer"));
  EXPECT_THAT(first_error_in({"[ agent lava ] -> lose"}), HasSubstr("a line of its own"));
  EXPECT_THAT(first_error_in({"[ whistle agent ] -> cancel"}), HasSubstr("add the line: action whistle"));
  EXPECT_THAT(first_error_in({"[ Background ] -> cancel"}), HasSubstr("needs no background"));
}

TEST(Errors, GiveTheLineTheColumnAndTheNearestName) {
  expect_error("[ > agent | ~rokc ] -> [ > agent | > rock ]", "rock");
  expect_error("[ rock ] -> [ ~gme ]", "gem");
  expect_error("[ ~blokcing ] -> cancel", "blocking");
  expect_error("[ ~swpa agent ] -> cancel", "swap");
  expect_error("[ ~stationery agent ] -> cancel", "stationary");
  expect_error("[ rock ] -> ~cancle", "cancel");
  expect_error("~ltae [ rock ] -> [ ]", "late");
  expect_error("[ box{~tiel.value = 1} ] -> [ ]", "tile");
  expect_error("[ box{tile.~valeu = 1} ] -> [ ]", "value");
  expect_error("[ box ] -> [ box{tile.colour = ~bleu} ]", "blue");
  expect_error("win all rock on ~eixt", "exit");
  expect_error("win ~smoe rock");
  expect_error("mover = agent or ~rcok", "rock");
  expect_error("layer rock ~aple", "apple");
  expect_error("~run_rules_on_levle_start", "run_rules_on_level_start");
}

TEST(Errors, CountColumnsInCharacters) { expect_error("( größe ) [ ~rokc ] -> [ ]", "rock"); }

TEST(Errors, PointAtAValueThatCannotBe) {
  expect_error("[ box ] -> [ box{tile.value = ~n} ]");
  expect_error("[ box{tile.value < ~n} ] -> [ ]");
  expect_error("[ box{tile.value = ~\"one\"} ] -> [ ]");
  expect_error("[ portal{portal.~pair = 1} ] -> [ ]");
}

TEST(Errors, EveryIllFormedLineIsRefused) {
  for (const char* line : {"[ rock ]",
                           "[ rock -> [ ]",
                           "[ rock ] ->",
                           "-> [ rock ]",
                           "[ rock | gem ] -> [ rock ]",
                           "[ rock ] [ gem ] -> [ rock ]",
                           "[ ... | rock ] -> [ ... | gem ]",
                           "[ rock | ... | gem ] -> [ rock | gem | gem ]",
                           "[ rock | ... | gem | ... | gem | ... | gem ] -> cancel",
                           "[ > ] -> [ ]",
                           "[ no no rock ] -> [ ]",
                           "[ randomdir rock ] -> [ ]",
                           "[ rock ] -> [ moving rock ]",
                           "[ rock ] -> [ blocking ]",
                           "late [ > rock ] -> [ ]",
                           "late rigid [ rock ] -> [ ]",
                           "+ [ rock ] -> [ ]",
                           "[ box{tile.value = 1 ] -> [ ]",
                           "[ box ] -> [ box{tile.value < 1} ]",
                           "[ box ] -> [ box{position.x = 1} ]",
                           "[ box{tile.lit < true} ] -> [ ]",
                           "[ box ] -> [ box{tile.value = 99999999999999999999} ]",
                           "[ \"rock ] -> [ ]",
                           "startloop",
                           "endloop",
                           "mixed = rock or gem and mark",
                           "itself = itself or rock",
                           "action up",
                           "action",
                           "win",
                           "win all rock on",
                           "win some no rock",
                           "layer",
                           "realtime_interval"}) {
    EXPECT_THAT(first_error_in({line}), StartsWith("/rules/0: line 1, column ")) << line;
  }
}

TEST(Errors, EachFaultyLineIsListedAndTheLevelIsNotPlayed) {
  const Lines rules{"[ rokc ] -> [ ]", "[ rock ] -> [ ]", "[ rock"};
  EXPECT_THAT(said_of(rules, Severity::error), ::testing::ElementsAre(StartsWith("/rules/0"), StartsWith("/rules/2")));
  EXPECT_FALSE(to_state(game({"@rE"}, rules), standard_catalog()));
}

TEST(Warnings, NameARuleThatCanNeverMatch) {
  for (const char* rule :
       {"[ rock no rock ] -> [ gem ]", "[ apple berry ] -> [ gem ]", "[ box{tile.value > 9} ] -> [ ]"}) {
    EXPECT_THAT(said_of({"layer apple berry", rule}, Severity::warning),
                Contains(AllOf(StartsWith("/rules/1: line 2, column "), HasSubstr("never"))))
        << rule;
  }
}

TEST(Warnings, SoundRulesHaveNone) {
  const Lines rules{"[ > agent | rock ] -> [ > agent | gem ]", "late [ gem ] -> [ rock ]", "win all rock on exit"};
  EXPECT_EQ(said_of(rules, Severity::warning), Lines());
}

std::string repeated(const std::string& text, std::size_t count) { return join(Lines(count, text), ""); }

Lines numbered(const std::string& before, std::size_t count, const std::string& after) {
  Lines lines;
  for (std::size_t i = 0; i < count; ++i) lines.push_back(before + std::to_string(i) + after);
  return lines;
}

TEST(Limits, TooMuchTextIsRefused) {
  EXPECT_EQ(first_error_in(Lines(language::kMostLines)), "no error");
  EXPECT_THAT(first_error_in(Lines(language::kMostLines + 1)), HasSubstr("lines"));
  EXPECT_THAT(first_error_in({"(" + repeated("x", language::kLongestLine) + ")"}), StartsWith("/rules/0"));
  EXPECT_THAT(first_error_in(Lines(400, "(" + repeated("x", 3000) + ")")), StartsWith("/rules"));
}

// Each of these would not end in a lifetime if it were expanded before it was counted.
TEST(Limits, ARuleWithTooManyVariantsIsRefused) {
  EXPECT_THAT(first_error_in({"[ agent " + repeated("| moving rock ", 60) + "] -> cancel"}), StartsWith("/rules/0"));
  EXPECT_THAT(first_error_in({"layer apple", "layer berry", "fruit = apple or berry",
                              "[ agent " + repeated("| fruit ", 90) + "] -> cancel"}),
              StartsWith("/rules/3"));
}

TEST(Limits, GroupsThatDoubleAtEachLineStaySmall) {
  Lines rules{"g0 = rock or gem"};
  for (int i = 0; i < 80; ++i)
    rules.push_back("g" + std::to_string(i + 1) + " = g" + std::to_string(i) + " or g" + std::to_string(i));
  rules.emplace_back("[ g80 ] -> [ ]");
  EXPECT_EQ(after(game({"@ro"}, rules), "w"), "@..");
}

TEST(Limits, ActionsAndRigidGroupsAreCounted) {
  EXPECT_EQ(first_error_in(numbered("action a", 56, "")), "no error");
  EXPECT_THAT(first_error_in(numbered("action a", 57, "")), StartsWith("/rules/56"));
  EXPECT_EQ(first_error_in(Lines(30, "rigid [ rock ] -> [ up rock ]")), "no error");
  EXPECT_THAT(first_error_in(Lines(31, "rigid [ rock ] -> [ up rock ]")), StartsWith("/rules/30"));
}

TEST(Limits, AFloodOfErrorsIsCutShort) {
  EXPECT_LE(said_of(Lines(5000, "[ rokc ] -> [ ]"), Severity::error).size(), language::kMostDiagnostics + 1);
}

TEST(Limits, TooMuchMatchingTakesTheTurnBack) {
  const std::string brackets = repeated("[ gem ] ", 12);
  State state = play(game({"@" + repeated("o", 40)}, {brackets + "-> " + repeated("[ gem ] ", 11) + "[ gem mark ]"}));
  const StepOutcome outcome = step(state, Action::right);
  EXPECT_TRUE(outcome.failed() && !outcome.is_cancelled);
  EXPECT_EQ(outcome.line, 1);
  EXPECT_EQ(kinds_at(state, {1, 0}), "gem");
}

}  // namespace
}  // namespace gridwright::testing
