#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/level/level.hpp"
#include "engine/render/texture_map.hpp"

/// Changes to a level's decoration.
namespace gridwright::editor {

/// The layer of that number, or else the top one. For a level with none it is 0, the one that painting adds.
std::size_t layer_within(const Level& level, std::size_t layer);
/// A new layer goes over that one, and in its place among the pieces. Returns its number.
std::size_t add_decoration_layer(Level& level, std::size_t over);
/// One step up or down the picture, which may be past the pieces and not past a layer. Returns its new number.
std::size_t move_decoration_layer(Level& level, std::size_t layer, bool upwards);
/// Puts it on top of those in that place. Returns its new number.
std::size_t place_decoration_layer(Level& level, std::size_t layer, DecorationLayer::Place place);
/// The layers' numbers in the order in which they are drawn.
std::vector<std::size_t> drawing_order(const Level& level);

/// How many of a layer's own cells reach from its corner to the board's far one.
Size layer_extent(const DecorationLayer& layer, Size board);

/// The level's own art or its project's, whichever has the sheet first. Null if neither does.
const TextureMap* art_with_sheet(const Level& level, const std::string& sheet);
/// With full paths, so that it can go into another map.
Sheet portable(const TextureMap& map, Sheet sheet);
bool has_own_sheet(const Level& level, const std::string& sheet);
bool paints_with(const Level& level, const std::string& sheet);
/// Adds a sheet, whose paths must be full ones, to the level's own art, unless that has one of its name.
void keep_sheet(Level& level, const Sheet& sheet);

/// What becomes of a sheet's tiles.
struct SheetMove {
  std::string from{};  ///< Empty if nothing does.
  std::string to{};    ///< Empty if they go.
  int old_columns = 1;
  int new_columns = 1;
};
/// The number of the same tile in a grid of another width.
int renumbered(int tile, int old_columns, int new_columns);
/// In the decoration. A tile whose column has gone is erased.
void move_painted_sheet(Level& level, const SheetMove& move);
/// Brings back the tiles of a sheet that `earlier` had, in the layers of the same names, where those are bare.
void restore_painted_sheet(Level& level, const std::vector<DecorationLayer>& earlier, const std::string& sheet);

}  // namespace gridwright::editor
