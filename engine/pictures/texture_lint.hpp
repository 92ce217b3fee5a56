#pragma once

#include <string>
#include <vector>

#include "engine/level/catalog.hpp"
#include "engine/render/style.hpp"

namespace gridwright {

/// The names in a map that would match nothing: group rules, sheets, and in `with`, fields and misspelt components. A
/// component that is like no known one passes, as it may be a level's own. `path` is what the map was loaded from.
std::vector<Error> texture_warnings(const TextureMap& map, const std::string& path, const Style& style,
                                    const Catalog& catalog);

}  // namespace gridwright
