#include <gtest/gtest.h>

#include <map>
#include <optional>
#include <tuple>
#include <utility>

#include "engine/mechanisms/random.hpp"
#include "engine/play/playthrough.hpp"
#include "engine/play/state_bytes.hpp"
#include "engine/playtest/replay.hpp"
#include "tests/playtest/attempts.hpp"
#include "tests/support/naive_search.hpp"
#include "tests/support/random_levels.hpp"
#include "tests/support/random_puzzles.hpp"
#include "tests/support/random_rules.hpp"
#include "tests/support/seeds.hpp"

namespace gridwright::playtest {
namespace {

/// A play after some of its inputs.
struct Prefix {
  bool is_winnable = false;
  bool is_lost = false;
  bool is_move = false;  ///< Whether the last input was a move that counted.
  int actions = 0;
};

/// Judges every state by itself, with a search that has no shortcuts.
class BruteJudge {
 public:
  /// Nothing if a search is too large.
  std::optional<std::vector<Prefix>> judge(const Level& level, const Attempt& attempt) {
    Playthrough play(testing::must(Reducer::init(level)));
    std::vector<Prefix> prefixes;
    for (bool is_move = false;;) {
      const State& state = play.state();
      const Verdict verdict = verdict_of(state);
      if (verdict == Verdict::unknown) return std::nullopt;
      prefixes.push_back(
          {verdict == Verdict::solved, state.status() == GameStatus::lost, is_move, play.actions_used()});
      if (state.status() == GameStatus::won || prefixes.size() > attempt.inputs.size()) return prefixes;
      const std::string& name = attempt.inputs[prefixes.size() - 1].name;
      is_move = testing::must(play.apply(name)) && !name.starts_with(':');
    }
  }

 private:
  Verdict verdict_of(const State& state) {
    if (state.status() != GameStatus::playing)
      return state.status() == GameStatus::won ? Verdict::solved : Verdict::unsolvable;
    const auto [known, is_new] = verdicts_.try_emplace({state.turn(), entity_bytes(state.world())});
    if (is_new) known->second = testing::naive_search(state, 300).verdict;
    return known->second;
  }

  std::map<std::pair<int, std::string>, Verdict> verdicts_;
};

Attempt random_attempt(const Level& level, Mulberry32& random) {
  constexpr std::string_view kKeys = "udlrudlrudlrudlrwpzzzR";
  std::string keys;
  while (keys.size() < 24) keys += kKeys[random.below(static_cast<std::uint32_t>(kKeys.size()))];
  Attempt attempt = attempt_of(keys);
  attempt.seed = level.seed;
  return attempt;
}

struct Tally {
  int stretches = 0;
  int losses = 0;
  int ranges = 0;
};

void expect_all_found(const AttemptReport& report, const std::vector<Prefix>& prefixes, Tally& tally) {
  std::vector<std::size_t> fatal;
  std::vector<std::size_t> losing;
  int hopeless_moves = 0;
  for (std::size_t i = 1; i < prefixes.size(); ++i) {
    if (!prefixes[i].is_move) continue;
    if (!prefixes[i - 1].is_winnable) ++hopeless_moves;
    if (prefixes[i - 1].is_winnable && !prefixes[i].is_winnable) (prefixes[i].is_lost ? losing : fatal).push_back(i);
  }
  for (const Stretch& stretch : report.stretches) {
    EXPECT_TRUE(stretch.move);
    EXPECT_EQ(std::erase(fatal, stretch.began.inputs), 1U);
    hopeless_moves -= stretch.moves;
    const Prefix& end = prefixes.at(stretch.ended.inputs);
    EXPECT_EQ(stretch.end == StretchEnd::lost, end.is_lost);
    EXPECT_EQ(stretch.end == StretchEnd::undid || stretch.end == StretchEnd::restarted, end.is_winnable);
    ++tally.stretches;
  }
  for (const Loss& loss : report.losses) EXPECT_EQ(std::erase(losing, loss.moment.inputs), 1U);
  tally.losses += static_cast<int>(report.losses.size());
  EXPECT_EQ(std::tuple(fatal.size(), losing.size(), hopeless_moves, report.unknown_moves), std::tuple(0U, 0U, 0, 0));
}

void expect_nothing_false(const Level& level, const AttemptReport& report, const std::vector<Prefix>& prefixes,
                          Tally& tally) {
  for (const Stretch& stretch : report.stretches) {
    EXPECT_FALSE(prefixes.at(stretch.began.inputs).is_winnable);
    EXPECT_TRUE(!stretch.move || prefixes.at(stretch.began.inputs - 1).is_winnable);
    if (stretch.move || !stretch.winnable_actions) continue;
    ++tally.ranges;
    ASSERT_LT(*stretch.winnable_actions, stretch.began.actions);
    const Playthrough play = testing::must(replay(level, *report.attempt, stretch.began.inputs));
    State state = play.start();
    const std::vector<Action> actions = play.actions();
    for (int i = 0; i < *stretch.winnable_actions; ++i) step(state, actions.at(static_cast<std::size_t>(i)));
    EXPECT_NE(testing::naive_search(state, 300).verdict, Verdict::unsolvable);
  }
}

void compare_with_brute_force(const Level& level, std::uint32_t seed, Tally& tally) {
  Mulberry32 random(seed);
  BruteJudge judge;
  std::vector<Attempt> attempts;
  std::vector<std::vector<Prefix>> truths;
  if (const auto start = judge.judge(level, {}); !start || !start->front().is_winnable) return;
  while (attempts.size() < 4) {
    const auto prefixes = judge.judge(level, attempts.emplace_back(random_attempt(level, random)));
    if (!prefixes) return;
    truths.push_back(*prefixes);
  }
  const LevelReport whole = report_of(level, attempts);
  const LevelReport starved = report_of(level, attempts, {.max_states = 2 + seed % 8});
  for (std::size_t i = 0; i < attempts.size(); ++i) {
    SCOPED_TRACE("seed " + std::to_string(seed) + ", keys " + attempts[i].id);
    expect_all_found(whole.attempts.at(i), truths[i], tally);
    expect_nothing_false(level, starved.attempts.at(i), truths[i], tally);
  }
}

TEST(PlaytestProofs, AgreeWithBruteForceOnEveryPrefix) {
  Tally tally;
  for (std::uint32_t seed = 0; std::cmp_less(seed, testing::seed_count(15)); ++seed) {
    for (const auto make :
         {testing::random_level, testing::mixed_level, testing::ruled_level, testing::random_warehouse})
      compare_with_brute_force(make(seed), seed, tally);
  }
  EXPECT_GT(tally.stretches, 10);
  EXPECT_GT(tally.losses, 5);
  EXPECT_GT(tally.ranges, 0);
}

}  // namespace
}  // namespace gridwright::playtest
