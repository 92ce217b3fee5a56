#pragma once

#include <functional>
#include <span>
#include <unordered_map>
#include <utility>

#include "engine/render/headings.hpp"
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
  /// The cell that one of the cell's pieces started on, if it has moved. Its random variant goes by that.
  std::function<std::optional<Cell>(std::size_t piece)> home{};
};

/// Of a cell in play, whose pieces are `state.entities_at(cell)`. It refers to the state and the headings.
Surroundings surroundings_in(const State& state, Cell cell, const Headings& headings);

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
  /// With no headings, only a `facing` field turns a piece.
  DrawList draw_cell(const State& state, Cell cell);
  DrawList draw_cell(const State& state, Cell cell, const Headings& headings, double seconds = 0);
  /// As `draw_board_overlays`, without the editing aids that would cover a game's own art.
  BoardArt draw_board_art(const State& state) const;
  /// What a layer shows on the board's cells from `first` to `last`, in drawing order, as items of the cell (0, 0).
  /// They may reach past those cells, and the caller clips them. A hidden layer shows nothing.
  DrawList draw_decoration(const DecorationLayer& layer, Size board, Cell first, Cell last, double seconds = 0);

  /// What the picture of some pieces changes with. With neither, cells that have equal pieces can share a draw list.
  struct Dependence {
    bool on_place = false;  ///< Its cell, its neighbours or its heading.
    bool on_time = false;
  };
  Dependence dependence_of(std::span<const Piece> pieces) const;
  /// Whether any picture of the map goes by how a piece has moved.
  bool needs_headings() const { return needs_headings_; }
  /// The earliest time at which something drawn since the last call goes on to its next frame.
  std::optional<double> take_next_frame() { return std::exchange(next_frame_, std::nullopt); }

  /// By the group rules that the map has in use.
  std::optional<std::string> group_of(const Piece& piece) const;
  /// The map's colour for the group, else its stable colour.
  Rgba colour_of(const std::string& group) const;

  const TextureMap& map() const { return map_; }
  void set_map(TextureMap map);
  const Style& style() const { return style_; }
  /// @cond internal
  SpriteBank& sprites() { return sprites_; }
  /// @endcond

 private:
  /// The entries of one appearance.
  struct Look {
    std::vector<std::size_t> entries{};
    Dependence dependence{};
    bool has_facings = false;
  };
  /// Where the tiles of a layer are, and how far their pictures reach from the bottom left corner of a cell, at most.
  struct Extent {
    TileGrid tiles{};
    std::size_t count = 0;
    Cell first{};
    Cell last{};
    Vec2 least{};
    Vec2 most{};
  };
  struct Subject;

  const Look* look_of(Symbol appearance) const;
  const TextureEntry* entry_of(const Piece& piece, std::optional<Offset> heading) const;
  bool shows_aids(const Piece& piece, const TextureEntry* entry) const;
  /// Null, and reported, if there is none.
  const Sheet* sheet_named(const std::string& name);
  /// The frame that a tile shows at that time. Null if it cannot be had.
  Sprite frame_of(const Sheet& sheet, int number, double seconds, std::optional<int> hue);
  DrawItem picture_of(const Subject& subject, std::optional<int> hue);
  void draw_piece(const Subject& subject, const Affine& frame, DrawList& list);
  /// From the bottom left corner of its cell.
  DrawItem tile_item(Tile tile, double seconds);
  const Extent& extent_of(const DecorationLayer& layer);

  TextureMap map_;
  Style style_;
  SpriteBank sprites_;
  std::unordered_map<std::string, Look> looks_;
  std::unordered_map<std::string, std::size_t> sheets_;
  std::unordered_multimap<std::string, Extent> extents_;  ///< By the layer's name.
  bool needs_headings_ = false;
  std::optional<double> next_frame_;
};

}  // namespace gridwright
