#include "engine/play/level_reducer.hpp"

#include "engine/base/throw_or_abort.hpp"
#include "engine/mechanisms/recheck.hpp"
#include "engine/play/state_bytes.hpp"

namespace gridwright {

static_assert(GameReducer<LevelReducer>);

ReducerAction labelled(Action action) { return {action_label(static_cast<std::size_t>(action))}; }

std::optional<Action> action_labelled(const ReducerAction& action, const ActionTable& table) {
  const std::optional<std::size_t> index = action_label_index(action.id, table.size());
  if (!index || action.x || action.y || action.index) return std::nullopt;
  return table.all()[*index];
}

EpisodeStatus episode_status(GameStatus status) {
  if (status == GameStatus::playing) return EpisodeStatus::playing;
  return status == GameStatus::won ? EpisodeStatus::won : EpisodeStatus::failed;
}

Play LevelReducer::init(const Level& level, std::uint32_t seed) const {
  Result<Play> play = Reducer::init(level, seed, *catalog_);
  if (!play) throw_or_abort(std::invalid_argument(play.error().text()));
  return *std::move(play);
}

std::optional<Play> LevelReducer::apply(const Play& play, const ReducerAction& action) {
  const std::optional<Action> known = action_labelled(action, play.state.actions());
  return known ? Reducer::apply(play, *known) : std::nullopt;
}

LevelReducer::View LevelReducer::view(const Play& play) {
  const PlayView shown = Reducer::view(play);
  View view{{.status = episode_status(shown.status), .stars = shown.stars, .actions_used = shown.actions_used},
            shown.turn,
            shown.score};
  view.actions.reserve(shown.actions.size());
  for (const Action action : shown.actions) view.actions.push_back({labelled(action).id});
  return view;
}

std::string LevelReducer::key(const Play& play) { return future_bytes(play.state); }

}  // namespace gridwright
