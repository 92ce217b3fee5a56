#include "engine/interchange/tileset_files.hpp"

#include "engine/interchange/foreign/readers.hpp"
#include "engine/interchange/tiled/tiled_sheets.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/platform/memory.hpp"

namespace gridwright {
namespace {

Result<TextureMap> tileset_from(const std::string& bytes, const std::string& path) {
  try {
    const Value tileset = foreign::tiled_from_bytes(bytes);
    // Old JSON tilesets have no type.
    if (tileset["type"].is_text() ? tileset["type"] != "tileset" : tileset["tilewidth"].is_null())
      return Error{"", "", "it is not a Tiled tileset"};
    foreign::File file;
    file.art.place_beside(path);
    std::optional<foreign::TiledSheet> read = foreign::read_tiled_sheet(tileset, path, file);
    if (!read) return Error{"", "", "the tileset names no image"};
    if (read->sheet.name.empty()) read->sheet.name = fs::path(path).stem();
    const std::string name = file.art.add(std::move(read->sheet)).text();
    TextureMap map = file.art.map();
    map.name = name;
    map.entries = foreign::read_terrains(tileset, name, file);
    return map;
  } catch (const foreign::Refusal& refusal) {
    return Error{"", "", refusal.what()};
  }
}

}  // namespace

Result<TextureMap> load_tileset(const std::string& path) {
  const Result<std::string> bytes = read_file(path);
  if (!bytes) return bytes.error();
  Result<TextureMap> map = read_within_memory([&] { return tileset_from(*bytes, path); });
  if (!map) return map.error().in_file(path);
  return map;
}

}  // namespace gridwright
