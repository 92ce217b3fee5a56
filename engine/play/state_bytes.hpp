#pragma once

#include <limits>
#include <string>

#include "engine/rules/state.hpp"

// States as bytes that can be compared. They hold interned text, so they mean nothing outside this process.

namespace gridwright {

/// Every field of every live entity, but for the turn count, the score and the status. From slot `first_anonymous` on,
/// an entity is not told from an earlier one that had its slot.
std::string entity_bytes(const World& world, std::size_t first_anonymous = std::numeric_limits<std::size_t>::max());

/// Equal for two states of one level only if they have the same future. It takes none of the solver's shortcuts but
/// for leaving out the score and the turn count where no rule reads them.
std::string future_bytes(const State& state);

/// Two turns that make the same writes to one state leave it the same.
bool same_writes(const Journal& first, const Journal& second);

}  // namespace gridwright
