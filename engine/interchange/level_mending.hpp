#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/base/result.hpp"
#include "engine/level/catalog.hpp"

namespace gridwright {

/// The key of a level file that lists what could not be read, each part with the place where it was.
inline constexpr std::string_view kSetAsideKey = "set_aside";

struct MendableLevel {
  Level level;
  std::vector<std::string> changes;  ///< Each mistake, and what was done about it.
};

/// Opens a level file that `load_level` finds invalid, and loses none of it. The board grows to fit a ragged map, a
/// character that is not in the legend becomes an unknown prefab, and any other faulty part goes under `kSetAsideKey`.
Result<MendableLevel> load_for_mending(const std::string& path, const Catalog& catalog);

}  // namespace gridwright
