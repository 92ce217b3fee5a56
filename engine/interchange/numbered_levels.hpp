#pragma once

#include <string>
#include <vector>

#include "engine/level/catalog.hpp"
#include "engine/platform/overwrite_guard.hpp"

namespace gridwright {

/// Saves each level as NUMBER-NAME.json in a folder, which is made if need be, or none if the guard refuses one.
/// Returns the paths.
Result<std::vector<std::string>> save_numbered(const std::vector<Level>& levels, const std::string& folder,
                                               const Catalog& catalog, const OverwriteGuard& guard = OverwriteGuard());

}  // namespace gridwright
