#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <utility>

#include "engine/base/throw_or_abort.hpp"
#include "engine/mechanisms/arguments.hpp"
#include "engine/mechanisms/reducer.hpp"

namespace gridwright {

enum class EnvironmentFault { not_started, episode_done, illegal_action, rejected, reward_not_finite };

/// A call that an environment has refused. It has changed nothing.
class EnvironmentError : public std::runtime_error {
 public:
  EnvironmentError(EnvironmentFault fault, const std::string& message) : std::runtime_error(message), fault_(fault) {}

  EnvironmentFault fault() const { return fault_; }

 private:
  EnvironmentFault fault_;
};

enum class EpisodeEnd { none, won, failed, step_limit };

/// How an episode stands so far.
struct EpisodeInfo {
  std::uint32_t seed = 0;
  std::int64_t steps = 0;
  double total_reward = 0;
  EpisodeStatus status = EpisodeStatus::playing;
  std::optional<int> stars{};
  std::int64_t actions_used = 0;
  EpisodeEnd end = EpisodeEnd::none;

  friend bool operator==(const EpisodeInfo&, const EpisodeInfo&) = default;
};

/// What an agent sees before it chooses.
template <class View>
struct AgentTurn {
  View view;
  std::vector<ReducerAction> actions{};  ///< Empty once the episode has ended, as is the next.
  std::vector<ReducerAction> system_actions{};
  double reward = 0;  ///< Of the latest step.
  EpisodeInfo info{};

  bool terminated() const { return done() && !truncated(); }
  bool truncated() const { return info.end == EpisodeEnd::step_limit; }
  bool done() const { return info.end != EpisodeEnd::none; }
};

/// One step of an episode.
struct EpisodeRecord {
  std::int64_t n = 0;  ///< From 1.
  ReducerAction action;
  double reward = 0;
  EpisodeStatus status = EpisodeStatus::playing;
  std::int64_t actions_used = 0;
};

/// All that is needed to play an episode again.
template <class GameLevel>
struct EpisodeTranscript {
  static constexpr std::string_view kVersion = "1.0";

  GameLevel level;
  std::uint32_t seed = 0;
  std::vector<EpisodeRecord> records;
  EpisodeInfo result;
};

/// An episode's seed and limit, and replacements for the usual actions and rewards.
template <GameReducer R>
struct EnvironmentOptions {
  std::uint32_t seed = 1;
  std::int64_t max_steps = 10'000;  ///< Invalid below 1.
  /// In place of enumerate_actions, for the ordinary actions.
  std::function<std::vector<ReducerAction>(const ViewOf<R>&)> enumerate{};
  /// In place of looking for the action among those offered, which are the ordinary ones and then the system's.
  std::function<bool(const ReducerAction&, const ViewOf<R>&, std::span<const ReducerAction> offered)> is_legal{};
  /// Without it a win earns its stars, or 1 if it has none, and any other step 0. Steps count from 1.
  std::function<double(const ViewOf<R>& before, const ViewOf<R>& after, const ReducerAction&, std::int64_t step)>
      reward{};
};

/// Any reducer's game as an agent plays it: reset, then step until done. A turn that it returns lasts until the next
/// reset or step. It refuses a call with an EnvironmentError.
template <GameReducer R>
class Environment {
 public:
  using Level = typename R::Level;
  using Turn = AgentTurn<ViewOf<R>>;

  Environment(R reducer, Level level, EnvironmentOptions<R> options = {})
      : reducer_(std::move(reducer)), level_(std::move(level)), options_(std::move(options)) {
    require_argument(options_.max_steps >= 1, "an episode needs a limit of at least one step");
  }

  /// A new level or seed holds for later resets too.
  const Turn& reset(std::optional<Level> level = {}, std::optional<std::uint32_t> seed = {}) {
    const std::uint32_t new_seed = seed.value_or(options_.seed);
    typename R::State start = reducer_.init(level ? *level : level_, new_seed);
    Turn first = turn_of(reducer_.view(start), 0, {.seed = new_seed});
    if (level) level_ = std::move(*level);
    options_.seed = new_seed;
    records_.clear();
    return advance(std::move(start), std::move(first));
  }

  const Turn& step(const ReducerAction& action) {
    if (const std::optional<EnvironmentError> refusal = try_step(action)) throw_or_abort(*refusal);
    return *turn_;
  }

  /// As `step`, but returns a refusal and does not throw it. It must follow a reset.
  [[nodiscard]] std::optional<EnvironmentError> try_step(const ReducerAction& action) {
    const Turn& before = observe();
    if (before.done()) return EnvironmentError(EnvironmentFault::episode_done, "the episode has ended");
    if (!is_legal(action)) return EnvironmentError(EnvironmentFault::illegal_action, action.id + " is not on offer");
    std::optional<typename R::State> next = reducer_.apply(*state_, action);
    if (!next) return EnvironmentError(EnvironmentFault::rejected, "the game rejects " + action.id);

    ViewOf<R> view = reducer_.view(*next);
    EpisodeInfo info = before.info;
    ++info.steps;
    const double reward = options_.reward ? options_.reward(before.view, view, action, info.steps) : usual_reward(view);
    if (!std::isfinite(reward)) return EnvironmentError(EnvironmentFault::reward_not_finite, "a reward is not finite");
    info.total_reward += reward;
    Turn after = turn_of(std::move(view), reward, info);
    records_.push_back({info.steps, action, reward, after.info.status, after.info.actions_used});
    advance(std::move(*next), std::move(after));
    return std::nullopt;
  }

  const Turn& observe() const {
    if (!turn_) throw_or_abort(EnvironmentError(EnvironmentFault::not_started, "the environment has not been reset"));
    return *turn_;
  }
  /// The game's own state, for a host that draws it.
  const typename R::State& state() const {
    observe();
    return *state_;
  }

  /// Resets, then steps. An error stops it, and keeps the reset and the earlier steps.
  const Turn& replay(std::span<const ReducerAction> actions, std::optional<Level> level = {},
                     std::optional<std::uint32_t> seed = {}) {
    reset(std::move(level), seed);
    for (const ReducerAction& action : actions) step(action);
    return observe();
  }

  EpisodeTranscript<Level> transcript() const { return {level_, options_.seed, records_, observe().info}; }

 private:
  static double usual_reward(const ReducerView& view) {
    return view.status == EpisodeStatus::won ? view.stars.value_or(1) : 0;
  }

  bool is_legal(const ReducerAction& action) const {
    if (!options_.is_legal) {
      return std::ranges::count(turn_->actions, action) + std::ranges::count(turn_->system_actions, action) > 0;
    }
    std::vector<ReducerAction> offered = turn_->actions;
    offered.insert(offered.end(), turn_->system_actions.begin(), turn_->system_actions.end());
    return options_.is_legal(action, turn_->view, offered);
  }

  Turn turn_of(ViewOf<R> view, double reward, EpisodeInfo info) const {
    info.status = view.status;
    info.stars = view.stars;
    info.actions_used = view.actions_used;
    if (info.steps >= options_.max_steps) info.end = EpisodeEnd::step_limit;
    if (view.status == EpisodeStatus::won) info.end = EpisodeEnd::won;
    if (view.status == EpisodeStatus::failed) info.end = EpisodeEnd::failed;
    Turn turn{.view = std::move(view), .reward = reward, .info = info};
    if (turn.done()) return turn;
    turn.actions = options_.enumerate ? options_.enumerate(turn.view) : enumerate_actions(turn.view.actions, turn.view);
    turn.system_actions = enumerate_actions(turn.view.system_actions, turn.view);
    return turn;
  }

  const Turn& advance(typename R::State&& state, Turn&& turn) {
    state_ = std::move(state);
    turn_ = std::move(turn);
    return *turn_;
  }

  R reducer_;
  Level level_;
  EnvironmentOptions<R> options_;
  std::optional<typename R::State> state_;
  std::optional<Turn> turn_;
  std::vector<EpisodeRecord> records_;
};

}  // namespace gridwright
