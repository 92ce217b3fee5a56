#pragma once

#include <map>
#include <optional>
#include <string>
#include <tuple>

#include "engine/interchange/foreign/foreign_map.hpp"

namespace gridwright::foreign {

/// Two numbers in a list. Refuses anything else.
Vec2 pair_at(const Value& object, std::string_view key);

/// Adds what LDtk draws to the last map of a file. Lengths are in pixels.
class LdtkArt {
 public:
  /// `path` is the project's, from which images are found.
  LdtkArt(std::string path, File& file) : path_(std::move(path)), file_(&file) {}

  /// Draws its colour and its image.
  void begin_level(const Value& level, double cell);
  void begin_layer(const Value& layer, double grid, Vec2 offset);

  /// One of the layer's `gridTiles` or `autoLayerTiles`. `shift` is from its `px` to where it is drawn.
  void draw_tile(const Value& tile, const Value& tileset, Vec2 shift, DrawnLayer::Kind kind, std::uint32_t placement);
  /// `definition` is the entity's, and `tileset` that of its `__tile`.
  void draw_entity(const Value& entity, const Value& definition, const Value& tileset, const Rectangle& box,
                   Vec2 pivot);

 private:
  struct Tileset {
    Symbol sheet{};  ///< Empty if it has no image.
    bool is_missing = false;
  };

  const Tileset& tileset_for(const Value& tileset);
  DrawnLayer& layer_of(DrawnLayer::Kind kind);
  void draw_background_image(const Value& level);
  Affine in_cells(const Rectangle& box) const;

  std::string path_;
  File* file_;
  std::map<const Value*, Tileset> tilesets_;
  double cell_ = 1;
  double grid_ = 1;
  Vec2 offset_;
  DecorationLayer style_;
  bool has_layer_ = false;  ///< Whether the present layer has drawn anything.
  std::map<std::tuple<int, int, double, double, double>, std::uint32_t> pictures_;  ///< Of the present layer.
};

}  // namespace gridwright::foreign
