// Points of PuzzleScript that its own recorded plays do not catch.

#include <gmock/gmock.h>

#include "engine/language/program.hpp"
#include "tests/language/games.hpp"

namespace gridwright::testing {
namespace {

TEST(Expansion, TheLastCellsCompoundVariesSlowest) {
  // Only pieces that go opposite ways can match. Of the two such pairs, the one whose berry goes left is tried first.
  const Level level = game({"A.B.o", "A.B.."},
                           {"player = pawn", "layer apple berry", "layer gem mark",
                            "right [ apple | | berry | | gem ] -> [ left apple | | right berry | | gem ]",
                            "right [ apple | | berry | | no gem ] -> [ right apple | | left berry | | ]",
                            "right [ horizontal apple | | horizontal berry ] [ gem ] -> [ apple | mark | berry ] [ ]",
                            "[ moving apple ] -> [ apple ]", "[ moving berry ] -> [ berry ]"});
  EXPECT_EQ(after(level, "w"), "A.B../AmB..");
}

TEST(Expansion, OfDuplicatesTheLastIsKept) {
  EXPECT_EQ(after(game({"@.o."}, {"right left right [ gem | ] -> [ | mark ]"}), "w"), "@m..");
}

TEST(Expansion, DuplicatesOfSingleCellsIgnoreTheirDirection) {
  const auto variants = [](const std::string& rule) {
    return play(game({"@o"}, {rule})).setup().program->rule_at(1)->variants.size();
  };
  EXPECT_EQ(variants("[ parallel gem ] -> [ mark ]"), 4U);
  EXPECT_EQ(variants("[ gem | gem ] -> [ mark | mark ]"), 2U);
}

TEST(Expansion, AnEarlierChangeBuysALoopAnExtraRound) {
  // A round that changes nothing shows only in the count of jumps: here one more is one too many.
  const auto is_capped = [](const std::string& before) {
    const std::string counting =
        "once [ agent{health.max_health < 205} ] -> [ agent{health.max_health = health.max_health + 1} ]";
    State state =
        play(game({"@r"}, {before, "startloop", "[ gem ] -> [ ]", "endloop", "startloop", counting, "endloop"}));
    return step(state, Action::wait).capped_line != 0;
  };
  EXPECT_FALSE(is_capped("[ apple ] -> [ ]"));
  EXPECT_TRUE(is_capped("[ rock ] -> [ ]"));
}

TEST(Expansion, ARightHandNoLeavesTheIntentForTheNextObjectOfItsSlot) {
  const Lines rules{"player = apple", "layer mark", "layer apple berry", "[ mark ] -> [ mark no apple ]",
                    "[ mark no apple no berry ] -> [ berry ]"};
  EXPECT_EQ(after(game({"x."}, rules, {{'x', {EntitySpec::of("mark"), EntitySpec::of("apple")}}}), "r"), ".B");
}

TEST(Expansion, ARightHandNoThatTheLeftHasTooIsDropped) {
  // The first bracket makes a gem on the cell that the second has matched too.
  const State state = play(game({"@m"}, {"[ mark ] [ mark no gem ] -> [ mark gem ] [ no gem ]"}), "w");
  EXPECT_EQ(kinds_at(state, {1, 0}), "gem");
}

TEST(Expansion, ARightHandNoRemovesTheMemberOfAGroupThatStays) {
  EXPECT_EQ(
      after(game({"@AB"}, {"layer apple berry", "fruit = apple or berry", "[ fruit ] -> [ fruit no berry ]"}), "w"),
      "@A.");
  EXPECT_EQ(
      after(game({"@AB"}, {"layer apple berry", "fruit = apple or berry", "[ apple ] -> [ apple no fruit ]"}), "w"),
      "@AB");
}

TEST(Expansion, OfTwoBracketsOnOneSlotTheLaterHasTheLastWord) {
  EXPECT_EQ(after(game({"@Am"}, {"layer apple", "[ apple ] [ apple ] [ mark ] -> [ apple ] [ ] [ apple ]"}), "w"),
            "@.A");
}

TEST(Expansion, EllipsesTryTheShortestGapFirst) {
  EXPECT_EQ(after(game({"@A.BB"}, {"right [ apple | ... | berry ] -> [ | ... | gem ]"}), "w"), "@..oB");
}

}  // namespace
}  // namespace gridwright::testing
