#pragma once

#include "engine/mechanisms/environment.hpp"

namespace gridwright {

/// An episode that has ended.
template <GameReducer R>
struct Episode {
  AgentTurn<ViewOf<R>> last_turn;
  EpisodeTranscript<typename R::Level> transcript;
};

/// Resets, then plays `policy(turn)`, a ReducerAction, until the episode is done.
template <GameReducer R, class Policy>
Episode<R> run_episode(Environment<R>& environment, Policy&& policy) {
  environment.reset();
  while (!environment.observe().done()) environment.step(policy(environment.observe()));
  return {environment.observe(), environment.transcript()};
}

/// One episode to play.
template <GameReducer R>
struct BatchCase {
  std::string id;
  typename R::Level level;
  std::uint32_t seed = 1;
};

/// How the episodes of a batch ended.
struct BatchSummary {
  std::int64_t episodes = 0;
  std::int64_t won = 0;
  std::int64_t failed = 0;
  std::int64_t truncated = 0;
  double mean_reward = 0;  ///< 0 for no episodes, as is the next.
  double mean_steps = 0;
};

/// The episodes, in the order of their cases, and their summary.
template <GameReducer R>
struct BatchResult {
  /// An episode, with its case's id.
  struct Entry {
    std::string id;
    Episode<R> episode;
  };

  std::vector<Entry> episodes;
  BatchSummary summary;
};

/// Plays each case in order, in a new `make_environment(case)`, by `policy(turn, case)`. An error ends the batch.
template <GameReducer R, class MakeEnvironment, class Policy>
BatchResult<R> run_batch(const std::vector<BatchCase<R>>& cases, MakeEnvironment&& make_environment, Policy&& policy) {
  BatchResult<R> batch;
  BatchSummary& summary = batch.summary;
  double rewards = 0;
  double steps = 0;
  for (const BatchCase<R>& each : cases) {
    Environment<R> environment = make_environment(each);
    batch.episodes.push_back({each.id, run_episode(environment, [&](const auto& turn) { return policy(turn, each); })});
    const EpisodeInfo& info = environment.observe().info;
    ++summary.episodes;
    if (info.end == EpisodeEnd::won) ++summary.won;
    if (info.end == EpisodeEnd::failed) ++summary.failed;
    if (info.end == EpisodeEnd::step_limit) ++summary.truncated;
    rewards += info.total_reward;
    steps += static_cast<double>(info.steps);
  }
  if (cases.empty()) return batch;
  summary.mean_reward = rewards / static_cast<double>(cases.size());
  summary.mean_steps = steps / static_cast<double>(cases.size());
  return batch;
}

}  // namespace gridwright
