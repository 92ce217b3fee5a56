#pragma once

#include <span>

#include "engine/render/style.hpp"

namespace gridwright {

/// Turns the pieces on a cell into a draw list, by a texture map and a style. One thread at a time.
class Painter {
 public:
  /// Loads the map's images from files. Needs gridwright::engine.
  explicit Painter(TextureMap map = {}, Style style = standard_style());
  /// Takes them from `images`, which must not be null.
  Painter(TextureMap map, Style style, std::shared_ptr<const ImageSource> images);

  /// `pieces` are in entity order. The level's seed picks from folders.
  DrawList draw_cell(std::span<const Piece> pieces, std::uint32_t seed);
  DrawList draw_cell(const State& state, Cell cell);

  /// By the group rules that the map has in use.
  std::optional<std::string> group_of(const Piece& piece) const;
  /// The map's colour for the group, else its stable colour.
  Rgba colour_of(const std::string& group) const;

  const TextureMap& map() const { return map_; }
  void set_map(TextureMap map) { map_ = std::move(map); }
  const Style& style() const { return style_; }
  /// @cond internal
  SpriteBank& sprites() { return sprites_; }
  /// @endcond

 private:
  void draw_piece(const Piece& piece, const Affine& frame, std::uint32_t seed, DrawList& list);

  TextureMap map_;
  Style style_;
  SpriteBank sprites_;
};

}  // namespace gridwright
