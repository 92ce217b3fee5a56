#pragma once

#include <span>
#include <string>
#include <vector>

#include "engine/publish/level_diff.hpp"

namespace gridwright {

/// A change for each line that was removed, added or rewritten. One that has only shifted has none.
std::vector<LevelChange> diff_rules(std::span<const std::string> before, std::span<const std::string> after);

}  // namespace gridwright
