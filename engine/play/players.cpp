#include "engine/play/players.hpp"

namespace gridwright {

Entity first_player(const State& state) {
  if (state.agent()) return state.agent();
  const std::vector<Entity> players = players_of(state);
  return players.empty() ? Entity{} : players.front();
}

std::optional<Cell> first_player_cell(const State& state) {
  const World& world = state.world();
  if (state.setup().program == nullptr)
    return state.agent() ? std::optional(world.cell_of(state.agent())) : std::nullopt;
  std::optional<Cell> first;
  for (const Entity player : players_of(state)) {
    if (!first || reads_before(world.cell_of(player), *first)) first = world.cell_of(player);
  }
  return first;
}

}  // namespace gridwright
