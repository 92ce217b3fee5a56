#pragma once

#include "engine/base/result.hpp"
#include "engine/level/catalog.hpp"

namespace gridwright {

/// A list of their names. One that is not in the table is written as its number.
Value actions_value(std::span<const Action> actions, const ActionTable& table);

/// Sets a level's solution from a list of names or numbers; from anything else, nothing. The rest of the level must
/// have been read, since any of it may decide which actions there are.
Result<Done> read_solution(const Value& list, Level& level, const Catalog& catalog);

/// A project's rules can lose an action behind a level's back. Its solution then waits among the unread keys.
bool has_lapsed_solution(const Level& level);

}  // namespace gridwright
