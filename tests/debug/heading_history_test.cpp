#include "engine/debug/heading_history.hpp"

#include <gtest/gtest.h>

#include "engine/mechanisms/random.hpp"
#include "tests/debug/plays.hpp"
#include "tests/support/boards.hpp"

namespace gridwright::testing {
namespace {

TEST(HeadingHistory, AJumpKeepsTheWayThatThePieceWalked) {
  const Timeline timeline = played(board({"2..", "@1."}), "right");
  HeadingHistory history;
  const Entity hero = timeline.state().find("hero");
  ASSERT_EQ(agent_cell(timeline.state()), Cell{});
  EXPECT_EQ(history.at(timeline).heading(hero), kRight);
  EXPECT_EQ(history.at(timeline).home(hero), (Cell{0, 1}));
}

TEST(HeadingHistory, FollowsUndoBranchesAndSeeking) {
  const Level level = board({"....", ".@..", "...."});
  Timeline timeline = played(level, "");
  HeadingHistory history;
  Mulberry32 random(5);
  for (int i = 0; i < 700; ++i) {
    if (const std::uint32_t roll = random.below(40); roll == 0) {
      timeline.go_to({random.below(static_cast<std::uint32_t>(timeline.recording().branches().size())), i / 3});
    } else if (roll < 4) {
      timeline.take_back();
    } else {
      timeline.act(std::array{Action::up, Action::down, Action::left, Action::right, Action::wait}.at(roll % 5));
    }
    std::optional<Offset> wanted;
    const Point cursor = timeline.cursor();
    for (int turn = cursor.turn; turn > 0 && !wanted; --turn) {
      const Offset moved = agent_cell(timeline.recording().state_at({cursor.branch, turn})) -
                           agent_cell(timeline.recording().state_at({cursor.branch, turn - 1}));
      if (moved != Offset{}) wanted = moved;
    }
    ASSERT_EQ(history.at(timeline).heading(timeline.state().find("hero")), wanted) << i;
  }
}

}  // namespace
}  // namespace gridwright::testing
