#include <fmt/core.h>

#include <map>
#include <set>
#include <unordered_map>

#include "engine/base/json.hpp"
#include "engine/base/json_size.hpp"
#include "engine/base/text.hpp"
#include "engine/ecs/field_value.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/formats/solution_json.hpp"
#include "engine/interchange/foreign/properties.hpp"
#include "engine/interchange/foreign/readers.hpp"
#include "engine/interchange/level_art.hpp"
#include "engine/interchange/other_formats.hpp"
#include "engine/interchange/tiled/tiled_decoration_writer.hpp"
#include "engine/interchange/tiled/tiled_piece_tiles.hpp"
#include "engine/level/looks.hpp"
#include "engine/level/own_rules.hpp"
#include "engine/level/project.hpp"
#include "engine/pictures/art_in_use.hpp"
#include "engine/pictures/assigned_looks.hpp"
#include "engine/pictures/image_files.hpp"
#include "engine/pictures/texture_files.hpp"
#include "engine/platform/filesystem.hpp"
#include "engine/render/sprite_orientation.hpp"

namespace gridwright {
namespace {

/// For the bundled art. A game's own keeps its size.
constexpr int kUsualTilePixels = 48;
constexpr int kLargestTilePixels = 512;
constexpr std::size_t kMostTileLayers = 8;
/// Pieces with this drawing priority or more are painted in tile layers, if they are plain.
constexpr int kTerrainPriority = 7;

using foreign::tiled_property;

class Writer {
 public:
  /// `own_pixels` is the size of a cell in the game's own art, or zero.
  Writer(const Level& level, const Catalog& catalog, Painter& painter, int own_pixels)
      : level_(&level),
        resolver_(level, catalog),
        side_(own_pixels > 0 ? std::min(own_pixels, kLargestTilePixels) : kUsualTilePixels),
        tiles_(level, resolver_, painter, tilesets, side_, own_pixels > 0,
               [this](const EntitySpec& spec) { return tile_value(spec); }),
        decoration_(level.size(), side_, painter, tilesets) {
    // Every prefab has a tile, so that the map can be painted on in Tiled.
    for (const std::string& name : resolver_.prefab_names()) tiles_.find(EntitySpec::of(name));
    level.board.each_stack([this](Cell cell, const Stack& stack) { sort_stack(cell, stack); });
    const auto program = program_of(level, resolver_);
    for (const AssignedLook& look : program ? assigned_looks(*program) : std::set<AssignedLook>()) {
      EntitySpec spec = EntitySpec::of(resolver_.prefab(look.piece) != nullptr ? look.piece : "");
      tiles_.find(spec.set("appearance", "name", look.appearance));
    }
    if (!level.off_board.empty()) losses.push_back(counted(std::ssize(level.off_board), "piece") + " off the board");
  }

  Value map(const std::string& path) {
    const Size size = level_->size();
    Value pieces = foreign::tiled_layer("objectgroup", "Pieces");
    pieces.set("draworder", "index");
    Value::List& objects = pieces.set("objects", Value::list()).items();
    for (const PlacedSpec& placed : objects_) objects.push_back(object(placed, objects.size() + 1));

    Value::List layers;
    std::size_t next_object = objects_.size() + 1;
    const auto add_decoration = [&](DecorationLayer::Place place) {
      for (const DecorationLayer& layer : level_->decoration) {
        if (layer.place == place) layers.push_back(decoration_.write(layer, next_object));
      }
    };
    const auto add_grids = [&](const Grids& grids, const char* name) {
      for (int number = 1; const std::vector<std::uint32_t>& gids : grids) {
        Value& added = layers.emplace_back(foreign::tiled_layer("tilelayer", fmt::format("{} {}", name, number++)));
        added.set("width", size.width);
        added.set("height", size.height);
        foreign::encode_tiles(gids, added);
      }
    };
    add_decoration(DecorationLayer::Place::under);
    add_grids(ground_, "Ground");
    add_decoration(DecorationLayer::Place::ground);
    add_grids(terrain_, "Terrain");
    layers.push_back(std::move(pieces));
    add_decoration(DecorationLayer::Place::over);
    losses.insert(losses.end(), decoration_.losses.begin(), decoration_.losses.end());
    for (int id = 1; Value & layer : layers) layer.set("id", id++);
    Value written = Value::object({{"type", "map"},
                                   {"version", "1.8"},
                                   {"orientation", "orthogonal"},
                                   {"renderorder", "right-down"},
                                   {"infinite", false},
                                   {"width", size.width},
                                   {"height", size.height},
                                   {"tilewidth", side_},
                                   {"tileheight", side_},
                                   {"nextlayerid", layers.size() + 1},
                                   {"nextobjectid", next_object},
                                   {"properties", settings()},
                                   {"tilesets", tilesets.to_value(path)},
                                   {"layers", Value::list(layers)}});
    if (const TextureMap* art = level_->art.get(); art != nullptr && art->background)
      written.set("backgroundcolor",
                  colour_text({art->background->red, art->background->green, art->background->blue}));
    return written;
  }

  /// Once it is, the objects are incomplete.
  bool is_too_large() const { return size_.values > kMostValues || size_.text_bytes > kLargestFile; }

  Losses losses;
  foreign::WrittenTilesets tilesets;

 private:
  using Grids = std::vector<std::vector<std::uint32_t>>;
  struct Terrain {
    std::vector<std::uint32_t> gids;
    std::size_t flat = 0;  ///< How many of them go under the ground's decoration.
    bool depends_on_place = false;
  };

  Terrain terrain_of(const Stack& stack, Cell cell) {
    const bool has_ground =
        std::ranges::count(level_->decoration, DecorationLayer::Place::ground, &DecorationLayer::place) > 0;
    Terrain terrain{{}, 0, tiles_.depends_on_place(stack)};
    for (const EntitySpec& spec : stack) {
      const Piece* prefab = spec.is_plain() ? resolver_.prefab(spec.prefab) : nullptr;
      if (prefab == nullptr || terrain.gids.size() == kMostTileLayers || span_of(*prefab).area() > 1) break;
      const Appearance look = prefab->get<Appearance>().value_or(Appearance{});
      if (look.priority < kTerrainPriority && !look.background) break;
      // What is taller than its cell is an object, to be drawn over the pieces behind it.
      const foreign::PieceTiles::Found tile = tiles_.find(spec, cell);
      if (tile.gid == 0 || tile.overhangs) break;
      if (has_ground && look.background && terrain.flat == terrain.gids.size()) ++terrain.flat;
      terrain.gids.push_back(tile.gid);
    }
    return terrain;
  }

  /// The bottom of a stack goes to tile layers and the rest to objects, which keeps entity order.
  void sort_stack(Cell cell, const Stack& stack) {
    const auto [known, is_new] = terrain_of_stack_.try_emplace(stack.identity());
    if (is_new || known->second.depends_on_place) known->second = terrain_of(stack, cell);
    const auto& [gids, flat, varies] = known->second;
    for (std::size_t i = 0; i < gids.size(); ++i) {
      Grids& grids = i < flat ? ground_ : terrain_;
      const std::size_t index = i < flat ? i : i - flat;
      if (grids.size() == index) grids.emplace_back(level_->size().area());
      grids[index][level_->size().number(cell)] = gids[i];
    }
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
    if (foreign::is_written_as_json(*field)) return tiled_property(name, to_json(value));
    const auto target = object_ids_.find(value.text());
    if (field->type == FieldType::link && (value.is_null() || target != object_ids_.end()))
      return Value::object({{"name", name}, {"type", "object"}, {"value", value.is_null() ? 0 : target->second}});
    Value written = tiled_property(name, value);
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
      if (fields.members().empty()) properties.push_back(tiled_property(name, fields.is_object()));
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
    return Value::list({tiled_property(foreign::kOwnProperty, to_json(spec_to_value(spec)))});
  }

  Value object(const PlacedSpec& placed, std::size_t id) {
    const Size span = span_of(resolver_.resolve(placed.spec));
    const auto [gid, pixels, overhangs] = tiles_.find(placed.spec, placed.at);
    Value object = Value::object({{"id", id},
                                  {"name", placed.spec.id},
                                  {"type", placed.spec.prefab},
                                  {"x", placed.at.x * side_},
                                  {"y", (placed.at.y + (gid != 0 ? span.height : 0)) * side_},
                                  {"width", gid != 0 ? pixels.width : span.width * side_},
                                  {"height", gid != 0 ? pixels.height : span.height * side_},
                                  {"rotation", 0},
                                  {"visible", true}});
    if (gid != 0) object.set("gid", gid);
    if (Value properties = properties_of(placed.spec); !properties.items().empty())
      object.set("properties", std::move(properties));
    return object;
  }

  Value tile_value(const EntitySpec& spec) const {
    Value tile = Value::object({{"type", spec.prefab}});
    Value properties = properties_of(spec);
    // A tile cannot refer to an object.
    const auto is_link = [&](const Value& each) {
      const Field* field = foreign::find_field(resolver_, each["name"].text()).field;
      return field != nullptr && field->type == FieldType::link;
    };
    std::erase_if(properties.items(), is_link);
    if (!properties.items().empty()) tile.set("properties", std::move(properties));
    return tile;
  }

  Value settings() const {
    Level bare = *level_;
    bare.board = Board({1, 1});
    bare.decoration.clear();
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
      properties.push_back(tiled_property(key, rest[key]));
      rest.erase(key);
    }
    properties.push_back(tiled_property(foreign::kOwnProperty, to_json(rest)));
    return Value::list(std::move(properties));
  }

  const Level* level_;
  Resolver resolver_;
  int side_;
  std::unordered_map<const void*, Terrain> terrain_of_stack_;
  Grids ground_;
  Grids terrain_;
  std::vector<PlacedSpec> objects_;
  JsonSize size_;  ///< The least that they will take.
  std::map<std::string, std::size_t> object_ids_;
  foreign::PieceTiles tiles_;
  foreign::DecorationWriter decoration_;
};

/// That of most painted tiles, so that they can go in tile layers, or else that of the game's art.
int own_cell_pixels(const Level& level, Painter& painter) {
  std::map<const std::string*, std::size_t> painted;
  for (const DecorationLayer& layer : level.decoration) {
    if (layer.step == Vec2{1, 1} && !layer.repeats_x && !layer.repeats_y)
      layer.tiles.each([&](Cell /*cell*/, Tile tile) { ++painted[&tile.sheet.text()]; });
  }
  std::pair<std::size_t, int> most{0, usual_cell_pixels(painter.map(), painter.sprites())};
  const int least = most.second;
  for (const auto& [name, count] : painted) {
    const Sheet* sheet = painter.map().find_sheet(*name);
    if (sheet != nullptr && sheet->cell_pixels().width >= least)
      most = std::max(most, {count, sheet->cell_pixels().width});
  }
  return most.second;
}

/// Makes the level's art name only files beside the map, and gives those files.
Result<std::vector<Output>> copy_art_beside(Level& level, const fs::path& map_path, SpriteBank& bank) {
  std::vector<Output> copies;
  if (level.art.get() == nullptr) return copies;
  const TextureMap art = *level.art.get();
  const std::string prefix = map_path.stem().string() + ".art-";
  // A level that was imported from this map has such copies already.
  std::map<std::string, std::string> names;
  std::set<std::string> taken;
  for (const std::string& file : art.files()) {
    const std::string name = fs::path(file).filename();
    if (name.starts_with(prefix) && art.path_on_disk(name) == file) taken.insert(names[file] = name);
  }
  std::optional<Error> failure;
  int number = 0;
  const auto add_copy = [&](const Image& image) {
    std::string name;
    while (name.empty() || taken.contains(name)) name = fmt::format("{}{}.png", prefix, ++number);
    const std::string path = map_path.parent_path() / name;
    if (Result<std::string> bytes = encode_png(image)) {
      copies.push_back({path, OutputKind::tile_sheet, marked_as(OutputKind::tile_sheet, *std::move(bytes))});
    } else {
      failure = bytes.error().in_file(path);
    }
    return name;
  };
  TextureMap copied = with_paths(art, [&](const std::string& path) {
    const auto [known, is_new] = names.try_emplace(art.path_on_disk(path));
    if (is_new) {
      const Result<Image>& image = bank.file(known->first);
      known->second = image ? add_copy(*image) : fs::path(known->first).filename().string();
      if (known->second.empty()) known->second = "missing";
    }
    return known->second;
  });
  // Of a folder, only the image that the level's seed picks.
  for (std::size_t i = 0; i < art.entries.size(); ++i) {
    const Sprite picked = art.entries[i].is_folder ? bank.find_image(art, art.entries[i], level.seed) : nullptr;
    if (!picked) continue;
    copied.entries[i].path = add_copy(*picked);
    copied.entries[i].is_folder = false;
    copied.entries[i].region.reset();
  }
  if (failure) return *failure;
  level.art = SharedArt(std::move(copied));
  return copies;
}

}  // namespace

std::string tile_sheet_path(const std::string& map_path) { return fs::path(map_path).replace_extension(".tiles.png"); }

Result<TiledFiles> write_tiled(const Level& level, const std::string& path, Painter& painter, const Catalog& catalog) {
  Level whole = with_art_from(standalone(with_project_art(level)), path);
  Result<std::vector<Output>> copies = copy_art_beside(whole, path, painter.sprites());
  if (!copies) return copies.error();
  Writer writer(whole, catalog, painter, own_cell_pixels(whole, painter));
  const Error too_large{path, "", "not written, as the map would be too large to import again"};
  if (writer.is_too_large()) return too_large;
  const std::string json = to_json_file(writer.map(path), {"properties", "tilesets", "layers"});
  if (json.size() > kLargestFile || count_json(json).values > kMostValues) return too_large;
  Result<std::vector<Output>> sheets = writer.tilesets.images(path);
  if (!sheets) return sheets.error();
  std::ranges::move(*copies, std::back_inserter(*sheets));
  return TiledFiles{*std::move(sheets), {path, OutputKind::editable, json}, std::move(writer.losses)};
}

Result<Losses> save_tiled(const Level& level, const std::string& path, Painter& painter, const Catalog& catalog,
                          const OverwriteGuard& guard) {
  Result<TiledFiles> files = write_tiled(level, path, painter, catalog);
  if (!files) return files.error();
  files->map.replaces = path;
  files->sheets.push_back(std::move(files->map));
  if (const Result<Done> saved = guard.write(files->sheets); !saved) return saved.error();
  return std::move(files->losses);
}

}  // namespace gridwright
