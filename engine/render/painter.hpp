#pragma once

#include <functional>
#include <span>

#include "engine/render/style.hpp"

namespace gridwright {

/// What a cell's picture can depend on, besides its pieces.
struct Surroundings {
  Cell cell{};
  Size board{};
  /// Whether a cell of the board has a piece of that appearance. Without it, terrain is drawn as if it stood alone.
  std::function<bool(Cell, Symbol appearance)> has{};
  /// The way that one of the cell's pieces last moved, if it has.
  std::function<std::optional<Offset>(std::size_t piece)> heading{};
  double seconds = 0;       ///< Picks the frame of an animation.
  bool is_editing = false;  ///< Draws editing aids over a game's own art too.
};

/// Turns the pieces on a cell into a draw list, by a texture map and a style. One thread at a time.
class Painter {
 public:
  /// Loads the map's images from files. Needs gridwright::engine.
  explicit Painter(TextureMap map = {}, Style style = standard_style());
  /// Takes them from `images`, which must not be null.
  Painter(TextureMap map, Style style, std::shared_ptr<const ImageSource> images);

  /// `pieces` are in entity order. The level's seed picks from folders.
  DrawList draw_cell(std::span<const Piece> pieces, std::uint32_t seed);
  DrawList draw_cell(std::span<const Piece> pieces, std::uint32_t seed, const Surroundings& surroundings);
  DrawList draw_cell(const State& state, Cell cell);
  /// What a layer shows on the board's cells from `first` to `last`, in drawing order, as items of the cell (0, 0).
  DrawList draw_decoration(const DecorationLayer& layer, Size board, Cell first, Cell last, double seconds = 0);

  /// What the picture of some pieces changes with. With neither, cells that have equal pieces can share a draw list.
  struct Dependence {
    bool on_place = false;  ///< Its cell, its neighbours or its heading.
    bool on_time = false;
  };
  Dependence dependence_of(std::span<const Piece> pieces) const;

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
