#pragma once

#include <string>
#include <vector>

#include "engine/level/catalog.hpp"
#include "engine/render/texture_map.hpp"

namespace gridwright {

inline constexpr std::string_view kAtlasImageName = "atlas.png";

/// Writes into a folder one image with all of a map's sprites, and a texture map of regions in it. An appearance of the
/// levels that the map lacks gets its placeholder. A folder of images gives an entry for each that a level's seed
/// picks.
Result<Done> save_atlas(const TextureMap& map, const std::vector<Level>& levels, const std::string& folder,
                        const Catalog& catalog);

}  // namespace gridwright
