#include "engine/interchange/ldtk/ldtk_art.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "engine/base/json.hpp"
#include "engine/render/image.hpp"

namespace gridwright::foreign {
namespace {

int rounded_pixels(double pixels, int least) {
  return static_cast<int>(std::clamp<double>(std::round(pixels), least, kLargestImageSide));
}

Region region_of(const Rectangle& part) {
  return {{rounded_pixels(part.x, 0), rounded_pixels(part.y, 0)},
          {rounded_pixels(part.width, 1), rounded_pixels(part.height, 1)}};
}

double share_at(const Value& object, std::string_view key) { return std::clamp(number_at(object, key, 1), 0.0, 1.0); }

/// Changes the part of the tileset that an entity shows, and the box that it fills, by the entity's render mode.
void fit_tile(const std::string& mode, Vec2 pivot, Rectangle& part, Rectangle& box) {
  const auto shrink = [&](Rectangle& rectangle, double width, double height) {
    rectangle = {rectangle.x + (rectangle.width - width) * pivot.x, rectangle.y + (rectangle.height - height) * pivot.y,
                 width, height};
  };
  const auto [inside, cover] = std::minmax({box.width / part.width, box.height / part.height});
  if (mode == "FitInside") shrink(box, part.width * inside, part.height * inside);
  if (mode == "Cover") shrink(part, box.width / cover, box.height / cover);
  if (mode == "FullSizeCropped") shrink(part, std::min(part.width, box.width), std::min(part.height, box.height));
  if (mode.starts_with("FullSize")) shrink(box, part.width, part.height);
}

}  // namespace

Vec2 pair_at(const Value& object, std::string_view key) {
  const Value::List& pair = object[key].items();
  if (pair.size() != 2) throw Refusal(fmt::format("{} must be [x, y], not {}", key, excerpt(object[key])));
  return {number_at(Value::object({{std::string(key), pair[0]}}), key),
          number_at(Value::object({{std::string(key), pair[1]}}), key)};
}

void LdtkArt::begin_level(const Value& level, double cell) {
  cell_ = cell;
  offset_ = {};
  if (const std::optional<Rgba> colour = parse_colour(level["__bgColor"].text())) file_->draw_colour(*colour);
  if (!level["bgRelPath"].text().empty()) draw_background_image(level);
}

void LdtkArt::draw_background_image(const Value& level) {
  const Art::ImageFile& image = file_->art.image(path_, level["bgRelPath"].text(), file_->notes);
  const Value& position = level["__bgPos"];
  const Value::List& crop = position["cropRect"].items();
  const Size whole = image.size.value_or(Size{rounded_pixels(cell_, 1), rounded_pixels(cell_, 1)});
  const bool repeats = level["bgPos"] == "Repeat";
  const bool is_placed = image.size && position.is_object();
  const Region part = is_placed && !repeats && crop.size() == 4
                          ? region_of({crop[0].number(), crop[1].number(), crop[2].number(), crop[3].number()})
                          : Region{{}, whole};
  const Size size{std::clamp(whole.width - part.corner.x, 1, part.size.width),
                  std::clamp(whole.height - part.corner.y, 1, part.size.height)};
  const Vec2 scale = is_placed ? pair_at(position, "scale") : Vec2{1, 1};
  Vec2 corner = is_placed ? pair_at(position, "topLeftPx") : Vec2{};
  if (repeats) {
    corner = {(number_at(level, "pxWid") - whole.width) * number_at(level, "bgPivotX", 0),
              (number_at(level, "pxHei") - whole.height) * number_at(level, "bgPivotY", 0)};
  }
  const Symbol sheet = file_->art.sheet_of(image, whole, {rounded_pixels(cell_, 1), rounded_pixels(cell_, 1)});
  const Picture picture{.tile = file_->art.part_of(sheet, {part.corner, size}),
                        .pixels = size,
                        .frame = in_cells({corner.x, corner.y, size.width * scale.x, size.height * scale.y}),
                        .is_missing = !image.size};
  file_->maps.back().drawn.push_back({DrawnLayer::Kind::image,
                                      {.name = "Background image", .repeats_x = repeats, .repeats_y = repeats},
                                      {{{}, file_->add(picture)}}});
}

void LdtkArt::begin_layer(const Value& layer, double grid, Vec2 offset) {
  grid_ = grid;
  offset_ = offset;
  style_ = {.name = layer["__identifier"].text(),
            .is_visible = layer["visible"] != false,
            .opacity = share_at(layer, "__opacity"),
            .step = {grid / cell_, grid / cell_}};
  has_layer_ = false;
  pictures_.clear();
}

DrawnLayer& LdtkArt::layer_of(DrawnLayer::Kind kind) {
  std::vector<DrawnLayer>& drawn = file_->maps.back().drawn;
  if (!std::exchange(has_layer_, true) || drawn.back().kind != kind) drawn.push_back({kind, style_});
  return drawn.back();
}

Affine LdtkArt::in_cells(const Rectangle& box) const {
  return upright({(box.x + offset_.x) / cell_, (box.y + offset_.y) / cell_, box.width / cell_, box.height / cell_});
}

const LdtkArt::Tileset& LdtkArt::tileset_for(const Value& tileset) {
  const auto [known, is_new] = tilesets_.try_emplace(&tileset);
  if (!is_new) return known->second;
  if (tileset["embedAtlas"].is_text())
    file_->notes.add("the icons that are built into LDtk are left out", excerpt(tileset["identifier"].text()));
  if (tileset["relPath"].text().empty()) return known->second;
  const Art::ImageFile& image = file_->art.image(path_, tileset["relPath"].text(), file_->notes);
  const int side = rounded_pixels(number_at(tileset, "tileGridSize", grid_), 1);
  Sheet sheet{.name = tileset["identifier"].text(),
              .path = image.path,
              .tile = {side, side},
              .margin = rounded_pixels(number_at(tileset, "padding", 0), 0),
              .spacing = rounded_pixels(number_at(tileset, "spacing", 0), 0),
              .cell = {rounded_pixels(cell_, 1), rounded_pixels(cell_, 1)}};
  // LDtk counts a column that the image has only a part of.
  const double width = number_at(tileset, "pxWid", image.size.value_or(Size{}).width) - 2 * sheet.margin;
  sheet.columns = rounded_pixels(number_at(tileset, "__cWid", std::ceil(width / (side + sheet.spacing))), 0);
  return known->second = {file_->art.add(std::move(sheet)), !image.size};
}

void LdtkArt::draw_tile(const Value& tile, const Value& tileset, Vec2 shift, DrawnLayer::Kind kind,
                        std::uint32_t placement) {
  constexpr int kLargestId = 100'000'000;
  const auto [sheet, is_missing] = tileset_for(tileset);
  if (sheet.empty()) return;
  const Vec2 at = pair_at(tile, "px");
  const Cell cell = cell_at({at.x / grid_, at.y / grid_});
  const Vec2 within = at - Vec2{cell.x * grid_, cell.y * grid_} + shift;
  const int id = whole_at(tile, "t", 0, kLargestId);
  const int flips = whole_at(tile, "f", 0, 3, 0);
  const double alpha = share_at(tile, "a");
  const auto [known, is_new] = pictures_.try_emplace({id, flips, within.x, within.y, alpha});
  if (is_new) {
    const Size pixels = file_->art.sheet(sheet).tile;
    known->second = file_->add(Picture{{sheet, id, static_cast<std::uint8_t>(flips)},
                                       pixels,
                                       in_cells({within.x, within.y, 1.0 * pixels.width, 1.0 * pixels.height}),
                                       alpha,
                                       is_missing});
  }
  layer_of(kind).tiles.push_back({cell, known->second, placement});
}

void LdtkArt::draw_entity(const Value& entity, const Value& definition, const Value& tileset, const Rectangle& box,
                          Vec2 pivot) {
  const Value& tile = entity["__tile"];
  if (!tile.is_object() || std::min(box.width, box.height) <= 0) return;
  const auto [sheet, is_missing] = tileset_for(tileset);
  if (sheet.empty()) return;
  Rectangle part{number_at(tile, "x", 0), number_at(tile, "y", 0), std::max(1.0, number_at(tile, "w", 1)),
                 std::max(1.0, number_at(tile, "h", 1))};
  Rectangle filled = box;
  const std::string& mode = definition["tileRenderMode"].text();
  fit_tile(mode, pivot, part, filled);
  if ((mode == "Repeat" || mode == "NineSlice") && (box.width != part.width || box.height != part.height))
    file_->notes.add("tiles that LDtk repeats or slices are stretched", excerpt(entity["__identifier"].text()));
  const Region region = region_of(part);
  const std::uint32_t picture = file_->add(Picture{file_->art.part_of(sheet, region), region.size, in_cells(filled),
                                                   share_at(definition, "tileOpacity"), is_missing});
  layer_of(DrawnLayer::Kind::objects).tiles.push_back({{}, picture, file_->last_placement()});
}

}  // namespace gridwright::foreign
