// Runs the generic solver, the transcript check and a batch of episodes on a game that is no Gridwright level.

#include <iostream>

#include "engine/mechanisms/episodes.hpp"
#include "engine/mechanisms/generic_solver.hpp"
#include "engine/mechanisms/permutation.hpp"
#include "examples/jugs/jugs.hpp"

using namespace gridwright;

namespace {

constexpr Jugs::Level kLevel{.sizes = {3, 5}, .goal = 4, .action_limit = 30, .water_limit = 40};

GenericSolution solve_jugs(const Jugs::Level& level) {
  // The count of actions is left out of the key: the search reaches each state by the fewest first.
  const auto key = [](const Jugs::State& state) { return std::pair(state.litres, state.water.used); };
  return solve_generic(Jugs{}, level, {.max_actions = level.action_limit}, key);
}

/// The record of a win by a player whose six buttons were shuffled.
ClaimedPlay record_win(const std::vector<ReducerAction>& actions, std::uint32_t seed) {
  const std::vector<int> moves = seeded_permutation(Jugs::kMoves.size(), seed);
  ClaimedPlay play{seed, {moves.begin(), moves.end()}, {EpisodeStatus::won, {}, std::ssize(actions)}};
  for (const ReducerAction& action : actions) {
    const auto button = std::ranges::find(moves, static_cast<int>(*Jugs::move_of(action))) - moves.begin();
    play.entries.push_back({std::ssize(play.entries), action_label(static_cast<std::size_t>(button)), action});
  }
  return play;
}

void print_check(const char* title, const ClaimedPlay& play) {
  const Recheck check = recheck(Jugs{}, kLevel, play);
  std::cout << title << (check.ok() ? " holds.\n" : " does not hold:\n");
  for (const RecheckProblem& problem : check.problems) std::cout << "  " << problem.message << "\n";
}

BatchSummary play_at_random(std::uint32_t episodes) {
  std::vector<BatchCase<Jugs>> cases;
  for (std::uint32_t i = 0; i < episodes; ++i) {
    cases.push_back({std::to_string(i), kLevel, level_seed(1, i)});
    cases.back().level.goal = 1 + static_cast<int>(i % 4);
  }
  Mulberry32 random(0);
  const auto make_environment = [&](const BatchCase<Jugs>& each) {
    random = Mulberry32(each.seed);
    return Environment(Jugs{}, each.level, {.seed = each.seed});
  };
  const auto policy = [&](const AgentTurn<ReducerView>& turn, const BatchCase<Jugs>& /*each*/) {
    return turn.actions[random.below(static_cast<std::uint32_t>(turn.actions.size()))];
  };
  return run_batch(cases, make_environment, policy).summary;
}

}  // namespace

int main() {
  const GenericSolution solution = solve_jugs(kLevel);
  if (solution.outcome != GenericOutcome::solved) return 1;
  std::cout << "4 litres from jugs of 3 and 5 take " << solution.actions.size() << " actions:\n";
  for (const ReducerAction& action : solution.actions)
    std::cout << "  " << Jugs::kMoves[*Jugs::move_of(action)] << "\n";

  ClaimedPlay play = record_win(solution.actions, 7);
  print_check("The record of that win", play);
  play.entries.pop_back();
  print_check("Without its last action it", play);

  const BatchSummary batch = play_at_random(100);
  std::cout << "Random play won " << batch.won << " and failed " << batch.failed << " of " << batch.episodes
            << " episodes.\n";
}
