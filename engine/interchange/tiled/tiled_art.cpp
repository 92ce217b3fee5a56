#include "engine/interchange/tiled/tiled_art.hpp"

#include <algorithm>

#include "engine/interchange/tiled/tiled_sheets.hpp"
#include "engine/render/image.hpp"

namespace gridwright::foreign {

bool is_hidden(const Value& item) { return item["visible"] == false || item["visible"] == "0" || item["visible"] == 0; }

DecorationLayer style_within(const DecorationLayer& group, const Value& layer) {
  const Rgba tint = tiled_colour(layer["tintcolor"].text()).value_or(Rgba{});
  const auto times = [](int a, int b) { return static_cast<std::uint8_t>((a * b + 127) / 255); };
  return {.name = layer["name"].text(),
          .is_visible = group.is_visible && !is_hidden(layer),
          .opacity = group.opacity * std::clamp(number_at(layer, "opacity", 1), 0.0, 1.0),
          .tint = {times(group.tint.red, tint.red), times(group.tint.green, tint.green),
                   times(group.tint.blue, tint.blue), times(group.tint.alpha, tint.alpha)}};
}

void TiledArt::begin_map(const Value& map, Vec2 cell) {
  file_->art.place_beside(path_);
  cell_ = {static_cast<int>(cell.x), static_cast<int>(cell.y)};
  const std::string& order = map["renderorder"].text();
  order_ = {order.starts_with("left") ? -1 : 1, order.ends_with("up") ? -1 : 1};
}

void TiledArt::add_sheet(Tileset& tileset, const Value& source, const std::string& path) {
  std::optional<TiledSheet> read = read_tiled_sheet(source, path, *file_);
  if (!read) return;
  const bool fills_cell = source["tilerendersize"] == "grid" && !read->sheet.path.empty();
  if (!fills_cell)
    read->sheet.cell = {std::min(cell_.width, kLargestImageSide), std::min(cell_.height, kLargestImageSide)};
  tileset.sheet = file_->art.add(std::move(read->sheet));
  tileset.is_missing = read->is_missing;
  tileset.sizes = std::move(read->sizes);
}

void TiledArt::draw_image(const Value& layer, DecorationLayer style, Vec2 offset) {
  if (layer["image"].text().empty()) return;
  const Art::ImageFile& image = file_->art.image(path_, layer["image"].text(), file_->notes);
  const Size cell{std::min(cell_.width, kLargestImageSide), std::min(cell_.height, kLargestImageSide)};
  const Size pixels = image.size.value_or(cell);
  const auto is_set = [&](const char* key) { return layer[key].flag() || layer[key] == "1" || layer[key] == 1; };
  style.repeats_x = is_set("repeatx");
  style.repeats_y = is_set("repeaty");
  // Before Tiled 0.15, these were its offset.
  if (layer["offsetx"].is_null() && layer["offsety"].is_null())
    offset = offset + Vec2{number_at(layer, "x", 0), number_at(layer, "y", 0)};
  const Picture picture{
      .tile = {file_->art.sheet_of(image, pixels, cell, tiled_colour(layer["transparentcolor"].text()))},
      .pixels = pixels,
      .frame = upright({offset.x / cell_.width, offset.y / cell_.height, 1.0 * pixels.width / cell_.width,
                        1.0 * pixels.height / cell_.height}),
      .is_missing = !image.size};
  file_->maps.back().drawn.push_back({DrawnLayer::Kind::image, std::move(style), {{{}, file_->add(picture)}}});
}

void TiledArt::begin_layer(DrawnLayer::Kind kind, const DecorationLayer& style) {
  file_->maps.back().drawn.push_back({kind, style});
}

std::optional<std::uint32_t> TiledArt::add_picture(const TiledTile& tile, const Rectangle& box, const Affine& to_cells,
                                                   bool is_visible) {
  std::optional<Picture> picture = tile.picture(file_->art);
  if (!picture) return std::nullopt;
  picture->frame = {to_cells({box.x, box.y}), to_cells.right * box.width, to_cells.down * box.height};
  picture->alpha = is_visible ? 1 : 0;
  return file_->add(*picture);
}

void TiledArt::draw(std::uint32_t picture, std::optional<double> y) {
  Map& map = file_->maps.back();
  const DrawnTile tile{map.placements.back().cell, picture, file_->last_placement()};
  if (y) {
    objects_.emplace_back(*y, tile);
  } else {
    map.drawn.back().tiles.push_back(tile);
  }
}

void TiledArt::end_tiles() {
  const Map& map = file_->maps.back();
  DrawnLayer& layer = file_->maps.back().drawn.back();
  const auto overlaps = [&](const DrawnTile& tile) {
    const Affine& frame = map.pictures[tile.picture].frame;
    return tidy(frame.right.x) > 1 || tidy(frame.down.y) > 1 ||
           frame.origin != map.pictures[layer.tiles.front().picture].frame.origin;
  };
  if (std::ranges::none_of(layer.tiles, overlaps)) return;
  layer.kind = DrawnLayer::Kind::tiles;
  std::ranges::sort(layer.tiles, {},
                    [&](const DrawnTile& tile) { return std::pair(tile.cell.y * order_.y, tile.cell.x * order_.x); });
}

void TiledArt::end_objects(bool is_top_down) {
  if (is_top_down) std::ranges::stable_sort(objects_, {}, &std::pair<double, DrawnTile>::first);
  for (const auto& [y, tile] : std::exchange(objects_, {})) file_->maps.back().drawn.back().tiles.push_back(tile);
}

}  // namespace gridwright::foreign
