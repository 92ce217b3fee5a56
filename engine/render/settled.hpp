#pragma once

#include "engine/level/catalog.hpp"
#include "engine/rules/state.hpp"

namespace gridwright {

/// A state to draw, never to play on. Before the first action its machines stand as they will once they have settled:
/// a gate whose plate has a box on it is open. Nothing is moved, made, removed or hurt. Later states are as they were.
State as_drawn(State state);

/// The same for a level, which may lack an agent. One with any other error is as it was.
Level as_drawn(Level level, const Catalog& catalog);

/// The level with an agent that cannot be seen or met, if it needs one: enough for `to_state`, and so for drawing.
Level with_some_agent(Level level, const Catalog& catalog);

}  // namespace gridwright
