#include "engine/play/game_keys.hpp"

#include <algorithm>

#include "engine/language/program.hpp"

namespace gridwright {

bool plays_as_puzzlescript(const State& state) {
  const language::Program* program = state.setup().program.get();
  return program != nullptr && program->undo_key && program->restart_key;
}

bool keys_are_turns(const State& state) {
  const language::Program* program = state.setup().program.get();
  return plays_as_puzzlescript(state) && (program->has_chance || program->commands.checkpoint);
}

std::optional<double> tick_seconds(const State& state) {
  const language::Program* program = state.setup().program.get();
  return program != nullptr ? program->settings().realtime_interval : std::nullopt;
}

bool may_have_chance(const State& state) {
  const Setup& setup = state.setup();
  return !setup.move.reads.declared || setup.move.reads.turn_horizon != nullptr ||
         (setup.program && setup.program->has_chance);
}

bool are_plain_moves(const State& state, std::span<const Action> actions) {
  return std::ranges::all_of(actions, [&](Action action) { return state.actions()[action].is_offered; });
}

}  // namespace gridwright
