#include <fmt/core.h>
#include <gtest/gtest.h>

#include <map>

#include "engine/base/json.hpp"
#include "engine/interchange/puzzlescript/game.hpp"
#include "engine/level/to_state.hpp"
#include "engine/platform/files.hpp"
#include "engine/solver/bare_slots.hpp"
#include "engine/solver/expander.hpp"
#include "engine/solver/solver.hpp"
#include "tests/solver/slot_games.hpp"
#include "tests/support/cases.hpp"
#include "tests/support/paths.hpp"
#include "tests/support/seeds.hpp"

namespace gridwright::testing {
namespace {

constexpr std::string_view kCratePush = "[ > Player | Crate ] -> [ > Player | > Crate ]";

State slot_start(const Level& level) { return must(to_state(level, standard_catalog())); }

/// With the tables that a search of so many expansions would have.
std::unique_ptr<Expander> with_tables(const State& start, std::uint64_t expansions = 40'000) {
  std::unique_ptr<Expander> expander = make_expander(laid_bare(narrow(start), Detail::needed));
  for (Bound* bound = expander->bound();
       bound != nullptr && bound->next_table_entries() != 0 && bound->expansions_for_next_table() <= expansions;) {
    bound->strengthen([] { return false; });
  }
  return expander;
}

int first_bound(const Level& level) {
  const std::unique_ptr<Expander> expander = with_tables(slot_start(level));
  return expander->bound()->of(expander->visit({}, 0).world());
}

/// Lists the first states with their bounds, and works back from the wins among them.
class BoundAudit {
 public:
  explicit BoundAudit(Expander& expander) : expander_(&expander) {
    // Random rules often run to their caps, which is slow.
    const language::Program& program = *expander.space().start.setup().program;
    const std::size_t most = program.settings().as_puzzlescript ? 2000 : 60;
    number_of({});
    for (std::size_t from = 0; from < keys_.size() && from < most; ++from) expand(from);
  }

  std::string fault() {
    for (std::size_t next = 0; next < queue_.size(); ++next) {  // NOLINT(modernize-loop-convert): it grows in the loop
      const std::size_t state = queue_[next];
      const int bound = expander_->bound()->of(expander_->visit(keys_[state], 1).world());
      if (bound > left_[state])
        return fmt::format("state {} wins in {}, with a bound of {}", state, left_[state], bound);
      for (const std::size_t parent : parents_[state]) reach(parent, left_[state] + 1);
    }
    return {};
  }

 private:
  std::size_t number_of(std::vector<Word> key) {
    while (!key.empty() && key.back() == 0) key.pop_back();
    const auto [known, is_new] = numbers_.try_emplace(key, keys_.size());
    if (is_new) keys_.push_back(std::move(key));
    parents_.resize(keys_.size());
    left_.resize(keys_.size());
    return known->second;
  }

  void reach(std::size_t state, int left) {
    if (left_[state] != 0) return;
    left_[state] = left;
    queue_.push_back(state);
  }

  void expand(std::size_t from) {
    std::vector<Word> key;
    for (const Action action : expander_->space().actions) {
      expander_->visit(keys_[from], 1);
      const GameStatus status = expander_->play(action, key);
      if (status == GameStatus::won) reach(from, 1);
      if (status != GameStatus::playing) continue;
      const std::size_t to = number_of(key);
      parents_[to].push_back(from);
    }
  }

  Expander* expander_;
  std::map<std::vector<Word>, std::size_t> numbers_;
  std::vector<std::vector<Word>> keys_;
  std::vector<std::vector<std::size_t>> parents_;
  std::vector<int> left_;
  std::vector<std::size_t> queue_;
};

std::string bound_fault(const Level& level) {
  const State start = slot_start(level);
  if (start.status() != GameStatus::playing || start.setup().slot_rules == nullptr) return {};
  const std::unique_ptr<Expander> expander = with_tables(start);
  return expander->bound() != nullptr && expander->bound()->bytes() != 0 ? BoundAudit(*expander).fault() : "";
}

std::string search_fault(const Level& level) {
  const State start = slot_start(level);
  const Solution plain = solve(start, {.max_states = 600, .plain = true});
  if (plain.verdict == Verdict::unknown) return {};
  const Solution solution = solve(start);
  if (solution.verdict == plain.verdict && solution.minimum() == plain.minimum()) return {};
  return fmt::format("{} in {}, but plainly {}", verdict_name(solution.verdict), solution.minimum(), plain.minimum());
}

TEST(SlotBounds, NoneExceedsWhatRemainsInMutatedGames) { check_seeds(seed_count(80), mutated_slot_game, bound_fault); }

TEST(SlotBounds, NoneExceedsWhatRemainsUnderRandomRules) {
  check_seeds(seed_count(30), winnable_slot_game, bound_fault);
}

TEST(SlotBounds, NoneExceedsWhatRemainsWherePiecesStick) { check_seeds(seed_count(15), sticky_slot_game, bound_fault); }

TEST(SlotWalks, MutatedGamesHaveThePlainMinimums) { check_seeds(seed_count(80), mutated_slot_game, search_fault); }

TEST(SlotWalks, RandomRulesHaveThePlainMinimums) { check_seeds(seed_count(12), winnable_slot_game, search_fault); }

TEST(SlotBounds, ThePlayerGoesRoundWallsAndByWayOfTheKey) {
  EXPECT_EQ(first_bound(slot_level("", "P#X\n.#.\n...", "some Player on X")), 6);
  EXPECT_EQ(first_bound(slot_level("[ > Player | A ] [ B ] -> [ > Player | ] [ ]", "A..P.B.X", "some Player on X")),
            10);
}

TEST(SlotBounds, TheWinCommandIsAGoalAndAgainIsFree) {
  EXPECT_EQ(first_bound(slot_level("[ > Player | A ] -> win", "P.....A", "")), 6);
  const char* falling = "down [ stationary Player | no Wall ] -> [ down Player | ] again\n[ > Player ] -> again";
  EXPECT_EQ(first_bound(slot_level(falling, "P....\n####.\n####.\n####X", "some Player on X")), 4);
}

TEST(SlotBounds, WhatIsToBeRemovedIsToured) {
  EXPECT_EQ(first_bound(slot_level("[ action Player X ] -> [ Player ]", "X.X.P..X..X.X", "no X")), 4 + 12 + 5);
}

TEST(SlotBounds, ACrateInACornerIsDeadUnlessItCanBePulled) {
  const char* map = "*....\n..P*.\n.X.X.\n.....";
  EXPECT_EQ(first_bound(slot_level(kCratePush, map, "all X on Crate")), Bound::kDead);
  const std::string pulling = std::string(kCratePush) + "\n[ < Player | Crate ] -> [ < Player | < Crate ]";
  EXPECT_EQ(first_bound(slot_level(std::string(kCratePush) + "\n[ > Crate | Crate ] -> [ > Crate | > Crate ]", map,
                                   "all X on Crate")),
            Bound::kDead);
  EXPECT_LT(first_bound(slot_level(pulling, map, "all X on Crate")), Bound::kDead);
}

TEST(SlotBounds, ARestartCanRescueADeadPosition) {
  State state = slot_start(slot_level(std::string(kCratePush) + "\nlate [ Player Y ] -> restart",
                                      ".....\n.*P.Y\n..*..\n.XX..\n.....", "all X on Crate"));
  step(state, Action::left);
  const std::unique_ptr<Expander> expander = with_tables(state);
  EXPECT_LE(expander->bound()->of(expander->visit({}, 0).world()), solve(state, {.plain = true}).minimum());
}

TEST(SlotBounds, PlainPushingHasAFloorPlan) {
  const char* map = ".....\n.*P*.\n.X.X.\n.....";
  EXPECT_NE(with_tables(slot_start(slot_level(kCratePush, map, "all X on Crate")))->plan(), nullptr);
  const std::string kicking = std::string(kCratePush) + "\n[ > Player | > Crate ] -> [ Player | > Crate ]";
  EXPECT_EQ(with_tables(slot_start(slot_level(kicking, map, "all X on Crate")))->plan(), nullptr);
}

TEST(SlotBounds, PiecesThatStickMustFitTheirGoalsTogether) {
  const std::string sticking =
      "[ > Player | A ] -> [ > Player | > A ]\n[ moving A | stationary A ] -> [ moving A | moving A ]\n";
  const char* map = "#######\n#.....#\n#PAA.X#\n#....X#\n#.....#\n#######";
  EXPECT_EQ(first_bound(slot_level(sticking + "[ > A | Wall ] -> cancel", map, "all A on X")), Bound::kDead);
  // Without that, a wall can part them.
  EXPECT_LT(first_bound(slot_level(sticking, map, "all A on X")), Bound::kDead);
}

TEST(SlotBounds, ALawnWithTwoDeadEndsIsLost) {
  const char* mowing = "[ > Player X ] -> [ > Player Y ]\nlate [ Player Y ] -> cancel";
  EXPECT_EQ(first_bound(slot_level(mowing, "XXX#XXX\n##XXX##\n###P###", "no X")), Bound::kDead);
}

TEST(SlotWalks, AWalkIsNotStored) {
  const State start = slot_start(
      slot_level("[ action Player | A ] -> [ Player | ]", "A.......\n........\n...P....\n........\n.......A", "no A"));
  const Solution solution = solve(start);
  EXPECT_EQ(solution.minimum(), solve(start, {.plain = true}).minimum());
  EXPECT_LE(solution.states, 10U);
}

TEST(SlotBounds, NoneExceedsWhatRemainsOfARecordedSolution) {
  const std::string path = shared_path("conformance/puzzlescript/minimums.jsonl");
  if (path.empty()) GTEST_SKIP() << "there is no ../shared";
  std::vector<Value> rows = parse_json_lines(must(read_file(path)));
  std::erase_if(rows, [](const Value& row) { return row["status"] != "solved" || row["minimum"].number() == 0; });
  const std::size_t stride = std::max<std::size_t>(1, rows.size() / static_cast<std::size_t>(seed_count(5)));
  for (std::size_t i = 0; i < rows.size(); i += stride) {
    const Value& row = rows[i];
    SCOPED_TRACE(row["game"].text() + ", map " + to_json(row["map"]));
    const std::string text = must(read_file(shared_path("conformance/puzzlescript/games/" + row["game"].text())));
    const State start = slot_start(must(puzzlescript::read_game(text, standard_catalog()))
                                       .levels.at(static_cast<std::size_t>(row["map"].number())));
    const std::unique_ptr<Expander> expander = with_tables(start);
    std::vector<Word> key;
    int played = 0;
    for (const Value& action : row["solution"].items()) {
      if (expander->bound() == nullptr) break;
      const World& world = expander->visit(key, played).world();
      EXPECT_LE(expander->bound()->of(world), row["minimum"].number() - played++);
      expander->play(must(start.actions().parse(action.text())), key);
    }
  }
}

}  // namespace
}  // namespace gridwright::testing
