#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <limits>

#include "engine/level/catalog.hpp"
#include "engine/play/playthrough.hpp"
#include "engine/playtest/attempt.hpp"

namespace gridwright::playtest {

inline constexpr std::size_t kAllInputs = std::numeric_limits<std::size_t>::max();

/// The play after an attempt's first `inputs` inputs, or at its win if that comes sooner. Its `actions()` are those
/// that stand, from its `start()`, which has the attempt's seed. The fingerprint is not checked, so an older attempt
/// can be tried on today's level. Fails for a level that cannot be played, or an action that it lacks.
Result<Playthrough> replay(const Level& level, const Attempt& attempt, std::size_t inputs = kAllInputs,
                           const Catalog& catalog = standard_catalog());

/// The level's start with the attempt's seed.
Result<Play> start_for(const Level& level, const Attempt& attempt, const Catalog& catalog);

/// What an input did to a play.
enum class Effect : std::uint8_t { move, tick, undo, restart };

/// Applies one of an attempt's inputs, and tells `changed` of each change: of none for a pause, and of many for ticks.
/// The action is that of a move or a tick. `changed` returns whether to go on.
Result<Done> apply_input(Playthrough& play, const Attempt& attempt, std::size_t index,
                         const std::function<bool(Effect, Action)>& changed);

}  // namespace gridwright::playtest
