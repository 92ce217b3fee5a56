#pragma once

#include <string>
#include <vector>

#include "engine/base/result.hpp"
#include "engine/level/catalog.hpp"

namespace gridwright {

class Painter;

/// What a format could not carry, a phrase each.
using Losses = std::vector<std::string>;

/// Writes a Tiled map that imports as the same level, and beside it NAME.tiles.png with the pieces as `painter` draws
/// them.
Result<Losses> save_tiled(const Level& level, const std::string& path, Painter& painter,
                          const Catalog& catalog = standard_catalog());

/// One puzzle of a SOK file, ending in a blank line.
struct SokobanText {
  std::string text;
  Losses losses;
};
SokobanText write_sokoban(const Level& level, const Catalog& catalog = standard_catalog());

}  // namespace gridwright
