#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <set>
#include <tuple>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/foreign/map_settings.hpp"
#include "engine/interchange/foreign/matching.hpp"
#include "engine/interchange/foreign/property_values.hpp"
#include "engine/interchange/foreign/readers.hpp"
#include "engine/interchange/ldtk/ldtk_art.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/filesystem.hpp"

namespace gridwright::foreign {
namespace {

constexpr int kMostPixels = 100'000'000;

Value read_ldtk_part(File& file, const std::string& path, std::string_view what) {
  const std::string bytes = file.read_needed(path, what);
  try {
    return json_from(bytes);
  } catch (const Refusal& refusal) {
    throw Refusal(fmt::format("its {} {}: {}", what, path, refusal.what()));
  }
}

/// Takes a point of a layer's grid to a cell of the level.
using PointToCell = std::function<Cell(Vec2)>;

Value field_value(const Value& value, const PointToCell& to_cell) {
  if (const Value* target = value.find("entityIid")) return reference_value(target->text());
  if (value.find("cx") != nullptr) return point_value(to_cell({number_at(value, "cx"), number_at(value, "cy")}));
  Value result = value;
  for (Value& item : result.items()) item = field_value(item, to_cell);
  return result;
}

Properties fields_of(const Value& owner, const PointToCell& to_cell) {
  Properties properties;
  for (const Value& field : owner["fieldInstances"].items()) {
    const bool is_unset = field["__type"] == "EntityRef" && field["__value"].is_null();
    properties.set(field["__identifier"].text(),
                   is_unset ? reference_value("") : field_value(field["__value"], to_cell));
  }
  return properties;
}

/// How well a layer's grid stands for the game's own, from best to worst.
enum class GridClaim { values_that_play, tiles_that_play, entities_that_play, values, anything, empty_values, empty };

class LdtkReader {
 public:
  /// `path` is the project's.
  LdtkReader(const Value& definitions, const std::string& path, const Mapping& mapping, const Catalog& catalog)
      : definitions_(&definitions),
        mapping_(&mapping),
        resolver_(read_settings({.size = {1, 1}}, mapping, catalog, file.notes).level, catalog),
        path_(path),
        art_(path, file) {
    file.art.place_beside(path);
  }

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

  void each_layer(const Value& level, const std::function<void(const Value&)>& visit) {
    const Value::List& layers = level["layerInstances"].items();
    // The top layer is listed first.
    for (std::size_t i = layers.size(); i-- > 0;) {
      const Value& layer = layers[i];
      layer_ = layer["__identifier"].text();
      try {
        grid_ = whole_at(layer, "__gridSize", 1, kMostPixels);
        offset_ = {number_at(layer, "__pxTotalOffsetX", 0), number_at(layer, "__pxTotalOffsetY", 0)};
        visit(layer);
      } catch (const Refusal& refusal) {
        throw Refusal(fmt::format("layer \"{}\": {}", layer_, refusal.what()));
      }
    }
  }

  void read_layers(const Value& level, const std::string& name) {
    if (level["layerInstances"].items().empty()) throw Refusal("it has no layers");
    Map& map = file.add_map();
    map.name = name;
    map.properties = fields_of(level, cell_at);
    std::pair<GridClaim, double> best{GridClaim::empty, kMostPixels};
    each_layer(level, [&](const Value& layer) { best = std::min(best, {claim_of(layer), grid_}); });
    cell_ = best.second;
    art_.begin_level(level, cell_);
    each_layer(level, [&](const Value& layer) { read_layer(layer); });
    const auto cells = [&](std::string_view key) {
      return static_cast<int>(std::ceil(whole_at(level, key, 1, kMostPixels) / cell_));
    };
    file.frame({}, {cells("pxWid"), cells("pxHei")});
  }

  bool plays(const Thing& thing) {
    file.spend(16 + thing.classes.size());
    return !match(thing, *mapping_, resolver_, false).specs.empty();
  }

  GridClaim claim_of(const Value& layer) {
    std::set<std::int64_t> values;
    for (const Value& value : layer["intGridCsv"].items()) values.insert(value.integer().value_or(0));
    values.erase(0);
    if (std::ranges::any_of(values, [&](std::int64_t value) { return plays(int_grid_thing(layer, value)); }))
      return GridClaim::values_that_play;
    std::set<int> tiles;
    for (const Value& tile : layer["gridTiles"].items()) tiles.insert(whole_at(tile, "t", 0, kMostPixels));
    if (std::ranges::any_of(tiles, [&](int id) { return plays(tile_thing(layer, id, 0)); }))
      return GridClaim::tiles_that_play;
    // A grid that is much finer than its entities is there for placing them freely.
    const auto fits_and_plays = [&](const Value& entity) {
      return std::min(number_at(entity, "width", grid_), number_at(entity, "height", grid_)) < 2 * grid_ &&
             plays({.classes = {entity["__identifier"].text()}, .layer = layer_});
    };
    if (std::ranges::any_of(layer["entityInstances"].items(), fits_and_plays)) return GridClaim::entities_that_play;
    if (!values.empty()) return GridClaim::values;
    if (!tiles.empty() || !layer["entityInstances"].items().empty()) return GridClaim::anything;
    return layer["__type"] == "IntGrid" ? GridClaim::empty_values : GridClaim::empty;
  }

  void read_layer(const Value& layer) {
    const std::size_t placed = file.maps.back().placements.size();
    kinds_.clear();
    has_tiles_ = false;
    values_.clear();
    art_.begin_layer(layer, grid_, offset_);
    if (layer["__type"] == "IntGrid") read_int_grid(layer);
    draw_rule_tiles(layer);
    read_tiles(layer);
    for (const Value& entity : layer["entityInstances"].items()) read_entity(entity);
    if (has_tiles_ && (grid_ != cell_ || std::fmod(offset_.x, cell_) != 0 || std::fmod(offset_.y, cell_) != 0)) {
      file.notes.add("layers on another grid than the level's keep only what holds the centre of a cell",
                     fmt::format("{}, of {} pixels on cells of {}", excerpt(layer_), grid_, cell_));
    }
    if (layer["visible"] == false && file.maps.back().placements.size() > placed)
      file.notes.add("hidden layers play like the others", excerpt(layer_));
  }

  Vec2 in_cells(Vec2 pixels) const { return {(pixels.x + offset_.x) / cell_, (pixels.y + offset_.y) / cell_}; }
  Rectangle in_cells(Vec2 corner, Vec2 size) const {
    return {in_cells(corner).x, in_cells(corner).y, size.x / cell_, size.y / cell_};
  }

  /// Places a tile or an IntGrid's value. Those of one kind that cover as many cells share a thing.
  template <class Describe>
  std::uint32_t cover(Vec2 corner, double side, std::int64_t kind, Describe describe) {
    has_tiles_ = true;
    CellBox cells = centres_in(in_cells(corner, {side, side}));
    if (cells.empty() && grid_ < cell_) return DrawnTile::kNoPlacement;
    if (cells.empty()) cells.first = cells.last = cell_at(in_cells(corner + Vec2{side, side} * 0.5));
    const Size span = cells.size();
    const auto [known, is_new] = kinds_.try_emplace({kind, span.width, span.height});
    if (is_new) {
      Thing thing = describe();
      thing.shape = Shape::box({0, 0, static_cast<double>(span.width), static_cast<double>(span.height)});
      known->second = file.add(std::move(thing));
    }
    file.place(cells.first, known->second);
    return file.last_placement();
  }

  void read_int_grid(const Value& layer) {
    const Size size{whole_at(layer, "__cWid", 1, kLargestSide), whole_at(layer, "__cHei", 1, kLargestSide)};
    const Value::List& values = layer["intGridCsv"].items();
    if (!layer["intGridCsv"].is_list()) throw Refusal("intGridCsv is missing: save the project with LDtk 0.8 or later");
    if (values.size() != size.area())
      throw Refusal(fmt::format("it has {} for its {} cells", counted(std::ssize(values), "value"), size.area()));
    file.spend(values.size());
    values_.assign(values.size(), DrawnTile::kNoPlacement);
    values_size_ = size;
    for (unsigned i = 0; i < values.size(); ++i) {
      const std::optional<std::int64_t> value = values[i].integer();
      if (!value) throw Refusal(fmt::format("value {} is {}, not a whole number", i + 1, excerpt(values[i])));
      if (*value == 0) continue;
      values_[i] = cover({size.cell(i).x * grid_, size.cell(i).y * grid_}, grid_, *value,
                         [&] { return int_grid_thing(layer, *value); });
    }
  }

  const Value& definition_of(const Value& layer) {
    return find_by((*definitions_)["layers"], "uid", layer["layerDefUid"]);
  }
  const Value& tileset_of(const Value& layer) {
    return find_by((*definitions_)["tilesets"], "uid", layer["__tilesetDefUid"]);
  }

  Thing int_grid_thing(const Value& layer, std::int64_t value) {
    const Value& definition = definition_of(layer);
    const Value& meaning = find_by(definition["intGridValues"], "value", value);
    const Value& group = find_by(definition["intGridValuesGroups"], "uid", meaning["groupUid"]);
    Thing thing{.classes = {meaning["identifier"].text(), group["identifier"].text()},
                .tile = fmt::format("{}:{}", layer_, value),
                .layer = layer_,
                .is_value = true};
    // A layer with one nameless value is named for it.
    if (meaning["identifier"].text().empty() && definition["intGridValues"].items().size() == 1)
      thing.classes.push_back(layer_);
    return thing;
  }

  double tile_side(const Value& layer) { return number_at(tileset_of(layer), "tileGridSize", grid_); }

  /// A tile of another size than its layer's grid hangs from the layer's pivot.
  Vec2 tile_shift(const Value& layer) {
    const Value& definition = definition_of(layer);
    return Vec2{number_at(definition, "tilePivotX", 0), number_at(definition, "tilePivotY", 0)} *
           (grid_ - tile_side(layer));
  }

  /// One that lies just on a cell of the layer's own IntGrid shows that cell's value.
  void draw_rule_tiles(const Value& layer) {
    if (layer["autoLayerTiles"].items().empty() || tileset_of(layer).is_null()) return;
    const Vec2 shift = tile_shift(layer);
    for (const Value& tile : layer["autoLayerTiles"].items()) {
      const Vec2 at = pair_at(tile, "px");
      const Cell cell = cell_at({at.x / grid_, at.y / grid_});
      const bool shows_value =
          !values_.empty() && values_size_.contains(cell) && at == Vec2{cell.x * grid_, cell.y * grid_};
      art_.draw_tile(tile, tileset_of(layer), shift, DrawnLayer::Kind::rule_tiles,
                     shows_value ? values_[values_size_.number(cell)] : DrawnTile::kNoPlacement);
    }
  }

  void read_tiles(const Value& layer) {
    if (layer["gridTiles"].items().empty()) return;
    kinds_.clear();
    const double side = tile_side(layer);
    const Vec2 shift = tile_shift(layer);
    for (const Value& tile : layer["gridTiles"].items()) {
      const int id = whole_at(tile, "t", 0, kMostPixels);
      const int flips = whole_at(tile, "f", 0, 3, 0);
      const std::uint32_t placement =
          cover(pair_at(tile, "px") + shift, side, 4 * id + flips, [&] { return tile_thing(layer, id, flips); });
      art_.draw_tile(tile, tileset_of(layer), shift, DrawnLayer::Kind::tiles, placement);
    }
  }

  Thing tile_thing(const Value& layer, int id, int flips) {
    const Value& tileset = tileset_of(layer);
    Thing thing{.tile = fmt::format("{}:{}", tileset.is_null() ? layer_ : tileset["identifier"].text(), id),
                .layer = layer_,
                .orientation = {flips % 2 == 1 ? kLeft : kRight, flips >= 2 ? kUp : kDown}};
    thing.classes = tags_of(tileset, id);
    const Value& custom = find_by(tileset["customData"], "tileId", id);
    if (custom.is_object()) thing.properties.set("data", custom["data"]);
    return thing;
  }

  void read_entity(const Value& entity) {
    const Vec2 size{number_at(entity, "width", grid_), number_at(entity, "height", grid_)};
    const Vec2 pivot = entity["__pivot"].is_null() ? Vec2{} : pair_at(entity, "__pivot");
    const Vec2 position = pair_at(entity, "px");
    // The middle of the cell's worth of it that is at its pivot.
    const Vec2 foot =
        position + Vec2{(0.5 - pivot.x) * std::min(size.x, cell_), (0.5 - pivot.y) * std::min(size.y, cell_)};
    // A point of a coarser grid is several cells. It means the one that the entity would stand on if it were put there.
    const auto within = [&](double pixels) {
      return grid_ > cell_ ? pixels - std::floor(pixels / grid_) * grid_ : grid_ / 2;
    };
    const auto to_cell = [&](Vec2 point) {
      return cell_at(in_cells(point * grid_ + Vec2{within(foot.x), within(foot.y)}));
    };
    const Vec2 corner = position - Vec2{pivot.x * size.x, pivot.y * size.y};
    file.place({}, file.add(Thing{.classes = {entity["__identifier"].text()},
                                  .layer = layer_,
                                  .key = entity["iid"].text().empty() ? "?" : entity["iid"].text(),
                                  .properties = fields_of(entity, to_cell),
                                  .shape = Shape::box(in_cells(corner, size)),
                                  .foot = cell_at(in_cells(foot))}));
    art_.draw_entity(entity, find_by((*definitions_)["entities"], "uid", entity["defUid"]),
                     find_by((*definitions_)["tilesets"], "uid", entity["__tile"]["tilesetUid"]),
                     {corner.x, corner.y, size.x, size.y}, pivot);
  }

  const Value* definitions_;
  const Mapping* mapping_;
  Resolver resolver_;
  std::map<std::pair<const Value*, std::string_view>, std::map<std::optional<std::int64_t>, const Value*>> indexes_;
  std::map<const Value*, std::map<std::int64_t, std::vector<std::string>>> tags_;
  std::string path_;
  LdtkArt art_;
  double cell_ = 1;  ///< In pixels, as are the present layer's grid and offset.
  std::string layer_;
  double grid_ = 1;
  Vec2 offset_;
  bool has_tiles_ = false;
  std::vector<std::uint32_t> values_;  ///< The placement for each cell of its IntGrid.
  Size values_size_;
  std::map<std::tuple<std::int64_t, int, int>, std::uint32_t> kinds_;
};

/// Separate level files are kept in a folder that is named after the project.
File read_level_file(const Value& level, const std::string& path, const Mapping& mapping, const Catalog& catalog) {
  std::error_code error;
  const fs::path folder = fs::absolute(path, error).lexically_normal().parent_path();
  const std::string project_path = file_named(folder.parent_path(), folder.filename().string() + ".ldtk");
  const bool has_project = fs::exists(project_path, error);
  File unused;
  const Value project = has_project ? read_ldtk_part(unused, project_path, "project") : Value();
  LdtkReader reader(project["defs"], project_path, mapping, catalog);
  if (!has_project) reader.file.notes.add("IntGrid values have no names, as there is no project at " + project_path);
  reader.read_level(level, "");
  return std::move(reader.file);
}

}  // namespace

File read_ldtk(const Value& document, const std::string& path, const Mapping& mapping, const Catalog& catalog) {
  check_tool_version(document["jsonVersion"], "LDtk");
  if (document.find("layerInstances") != nullptr) return read_level_file(document, path, mapping, catalog);
  LdtkReader reader(document["defs"], path, mapping, catalog);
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
