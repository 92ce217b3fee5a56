#include "engine/language/players.hpp"

#include <algorithm>

#include "engine/language/program.hpp"

namespace gridwright {
namespace {

bool is_selected_by(const State& state, Entity entity, int selector) {
  const language::Program& program = *state.setup().program;
  language::PieceClass piece{program.kind_named(state.origin(entity).prefab)};
  for (std::size_t i = 0; i < program.named_components.size(); ++i) {
    if (state.world().row(entity, program.named_components[i]->id) != nullptr) piece.components |= Word{1} << i;
  }
  return program.selectors[static_cast<std::size_t>(selector)].matches(piece);
}

}  // namespace

std::vector<Entity> players_of(const State& state) {
  const language::Program* program = state.setup().program.get();
  if (program == nullptr || program->player.empty())
    return state.agent() ? std::vector{state.agent()} : std::vector<Entity>{};
  std::vector<Entity> players;
  for (const Entity entity : state.world().live_entities()) {
    if (!state.world().has<Position>(entity) || !is_selected_by(state, entity, program->player.front())) continue;
    const std::vector<Entity> stack = state.entities_at(state.world().cell_of(entity));
    const auto is_there = [&](int selector) {
      return std::ranges::any_of(stack, [&](Entity each) { return is_selected_by(state, each, selector); });
    };
    if (std::ranges::all_of(program->player, is_there)) players.push_back(entity);
  }
  return players;
}

}  // namespace gridwright
