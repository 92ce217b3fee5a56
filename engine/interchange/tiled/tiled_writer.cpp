#include <fmt/core.h>

#include <filesystem>
#include <map>
#include <unordered_map>

#include "engine/base/json.hpp"
#include "engine/base/json_size.hpp"
#include "engine/base/text.hpp"
#include "engine/ecs/field_value.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/formats/solution_json.hpp"
#include "engine/interchange/foreign/properties.hpp"
#include "engine/interchange/foreign/readers.hpp"
#include "engine/interchange/other_formats.hpp"
#include "engine/level/looks.hpp"
#include "engine/level/own_rules.hpp"
#include "engine/pictures/assigned_looks.hpp"
#include "engine/pictures/image_files.hpp"
#include "engine/pictures/raster.hpp"
#include "engine/render/sprite_orientation.hpp"

namespace gridwright {
namespace {

constexpr int kTilePixels = 48;
constexpr int kColumns = 16;
constexpr std::size_t kMostTiles = 2048;
constexpr std::size_t kMostTileLayers = 8;
/// Pieces with this drawing priority or more are painted in tile layers, if they are plain.
constexpr int kTerrainPriority = 7;

Value property(std::string_view name, const Value& value) {
  const char* type = value.is_bool() ? "bool" : "string";
  if (value.is_number()) type = value.integer() ? "int" : "float";
  return Value::object({{"name", name}, {"type", type}, {"value", value}});
}

Value layer(const char* type, const std::string& name, std::size_t id) {
  return Value::object(
      {{"type", type}, {"id", id}, {"name", name}, {"x", 0}, {"y", 0}, {"opacity", 1}, {"visible", true}});
}

class Writer {
 public:
  Writer(const Level& level, const Catalog& catalog) : level_(&level), resolver_(level, catalog) {
    // Every prefab has a tile, so that the map can be painted on in Tiled.
    for (const std::string& name : resolver_.prefab_names()) tile_for(EntitySpec::of(name));
    level.board.each_stack([this](Cell cell, const Stack& stack) { sort_stack(cell, stack); });
    const auto program = program_of(level, resolver_);
    for (const AssignedLook& look : program ? assigned_looks(*program) : std::set<AssignedLook>()) {
      EntitySpec spec = EntitySpec::of(resolver_.prefab(look.piece) != nullptr ? look.piece : "");
      tile_for(spec.set("appearance", "name", look.appearance));
    }
    if (!level.off_board.empty()) losses.push_back(counted(std::ssize(level.off_board), "piece") + " off the board");
  }

  Value map(const std::string& image) {
    const Size size = level_->size();
    Value::List layers;
    for (const std::vector<std::uint32_t>& tiles : terrain_) {
      Value& added =
          layers.emplace_back(layer("tilelayer", fmt::format("Terrain {}", layers.size() + 1), layers.size() + 1));
      added.set("width", size.width);
      added.set("height", size.height);
      foreign::encode_tiles(tiles, added);
    }
    Value pieces = layer("objectgroup", "Pieces", layers.size() + 1);
    pieces.set("draworder", "index");
    Value::List& objects = pieces.set("objects", Value::list()).items();
    for (const PlacedSpec& placed : objects_) objects.push_back(object(placed, objects.size() + 1));
    layers.push_back(std::move(pieces));
    return Value::object({{"type", "map"},
                          {"version", "1.8"},
                          {"orientation", "orthogonal"},
                          {"renderorder", "right-down"},
                          {"infinite", false},
                          {"width", size.width},
                          {"height", size.height},
                          {"tilewidth", kTilePixels},
                          {"tileheight", kTilePixels},
                          {"nextlayerid", layers.size() + 1},
                          {"nextobjectid", objects_.size() + 1},
                          {"properties", settings()},
                          {"tilesets", Value::list({tileset(image)})},
                          {"layers", Value::list(layers)}});
  }

  Image sheet(Painter& painter) const {
    const std::vector<Piece> pieces = tile_pieces();
    Image image(sheet_size());
    const Size tile{kTilePixels, kTilePixels};
    for (unsigned i = 0; i < tiles_.size(); ++i) {
      const Piece& piece = pieces[i];
      const Image whole = render_board(span_of(piece), kTilePixels, [&](Cell cell) {
        return cell == Cell{} ? painter.draw_cell(std::span(&piece, 1), level_->seed) : DrawList{};
      });
      const Image picture = whole.size == tile ? whole : resized(whole, tile);
      const Cell place = Size{kColumns, 1}.cell(i);
      for (unsigned pixel = 0; pixel < tile.area(); ++pixel)
        image.at(tile.cell(pixel) + Offset{place.x * kTilePixels, place.y * kTilePixels}) = picture.pixels[pixel];
    }
    return image;
  }

  /// Once it is, the objects are incomplete.
  bool is_too_large() const { return size_.values > kMostValues || size_.text_bytes > kLargestFile; }

  Losses losses;

 private:
  /// A piece whose mutual link is unset is given the one that names it, so that the two share a colour.
  std::vector<Piece> tile_pieces() const {
    std::vector<Piece> pieces;
    std::map<std::pair<const Field*, std::string>, std::string> named_by;
    for (const EntitySpec& spec : tiles_) {
      const Piece& piece = pieces.emplace_back(resolver_.resolve(spec));
      if (const auto link = piece.mutual_link(); link && !link->target.empty())
        named_by.try_emplace({link->field, link->target}, piece.id);
    }
    for (Piece& piece : pieces) {
      const auto link = piece.mutual_link();
      const auto partner = link && link->target.empty() ? named_by.find({link->field, piece.id}) : named_by.end();
      if (partner != named_by.end()) piece.set_target(*link->schema, *link->field, partner->second);
    }
    return pieces;
  }

  Size sheet_size() const {
    return {kColumns * kTilePixels, (static_cast<int>(tiles_.size()) + kColumns - 1) / kColumns * kTilePixels};
  }

  /// The global id of a tile that looks like this entity, or 0 when the sheet is full.
  std::uint32_t tile_for(EntitySpec spec) {
    // The colour of one of a pair depends on its id.
    if (!spec.id.empty() && !resolver_.resolve(spec).mutual_link()) spec.id.clear();
    const std::string key = to_json(spec_to_value(spec));
    if (const auto known = gids_.find(key); known != gids_.end()) return known->second;
    if (tiles_.size() == kMostTiles) return 0;
    tiles_.push_back(std::move(spec));
    return gids_[key] = static_cast<std::uint32_t>(tiles_.size());
  }

  std::vector<std::uint32_t> terrain_of(const Stack& stack) {
    std::vector<std::uint32_t> gids;
    for (const EntitySpec& spec : stack) {
      const Piece* prefab = spec.is_plain() ? resolver_.prefab(spec.prefab) : nullptr;
      if (prefab == nullptr || gids.size() == kMostTileLayers || span_of(*prefab).area() > 1) break;
      if (prefab->get<Appearance>().value_or(Appearance{}).priority < kTerrainPriority || tile_for(spec) == 0) break;
      gids.push_back(tile_for(spec));
    }
    return gids;
  }

  /// The bottom of a stack goes to tile layers and the rest to objects, which keeps entity order.
  void sort_stack(Cell cell, const Stack& stack) {
    const auto [known, is_new] = terrain_of_stack_.try_emplace(stack.identity());
    if (is_new) known->second = terrain_of(stack);
    const std::vector<std::uint32_t>& gids = known->second;
    while (terrain_.size() < gids.size()) terrain_.emplace_back(level_->size().area());
    for (std::size_t i = 0; i < gids.size(); ++i) terrain_[i][level_->size().number(cell)] = gids[i];
    for (std::size_t i = gids.size(); i < stack.size() && !is_too_large(); ++i) {
      constexpr std::size_t kValuesPerObject = 10;
      const JsonSize size = json_size(stack[i].components);
      size_ = {size_.values + kValuesPerObject + size.values, size_.text_bytes + size.text_bytes};
      objects_.push_back({cell, stack[i]});
      if (!stack[i].id.empty() && !object_ids_.try_emplace(stack[i].id, objects_.size()).second)
        losses.push_back(fmt::format("the second use of the id \"{}\"", stack[i].id));
    }
  }

  /// Nothing for a value that would not be read back as it is.
  std::optional<Value> field_property(const std::string& name, const Value& value) const {
    const auto [schema, field] = foreign::find_field(resolver_, name);
    if (field == nullptr) return std::nullopt;
    if (Row row = schema->defaults; write_field(*field, row.data(), value)) return std::nullopt;
    if (foreign::is_written_as_json(*field)) return property(name, to_json(value));
    const auto target = object_ids_.find(value.text());
    if (field->type == FieldType::link && (value.is_null() || target != object_ids_.end()))
      return Value::object({{"name", name}, {"type", "object"}, {"value", value.is_null() ? 0 : target->second}});
    Value written = property(name, value);
    if (field->type == FieldType::real) written.set("type", "float");
    return written;
  }

  std::optional<Value> field_properties(const EntitySpec& spec) const {
    if (resolver_.prefab(spec.prefab) == nullptr || !spec.unread.members().empty()) return std::nullopt;
    Value::List properties;
    for (const auto& [name, fields] : spec.components.members()) {
      const bool has_plain_name = name.find('.') == std::string::npos && name != foreign::kOwnProperty;
      if (resolver_.component(name) == nullptr || !has_plain_name || !(fields.is_object() || fields.is_null()))
        return std::nullopt;
      if (fields.members().empty()) properties.push_back(property(name, fields.is_object()));
      for (const Value::Member& field : fields.members()) {
        std::optional<Value> written = field_property(name + "." + field.key, field.value);
        if (!written) return std::nullopt;
        properties.push_back(*std::move(written));
      }
    }
    return properties.size() < foreign::kMostProperties ? std::optional(Value::list(properties)) : std::nullopt;
  }

  /// A property for each field if that will do, and else the whole entity as JSON.
  Value properties_of(EntitySpec spec) const {
    spec.id.clear();
    if (std::optional<Value> properties = field_properties(spec)) return *std::move(properties);
    return Value::list({property(foreign::kOwnProperty, to_json(spec_to_value(spec)))});
  }

  Value object(const PlacedSpec& placed, std::size_t id) {
    const Size span = span_of(resolver_.resolve(placed.spec));
    const std::uint32_t gid = tile_for(placed.spec);
    Value object = Value::object({{"id", id},
                                  {"name", placed.spec.id},
                                  {"type", placed.spec.prefab},
                                  {"x", placed.at.x * kTilePixels},
                                  {"y", (placed.at.y + (gid != 0 ? span.height : 0)) * kTilePixels},
                                  {"width", span.width * kTilePixels},
                                  {"height", span.height * kTilePixels},
                                  {"rotation", 0},
                                  {"visible", true}});
    if (gid != 0) object.set("gid", gid);
    if (Value properties = properties_of(placed.spec); !properties.items().empty())
      object.set("properties", std::move(properties));
    return object;
  }

  Value tileset(const std::string& image) const {
    Value::List tiles;
    for (const EntitySpec& spec : tiles_) {
      Value tile = Value::object({{"id", tiles.size()}, {"type", spec.prefab}});
      Value properties = properties_of(spec);
      std::erase_if(properties.items(), [](const Value& each) { return each["type"] == "object"; });
      if (!properties.items().empty()) tile.set("properties", std::move(properties));
      tiles.push_back(std::move(tile));
    }
    return Value::object({{"firstgid", 1},
                          {"name", "gridwright"},
                          {"image", image},
                          {"imagewidth", sheet_size().width},
                          {"imageheight", sheet_size().height},
                          {"tilewidth", kTilePixels},
                          {"tileheight", kTilePixels},
                          {"columns", kColumns},
                          {"tilecount", sheet_size().height / kTilePixels * kColumns},
                          {"margin", 0},
                          {"spacing", 0},
                          {"tiles", Value::list(std::move(tiles))}});
  }

  Value settings() const {
    Level bare = *level_;
    bare.board = Board({1, 1});
    Value rest = level_to_value(bare, resolver_.catalog());
    for (const char* key : {"format", "width", "height", "legend", "map", "entities"}) rest.erase(key);
    if (bare.solution)
      rest.set("solution", actions_value(*bare.solution, rules_for(*level_, resolver_.catalog())->actions()));
    if (rest["version"] == 1) rest.erase("version");
    for (const LegendEntry& entry : level_->legend) {
      if (rest.find("legend") == nullptr) rest.set("legend", Value::object());
      rest.find("legend")->set(entry.character, Value::list(Value::List(entry.prefabs.begin(), entry.prefabs.end())));
    }
    Value::List properties;
    for (const char* key : {"name", "message", "move", "objective", "judge", "turn_limit"}) {
      if (!rest[key].is_text() && !rest[key].is_number()) continue;
      properties.push_back(property(key, rest[key]));
      rest.erase(key);
    }
    properties.push_back(property(foreign::kOwnProperty, to_json(rest)));
    return Value::list(std::move(properties));
  }

  const Level* level_;
  Resolver resolver_;
  std::vector<EntitySpec> tiles_;
  std::map<std::string, std::uint32_t> gids_;
  std::unordered_map<const void*, std::vector<std::uint32_t>> terrain_of_stack_;
  std::vector<std::vector<std::uint32_t>> terrain_;
  std::vector<PlacedSpec> objects_;
  JsonSize size_;  ///< The least that they will take.
  std::map<std::string, std::size_t> object_ids_;
};

}  // namespace

std::string tile_sheet_path(const std::string& map_path) {
  return std::filesystem::path(map_path).replace_extension(".tiles.png");
}

Result<TiledFiles> write_tiled(const Level& level, const std::string& path, Painter& painter, const Catalog& catalog) {
  const std::filesystem::path image = tile_sheet_path(path);
  Writer writer(level, catalog);
  const Error too_large{path, "", "not written, as the map would be too large to import again"};
  if (writer.is_too_large()) return too_large;
  const std::string json = to_json_file(writer.map(image.filename()), {"properties", "tilesets", "layers"});
  if (json.size() > kLargestFile || count_json(json).values > kMostValues) return too_large;
  Result<std::string> sheet = encode_png(writer.sheet(painter));
  if (!sheet) return sheet.error().in_file(image);
  return TiledFiles{{image, OutputKind::tile_sheet, marked_as(OutputKind::tile_sheet, *std::move(sheet))},
                    {path, OutputKind::editable, json},
                    std::move(writer.losses)};
}

Result<Losses> save_tiled(const Level& level, const std::string& path, Painter& painter, const Catalog& catalog,
                          const OverwriteGuard& guard) {
  Result<TiledFiles> files = write_tiled(level, path, painter, catalog);
  if (!files) return files.error();
  files->map.replaces = path;
  if (const Result<Done> saved = guard.write({files->sheet, files->map}); !saved) return saved.error();
  return std::move(files->losses);
}

}  // namespace gridwright
