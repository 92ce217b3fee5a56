#pragma once

#include <deque>
#include <string>
#include <vector>

#include "engine/base/value.hpp"
#include "engine/platform/overwrite_guard.hpp"
#include "engine/render/sprite_bank.hpp"

/// The tilesets of a map that is being written.
namespace gridwright::foreign {

Value tiled_property(std::string_view name, const Value& value);
Value tiled_layer(const char* type, const std::string& name);

/// Tiles of one size, which get an image of their own.
struct WrittenTileset {
  std::string name;
  Size tile;
  int columns = 1;
  std::size_t capacity = 0;
  Offset offset{};
  Value own{};  ///< What an import needs to know of it. Null for none.
  std::uint32_t first_gid = 0;
  std::vector<Sprite> pictures{};
  Value::List tiles{};  ///< What Tiled is told of some of them.

  /// Its global id, or 0 if the tileset is full.
  std::uint32_t add(Sprite picture);
};

class WrittenTilesets {
 public:
  /// It holds `most_tiles`, or as many as fit in the largest image. The reference lasts.
  WrittenTileset& add(std::string name, Size tile, int columns, std::size_t most_tiles);

  Value to_value(const std::string& map_path) const;
  Result<std::vector<Output>> images(const std::string& map_path) const;

 private:
  std::deque<WrittenTileset> all_;
};

}  // namespace gridwright::foreign
