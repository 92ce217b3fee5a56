#pragma once

#include "engine/mechanisms/reducer.hpp"
#include "engine/play/reducer.hpp"

namespace gridwright {

/// "Action 1" and on, in the order of the level's table and with no parameters, as transcripts label them.
ReducerAction labelled(Action action);
std::optional<Action> action_labelled(const ReducerAction& action, const ActionTable& table);
EpisodeStatus episode_status(GameStatus status);

/// Gridwright's Reducer as a GameReducer, for solve_generic, recheck, Environment and run_batch.
class LevelReducer {
 public:
  using Level = gridwright::Level;
  using State = Play;

  struct View : ReducerView {
    int turn = 0;
    std::int64_t score = 0;
  };

  /// The catalog must outlive it.
  explicit LevelReducer(const Catalog& catalog) : catalog_(&catalog) {}

  /// `seed` replaces the level's own. Throws std::invalid_argument, with the reason, for a level that cannot be played.
  Play init(const Level& level, std::uint32_t seed) const;
  static std::optional<Play> apply(const Play& play, const ReducerAction& action);
  static View view(const Play& play);
  /// For solve_generic.
  static std::string key(const Play& play);

 private:
  const Catalog* catalog_;
};

}  // namespace gridwright
