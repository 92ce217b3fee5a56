#include "engine/debug/compare.hpp"
#include "engine/debug/table_view.hpp"
#include "engine/debug/trace.hpp"
#include "engine/play/goal_text.hpp"
#include "engine/play/level_uses.hpp"
#include "tests/debug/plays.hpp"
#include "tests/support/boards.hpp"

namespace gridwright::testing {
namespace {

using ::testing::ElementsAre;
using ::testing::IsEmpty;

std::vector<std::string> goal_lines(const State& state) {
  std::vector<std::string> lines;
  for (const GoalStep& step : goal_steps(state))
    lines.push_back((step.is_met ? "[x] " : "[ ] ") + step.text + (step.progress.empty() ? "" : " " + step.progress));
  return lines;
}

Level with_goal(Level level, std::string objective, std::vector<std::string> rules = {}) {
  level.objective = {std::move(objective)};
  level.rules = std::move(rules);
  return level;
}

TEST(GoalText, CountsTheObjectivesPartsAndLeavesOutThoseThatTheLevelLacks) {
  EXPECT_THAT(goal_lines(play(with_goal(board({"@.E"}), "default"))), ElementsAre("[ ] Reach an exit."));
  EXPECT_THAT(goal_lines(play(with_goal(board({"@CCE"}), "default"), "rp")),
              ElementsAre("[ ] Pick up everything required. 1 of 2", "[ ] Reach an exit."));
  EXPECT_THAT(goal_lines(play(with_goal(board({"@$E", ".$E"}), "push"), "r")),
              ElementsAre("[ ] Push every box onto an exit. 1 of 2"));
}

TEST(GoalText, WordsWinAndLoseLines) {
  const State state = play(with_goal(board({"@$E", "c$E", "c^."}), "default",
                                     {"win all box on exit", "win no coin", "win some agent{health.health >= 5}",
                                      "lose some box on spike", "lose no box"}),
                           "r");
  EXPECT_THAT(goal_lines(state), ElementsAre("[ ] Get every box onto an exit. 1 of 2", "[ ] Leave no coin. 2 left",
                                             "[x] Make an agent with health at least 5."));
  EXPECT_THAT(goal_lines(play(with_goal(board({"@$E"}), "default", {"win all exit on box"}))),
              ElementsAre("[ ] Cover every exit with a box. 0 of 1"));
  EXPECT_THAT(ways_to_lose(state), ElementsAre("You lose if a box is on a spike.", "You lose if no box is left."));
  EXPECT_THAT(goal_lines(play(with_goal(board({"@$."}), "default", {"[ > agent | box ] -> win"}))),
              ElementsAre("[ ] Find the move that wins."));
}

TEST(LevelUses, SokobanHasNoScoreNoHealthAndOnlyMoves) {
  const State state = play(with_goal(board({"@$.E"}), "push"), "r");
  const LevelUses uses = uses_of(play(with_goal(board({"@$.E"}), "push")));
  EXPECT_FALSE(uses.score);
  EXPECT_EQ(shown_health(state, uses), nullptr);
  EXPECT_THAT(uses.spot_actions, IsEmpty());
}

TEST(LevelUses, FollowFromPiecesFromWhatCanBeMadeAndFromWhatRulesSet) {
  EXPECT_TRUE(uses_of(play(board({"@cE"}))).score);
  EXPECT_TRUE(uses_of(play(board({"@^E"}))).health);
  EXPECT_FALSE(uses_of(play(board({"@~E"}))).health) << "lava only kills";
  EXPECT_THAT(uses_of(play(board({"@kDE"}))).spot_actions, ElementsAre(Action::pick_up, Action::use_key));
  const auto ruled = [](const std::string& rule) { return uses_of(play(with_goal(board({"@$.E"}), "exit", {rule}))); };
  EXPECT_TRUE(ruled("[ > agent | box ] -> [ agent | spike ]").health);
  EXPECT_TRUE(ruled("[ > agent | box ] -> [ agent{health.health = 1} | ]").health);
  EXPECT_FALSE(ruled("[ > agent{health.health = 1} | box ] -> cancel").health);
}

TEST(WholeEntities, TakeOneLineInATraceAndInAComparison) {
  const Timeline timeline = played(ruled_corridor("@$.E", {"[ > agent | box ] -> [ agent | coin ]"}), "right");
  const auto lines_for = [&](const TraceFilter& filter) {
    std::vector<std::string> lines;
    EXPECT_TRUE(trace(timeline.recording(), 0, filter, [&](Action /*action*/, const TraceLine& line) {
      lines.push_back(line.label.substr(0, line.label.find(' ')) + line.text().substr(line.label.size()));
    }));
    return lines;
  };
  EXPECT_THAT(lines_for({.systems = {"line 1"}, .joins_components = true}),
              ElementsAre("box is destroyed at (1, 0)", "coin is made at (1, 0)"));
  EXPECT_GT(lines_for({.systems = {"line 1"}}).size(), 4U);
  EXPECT_THAT(lines_for({{"box"}, {"position"}, {}, true}), ElementsAre("box position: (1, 0) -> off the board"));

  std::vector<Difference> differences = compare(timeline.recording(), {0, 0}, {0, 1});
  std::erase_if(differences, [](const Difference& each) {
    return !each.label.starts_with("box") && !each.label.starts_with("coin");
  });
  ASSERT_EQ(differences.size(), 2U);
  EXPECT_TRUE(differences[0].is_whole && differences[0].after.empty());
  EXPECT_TRUE(differences[1].is_whole && differences[1].before.empty());
}

TEST(Scenery, IsLeftOutOfATableButForTheMarkedPiece) {
  const Timeline timeline = played(corridor("@$.E"));
  TableView view;
  view.update(timeline, {.components = {"position"}, .hides_scenery = true});
  EXPECT_EQ(view.rows().size(), 2U);
  EXPECT_EQ(view.scenery_rows(), 5U);
  view.update(timeline,
              {.components = {"position"}, .hides_scenery = true, .kept = timeline.state().entities_at({3, 0}).back()});
  EXPECT_EQ(view.rows().size(), 3U);
}

}  // namespace
}  // namespace gridwright::testing
