#pragma once

#include <cstddef>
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

}  // namespace gridwright::playtest
