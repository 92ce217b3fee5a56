#pragma once

#include "engine/render/texture_map.hpp"

// Putting texture maps together, with no look at their files.
namespace gridwright {

inline constexpr std::string_view kAtlasImageName = "atlas.png";

/// Calls `visit` with each path of an image or a folder. `Map` is a TextureMap, const or not.
template <class Map, class Visit>
void each_path(Map& map, Visit visit) {
  for (auto& entry : map.entries) {
    if (entry.sheet.empty() && !entry.pixels) visit(entry.path);
  }
  for (auto& sheet : map.sheets) {
    if (!sheet.path.empty()) visit(sheet.path);
    for (auto& [number, tile] : sheet.tiles) {
      if (!tile.path.empty()) visit(tile.path);
    }
  }
}

/// `lower` draws whatever `upper` does not, as it would alone. The paths of both must hold from one folder.
TextureMap merged_maps(TextureMap upper, TextureMap lower);

/// Whether it is an atlas with a name that cannot ask for aids, as that of a bundled map is.
bool is_plain_atlas(const TextureMap& map);

}  // namespace gridwright
