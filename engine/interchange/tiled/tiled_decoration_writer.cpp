#include "engine/interchange/tiled/tiled_decoration_writer.hpp"

#include <algorithm>
#include <cmath>

#include "engine/base/json.hpp"
#include "engine/formats/decoration_json.hpp"
#include "engine/interchange/foreign/readers.hpp"
#include "engine/interchange/tiled/tiled_tilesets.hpp"

namespace gridwright::foreign {
namespace {

constexpr std::size_t kMostSheetTiles = 65'536;
constexpr std::size_t kMostLooseTiles = 4096;
constexpr std::size_t kMostPictureObjects = 200'000;

Value animation_of(int id, const std::vector<Frame>& frames) {
  Value::List list;
  for (const Frame frame : frames)
    list.push_back(Value::object({{"tileid", frame.tile}, {"duration", frame.milliseconds}}));
  return Value::object({{"id", id}, {"animation", Value::list(std::move(list))}});
}

std::uint32_t flip_bits(std::uint8_t flips) {
  return ((flips & Tile::kFlipX) != 0 ? kFlippedAcross : 0) | ((flips & Tile::kFlipY) != 0 ? kFlippedDown : 0) |
         ((flips & Tile::kFlipDiagonal) != 0 ? kFlippedDiagonally : 0);
}

/// A tile object is turned about its bottom left corner, and may be flipped within its box.
Value picture_object(const Affine& place, std::uint32_t gid, int side) {
  const bool is_turned = place.right.x == 0;
  const bool is_across = (is_turned ? place.right.y : place.right.x) < 0;
  const bool is_down = is_turned ? place.down.x > 0 : place.down.y < 0;
  const Vec2 corner = place({is_across ? 1.0 : 0.0, is_down ? 0.0 : 1.0}) * side;
  return Value::object({{"id", 0},
                        {"gid", gid | (is_across ? kFlippedAcross : 0) | (is_down ? kFlippedDown : 0)},
                        {"x", corner.x},
                        {"y", corner.y},
                        {"width", std::hypot(place.right.x, place.right.y) * side},
                        {"height", std::hypot(place.down.x, place.down.y) * side},
                        {"rotation", is_turned ? 90 : 0},
                        {"visible", true}});
}

}  // namespace

/// A plain grid goes whole, with its numbers, so that any of its tiles can be painted in Tiled.
WrittenTileset* DecorationWriter::whole_sheet(const Sheet& sheet) {
  const auto [known, is_new] = whole_sheets_.try_emplace(sheet.name);
  if (!is_new) return known->second;
  SpriteBank& bank = painter_->sprites();
  const Size grid = sheet.path.empty() ? Size{} : bank.grid_of(painter_->map(), sheet);
  const auto is_apart = [](const auto& tile) { return !tile.second.path.empty() || tile.second.region; };
  if (grid.area() == 0 || grid.area() > kMostSheetTiles || std::ranges::any_of(sheet.tiles, is_apart)) return nullptr;
  std::vector<Sprite> pictures;
  for (int number = 0; std::cmp_less(number, grid.area()); ++number) {
    if (!pictures.emplace_back(bank.find_tile(painter_->map(), sheet, number))) return nullptr;
  }
  WrittenTileset& tileset = tilesets_->add(sheet.name, sheet.tile, grid.width, grid.area());
  tileset.offset = sheet.offset;
  tileset.own = Value::object({{"sheet", sheet.name}});
  tileset.pictures = std::move(pictures);
  for (const auto& [number, tile] : sheet.tiles) {
    if (!tile.frames.empty()) tileset.tiles.push_back(animation_of(number, tile.frames));
  }
  return known->second = &tileset;
}

std::uint32_t DecorationWriter::gid_of(Symbol sheet_name, int number) {
  const auto [known, is_new] = gids_.try_emplace({&sheet_name.text(), number});
  const Sheet* sheet = is_new ? painter_->map().find_sheet(sheet_name.text()) : nullptr;
  if (sheet == nullptr || sheet->cell_pixels() != Size{side_, side_}) return known->second;
  if (const WrittenTileset* whole = whole_sheet(*sheet)) {
    if (number < std::ssize(whole->pictures)) known->second = whole->first_gid + static_cast<std::uint32_t>(number);
    return known->second;
  }
  const auto own = sheet->tiles.find(number);
  const bool is_animated = own != sheet->tiles.end() && !own->second.frames.empty();
  const Sprite picture =
      painter_->sprites().find_tile(painter_->map(), *sheet, is_animated ? own->second.frames[0].tile : number);
  if (!picture) return 0;
  if (is_animated)
    losses.insert("the animation of tiles of the sheet " + excerpt(sheet->name) + ", which are still in Tiled");
  WrittenTileset*& part = parts_[{sheet->name, picture->size.width, picture->size.height}];
  if (part == nullptr) {
    part = &tilesets_->add(sheet->name, picture->size, std::max(1, 256 / picture->size.width), kMostLooseTiles);
    part->offset = sheet->offset;
    part->own = Value::object({{"sheet", sheet->name}, {"numbers", Value::list()}});
  }
  known->second = part->add(picture);
  if (known->second != 0) part->own.find("numbers")->items().emplace_back(number);
  return known->second;
}

std::optional<std::vector<std::uint32_t>> DecorationWriter::grid_of(const DecorationLayer& layer) {
  const auto survives = [this](double cells) { return cells * side_ / side_ == cells; };
  bool fits = layer.step == Vec2{1, 1} && !layer.repeats_x && !layer.repeats_y && survives(layer.offset.x) &&
              survives(layer.offset.y);
  std::vector<std::uint32_t> gids(board_.area());
  layer.tiles.each([&](Cell cell, Tile tile) {
    const std::uint32_t gid = fits && board_.contains(cell) ? gid_of(tile.sheet, tile.number) : 0;
    fits = gid != 0;
    if (fits) gids[board_.number(cell)] = gid | flip_bits(tile.flips);
  });
  return fits ? std::optional(std::move(gids)) : std::nullopt;
}

Value DecorationWriter::objects_of(const DecorationLayer& layer, std::size_t& next_object) {
  DecorationLayer shown = layer;
  shown.is_visible = true;
  Value::List objects;
  const std::string too_many = "pictures in Tiled for all the tiles that are off the map's grid, as there are too many";
  if (shown_ > kMostPictureObjects) return Value::list();
  painter_->take_next_frame();
  const DrawList items = painter_->draw_decoration(shown, board_, {}, {board_.width - 1, board_.height - 1});
  if (painter_->take_next_frame())
    losses.insert("the animation of the layer " + excerpt(layer.name) + ", which is still in Tiled");
  for (const DrawItem& item : items) {
    if (++shown_ > kMostPictureObjects) {
      losses.insert(too_many);
      break;
    }
    const auto [known, is_new] = pictures_.try_emplace(item.sprite);
    const Size size = item.sprite->size;
    if (WrittenTileset*& part = parts_[{"", size.width, size.height}]; is_new) {
      if (part == nullptr) part = &tilesets_->add("pictures", size, std::max(1, 256 / size.width), kMostLooseTiles);
      part->own = Value::object();
      known->second = part->add(item.sprite);
    }
    if (known->second == 0) {
      losses.insert(too_many);
      continue;
    }
    objects.emplace_back(picture_object(item.place, known->second, side_)).set("id", next_object++);
  }
  return Value::list(std::move(objects));
}

Value DecorationWriter::write(const DecorationLayer& layer, std::size_t& next_object) {
  const std::optional<std::vector<std::uint32_t>> gids = grid_of(layer);
  Value written = tiled_layer(gids ? "tilelayer" : "objectgroup", layer.name);
  written.set("opacity", layer.opacity);
  written.set("visible", layer.is_visible);
  // Tiled puts the alpha first.
  if (const std::string tint = colour_text(layer.tint); layer.tint != Rgba{})
    written.set("tintcolor", "#" + tint.substr(7) + tint.substr(1, 6));
  Value own;
  own.set(gids ? "place" : "layers", gids ? layer_settings(layer)["place"] : decoration_to_value({layer}));
  written.set("properties", Value::list({tiled_property(kOwnProperty, to_json(own))}));
  if (!gids) {
    written.set("draworder", "index");
    written.set("objects", objects_of(layer, next_object));
    return written;
  }
  if (layer.offset != Vec2{}) {
    written.set("offsetx", layer.offset.x * side_);
    written.set("offsety", layer.offset.y * side_);
  }
  written.set("width", board_.width);
  written.set("height", board_.height);
  encode_tiles(*gids, written);
  return written;
}

}  // namespace gridwright::foreign
