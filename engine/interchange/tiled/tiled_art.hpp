#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/interchange/tiled/tiled_tilesets.hpp"

namespace gridwright::foreign {

/// Of a layer or an object.
bool is_hidden(const Value& item);
/// A layer's name, with the visibility, opacity and tint that it has within its group.
DecorationLayer style_within(const DecorationLayer& group, const Value& layer);

/// Adds what Tiled draws to the last map of a file. Lengths are in pixels.
class TiledArt {
 public:
  TiledArt(std::string map_path, File& file) : path_(std::move(map_path)), file_(&file) {}

  void begin_map(const Value& map, Vec2 cell);
  /// `path` is the file that `source` is in.
  void add_sheet(Tileset& tileset, const Value& source, const std::string& path);
  void draw_image(const Value& layer, DecorationLayer style, Vec2 offset);

  void begin_layer(DrawnLayer::Kind kind, const DecorationLayer& style);
  /// Nothing if the tile has no image.
  std::optional<std::uint32_t> add_picture(const TiledTile& tile, const Rectangle& box, const Affine& to_cells,
                                           bool is_visible = true);
  /// For the last placement. An object gives its `y`.
  void draw(std::uint32_t picture, std::optional<double> y = {});
  /// These put the layer's tiles in the order that Tiled draws them in.
  void end_tiles();
  void end_objects(bool is_top_down);

 private:
  std::string path_;
  File* file_;
  Size cell_;
  Offset order_{1, 1};  ///< Which way each row is drawn, and the rows.
  std::vector<std::pair<double, DrawnTile>> objects_;
};

}  // namespace gridwright::foreign
