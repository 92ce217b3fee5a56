#include "engine/play/reducer.hpp"

#include "engine/language/program.hpp"
#include "engine/level/to_state.hpp"
#include "engine/level/traits.hpp"
#include "engine/play/offered_actions.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {

Result<Play> Reducer::init(const Level& level, std::optional<std::uint32_t> seed, const Catalog& catalog) {
  Level seeded = level;
  seeded.seed = seed.value_or(level.seed);
  if (seed) seeded.seed_text.reset();
  Result<State> state = to_state(seeded, catalog);
  if (!state) return state.error();
  return Play{*std::move(state), 0, level.stars};
}

std::optional<Play> Reducer::apply(const Play& play, Action action) {
  if (play.state.status() != GameStatus::playing || !play.state.actions().contains(action)) return std::nullopt;
  Play next = play;
  const StepOutcome outcome = step(next.state, action);
  if (outcome.is_cancelled) return cancelling_draws(play.state) ? next : play;
  if (outcome.failed()) return std::nullopt;
  ++next.actions_used;
  if (!is_fair(play.state, action)) next.thresholds.reset();
  return next;
}

PlayView Reducer::view(const Play& play) {
  const Game game = play.state.game();
  PlayView view{game.status, {}, play.actions_used, game.turn, game.score, {}};
  if (game.status == GameStatus::playing) view.actions = actions_on_offer(play.state);
  if (game.status == GameStatus::won && play.thresholds) view.stars = stars_for(play.actions_used, *play.thresholds);
  Readout readout = read_out(play.state);
  view.messages = std::move(readout.messages);
  for (Readout::Figure& figure : readout.figures) view.counters.push_back({std::move(figure.name), figure.amount});
  return view;
}

bool cancelling_draws(const State& state) {
  const auto& program = state.setup().program;
  return program && program->settings().as_puzzlescript && program->has_chance;
}

bool wins_with(State start, std::span<const Action> actions) {
  for (const Action action : actions) {
    if (start.status() != GameStatus::playing || !is_on_offer(start, action)) return false;
    step(start, action);
  }
  return start.status() == GameStatus::won;
}

}  // namespace gridwright
