#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <numbers>

#include "engine/base/json.hpp"
#include "engine/base/json_size.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/foreign/readers.hpp"
#include "engine/interchange/tiled/tiled_art.hpp"
#include "engine/interchange/tiled/tiled_own_decoration.hpp"
#include "engine/interchange/tiled/tiled_properties.hpp"
#include "engine/interchange/tiled/tiled_tilesets.hpp"

namespace gridwright::foreign {
namespace {

constexpr int kFarthestCell = 100'000'000;
constexpr std::array<std::string_view, 6> kShapeKeys{"point", "ellipse", "capsule", "polygon", "polyline", "text"};

/// Tiled 1.9 alone wrote "class" on tiles and objects.
const std::string& class_of(const Value& item) {
  return item["class"].text().empty() ? item["type"].text() : item["class"].text();
}

bool has_shape(const Value& object, std::string_view key) { return !object[key].is_null() && object[key] != false; }

/// An object as Tiled shows it. What it leaves out or empty is its template's. Properties are read apart.
Value over_template(const Value& instance, const Value& pattern) {
  Value object = only_keys(instance, {"x", "y"});
  const auto take = [&](std::string_view key, bool is_own) { object.set(key, (is_own ? instance : pattern)[key]); };
  take("name", !instance["name"].text().empty());
  object.set("type", class_of(class_of(instance).empty() ? pattern : instance));
  take("gid", number_at(instance, "gid", 0) != 0);
  for (const char* key : {"width", "height"}) take(key, number_at(instance, key, 0) != 0);
  for (const char* key : {"rotation", "visible"}) take(key, !instance[key].is_null());
  const bool has_own_shape = std::ranges::any_of(kShapeKeys, [&](auto key) { return has_shape(instance, key); });
  for (const std::string_view key : kShapeKeys) take(key, has_own_shape);
  return object;
}

struct Template {
  Value object;
  JsonSize size;
  Tilesets tilesets;
};

/// What a layer has from the groups around it, and from itself.
struct LayerContext {
  std::string name;
  std::string layer_class;
  std::shared_ptr<const Properties> class_properties;  ///< Of the layer that has the class.
  Vec2 offset;
  DecorationLayer style;
};

struct TileKind {
  std::uint32_t thing = 0;
  std::optional<std::uint32_t> picture;
};

class TiledReader {
 public:
  explicit TiledReader(const std::string& path) : path_(path), properties_(path, file_), art_(path, file_) {}

  File read(const Value& map) && {
    check_tool_version(map["version"], "Tiled");
    const std::string& orientation = map["orientation"].text();
    if (!orientation.empty() && orientation != "orthogonal") {
      throw Refusal(fmt::format("the map is {}, not a square grid: only orthogonal maps can be imported", orientation));
    }
    cell_ = {static_cast<double>(whole_at(map, "tilewidth", 1, kFarthestCell)),
             static_cast<double>(whole_at(map, "tileheight", 1, kFarthestCell))};
    if (cell_.x != cell_.y) file_.notes.add(fmt::format("its cells of {}x{} pixels become square", cell_.x, cell_.y));
    Map& made = file_.add_map();
    properties_.add_defaults(made.properties, map["class"].text(), "map");
    properties_.add(made.properties, map);
    is_own_map_ = made.is_own();
    art_.begin_map(map, cell_);
    for (const Value& entry : map["tilesets"].items()) add_tileset(tilesets_, entry, path_);
    is_infinite_ = map["infinite"].flag() || map["infinite"] == "1" || map["infinite"] == 1;
    read_layers(map, {});
    if (is_infinite_) {
      frame_contents();
    } else {
      file_.frame({}, {whole_at(map, "width", 1, kFarthestCell), whole_at(map, "height", 1, kFarthestCell)});
    }
    return std::move(file_);
  }

 private:
  Value read_part(const std::string& path, const std::string& what) {
    Value part = read_tiled_part(file_, path, what);
    if (!part.is_object() || (part["type"].is_text() && part["type"] != what))
      throw Refusal(fmt::format("its {0} {1}: it is not a Tiled {0}", what, path));
    return part;
  }

  std::shared_ptr<const Tileset> make_tileset(const Value& source, const std::string& path) {
    auto tileset = std::make_shared<Tileset>(source);
    if (is_own_map_) tileset->note = own_note(source);
    if (!tileset->note.is_null()) return tileset;
    if (!source["properties"].items().empty() || !source["properties"].members().empty())
      file_.notes.add("the properties of tilesets are left out", excerpt(source["name"].text()));
    // The sheet that Gridwright writes shows pieces as they look without it.
    if (!is_own_map_ || source["name"] != "gridwright") art_.add_sheet(*tileset, source, path);
    return tileset;
  }

  void add_tileset(Tilesets& tilesets, const Value& entry, const std::string& from) {
    const int first = whole_at(entry, "firstgid", 1, kLargestTileId);
    const std::string& source = entry["source"].text();
    // Those that start with a colon are built into Tiled.
    if (source.empty() || source.starts_with(':')) {
      tilesets[first] = make_tileset(entry, from);
      return;
    }
    const std::string path = path_from(from, source);
    if (!external_.contains(path)) external_[path] = make_tileset(read_part(path, "tileset"), path);
    tilesets[first] = external_[path];
  }

  const Template& template_named(const std::string& source) {
    const auto [found, is_new] = templates_.try_emplace(source);
    if (is_new) {
      const std::string path = path_from(path_, source);
      const Value document = read_part(path, "template");
      found->second.object = document["object"];
      found->second.size = json_size(found->second.object);
      if (document["tileset"].is_object()) add_tileset(found->second.tilesets, document["tileset"], path);
    }
    return found->second;
  }

  /// Gives a thing its class, and that class's defaults, or else those of its layer.
  void classify(Thing& thing, const std::string& own_class, const LayerContext& context) {
    thing.classes = {own_class, context.layer_class};
    if (own_class.empty() && context.class_properties) thing.layer_properties = *context.class_properties;
    // Gridwright writes what differs from a prefab, so a project's defaults would change its level.
    if (is_own_map_) return;
    if (!thing.is_tile() && properties_.add_defaults(thing.properties, own_class, "object")) return;
    if (!thing.tile.empty()) properties_.add_defaults(thing.properties, own_class, "tile");
  }

  void take_tile(Thing& thing, const TiledTile& tile, const std::string& own_class, const LayerContext& context) {
    thing.tile = tile.name();
    thing.orientation = tile.orientation();
    classify(thing, own_class.empty() ? class_of(tile.definition()) : own_class, context);
    properties_.add(thing.properties, tile.definition());
    if (tile.definition()["has_collision_shapes"].flag())
      file_.notes.add("the collision shapes of tiles are left out", tile.tileset()["name"].text());
  }

  void read_layers(const Value& parent, const LayerContext& outer) {
    for (const Value& layer : parent["layers"].items()) {
      try {
        read_layer(layer, context_of(layer, outer));
      } catch (const Refusal& refusal) {
        throw Refusal(fmt::format("layer \"{}\": {}", layer["name"].text(), refusal.what()));
      }
    }
  }

  LayerContext context_of(const Value& layer, LayerContext context) {
    context.name = layer["name"].text();
    context.offset = context.offset + Vec2{number_at(layer, "offsetx", 0), number_at(layer, "offsety", 0)};
    context.style = style_within(context.style, layer);
    const std::string& own_class = layer["class"].text();
    const auto own = std::make_shared<Properties>();
    properties_.add_defaults(*own, own_class, "layer");
    properties_.add(*own, layer);
    if (is_own_map_) own->values.erase(kOwnProperty);
    if (!own->values.members().empty()) {
      file_.notes.add(own_class.empty() ? "the properties of layers are left out"
                                        : "the properties of layers with a class only set fields, and are not kept",
                      excerpt(context.name));
    }
    if (own_class.empty()) return context;
    context.layer_class = own_class;
    context.class_properties = own;
    return context;
  }

  void read_layer(const Value& layer, const LayerContext& context) {
    Map& map = file_.maps.back();
    const std::size_t placed = map.placements.size();
    const Value note = is_own_map_ ? own_note(layer) : Value();
    if (take_noted_layers(note, map, file_)) return;
    if (layer["type"] == "group") read_layers(layer, context);
    if (layer["type"] == "imagelayer") art_.draw_image(layer, context.style, context.offset);
    if (layer["type"] == "objectgroup") {
      art_.begin_layer(DrawnLayer::Kind::objects, context.style);
      for (const Value& object : layer["objects"].items()) read_object(object, context);
      art_.end_objects(layer["draworder"] != "index");
    } else if (layer["type"] == "tilelayer") {
      kinds_.clear();
      own_layer_ = own_layer(context.style, note, {context.offset.x / cell_.x, context.offset.y / cell_.y});
      art_.begin_layer(DrawnLayer::Kind::grid, context.style);
      for (const Value& chunk : layer["chunks"].items()) read_tiles(chunk, layer, context);
      if (!is_infinite_ || !trim(layer["data"].text()).empty() || !layer["data"].items().empty()) {
        if (layer["chunks"].items().empty()) read_tiles(layer, layer, context);
      }
      art_.end_tiles();
      if (!note.is_null() || !own_layer_.tiles.empty()) keep_own_layer(std::move(own_layer_), map, file_);
    }
    if (file_.maps.back().placements.size() == placed) return;
    if (is_hidden(layer) || number_at(layer, "opacity", 1) == 0)
      file_.notes.add("hidden layers play like the others", excerpt(context.name));
    if (number_at(layer, "parallaxx", 1) != 1 || number_at(layer, "parallaxy", 1) != 1)
      file_.notes.add("the parallax of layers is left out", excerpt(context.name));
  }

  /// From pixels about a position, turned clockwise, to cells.
  Affine to_cells(Vec2 position, double degrees) const {
    const double angle = std::fmod(degrees, 360) * std::numbers::pi / 180;
    const auto scaled = [&](Vec2 pixels) { return Vec2{pixels.x / cell_.x, pixels.y / cell_.y}; };
    return {scaled(position), scaled({std::cos(angle), std::sin(angle)}), scaled({-std::sin(angle), std::cos(angle)})};
  }

  /// What the piece on one of Gridwright's tiles covers, which its picture may overhang. `foot` is its bottom edge.
  Rectangle cells_under(const TiledTile& tile, double foot) const {
    const Value::List& span = tile.note()["span"].items();
    const auto cells = [&](std::size_t axis) {
      return span.size() == 2 ? std::clamp(span[axis].number(), 1.0, 1.0 * kLargestSide) : 1;
    };
    return {0, foot - cells(1) * cell_.y, cells(0) * cell_.x, cells(1) * cell_.y};
  }

  void read_tiles(const Value& part, const Value& layer, const LayerContext& context) {
    const Size size{whole_at(part, "width", 0, kLargestSide), whole_at(part, "height", 0, kLargestSide)};
    const Offset first{whole_at(part, "x", -kFarthestCell, kFarthestCell, 0),
                       whole_at(part, "y", -kFarthestCell, kFarthestCell, 0)};
    file_.spend(size.area());
    const std::vector<std::uint32_t> tiles = decode_tiles(part["data"], layer, size.area());
    for (unsigned i = 0; i < tiles.size(); ++i) {
      if ((tiles[i] & std::uint32_t{kLargestTileId}) == 0) continue;
      if (const Tile own = is_own_map_ ? own_tile(tiles[i], tilesets_) : Tile{}; !own.empty()) {
        own_layer_.tiles.set(size.cell(i) + first, own);
        continue;
      }
      const auto [kind, is_new] = kinds_.try_emplace(tiles[i]);
      if (is_new) {
        const TiledTile tile(tiles[i], tilesets_, cell_);
        const Affine placed = to_cells(context.offset, 0);
        Thing thing{.layer = context.name,
                    .shape = Shape::box(tile.drawn_in_layer(), placed),
                    .foot = cell_at(placed(cell_ * 0.5))};
        if (tile.note()["span"].is_list()) thing.shape = Shape::box(cells_under(tile, cell_.y), placed);
        take_tile(thing, tile, "", context);
        kind->second = {file_.add(std::move(thing)), art_.add_picture(tile, tile.drawn_in_layer(), placed)};
      }
      file_.place(size.cell(i) + first, kind->second.thing);
      if (kind->second.picture) art_.draw(*kind->second.picture);
    }
  }

  void read_object(const Value& instance, const LayerContext& context) {
    static const Template none{};
    const Template& pattern = instance["template"].text().empty() ? none : template_named(instance["template"].text());
    file_.spend(pattern.size.values + pattern.size.text_bytes / 64);
    const Value object = over_template(instance, pattern.object);
    Thing thing{.name = object["name"].text(), .layer = context.name};
    thing.key = std::to_string(whole_at(instance, "id", 0, kLargestAmount, 0));

    const double degrees = number_at(object, "rotation", 0);
    const Affine placed =
        to_cells(context.offset + Vec2{number_at(object, "x", 0), number_at(object, "y", 0)}, degrees);
    const Vec2 size{number_at(object, "width", 0), number_at(object, "height", 0)};
    const auto gid = static_cast<std::uint32_t>(static_cast<std::int64_t>(number_at(object, "gid", 0)));
    std::optional<std::uint32_t> picture;
    if (gid != 0) {
      const TiledTile tile(gid, number_at(instance, "gid", 0) == 0 ? pattern.tilesets : tilesets_, cell_);
      take_tile(thing, tile, class_of(object), context);
      thing.shape =
          Shape::box(tile.note()["span"].is_list() ? cells_under(tile, 0) : tile.drawn_as_object(size), placed);
      picture = art_.add_picture(tile, tile.drawn_as_object(size), placed, !is_hidden(object));
    } else {
      classify(thing, class_of(object), context);
      thing.shape = shape_of(object, {0, 0, size.x, size.y}, placed, thing.drawing);
    }
    properties_.add(thing.properties, pattern.object);
    properties_.add(thing.properties, instance);

    // A tall sprite stands on the middle of its bottom row, and a polygon where its points are counted from.
    const CellBox reach = thing.shape.reach();
    thing.foot = reach.first + Offset{(reach.size().width - 1) / 2, (reach.size().height - 1) / (gid != 0 ? 1 : 2)};
    if (has_shape(object, "polygon") || has_shape(object, "polyline")) thing.foot = cell_at(placed.origin);
    const long quarters = std::lround(degrees / 90);
    for (long i = 0; i < (quarters % 4 + 4) % 4; ++i) thing.orientation = followed_by(thing.orientation, kClockwise);
    thing.is_tilted = std::abs(degrees - 90 * static_cast<double>(quarters)) > 0.01;

    const std::uint32_t added = file_.add(std::move(thing));
    file_.place({}, added);
    if (picture) art_.draw(*picture, number_at(object, "y", 0));
    const Map& map = file_.maps.back();
    if (is_hidden(object)) file_.notes.add("hidden objects play like the others", map.describe(map.things[added]));
  }

  Shape shape_of(const Value& object, const Rectangle& box, const Affine& placed, Properties& drawing) const {
    for (const std::string key : {"polygon", "polyline"}) {
      if (!has_shape(object, key)) continue;
      std::vector<Vec2> points;
      Value::List in_cells;
      for (const Value& point : object[key].items()) {
        points.push_back({number_at(point, "x"), number_at(point, "y")});
        in_cells.push_back(Value::list({points.back().x / cell_.x, points.back().y / cell_.y}));
      }
      drawing.set(key, Value::list(std::move(in_cells)));
      return key == "polygon" ? Shape::polygon(std::move(points), placed) : Shape::line(std::move(points), placed);
    }
    if (has_shape(object, "text")) drawing.set("text", object["text"]["text"].text());
    if (has_shape(object, "ellipse")) return Shape::ellipse(box, placed);
    if (has_shape(object, "capsule")) return Shape::capsule(box, placed);
    return Shape::box(has_shape(object, "point") ? Rectangle{} : box, placed);
  }

  /// The size in an infinite map's header means nothing.
  void frame_contents() {
    const Map& map = file_.maps.back();
    std::optional<CellBox> used;
    for (const Placement& placement : map.placements) {
      const CellBox reach = map.things[placement.thing].shape.reach().moved(placement.cell - Cell{});
      used = used.value_or(reach).including(reach);
    }
    const CellBox frame = used.value_or(CellBox{});
    file_.frame(frame.first, frame.size());
    file_.notes.add(fmt::format("the map is infinite: the level is the part in use, from its cell [{}, {}]",
                                frame.first.x, frame.first.y));
  }

  std::string path_;
  File file_;
  TiledProperties properties_;
  TiledArt art_;
  Vec2 cell_;  ///< In pixels.
  bool is_infinite_ = false;
  bool is_own_map_ = false;
  DecorationLayer own_layer_;  ///< The tiles of the present layer that are of a level's own sheets.
  Tilesets tilesets_;
  std::map<std::string, std::shared_ptr<const Tileset>> external_;
  std::map<std::string, Template> templates_;
  std::map<std::uint32_t, TileKind> kinds_;  ///< For each global id in the present layer.
};

}  // namespace

File read_tiled(const Value& map, const std::string& path) { return TiledReader(path).read(map); }

}  // namespace gridwright::foreign
