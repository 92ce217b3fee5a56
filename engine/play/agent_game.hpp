#pragma once

#include <bitset>

#include "engine/mechanisms/environment.hpp"
#include "engine/play/level_reducer.hpp"
#include "engine/play/offered_actions.hpp"
#include "engine/play/transcript.hpp"

namespace gridwright {

inline constexpr std::int64_t kUsualMaxSteps = 10'000;

/// What each action would do now. Indexed by Action, and empty once the episode has ended.
struct ActionMasks {
  using Set = std::bitset<ActionTable::kMostActions>;
  Set legal;   ///< The game would not reject it.
  Set useful;  ///< It is legal and not cancelled, and is `wait` or does something that `wait` would not.
};

ActionMasks action_masks(const State& now);

/// The reducer of one level, which it resolves only once, since training restarts a level millions of times.
class CachedStartReducer : public LevelReducer {
 public:
  CachedStartReducer(Play start, const Catalog& catalog) : LevelReducer(catalog), start_(std::move(start)) {}

  Play init(const Level& level, std::uint32_t seed) const;

 private:
  Play start_;
};

/// A level as an agent plays it, in actions and results rather than labels and exceptions.
class AgentGame {
 public:
  using AgentView = Environment<CachedStartReducer>::Turn;

  /// Starts the first episode. Fails for a level that cannot be played. The catalog must outlive the game.
  static Result<AgentGame> of(const Level& level, std::uint32_t seed, std::int64_t max_steps, const Catalog& catalog);

  void reset(std::uint32_t seed) { environment_.reset({}, seed); }
  /// Changes nothing if it fails, as it does after the end and for a turn that has to be taken back.
  Result<Done> step(Action action);

  const AgentView& turn() const { return environment_.observe(); }
  const Play& play() const { return environment_.state(); }
  const ActionTable& actions() const { return play().state.actions(); }
  std::span<const Action> offered() const { return actions_on_offer(play().state); }
  ActionMasks masks() const;
  /// Of the episode so far.
  Transcript transcript() const;

 private:
  AgentGame(Environment<CachedStartReducer> environment, const Catalog& catalog)
      : environment_(std::move(environment)), catalog_(&catalog) {}

  Environment<CachedStartReducer> environment_;
  const Catalog* catalog_;
};

}  // namespace gridwright
