#pragma once

#include "engine/language/piece_index.hpp"
#include "engine/solver/search_space.hpp"

// A search on pieces in slots needs no entities to follow them.
namespace gridwright {

/// Whether a search keeps the pieces and rules that cannot affect a win.
enum class Detail { needed, all };

/// With a start whose world has nothing but the game's entity, if its pieces are in slots. Otherwise it loses at most
/// its decoration.
SearchSpace laid_bare(SearchSpace space, Detail detail);

inline bool is_bare(const State& state) {
  return state.setup().slot_rules != nullptr && state.setup().slot_rules->is_bare;
}

/// Of a bare state, whose journal does not cover them.
inline language::SlotBoard& slots_of(State& state) {
  return static_cast<language::PieceIndex*>(state.world().tracking().index())->slots();
}
inline const language::SlotBoard& slots_of(const World& world) {
  return static_cast<const language::PieceIndex*>(world.tracking().index())->slots();
}

}  // namespace gridwright
