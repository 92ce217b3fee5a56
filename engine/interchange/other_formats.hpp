#pragma once

#include <string>
#include <vector>

#include "engine/base/result.hpp"
#include "engine/level/catalog.hpp"
#include "engine/platform/overwrite_guard.hpp"

namespace gridwright {

class Painter;

/// What a format could not carry, a phrase each.
using Losses = std::vector<std::string>;

/// NAME.tiles.png, beside the map.
std::string tile_sheet_path(const std::string& map_path);

struct TiledFiles {
  /// The pieces as the painter draws them, and the tiles of the decoration. Each size has an image of its own, and
  /// those after the first are NAME.tiles-2.png and so on.
  std::vector<Output> sheets;
  Output map;
  Losses losses;
};
/// A Tiled map that imports as the same level, for the guard to write.
Result<TiledFiles> write_tiled(const Level& level, const std::string& path, Painter& painter, const Catalog& catalog);
/// Writes all the files. The map's path is the caller's choice, but the sheets' are not, and so `guard` may refuse
/// them.
Result<Losses> save_tiled(const Level& level, const std::string& path, Painter& painter, const Catalog& catalog,
                          const OverwriteGuard& guard = OverwriteGuard());

/// One puzzle of a SOK file, ending in a blank line.
struct SokobanText {
  std::string text;
  Losses losses;
};
SokobanText write_sokoban(const Level& level, const Catalog& catalog);
/// Refuses a level with rules of its own, which would be another game as Sokoban text.
Result<Done> check_fits_sokoban(const Level& level, const Catalog& catalog);

}  // namespace gridwright
