#pragma once

#include "app/editor/model/level_index.hpp"
#include "engine/level/resolver.hpp"

namespace gridwright::editor {

/// Whether an edit can have changed which actions win. False only for what no rule reads: names, stars, looks, scores,
/// a designer's own data, and ids that no rule follows a link to. Each resolver is its level's.
bool can_change_outcome(const Level& before, const Resolver& resolver_before, const Level& after,
                        const Resolver& resolver_after, const LevelIndex& index_after);

}  // namespace gridwright::editor
