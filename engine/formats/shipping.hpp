#pragma once

#include <string>
#include <vector>

#include "engine/base/result.hpp"
#include "engine/level/level.hpp"

namespace gridwright {

/// The levels that a folder's index lists, in its order; `export` writes such a folder. Takes the folder or the index.
/// A level that was proved has its `minimum`, `stars` and `solution`; one that was not has none of them.
Result<std::vector<Level>> load_pack(const std::string& folder_or_index);

}  // namespace gridwright
