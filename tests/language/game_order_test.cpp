// The order of a PuzzleScript game's variants, groups and draws, where the recorded plays do not show it.

#include <gmock/gmock.h>

#include "tests/language/game_reading.hpp"

namespace gridwright::testing {
namespace {

/// The boards after one tick, with each of some seeds.
std::vector<std::string> boards_by_seed(const std::string& rules, std::string_view map) {
  std::vector<std::string> boards;
  for (std::uint32_t seed = 1; seed <= 12; ++seed) boards.push_back(board_after(game_with(rules, map), "wait", seed));
  return boards;
}

// In these there is one X, which the first variant to match uses up.

TEST(GameOrder, ACompoundTakesUpDownLeftRightAndThenAction) {
  const std::string aims =
      "[ C ] -> [ action C ]\n"
      "right [ Crate | A ] -> [ Crate | right A ]\n"
      "right [ Wall | A ] -> [ Wall | left A ]\n"
      "right [ Crate | B ] -> [ Crate | down B ]\n"
      "right [ Wall | B ] -> [ Wall | up B ]\n"
      "[ moving Letter ] [ X ] -> [ Player ] [ ]\n"
      "[ Letter ] -> [ stationary Letter ]";
  EXPECT_EQ(board_after(game_with(aims, "XC*A#A*B#B")), ".C*A#A*B#P");
  EXPECT_EQ(board_after(game_with(aims, "XC*A#A*B")), ".C*A#A*P");
  EXPECT_EQ(board_after(game_with(aims, "XC*A#A")), ".C*A#P");
  EXPECT_EQ(board_after(game_with(aims, "XC*A")), ".C*P");
}

TEST(GameOrder, TheLastCellsCompoundVariesSlowest) {
  const std::string rules =
      "right [ Wall | A | B ] -> [ Wall | left A | right B ]\n"
      "right [ Crate | A | B ] -> [ Crate | right A | left B ]\n"
      "right [ horizontal A | horizontal B ] [ X ] -> [ A | C ] [ ]";
  EXPECT_EQ(board_after(game_with(rules, "#AB#\n*AB#\nPX..")), "#AB#/*AC#/P...");
}

TEST(GameOrder, OfEqualVariantsTheLastIsKept) {
  const std::string rule = " [ A | no Wall ] [ X ] -> [ A | B ] [ ]";
  EXPECT_EQ(board_after(game_with("right down" + rule, "A.\n.X")), "AB/..");
  EXPECT_EQ(board_after(game_with("right down right" + rule, "A.\n.X")), "A./B.");
}

TEST(GameOrder, ARepeatedMemberOfAPropertyCountsAtItsLastPlace) {
  const std::string text = game_with("[ Letter ] [ X ] -> [ ] [ Letter ]", "ABX");
  EXPECT_EQ(board_after(text), ".BA");
  EXPECT_EQ(board_after(with_replaced(text, "A or B or C", "A or B or A or C")), "A.B");
}

TEST(GameOrder, EqualVariantsOfOneLineDoNotRaiseItsOdds) {
  const std::string pair = " [ A | A ] -> [ B | B ]\n";
  const std::string other = "+ [ Crate ] -> [ C ]";
  const std::vector<std::string> boards = boards_by_seed("random right left right" + pair + other, "AA*");
  EXPECT_EQ(boards, boards_by_seed("random right" + pair + other, "AA*"));
  EXPECT_NE(boards, boards_by_seed("random right" + pair + "+ left" + pair + "+ right" + pair + other, "AA*"));
}

TEST(GameOrder, AChangeBeforeALoopBuysAnExtraRound) {
  const std::string change = "[ X ] -> [ Y ]\n";
  const std::string draw = "random [ Wall ] -> [ Wall ]\n";
  const std::string loop = "startloop\n" + draw + "endloop\n";
  const std::string show = "random [ A ] -> [ B ]";
  const std::vector<std::string> boards = boards_by_seed(change + loop + show, "X#AAAAAA");
  EXPECT_EQ(boards, boards_by_seed(change + draw + draw + show, "X#AAAAAA"));
  EXPECT_NE(boards, boards_by_seed(change + draw + show, "X#AAAAAA"));
  EXPECT_EQ(boards_by_seed(change + loop + show, "Y#AAAAAA"), boards_by_seed(draw + show, "Y#AAAAAA"));
  // A loop whose rules are all impossible is none, and leaves the flag up.
  EXPECT_EQ(boards, boards_by_seed(change + "startloop\n[ A B ] -> [ A ]\nendloop\n" + loop + show, "X#AAAAAA"));
}

TEST(GameOrder, ANoOnTheRightLeavesTheSlotsIntent) {
  const std::string aim = "[ Crate ] -> [ right Crate X ]\n";
  const std::string fill = "\n[ X no Letter ] -> [ A ]";
  EXPECT_EQ(board_after(game_with(aim + "[ X ] -> [ X no Crate ]" + fill, "*.")), ".A");
  EXPECT_EQ(board_after(game_with(aim + "[ X Crate ] -> [ X ]" + fill, "*.")), "A.");
}

TEST(GameOrder, ANoOnTheRightIsDroppedIfTheLeftHasItToo) {
  // The brackets coincide, so the second would remove what the first has made.
  EXPECT_EQ(board_after(game_with("[ X ] [ X no A ] -> [ A ] [ no A ]", "X")), "A");
  EXPECT_EQ(board_after(game_with("[ X ] [ X ] -> [ A ] [ no A ]", "X")), ".");
}

TEST(GameOrder, AGroupIsRandomIfItsFirstVariantIs) {
  const std::string impossible = "[ A B ] -> [ A ]\n";
  EXPECT_EQ(board_after(game_with("random " + impossible + "+ [ A ] -> [ B ]", "AAA")), "BBB");
  EXPECT_EQ(boards_by_seed(impossible + "+ random [ A ] -> [ B ]", "AAA"),
            boards_by_seed("random [ A ] -> [ B ]", "AAA"));
}

TEST(GameOrder, ARuleThatDoesNothingStillLeadsItsGroup) {
  const std::string first = "[ B ] -> [ C ]\n";
  const std::string last = "\n+ [ A ] -> [ B ]";
  EXPECT_EQ(board_after(game_with(first + "[ Crate ] ->" + last, "A")), "B");
  EXPECT_EQ(board_after(game_with(first + "[ Crate ] -> [ ] -> [ ]" + last, "A")), "C");
}

TEST(GameOrder, ASynonymOfAPropertyIsAnotherProperty) {
  const std::string swap = game_with("right [ Letter X | Other ] -> [ Other | Letter ]", "qB");
  EXPECT_EQ(board_after(with_replaced(swap, "\nSOUNDS", "Other = Letter\nq = A and X\nSOUNDS")), "BA");
}

}  // namespace
}  // namespace gridwright::testing
