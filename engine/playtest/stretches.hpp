#pragma once

#include "engine/playtest/moves.hpp"
#include "engine/playtest/trace.hpp"

namespace gridwright::playtest {

/// Gives a trace's report its stretches, losses and unknown moves, from what is proved so far. `states` may be null.
void find_stretches(Trace& trace, const Winnability* states, MoveTeller& tell);

}  // namespace gridwright::playtest
