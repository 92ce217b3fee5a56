#include "engine/interchange/tiled/tiled_tilesets.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace gridwright::foreign {
namespace {

/// Where a tile object's position lies within it, from 0 to 1.
Vec2 pivot_of(const std::string& alignment) {
  if (alignment.empty() || alignment == "unspecified") return {0, 1};
  const auto along = [](bool at_start, bool at_end) { return 0.5 + (at_end ? 0.5 : 0) - (at_start ? 0.5 : 0); };
  return {along(alignment.ends_with("left"), alignment.ends_with("right")),
          along(alignment.starts_with("top"), alignment.starts_with("bottom"))};
}

/// Before Tiled 1.2, tiles, their properties and the types of those were three objects with ids for keys.
int id_of(const std::string& key) { return whole_at(Value::object({{"id", key}}), "id", 0, kLargestTileId); }

}  // namespace

Value only_keys(const Value& object, std::initializer_list<std::string_view> keys) {
  Value kept = Value::object();
  for (const std::string_view key : keys) {
    if (const Value* value = object.find(key)) kept.set(key, *value);
  }
  return kept;
}

Orientation followed_by(Orientation first, Orientation second) { return {second(first.right), second(first.down)}; }

void each_tile(const Value& tileset, const std::function<void(int, const Value&)>& visit) {
  for (const Value& tile : tileset["tiles"].items()) visit(whole_at(tile, "id", 0, kLargestTileId), tile);
  for (const auto& [key, tile] : tileset["tiles"].members()) visit(id_of(key), tile);
}

std::uint8_t flips_of(std::uint32_t gid) {
  const auto flip = [gid](std::uint32_t bit, std::uint8_t flag) { return (gid & bit) != 0 ? flag : 0; };
  return static_cast<std::uint8_t>(flip(kFlippedAcross, Tile::kFlipX) | flip(kFlippedDown, Tile::kFlipY) |
                                   flip(kFlippedDiagonally, Tile::kFlipDiagonal));
}

Tileset::Tileset(const Value& source)
    : settings(
          only_keys(source, {"name", "tilewidth", "tileheight", "objectalignment", "tilerendersize", "fillmode"})) {
  settings.set("tileoffset", only_keys(source["tileoffset"], {"x", "y"}));
  each_tile(source, [&](int id, const Value& tile) {
    tiles[id] = only_keys(tile, {"class", "type", "properties", "width", "height", "imagewidth", "imageheight"});
    if (!tile["objectgroup"]["objects"].items().empty()) tiles[id].set("has_collision_shapes", true);
  });
  for (const auto& [key, values] : source["tileproperties"].members()) tiles[id_of(key)].set("properties", values);
  for (const auto& [key, types] : source["tilepropertytypes"].members()) tiles[id_of(key)].set("propertytypes", types);
}

TiledTile::TiledTile(std::uint32_t gid, const Tilesets& tilesets, Vec2 cell) : gid_(gid), cell_(cell) {
  static const Value undefined;
  const int global = static_cast<int>(gid & std::uint32_t{kLargestTileId});
  auto owner = tilesets.upper_bound(global);
  if (owner == tilesets.begin()) throw Refusal(fmt::format("tile id {} is in none of the tilesets", global));
  --owner;
  id_ = global - owner->first;
  owner_ = owner->second.get();
  tileset_ = &owner->second->settings;
  const auto tile = owner->second->tiles.find(id_);
  definition_ = tile == owner->second->tiles.end() ? &undefined : &tile->second;
  // In a collection of images each tile has its own size: that of its image, or of the part that it uses.
  const auto length = [&](const std::string& side, double otherwise) {
    for (const double given : {number_at(*definition_, side, 0), number_at(*definition_, "image" + side, 0),
                               number_at(*tileset_, "tile" + side, 0)}) {
      if (given >= 1) return given;
    }
    return otherwise;
  };
  size_ = {length("width", cell.x), length("height", cell.y)};
}

std::string TiledTile::name() const { return fmt::format("{}:{}", (*tileset_)["name"].text(), id_); }

Orientation TiledTile::orientation() const {
  Orientation orientation;
  if ((gid_ & kFlippedDiagonally) != 0) orientation = {kDown, kRight};
  if ((gid_ & kFlippedAcross) != 0) orientation = followed_by(orientation, kFlipHorizontal);
  if ((gid_ & kFlippedDown) != 0) orientation = followed_by(orientation, kFlipVertical);
  return orientation;
}

std::optional<Picture> TiledTile::picture(const Art& art) const {
  if (owner_->sheet.empty()) return std::nullopt;
  const Sheet& sheet = art.sheet(owner_->sheet);
  const auto own = owner_->sizes.find(id_);
  if (own == owner_->sizes.end() && sheet.path.empty()) return std::nullopt;
  const bool is_own = own != owner_->sizes.end();
  return Picture{.tile = {owner_->sheet, id_, flips_of(gid_)},
                 .pixels = is_own ? own->second.value_or(sheet.tile) : sheet.tile,
                 .frame = {},
                 .is_missing = is_own ? !own->second : owner_->is_missing};
}

Rectangle TiledTile::drawn_in_layer() const {
  const Vec2 size = (*tileset_)["tilerendersize"] == "grid" ? cell_ : size_;
  return drawn_in({0, cell_.y - size.y, size.x, size.y});
}

Rectangle TiledTile::drawn_as_object(Vec2 size) const {
  size = {size.x == 0 ? size_.x : size.x, size.y == 0 ? size_.y : size.y};
  const Vec2 pivot = pivot_of((*tileset_)["objectalignment"].text());
  return drawn_in({-pivot.x * size.x, -pivot.y * size.y, size.x, size.y});
}

Rectangle TiledTile::drawn_in(const Rectangle& frame) const {
  Vec2 scale{frame.width / size_.x, frame.height / size_.y};
  if ((*tileset_)["fillmode"] == "preserve-aspect-fit") scale.x = scale.y = std::min(scale.x, scale.y);
  const Value& offset = (*tileset_)["tileoffset"];
  Vec2 centre{frame.x + frame.width / 2 + number_at(offset, "x", 0) * scale.x,
              frame.y + frame.height / 2 + number_at(offset, "y", 0) * scale.y};
  Vec2 size{size_.x * scale.x, size_.y * scale.y};
  if ((gid_ & kFlippedDiagonally) != 0) {
    // Its sides change places, and its bottom left corner stays.
    size = {size.y, size.x};
    centre = centre + Vec2{1, 1} * ((frame.height - frame.width) / 2);
  }
  return {centre.x - size.x / 2, centre.y - size.y / 2, size.x, size.y};
}

}  // namespace gridwright::foreign
