#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "engine/base/files.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/foreign/readers.hpp"

namespace gridwright::foreign {
namespace {

constexpr int kMostPixels = 100'000'000;

Value read_ldtk_part(File& file, const std::string& path, std::string_view what) {
  Result<Value> part = parse_json(decode_text(file.read_needed(path, what)));
  if (!part) throw Refusal(fmt::format("its {} {}", what, part.error().in_file(path).text()));
  return *std::move(part);
}

Vec2 pair_at(const Value& object, std::string_view key) {
  const Value::List& pair = object[key].items();
  if (pair.size() != 2) throw Refusal(fmt::format("{} must be [x, y], not {}", key, excerpt(object[key])));
  return {number_at(Value::object({{std::string(key), pair[0]}}), key),
          number_at(Value::object({{std::string(key), pair[1]}}), key)};
}

Value field_value(const Value& value) {
  if (const Value* target = value.find("entityIid")) return *target;
  if (value.find("cx") != nullptr) return Value::list({value["cx"], value["cy"]});
  Value result = value;
  for (Value& item : result.items()) item = field_value(item);
  return result;
}

Properties fields_of(const Value& owner) {
  Properties properties;
  for (const Value& field : owner["fieldInstances"].items()) {
    const bool is_reference = field["__type"] == "EntityRef" || field["__type"] == "Array<EntityRef>";
    properties.set(field["__identifier"].text(), field_value(field["__value"]), is_reference);
  }
  return properties;
}

/// That of the finest IntGrid, which is the game's own grid, or else of the finest layer.
int grid_size_of(const Value& layers) {
  std::pair<bool, int> best{true, kMostPixels};
  for (const Value& layer : layers.items())
    best = std::min(best, {layer["__type"] != "IntGrid", whole_at(layer, "__gridSize", 1, kMostPixels)});
  return best.second;
}

class LdtkReader {
 public:
  LdtkReader(const Value& definitions, std::string path) : definitions_(&definitions), path_(std::move(path)) {}

  void read_level(const Value& entry, const std::string& world) {
    const std::string name = (world.empty() ? "" : world + " ") + entry["identifier"].text();
    try {
      const std::string& external = entry["externalRelPath"].text();
      if (entry["layerInstances"].is_list() || external.empty()) return read_layers(entry, name);
      read_layers(read_ldtk_part(file, path_from(path_, external), "level file"), name);
    } catch (const Refusal& refusal) {
      throw Refusal(fmt::format("level \"{}\": {}", name, refusal.what()));
    }
  }

  File file;

 private:
  /// The item of a list of definitions that has this number as its `key`. Each list is gone through once.
  const Value& find_by(const Value& list, std::string_view key, const Value& wanted) {
    static const Value nothing;
    const auto [index, is_new] = indexes_.try_emplace({&list, key});
    for (std::size_t i = 0; is_new && i < list.items().size(); ++i)
      index->second.try_emplace(list.items()[i][key].integer(), &list.items()[i]);
    const auto found = index->second.find(wanted.integer());
    return found == index->second.end() ? nothing : *found->second;
  }

  const std::vector<std::string>& tags_of(const Value& tileset, int id) {
    const auto [tags, is_new] = tags_.try_emplace(&tileset);
    for (std::size_t i = 0; is_new && i < tileset["enumTags"].items().size(); ++i) {
      const Value& tag = tileset["enumTags"].items()[i];
      const std::string& name = tag["enumValueId"].text();
      for (const Value& tile : tag["tileIds"].items()) {
        file.spend(4 + name.size() / 8);
        tags->second[tile.integer().value_or(-1)].push_back(name);
      }
    }
    return tags->second[id];
  }

  void read_layers(const Value& level, const std::string& name) {
    const Value& layers = level["layerInstances"];
    if (layers.items().empty()) throw Refusal("it has no layers");
    Map& map = file.add_map();
    map.name = name;
    map.properties = fields_of(level);
    const int cell = grid_size_of(layers);
    cell_ = cell;
    // The top layer is listed first.
    for (std::size_t layer = layers.items().size(); layer-- > 0;) {
      try {
        read_layer(layers.items()[layer]);
      } catch (const Refusal& refusal) {
        throw Refusal(fmt::format("layer \"{}\": {}", layer_, refusal.what()));
      }
    }
    file.frame({}, {(whole_at(level, "pxWid", 1, kMostPixels) + cell - 1) / cell,
                    (whole_at(level, "pxHei", 1, kMostPixels) + cell - 1) / cell});
  }

  void read_layer(const Value& layer) {
    layer_ = layer["__identifier"].text();
    grid_ = number_at(layer, "__gridSize");
    offset_ = {number_at(layer, "__pxTotalOffsetX", 0), number_at(layer, "__pxTotalOffsetY", 0)};
    if (layer["__type"] == "IntGrid") read_int_grid(layer);
    read_tiles(layer);
    for (const Value& entity : layer["entityInstances"].items()) read_entity(entity);
    if (!layer["autoLayerTiles"].items().empty())
      file.note(fmt::format("the tiles that rules draw in the layer \"{}\" are left out", layer_));
  }

  Extent extent_in_cells(Vec2 corner, Vec2 size) const {
    return extent_of({(corner.x + offset_.x) / cell_, (corner.y + offset_.y) / cell_, size.x / cell_, size.y / cell_});
  }

  /// A cell of a coarser layer covers several.
  void cover(Vec2 corner, std::uint32_t thing) {
    const Extent extent = extent_in_cells(corner, {grid_, grid_});
    for (unsigned i = 0; i < extent.span.area(); ++i) file.place(extent.corner + (extent.span.cell(i) - Cell{}), thing);
  }

  void read_int_grid(const Value& layer) {
    const Size size{whole_at(layer, "__cWid", 1, kLargestSide), whole_at(layer, "__cHei", 1, kLargestSide)};
    const Value::List& values = layer["intGridCsv"].items();
    if (!layer["intGridCsv"].is_list()) throw Refusal("intGridCsv is missing: save the project with LDtk 0.8 or later");
    if (values.size() != size.area())
      throw Refusal(fmt::format("it has {} for its {} cells", counted(std::ssize(values), "value"), size.area()));
    file.spend(values.size());
    const Value& definition = find_by((*definitions_)["layers"], "uid", layer["layerDefUid"]);
    std::map<std::int64_t, std::uint32_t> kinds;
    for (unsigned i = 0; i < values.size(); ++i) {
      const std::optional<std::int64_t> value = values[i].integer();
      if (!value) throw Refusal(fmt::format("value {} is {}, not a whole number", i + 1, excerpt(values[i])));
      if (*value == 0) continue;
      const auto [kind, is_new] = kinds.try_emplace(*value);
      if (is_new) kind->second = file.add(int_grid_thing(definition, *value));
      cover({size.cell(i).x * grid_, size.cell(i).y * grid_}, kind->second);
    }
  }

  Thing int_grid_thing(const Value& definition, std::int64_t value) {
    const Value& meaning = find_by(definition["intGridValues"], "value", value);
    const Value& group = find_by(definition["intGridValuesGroups"], "uid", meaning["groupUid"]);
    Thing thing{.classes = {meaning["identifier"].text(), group["identifier"].text()},
                .tile = fmt::format("{}:{}", layer_, value),
                .layer = layer_};
    // A layer with one nameless value is named for it.
    if (meaning["identifier"].text().empty() && definition["intGridValues"].items().size() == 1)
      thing.classes.push_back(layer_);
    return thing;
  }

  void read_tiles(const Value& layer) {
    const Value& tileset = find_by((*definitions_)["tilesets"], "uid", layer["__tilesetDefUid"]);
    std::map<std::pair<int, int>, std::uint32_t> kinds;
    for (const Value& tile : layer["gridTiles"].items()) {
      const int id = whole_at(tile, "t", 0, kMostPixels);
      const int flips = whole_at(tile, "f", 0, 3, 0);
      const auto [kind, is_new] = kinds.try_emplace({id, flips});
      if (is_new) kind->second = file.add(tile_thing(tileset, id, flips));
      cover(pair_at(tile, "px"), kind->second);
    }
  }

  Thing tile_thing(const Value& tileset, int id, int flips) {
    Thing thing{.tile = fmt::format("{}:{}", tileset.is_null() ? layer_ : tileset["identifier"].text(), id),
                .layer = layer_,
                .orientation = {flips % 2 == 1 ? kLeft : kRight, flips >= 2 ? kUp : kDown}};
    thing.classes = tags_of(tileset, id);
    const Value& custom = find_by(tileset["customData"], "tileId", id);
    if (custom.is_object()) thing.properties.set("data", custom["data"]);
    return thing;
  }

  void read_entity(const Value& entity) {
    Thing thing{.classes = {entity["__identifier"].text()},
                .layer = layer_,
                .key = entity["iid"].text().empty() ? "?" : entity["iid"].text(),
                .properties = fields_of(entity)};
    const Vec2 size{number_at(entity, "width", grid_), number_at(entity, "height", grid_)};
    const Vec2 pivot = entity["__pivot"].is_null() ? Vec2{} : pair_at(entity, "__pivot");
    const Extent extent = extent_in_cells(pair_at(entity, "px") - Vec2{pivot.x * size.x, pivot.y * size.y}, size);
    const Cell cell = entity["__grid"].is_null()
                          ? extent.corner
                          : extent_in_cells(pair_at(entity, "__grid") * grid_, {grid_, grid_}).corner;
    thing.span = extent.span;
    if (extent.span.area() > 1) thing.to_corner = extent.corner - cell;
    file.place(cell, file.add(std::move(thing)));
  }

  const Value* definitions_;
  std::map<std::pair<const Value*, std::string_view>, std::map<std::optional<std::int64_t>, const Value*>> indexes_;
  std::map<const Value*, std::map<std::int64_t, std::vector<std::string>>> tags_;
  std::string path_;
  double cell_ = 1;  ///< In pixels, as are the present layer's grid and offset.
  std::string layer_;
  double grid_ = 1;
  Vec2 offset_;
};

/// Separate level files are kept in a folder that is named after the project.
File read_level_file(const Value& level, const std::string& path) {
  std::error_code error;
  const std::filesystem::path folder = std::filesystem::absolute(path, error).lexically_normal().parent_path();
  const std::string project_path = file_named(folder.parent_path(), folder.filename().string() + ".ldtk");
  const bool has_project = std::filesystem::exists(project_path, error);
  File unused;
  const Value project = has_project ? read_ldtk_part(unused, project_path, "project") : Value();
  LdtkReader reader(project["defs"], path);
  if (!has_project) reader.file.note("IntGrid values have no names, as there is no project at " + project_path);
  reader.read_level(level, "");
  return std::move(reader.file);
}

}  // namespace

File read_ldtk(const Value& document, const std::string& path) {
  check_tool_version(document["jsonVersion"], "LDtk");
  if (document.find("layerInstances") != nullptr) return read_level_file(document, path);
  LdtkReader reader(document["defs"], path);
  for (const Value& level : document["levels"].items()) reader.read_level(level, "");
  const Value::List& worlds = document["worlds"].items();
  for (const Value& world : worlds) {
    for (const Value& level : world["levels"].items())
      reader.read_level(level, worlds.size() > 1 ? world["identifier"].text() : "");
  }
  if (reader.file.maps.empty()) throw Refusal("this LDtk project has no levels");
  return std::move(reader.file);
}

}  // namespace gridwright::foreign
