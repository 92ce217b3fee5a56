#pragma once

#include "engine/publish/level_diff.hpp"

namespace gridwright {

/// Layers are matched by name. A few tiles that differ are listed one by one, and many as a count.
std::vector<LevelChange> diff_decoration(const std::vector<DecorationLayer>& before,
                                         const std::vector<DecorationLayer>& after);

}  // namespace gridwright
