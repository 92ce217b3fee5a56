#pragma once

#include "engine/level/resolver.hpp"

namespace gridwright::editor {

/// Whether an edit can have changed which actions win. False only for what no rule reads: names, stars, looks, scores
/// and a designer's own data. Each resolver is its level's.
bool can_change_outcome(const Level& before, const Resolver& resolver_before, const Level& after,
                        const Resolver& resolver_after);

}  // namespace gridwright::editor
