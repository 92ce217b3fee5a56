#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <memory>
#include <numbers>

#include "engine/base/json.hpp"
#include "engine/base/json_size.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/foreign/readers.hpp"
#include "engine/formats/foreign/xml.hpp"

namespace gridwright::foreign {
namespace {

constexpr std::uint32_t kFlippedAcross = 1U << 31U;
constexpr std::uint32_t kFlippedDown = 1U << 30U;
constexpr std::uint32_t kFlippedDiagonally = 1U << 29U;
constexpr int kLargestId = (1 << 28) - 1;  ///< The bit above is for hexagons, and is ignored.
constexpr int kFarthestCell = 100'000'000;

Orientation followed_by(Orientation first, Orientation second) { return {second(first.right), second(first.down)}; }

Orientation orientation_of(std::uint32_t gid) {
  Orientation orientation;
  if ((gid & kFlippedDiagonally) != 0) orientation = {kDown, kRight};
  if ((gid & kFlippedAcross) != 0) orientation = followed_by(orientation, kFlipHorizontal);
  if ((gid & kFlippedDown) != 0) orientation = followed_by(orientation, kFlipVertical);
  return orientation;
}

/// Tiled 1.9 alone wrote "class" on tiles and objects.
const std::string& class_of(const Value& item) {
  return item["class"].text().empty() ? item["type"].text() : item["class"].text();
}

void add_properties(Properties& properties, const Value& owner) {
  // Before Tiled 1.2 they were an object.
  for (const auto& [name, value] : owner["properties"].members()) properties.set(name, value);
  for (const Value& property : owner["properties"].items()) {
    const std::string& name = property["name"].text();
    const Value& value = property["value"];
    if (property["type"] == "object") {
      const std::int64_t id = value.integer().value_or(0);
      properties.set(name, id == 0 ? Value() : Value(std::to_string(id)), true);
    } else if (property["type"] == "color" && value.text().size() == 9 && parse_colour(value.text())) {
      properties.set(name, "#" + value.text().substr(3) + value.text().substr(1, 2));
    } else {
      properties.set(name, value);
    }
  }
}

/// An external tileset or template, in either form.
Value read_part(File& file, const std::string& path, const std::string& what) {
  const std::string bytes = file.read_needed(path, what);
  try {
    const std::string text = decode_text(bytes);
    pugi::xml_document xml;
    Result<Value> part = trim(text).starts_with('<') ? Result(tiled_from_xml(parse_xml(bytes, xml))) : parse_json(text);
    if (!part) throw Refusal(part.error().text());
    if (!part->is_object() || ((*part)["type"].is_text() && (*part)["type"] != what))
      throw Refusal("it is not a Tiled " + what);
    return *std::move(part);
  } catch (const Refusal& refusal) {
    throw Refusal(fmt::format("its {} {}: {}", what, path, refusal.what()));
  }
}

/// What is read of something that is looked into many times.
Value only_keys(const Value& object, std::initializer_list<std::string_view> keys) {
  Value kept = Value::object();
  for (const std::string_view key : keys) {
    if (const Value* value = object.find(key)) kept.set(key, *value);
  }
  return kept;
}

struct Tileset {
  Value source;
  std::map<int, Value> tiles;
};

/// By first global id.
using Tilesets = std::map<int, std::shared_ptr<const Tileset>>;

struct Template {
  Value object;
  JsonSize size;
  Tilesets tilesets;
};

/// Where a tile object's position lies within it, from 0 to 1.
Vec2 pivot_of(const std::string& alignment) {
  if (alignment.empty() || alignment == "unspecified") return {0, 1};
  const auto along = [](bool at_start, bool at_end) { return 0.5 + (at_end ? 0.5 : 0) - (at_start ? 0.5 : 0); };
  return {along(alignment.ends_with("left"), alignment.ends_with("right")),
          along(alignment.starts_with("top"), alignment.starts_with("bottom"))};
}

/// What a layer has from the groups around it, and from itself.
struct LayerContext {
  std::string name;
  std::string layer_class;
  Vec2 offset;
};

class TiledReader {
 public:
  explicit TiledReader(std::string path) : path_(std::move(path)) {}

  File read(const Value& map) && {
    check_tool_version(map["version"], "Tiled");
    const std::string& orientation = map["orientation"].text();
    if (!orientation.empty() && orientation != "orthogonal") {
      throw Refusal(fmt::format("the map is {}, not a square grid: only orthogonal maps can be imported", orientation));
    }
    cell_ = {static_cast<double>(whole_at(map, "tilewidth", 1, kFarthestCell)),
             static_cast<double>(whole_at(map, "tileheight", 1, kFarthestCell))};
    if (cell_.x != cell_.y) file_.note(fmt::format("its cells of {}x{} pixels become square", cell_.x, cell_.y));
    add_properties(file_.add_map().properties, map);
    for (const Value& entry : map["tilesets"].items()) add_tileset(tilesets_, entry, path_);
    is_infinite_ = map["infinite"].flag() || map["infinite"] == "1";
    read_layers(map, {});
    if (is_infinite_) {
      frame_contents();
    } else {
      file_.frame({}, {whole_at(map, "width", 1, kFarthestCell), whole_at(map, "height", 1, kFarthestCell)});
    }
    return std::move(file_);
  }

 private:
  static std::shared_ptr<const Tileset> make_tileset(const Value& source) {
    auto tileset = std::make_shared<Tileset>();
    for (const Value& tile : source["tiles"].items())
      tileset->tiles[whole_at(tile, "id", 0, kLargestId)] = only_keys(tile, {"class", "type", "properties"});
    tileset->source = only_keys(source, {"name", "tilewidth", "tileheight", "objectalignment"});
    return tileset;
  }

  void add_tileset(Tilesets& tilesets, const Value& entry, const std::string& from) {
    const int first = whole_at(entry, "firstgid", 1, kLargestId);
    const std::string& source = entry["source"].text();
    // Those that start with a colon are built into Tiled.
    if (source.empty() || source.starts_with(':')) {
      tilesets[first] = make_tileset(entry);
      return;
    }
    const std::string path = path_from(from, source);
    if (!external_.contains(path)) external_[path] = make_tileset(read_part(file_, path, "tileset"));
    tilesets[first] = external_[path];
  }

  const Template& template_named(const std::string& source) {
    const auto [found, is_new] = templates_.try_emplace(source);
    if (is_new) {
      const std::string path = path_from(path_, source);
      const Value document = read_part(file_, path, "template");
      found->second.object =
          only_keys(document["object"], {"name", "class", "type", "x", "y", "width", "height", "rotation", "gid",
                                         "text", "polygon", "polyline", "properties"});
      found->second.size = json_size(found->second.object);
      if (document["tileset"].is_object()) add_tileset(found->second.tilesets, document["tileset"], path);
    }
    return found->second;
  }

  static const Tileset& describe_tile(Thing& thing, std::uint32_t gid, const Tilesets& tilesets) {
    const int id = static_cast<int>(gid & std::uint32_t{kLargestId});
    auto owner = tilesets.upper_bound(id);
    if (owner == tilesets.begin()) throw Refusal(fmt::format("tile id {} is in none of the tilesets", id));
    --owner;
    const Tileset& tileset = *owner->second;
    thing.tile = fmt::format("{}:{}", tileset.source["name"].text(), id - owner->first);
    thing.orientation = orientation_of(gid);
    if (const auto tile = tileset.tiles.find(id - owner->first); tile != tileset.tiles.end()) {
      thing.classes = {class_of(tile->second)};
      add_properties(thing.properties, tile->second);
    }
    return tileset;
  }

  void read_layers(const Value& parent, const LayerContext& outer) {
    for (const Value& layer : parent["layers"].items()) {
      const std::string& name = layer["name"].text();
      try {
        const Vec2 offset{number_at(layer, "offsetx", 0), number_at(layer, "offsety", 0)};
        const std::string& own_class = layer["class"].text();
        read_layer(layer, {name, own_class.empty() ? outer.layer_class : own_class, outer.offset + offset});
      } catch (const Refusal& refusal) {
        throw Refusal(fmt::format("layer \"{}\": {}", name, refusal.what()));
      }
    }
  }

  void read_layer(const Value& layer, const LayerContext& context) {
    if (layer["visible"] == false || layer["visible"] == "0")
      file_.note(fmt::format("the hidden layer \"{}\" is read like the others", context.name));
    if (!layer["properties"].items().empty())
      file_.note(fmt::format("the properties of the layer \"{}\" are left out", context.name));
    if (layer["type"] == "group") return read_layers(layer, context);
    if (layer["type"] == "objectgroup") {
      for (const Value& object : layer["objects"].items()) read_object(object, context);
    } else if (layer["type"] == "tilelayer") {
      kinds_.clear();
      for (const Value& chunk : layer["chunks"].items()) read_tiles(chunk, layer, context);
      if (!is_infinite_ || !trim(layer["data"].text()).empty() || !layer["data"].items().empty()) {
        if (layer["chunks"].items().empty()) read_tiles(layer, layer, context);
      }
    } else {
      file_.note(fmt::format("the image layer \"{}\" is left out", context.name));
    }
  }

  void read_tiles(const Value& part, const Value& layer, const LayerContext& context) {
    const Size size{whole_at(part, "width", 0, kLargestSide), whole_at(part, "height", 0, kLargestSide)};
    const Cell first = extent_of({context.offset.x / cell_.x, context.offset.y / cell_.y, 1, 1}).corner +
                       Offset{whole_at(part, "x", -kFarthestCell, kFarthestCell, 0),
                              whole_at(part, "y", -kFarthestCell, kFarthestCell, 0)};
    file_.spend(size.area());
    const std::vector<std::uint32_t> tiles = decode_tiles(part["data"], layer, size.area());
    for (unsigned i = 0; i < tiles.size(); ++i) {
      if ((tiles[i] & std::uint32_t{kLargestId}) == 0) continue;
      const auto [kind, is_new] = kinds_.try_emplace(tiles[i]);
      if (is_new) {
        Thing thing{.layer = context.name};
        describe_tile(thing, tiles[i], tilesets_);
        thing.classes.push_back(context.layer_class);
        kind->second = file_.add(std::move(thing));
      }
      file_.place(first + (size.cell(i) - Cell{}), kind->second);
    }
  }

  void read_object(const Value& instance, const LayerContext& context) {
    static const Template none{};
    const Template& pattern = instance["template"].is_text() ? template_named(instance["template"].text()) : none;
    file_.spend(pattern.size.values + pattern.size.text_bytes / 64);
    Value object = Value::object(pattern.object.members());
    for (const auto& [key, value] : instance.members()) {
      if (object.members().size() == kMostProperties) throw Refusal("an object has too many keys");
      object.set(key, value);
    }
    Thing thing{.name = object["name"].text(), .layer = context.name};
    thing.key = std::to_string(whole_at(instance, "id", 0, kLargestAmount, 0));

    Rectangle box{0, 0, number_at(object, "width", 0), number_at(object, "height", 0)};
    const auto gid = static_cast<std::uint32_t>(static_cast<std::int64_t>(number_at(object, "gid", 0)));
    if (gid != 0) {
      const Value& tileset = describe_tile(thing, gid, instance["gid"].is_null() ? pattern.tilesets : tilesets_).source;
      if (box.width == 0) box.width = number_at(tileset, "tilewidth", cell_.x);
      if (box.height == 0) box.height = number_at(tileset, "tileheight", cell_.y);
      const Vec2 pivot = pivot_of(tileset["objectalignment"].text());
      box.x = -pivot.x * box.width;
      box.y = -pivot.y * box.height;
    }
    const std::string& own_class = class_of(instance).empty() ? class_of(pattern.object) : class_of(instance);
    if (!own_class.empty()) thing.classes = {own_class};
    thing.classes.push_back(context.layer_class);
    add_shape(thing.properties, object);
    add_properties(thing.properties, pattern.object);
    add_properties(thing.properties, instance);

    const Vec2 position = context.offset + Vec2{number_at(object, "x", 0), number_at(object, "y", 0)};
    const Extent extent = turn(thing, box, position, number_at(object, "rotation", 0));
    // A tall sprite stands on the middle of its bottom row.
    thing.span = extent.span;
    thing.to_corner = {-(extent.span.width - 1) / 2, gid != 0 ? 1 - extent.span.height : -(extent.span.height - 1) / 2};
    const Cell cell = extent.corner + -thing.to_corner;
    file_.place(cell, file_.add(std::move(thing)));
  }

  void add_shape(Properties& properties, const Value& object) const {
    if (object["text"].is_object()) properties.set("text", object["text"]["text"]);
    for (const char* shape : {"polygon", "polyline"}) {
      Value::List points;
      for (const Value& point : object[shape].items())
        points.push_back(Value::list({number_at(point, "x") / cell_.x, number_at(point, "y") / cell_.y}));
      if (!points.empty()) properties.set(shape, Value::list(std::move(points)));
    }
  }

  /// Rotates a box about the object's position, and the thing with it to the nearest quarter turn.
  Extent turn(Thing& thing, const Rectangle& box, Vec2 position, double degrees) const {
    const double cosine = std::cos(degrees * std::numbers::pi / 180);
    const double sine = std::sin(degrees * std::numbers::pi / 180);
    const Vec2 centre =
        Affine{position, {cosine, sine}, {-sine, cosine}}({box.x + box.width / 2, box.y + box.height / 2});
    const long quarters = (std::lround(degrees / 90) % 4 + 4) % 4;
    for (long i = 0; i < quarters; ++i) thing.orientation = followed_by(thing.orientation, kClockwise);
    const Vec2 size = quarters % 2 == 0 ? Vec2{box.width, box.height} : Vec2{box.height, box.width};
    const Vec2 corner = centre - size * 0.5;
    return extent_of({corner.x / cell_.x, corner.y / cell_.y, size.x / cell_.x, size.y / cell_.y});
  }

  /// The size in an infinite map's header means nothing.
  void frame_contents() {
    const Map& map = file_.maps.back();
    Cell first = map.placements.empty() ? Cell{} : map.placements.front().cell;
    Cell last = first;
    for (const Placement& placement : map.placements) {
      const Thing& thing = map.things[placement.thing];
      const Cell corner = placement.cell + thing.to_corner;
      first = {std::min(first.x, corner.x), std::min(first.y, corner.y)};
      last = {std::max(last.x, corner.x + thing.span.width - 1), std::max(last.y, corner.y + thing.span.height - 1)};
    }
    file_.frame(first, {last.x - first.x + 1, last.y - first.y + 1});
    file_.note(
        fmt::format("the map is infinite: the level is the part in use, from its cell [{}, {}]", first.x, first.y));
  }

  std::string path_;
  File file_;
  Vec2 cell_;  ///< In pixels.
  bool is_infinite_ = false;
  Tilesets tilesets_;
  std::map<std::string, std::shared_ptr<const Tileset>> external_;
  std::map<std::string, Template> templates_;
  std::map<std::uint32_t, std::uint32_t> kinds_;  ///< The thing for each global id in the present layer.
};

}  // namespace

File read_tiled(const Value& map, const std::string& path) { return TiledReader(path).read(map); }

}  // namespace gridwright::foreign
