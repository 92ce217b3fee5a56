#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "engine/interchange/foreign/foreign_map.hpp"

namespace pugi {
class xml_node;
}

/// These throw Refusal. `path` is the document's own, from which the files that it names are found.
namespace gridwright::foreign {

/// A TMX map, tileset or template in the shape of Tiled's JSON, with attributes left as text.
Value tiled_from_xml(const pugi::xml_node& root);
/// The same from XML or JSON.
Value tiled_from_bytes(std::string_view bytes);
/// A file that a map needs, as XML or JSON. `what` says what it is, for a refusal.
Value read_tiled_part(File& file, const std::string& path, const std::string& what);
/// The global tile ids of a layer or of one of its chunks, flip bits included.
std::vector<std::uint32_t> decode_tiles(const Value& data, const Value& layer, std::size_t count);
/// Sets a layer's data: a plain list, or compressed if it is long.
void encode_tiles(const std::vector<std::uint32_t>& tiles, Value& layer);
File read_tiled(const Value& map, const std::string& path);

/// Takes a project, or one of its separate level files. A level's grid is that of the layers which become pieces.
File read_ldtk(const Value& document, const std::string& path, const Mapping& mapping, const Catalog& catalog);

std::vector<Level> read_slc(const pugi::xml_node& root, ImportReport& report);

}  // namespace gridwright::foreign
