#pragma once

#include <map>
#include <optional>
#include <tuple>
#include <vector>

#include "engine/interchange/foreign/layer_stack.hpp"

namespace gridwright::foreign {

/// What a thing becomes, as far as its picture is concerned.
struct Role {
  enum class Kind : std::uint8_t { left_out, decoration, wall_or_floor, fixture, other_piece };

  Kind kind = Kind::decoration;
  bool is_background = false;
};

/// The picture of a placement that is an entity.
struct Look {
  Picture picture;  ///< Its frame is from the placement's cell.
  Rgba tint{};      ///< With its opacity.
  int depth = 0;
  bool is_raised = false;  ///< Whether it has decoration under it that is drawn after the background.
};

/// Shares out what a map draws between decoration layers and entities, so that it is drawn in the same order.
class Artwork {
 public:
  /// There is a role for each thing. The layers that the mapping leaves out are not drawn.
  Artwork(const Map& map, std::vector<Role> roles, const Mapping& mapping, File& file);

  /// Whether the map has a look of its own, which stand-ins must not cover.
  bool has_art() const { return !cells_.empty(); }
  bool is_painted(Cell cell) const { return has_art() && cells_[map_->size.number(cell)].is_painted; }
  /// Null if it has none. Placements that look the same share one.
  const Look* look_of(std::size_t placement) const;
  /// Whether its own picture is a placeholder.
  bool is_missing(std::size_t placement) const { return has_art() && look_indexes_[placement] == kMissing; }
  /// Any tile that shows a thing.
  Tile sample_of(std::size_t thing) const { return samples_[thing]; }
  std::vector<DecorationLayer> take_decoration() { return stack_.take(); }

 private:
  using Place = DecorationLayer::Place;
  static constexpr std::uint32_t kNoLook = ~std::uint32_t{0};
  static constexpr std::uint32_t kMissing = kNoLook - 1;

  /// What has been drawn on a cell so far.
  struct Drawn {
    Place place = Place::under;  ///< The lowest that is over all of it.
    bool is_painted = false;
    bool has_raised_tile = false;
    std::int8_t depth = -1;    ///< Of the last object.
    bool is_overhung = false;  ///< Whether that object is in other cells too.
  };

  Role role_of(const DrawnTile& tile) const;
  bool is_carried(const DrawnLayer& layer, const DrawnTile& tile) const;
  /// For each of a layer's tiles, whether it goes with an entity.
  std::vector<bool> carried_tiles(const DrawnLayer& layer) const;
  Affine frame_of(const DrawnLayer& layer, const DrawnTile& tile) const;
  CellBox on_board(CellBox cells);
  void paint(const DrawnLayer& layer, const DrawnTile& tile, Place lowest);
  void carry(const DrawnLayer& layer, const DrawnTile& tile);

  const Map* map_;
  File* file_;
  std::vector<Role> roles_;
  std::vector<Tile> samples_;
  LayerStack stack_;
  std::vector<Drawn> cells_;
  std::vector<Look> looks_;
  std::vector<std::uint32_t> look_indexes_;
  std::map<std::tuple<const DrawnLayer*, std::uint32_t, double, double, int, bool>, std::uint32_t> known_looks_;
};

}  // namespace gridwright::foreign
