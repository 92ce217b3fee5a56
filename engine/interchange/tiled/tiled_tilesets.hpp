#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <string>

#include "engine/interchange/foreign/foreign_map.hpp"

namespace gridwright::foreign {

/// The bits of a global id that are not flips. The one above is for hexagons, and is ignored.
inline constexpr int kLargestTileId = (1 << 28) - 1;
inline constexpr std::uint32_t kFlippedAcross = 1U << 31U;
inline constexpr std::uint32_t kFlippedDown = 1U << 30U;
inline constexpr std::uint32_t kFlippedDiagonally = 1U << 29U;
/// As a Tile has them.
std::uint8_t flips_of(std::uint32_t gid);

/// What is read of something that is looked into many times.
Value only_keys(const Value& object, std::initializer_list<std::string_view> keys);
Orientation followed_by(Orientation first, Orientation second);

/// The tiles that a tileset says something of, with their ids.
void each_tile(const Value& tileset, const std::function<void(int, const Value&)>& visit);

struct Tileset {
  explicit Tileset(const Value& source);

  Value settings;
  Value note;  ///< Gridwright's, on one that it wrote.
  std::map<int, Value> tiles;
  Symbol sheet;                              ///< Empty if it has no image.
  bool is_missing = false;                   ///< Whether its one image cannot be read.
  std::map<int, std::optional<Size>> sizes;  ///< Of a collection's tiles. Nothing for one that cannot be read.
};

/// By first global id.
using Tilesets = std::map<int, std::shared_ptr<const Tileset>>;

/// The tile that a global id names, and where Tiled draws it. Lengths are in pixels. The tilesets must outlive it.
class TiledTile {
 public:
  TiledTile(std::uint32_t gid, const Tilesets& tilesets, Vec2 cell);

  /// "TILESET:ID".
  std::string name() const;
  /// Its class and properties, as its tileset has them.
  const Value& definition() const { return *definition_; }
  const Value& tileset() const { return *tileset_; }
  const Value& note() const { return owner_->note; }
  Orientation orientation() const;

  /// From the top left of its cell.
  Rectangle drawn_in_layer() const;
  /// From the object's position, before it is rotated. A length of 0 stands for the tile's own.
  Rectangle drawn_as_object(Vec2 size) const;
  /// With no frame yet. Nothing if the tile has no image.
  std::optional<Picture> picture(const Art& art) const;

 private:
  Rectangle drawn_in(const Rectangle& frame) const;

  std::uint32_t gid_;
  int id_ = 0;
  const Tileset* owner_ = nullptr;
  const Value* tileset_ = nullptr;
  const Value* definition_ = nullptr;
  Vec2 cell_;
  Vec2 size_;
};

}  // namespace gridwright::foreign
