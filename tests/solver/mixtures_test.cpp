// The default search against the plain one, on levels that mix every piece with random rules. GRIDWRIGHT_SEEDS asks
// for more levels, and GRIDWRIGHT_FIRST_SEED for others.
#include "tests/solver/mixtures.hpp"

#include <fmt/core.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <set>

#include "engine/level/validate.hpp"
#include "engine/play/reducer.hpp"
#include "engine/rules/turn.hpp"
#include "engine/solver/bare_slots.hpp"
#include "engine/solver/expander.hpp"
#include "tests/support/boards.hpp"
#include "tests/support/seeds.hpp"

namespace gridwright::testing {
namespace {

constexpr std::uint64_t kMostPlainStates = 3000;

/// Turns that meet a cap take thousands of times as long as others.
bool meets_a_cap(const State& start) {
  Mulberry32 random(1);
  State state = start;
  const std::span<const Action> offered = start.actions().offered();
  for (int turns = 0; turns < 12 && state.status() == GameStatus::playing; ++turns) {
    const StepOutcome outcome = step(state, offered[random.below(static_cast<std::uint32_t>(offered.size()))]);
    if (outcome.capped_line != 0 || (outcome.failed() && !outcome.is_cancelled)) return true;
  }
  return false;
}

Solution solve_plainly(const Level& level) {
  const State start = play(level);
  if (meets_a_cap(start)) return {};
  const bool is_slow = narrow(start).has_slow_rules;
  return solve(start, {.max_states = is_slow ? kMostPlainStates / 4 : kMostPlainStates, .plain = true});
}

/// What is wrong with a result, which may have met a limit.
std::string contradiction(const State& start, const Solution& found, const Solution& truth) {
  if (found.is_solvable() && !wins_with(start, found.best_win())) return "a win that does not replay";
  if (found.verdict != Verdict::unknown) {
    if (found.verdict == truth.verdict && found.minimum() == truth.minimum()) return "";
    return fmt::format("{} in {}", verdict_name(found.verdict), found.minimum());
  }
  if (truth.verdict == Verdict::solved && found.lower_bound > truth.minimum())
    return fmt::format("a lower bound of {}", found.lower_bound);
  return found.is_solvable() && truth.verdict != Verdict::solved ? "a win" : "";
}

std::string disagreement(const State& start, const Solution& truth) {
  std::string fault;
  const auto check = [&](const char* how, const SolveOptions& options, bool must_prove) {
    Solution found = solve(start, options);
    std::string wrong = contradiction(start, found, truth);
    if (must_prove && found.verdict == Verdict::unknown) wrong = "no proof";
    if (std::ssize(found.best_found) > options.max_actions.value_or(1 << 30)) wrong = "too long a win";
    if (fault.empty() && !wrong.empty()) {
      fault = fmt::format("the plain search says {} in {}, but {} gives {}", verdict_name(truth.verdict),
                          truth.minimum(), how, wrong);
    }
    return found;
  };
  const Solution whole = check("the default one", {.max_states = 100 * kMostPlainStates}, true);
  const Solution cut = check("a limit on states", {.max_states = 1 + whole.states / (2 + truth.states % 4)}, false);
  if (!cut.best_found.empty()) check("a known win", {.known_win = cut.best_found}, true);
  if (truth.minimum() > 1 && truth.states % 4 == 0) {
    check("a limit on actions that is just enough", {.max_actions = truth.minimum()}, true);
    check("a limit on actions", {.max_states = whole.states / 2, .max_actions = truth.minimum() - 1}, false);
  }
  return fault;
}

class Mixtures : public ::testing::Test {
 protected:
  /// A level that is too large for the plain search gives way to another, and so do most that are over at once.
  Level draw(std::uint32_t seed) {
    Mulberry32 random(seed);
    do {
      level_ = random_mixture(random.next());
      truth_ = first_error(validate(level_, standard_catalog())) ? Solution{} : solve_plainly(level_);
      ++drawn_;
    } while (truth_.verdict == Verdict::unknown || (truth_.states < 30 && random.below(4) != 0));
    const std::unique_ptr<Expander> expander = make_expander(laid_bare(narrow(play(level_)), Detail::needed));
    bounded_ += expander->bound() != nullptr ? 1 : 0;
    in_slots_ += is_bare(expander->space().start) ? 1 : 0;
    ruled_ += level_.rules.empty() ? 0 : 1;
    solvable_ += truth_.is_solvable() ? 1 : 0;
    long_ += truth_.states >= 300 ? 1 : 0;
    return level_;
  }

  /// A fault's level is made smaller, and then asked about again.
  std::string fault_in(const Level& level) const {
    const Solution truth = level == level_ ? truth_ : solve_plainly(level);
    return truth.verdict == Verdict::unknown ? "" : disagreement(play(level), truth);
  }

  Level level_;
  Solution truth_;
  int drawn_ = 0;
  int bounded_ = 0;
  int in_slots_ = 0;
  int ruled_ = 0;
  int solvable_ = 0;
  int long_ = 0;
};

TEST_F(Mixtures, BothSearchesAgree) {
  const int count = seed_count(150);
  check_seeds(
      count, [this](std::uint32_t seed) { return draw(seed); }, [this](const Level& level) { return fault_in(level); });
  fmt::print(
      "{} levels of {} drawn: {} solvable, {} with a bound, {} with rules, {} in slots, {} of 300 states or more\n",
      count, drawn_, solvable_, bounded_, ruled_, in_slots_, long_);
  if (HasFailure() || count < 150) return;
  EXPECT_GT(solvable_, count * 2 / 5);
  EXPECT_LT(solvable_, count * 9 / 10);
  EXPECT_GT(bounded_, count / 2);
  EXPECT_GT(ruled_, count / 5);
  EXPECT_GT(in_slots_, count / 10);
  EXPECT_GT(long_, count / 8);
}

TEST_F(Mixtures, HaveEveryBuiltInPiece) {
  std::set<std::string> missing;
  for (const Prefab& prefab : standard_catalog().prefabs) missing.insert(prefab.name);
  for (std::uint32_t seed = 0; seed < 2000 && !missing.empty(); ++seed) {
    const Level level = random_mixture(seed);
    if (first_error(validate(level, standard_catalog()))) continue;
    level.board.each_stack([&](Cell /*cell*/, const Stack& stack) {
      for (const EntitySpec& spec : stack) missing.erase(spec.prefab);
    });
  }
  EXPECT_EQ(missing, std::set<std::string>());
}

}  // namespace
}  // namespace gridwright::testing
