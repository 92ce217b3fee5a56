#pragma once

#include <map>
#include <optional>
#include <set>
#include <tuple>

#include "engine/interchange/tiled/tiled_sheet_writer.hpp"
#include "engine/render/painter.hpp"

namespace gridwright::foreign {

/// Writes decoration as Tiled's layers. One on the map's own grid is a tile layer, to paint on. Any other is shown as
/// objects, and kept whole in a property.
class DecorationWriter {
 public:
  /// `side` is the pixels across a cell of the map.
  DecorationWriter(Size board, int side, Painter& painter, WrittenTilesets& tilesets)
      : board_(board), side_(side), painter_(&painter), tilesets_(&tilesets) {}

  /// Objects take their ids from `next_object`.
  Value write(const DecorationLayer& layer, std::size_t& next_object);

  std::set<std::string> losses;  ///< What Tiled will not show of the layers written so far.

 private:
  std::optional<std::vector<std::uint32_t>> grid_of(const DecorationLayer& layer);
  /// Zero for a tile that Tiled could not show at its size.
  std::uint32_t gid_of(Symbol sheet_name, int number);
  WrittenTileset* whole_sheet(const Sheet& sheet);
  Value objects_of(const DecorationLayer& layer, std::size_t& next_object);

  Size board_;
  int side_;
  Painter* painter_;
  WrittenTilesets* tilesets_;
  std::map<std::pair<const std::string*, int>, std::uint32_t> gids_;
  std::map<std::string, WrittenTileset*> whole_sheets_;
  std::map<std::tuple<std::string, int, int>, WrittenTileset*> parts_;  ///< By sheet and size.
  std::map<Sprite, std::uint32_t> pictures_;
  std::size_t shown_ = 0;  ///< The tiles of all layers that were tried as objects.
};

}  // namespace gridwright::foreign
