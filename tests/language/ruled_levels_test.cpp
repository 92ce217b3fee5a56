// Properties of small random levels that mix random rules with every family of built-in pieces.

#include <gtest/gtest.h>

#include <algorithm>

#include "engine/formats/level_json.hpp"
#include "engine/level/from_state.hpp"
#include "engine/level/to_state.hpp"
#include "engine/mechanisms/random.hpp"
#include "tests/language/games.hpp"
#include "tests/language/random_slot_games.hpp"
#include "tests/support/board_search.hpp"
#include "tests/support/random_rules.hpp"
#include "tests/support/seeds.hpp"

namespace gridwright::testing {
namespace {

Level any_ruled_level(std::uint32_t seed) { return seed % 8 == 7 ? random_slot_game(seed) : ruled_level(seed); }

/// Mostly steps, and else any action of the level.
std::vector<Action> random_game(const State& state, std::uint32_t seed, std::size_t length) {
  Mulberry32 random(seed);
  const std::span<const Action> all = state.actions().all();
  std::vector<Action> game;
  while (game.size() < length) {
    const std::size_t kind = random.below(6);
    game.push_back(kind == 0 ? all.back() : all[random.below(kind == 1 ? static_cast<std::uint32_t>(all.size()) : 4)]);
  }
  return game;
}

/// Whether no turn ran to one.
bool play_up_to_a_bound(State& state, std::span<const Action> game) {
  return std::ranges::none_of(game, [&](Action action) { return ran_to_a_bound(step(state, action)); });
}

auto exact_state(const State& state) {
  return std::tuple(entity_bytes(state.world()), state.turn(), state.score(), state.status());
}

std::string first_difference(const std::string& found, const std::string& expected) {
  const auto at = static_cast<std::size_t>(std::ranges::mismatch(found, expected).in1 - found.begin());
  const auto line_of = [&](const std::string& text) {
    const std::size_t start = at == 0 ? 0 : text.rfind('\n', at - 1) + 1;
    return text.substr(start, text.find('\n', at + 1) - start);
  };
  return line_of(found) + "\nin place of\n" + line_of(expected);
}

struct Bystander : TurnObserver {
  void system_started(Symbol /*name*/) override {}
  void system_finished(Symbol /*name*/) override {}
  void phase_started(Phase /*phase*/) override {}
};

TEST(RuledLevels, ATurnDependsOnTheStateAndTheActionAlone) {
  check_seeds(seed_count(1000), any_ruled_level, [](const Level& level) -> std::string {
    State state = play(level);
    State other = play(level);
    const std::vector<Action> game = random_game(state, level.seed, 14);
    for (std::size_t i = 0; i < game.size(); ++i) {
      const auto before = exact_state(state);
      const StepOutcome outcome = step(state, game[i]);
      const bool failed = outcome.failed();
      // This one has no memory of other turns, and is watched.
      Bystander bystander;
      const bool other_failed = Turn().step(other, game[i], &bystander).failed();
      const std::string when = " after " + state.actions().text(std::span(game).first(i + 1));
      if (failed != other_failed || exact_state(state) != exact_state(other)) return "two plays differ" + when;
      if (failed && exact_state(state) != before) return "a turn that is taken back leaves a trace" + when;
      if (ran_to_a_bound(outcome)) break;
    }
    return "";
  });
}

TEST(RuledLevels, UndoRestoresAndPlayGoesOnAsIfNothingHadHappened) {
  check_seeds(seed_count(1000), any_ruled_level, [](const Level& level) -> std::string {
    State straight = play(level);
    State undone = straight;
    Journal journal;
    undone.world().attach(&journal);
    const std::vector<Action> game = random_game(straight, level.seed, 8);
    for (std::uint32_t i = 0; i < game.size(); ++i) {
      const std::size_t kept = journal.size();
      const std::vector<Action> detour = random_game(straight, level.seed + i + 1, 1 + i % 3);
      const bool is_quick = play_up_to_a_bound(undone, detour);
      undone.world().rollback(kept);
      const std::string when = " after [" + straight.actions().text(std::span(game).first(i)) + "] and undoing " +
                               straight.actions().text(detour);
      if (exact_state(undone) != exact_state(straight)) return "the state differs" + when;
      step(straight, game[i]);
      step(undone, game[i]);
      if (exact_state(undone) != exact_state(straight)) return straight.actions().name(game[i]) + " differs" + when;
      if (!is_quick) break;
    }
    return "";
  });
}

TEST(RuledLevels, AGameSavedAtAnyTurnPlaysOnIdentically) {
  const int count = seed_count(1000);
  int compared = 0;
  check_seeds(count, any_ruled_level, [&](const Level& level) -> std::string {
    // A saved game has a new start to go back to.
    if (std::ranges::any_of(level.rules, [](const std::string& line) { return line.ends_with("restart"); })) return "";
    State state = play(level);
    const std::vector<Action> lead = random_game(state, level.seed, level.seed % 7);
    if (!play_up_to_a_bound(state, lead)) return "";
    // An agent whose lifetime has just run out is not lost yet, but a level without one is refused.
    const auto says_who_plays = [](const std::string& line) { return line.starts_with("player"); };
    if (state.status() != GameStatus::playing || (!state.agent() && std::ranges::none_of(level.rules, says_who_plays)))
      return "";
    const std::string saved = "saved after [" + state.actions().text(lead) + "], it ";
    Result<State> resumed = to_state(must(parse_level(write_level(from_state(state, level)))), standard_catalog());
    if (!resumed) return saved + "cannot be played: " + resumed.error().text();
    const std::vector<Action> rest = random_game(state, ~level.seed, 10);
    play_up_to_a_bound(state, rest);
    play_up_to_a_bound(*resumed, rest);
    ++compared;
    if (describe_state(*resumed) == describe_state(state)) return "";
    return saved + "differs after " + state.actions().text(rest) + "\n" +
           first_difference(describe_state(*resumed), describe_state(state));
  });
  EXPECT_GT(compared, count / 2);
}

std::string answer(Verdict verdict, int minimum) {
  return std::string(verdict_name(verdict)) + " " + std::to_string(minimum);
}

TEST(RuledLevels, BothSearchesAgreeWithASearchOfWholeBoards) {
  const int count = seed_count(1000) / 2;
  std::map<Verdict, int> verdicts;
  int longer = 0;
  check_seeds(count, any_ruled_level, [&](const Level& level) -> std::string {
    const State start = play(level);
    const BoardSearch expected = search_boards(start, 200);
    ++verdicts[expected.verdict];
    if (expected.verdict == Verdict::unknown) return "";
    longer += expected.minimum >= 3 ? 1 : 0;
    const std::string truth = answer(expected.verdict, expected.minimum);
    for (const auto& [plain, threads] : {std::pair(true, 1), {true, 2}, {false, 1}, {false, 2}}) {
      const Solution solution = solve(start, {.max_states = 20'000, .plain = plain, .threads = threads});
      const std::string found = answer(solution.verdict, solution.minimum());
      if (found != truth)
        return (plain ? "the plain search on " : "the search on ") + std::to_string(threads) + " says " + found +
               ", not " + truth;
    }
    return "";
  });
  std::printf("%d solved, %d of them in 3 actions or more; %d unsolvable; %d too large\n", verdicts[Verdict::solved],
              longer, verdicts[Verdict::unsolvable], verdicts[Verdict::unknown]);
  EXPECT_GT(verdicts[Verdict::solved], count / 5);
  EXPECT_GT(longer, count / 20);
  EXPECT_GT(verdicts[Verdict::unsolvable], count / 10);
}

// Else the others could pass on levels whose rules do nothing.
TEST(RuledLevels, RulesChangeTheCourseOfManyGames) {
  int changed = 0;
  for (std::uint32_t seed = 0; seed < 100; ++seed) {
    Level level = ruled_level(seed);
    State with = play(level);
    std::erase_if(level.rules, [](const std::string& line) { return line.find("->") != std::string::npos; });
    State without = play(level);
    for (const Action action : random_game(without, seed, 14)) {
      step(with, action);
      step(without, action);
    }
    changed += describe_state(with) != describe_state(without) ? 1 : 0;
  }
  EXPECT_GT(changed, 40);
}

}  // namespace
}  // namespace gridwright::testing
