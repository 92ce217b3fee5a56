#pragma once

#include <vector>

#include "engine/base/result.hpp"
#include "engine/base/value.hpp"
#include "engine/level/decoration.hpp"

namespace gridwright {

inline constexpr std::size_t kMostDecorationLayers = 1000;
/// Tiles are kept in squares of 16 by 16 cells. This many are eight full layers on the largest board, and 512 MB.
inline constexpr std::size_t kMostDecorationBlocks = 131'072;
/// How far from the corner a tile may be, in its layer's cells.
inline constexpr int kFarthestTile = 32'768;
/// Of a layer's `step`.
inline constexpr double kLeastLayerStep = 1.0 / 1024;

/// A level's `decoration`. Each row of a layer is one text, so that an edit changes only its own lines of a file.
Value decoration_to_value(const std::vector<DecorationLayer>& layers);
/// Too many tiles are refused before any is stored.
Result<std::vector<DecorationLayer>> decoration_from_value(const Value& list);

/// Every key but those of its tiles, with defaults spelt out.
Value layer_settings(const DecorationLayer& layer);
/// As a row has it, without its sheet: "12", or "12xd" for one that is flipped.
std::string tile_text(Tile tile);

}  // namespace gridwright
