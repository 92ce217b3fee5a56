#include "engine/interchange/foreign/layer_stack.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "engine/base/json.hpp"
#include "engine/formats/decoration_json.hpp"
#include "engine/render/marks.hpp"

namespace gridwright::foreign {
namespace {

std::uint64_t packed_cell(Cell cell) {
  return std::uint64_t{static_cast<std::uint32_t>(cell.y)} << 32U | static_cast<std::uint32_t>(cell.x);
}

}  // namespace

CellBox cells_under(const Affine& frame, Vec2 step) {
  constexpr double kSliver = 1e-6;
  const std::array<Vec2, 4> corners{frame({0, 0}), frame({1, 0}), frame({0, 1}), frame({1, 1})};
  const auto [left, right] = std::ranges::minmax(corners, {}, &Vec2::x);
  const auto [top, bottom] = std::ranges::minmax(corners, {}, &Vec2::y);
  const auto whole = [](double cells) { return static_cast<int>(std::clamp(std::floor(cells), -4e8, 4e8)); };
  return {{whole(left.x / step.x + kSliver), whole(top.y / step.y + kSliver)},
          {whole(right.x / step.x - kSliver), whole(bottom.y / step.y - kSliver)}};
}

void LayerStack::begin(const DrawnLayer& layer) {
  source_ = &layer;
  first_ = layers_.size();
  by_key_.clear();
  tops_ = {};
  blocks_.clear();
}

void LayerStack::add(Cell cell, const Picture& picture, DecorationLayer::Place place) {
  const Vec2 step = source_->style.step;
  const Vec2 size{picture.frame.right.x, picture.frame.down.y};
  const Tile tile = file_->art.sized(picture.tile, picture.pixels,
                                     (picture.tile.flips & Tile::kFlipDiagonal) != 0 ? Vec2{size.y, size.x} : size);
  if (source_->kind == DrawnLayer::Kind::image && !picture.is_missing) {
    const Size scale = file_->art.sheet(tile.sheet).cell_pixels();
    const auto is_off = [](double drawn, double wanted) { return std::abs(drawn - wanted) > 0.02 * wanted; };
    if (is_off(1.0 * picture.pixels.width / scale.width, size.x) ||
        is_off(1.0 * picture.pixels.height / scale.height, size.y))
      file_->notes.add("scaled images are over 2% off their size, as a cell holds a whole number of their pixels",
                       source_->style.name);
  }
  Vec2 offset = picture.frame.origin + Vec2{0, size.y - step.y} - offset_of(file_->art.sheet(tile.sheet));
  if (source_->tiles.size() == 1 && source_->kind >= DrawnLayer::Kind::image)
    offset = offset + as_vector(std::exchange(cell, {}) - Cell{});

  if (std::max({std::abs(offset.x), std::abs(offset.y), std::abs(1.0 * cell.x), std::abs(1.0 * cell.y), step.x}) >
          kFarthestTile ||
      step.x < kLeastLayerStep)
    return file_->notes.add("tiles that lie too far from their layer's corner are not drawn",
                            excerpt(source_->style.name));

  const bool is_stacked = source_->kind == DrawnLayer::Kind::tiles || source_->kind == DrawnLayer::Kind::rule_tiles;
  const CellBox reach = is_stacked ? cells_under(picture.frame, step).moved(cell - Cell{}) : CellBox{cell, cell};
  if (is_stacked && reach.size().area() > 1) file_->spend(4 * reach.size().area());
  const std::optional<std::size_t> index =
      layer_for({place, tidy(offset.x), tidy(offset.y), picture.alpha}, is_stacked ? lowest_for(cell, reach) : first_);
  if (!index || !has_room(*index, cell)) return;
  layers_[*index].tiles.set(cell, tile);
  if (is_stacked) {
    each_cell(reach, [&](Cell under) { tops_[packed_cell(under)] = {*index, cell}; });
  }
}

bool LayerStack::has_room(std::size_t layer, Cell cell) {
  const std::tuple block(layer, (cell.x + kFarthestTile) / TileGrid::kSide, (cell.y + kFarthestTile) / TileGrid::kSide);
  if (blocks_.contains(block)) return true;
  if (file_->decoration_blocks == kMostDecorationBlocks) {
    file_->notes.add("past the limit for decoration, tiles are not drawn", excerpt(source_->style.name));
    return false;
  }
  ++file_->decoration_blocks;
  blocks_.insert(block);
  return true;
}

std::size_t LayerStack::lowest_for(Cell cell, CellBox reach) const {
  std::size_t lowest = first_;
  each_cell(reach, [&](Cell under) {
    if (const auto top = tops_.find(packed_cell(under)); top != tops_.end())
      lowest = std::max(lowest, top->second.layer + (reads_before(top->second.from, cell) ? 0 : 1));
  });
  return lowest;
}

std::optional<std::size_t> LayerStack::layer_for(const Key& key, std::size_t lowest) {
  std::vector<std::size_t>& alike = by_key_[key];
  if (const auto found = std::ranges::lower_bound(alike, lowest); found != alike.end()) return *found;
  if (layers_.size() == kMostDecorationLayers) {
    file_->notes.add(fmt::format("past {} layers of decoration, tiles are drawn in another order or left out",
                                 kMostDecorationLayers),
                     excerpt(source_->style.name));
    return alike.empty() ? std::nullopt : std::optional(alike.back());
  }
  alike.push_back(layers_.size());
  DecorationLayer& layer = layers_.emplace_back(source_->style);
  if (layer.name.empty()) layer.name = "Tiles";
  if (layers_.size() > first_ + 1) layer.name += fmt::format(" ({})", layers_.size() - first_);
  layer.place = std::get<0>(key);
  layer.offset = {std::get<1>(key), std::get<2>(key)};
  layer.opacity = tidy(layer.opacity * std::get<3>(key));
  return alike.back();
}

std::vector<DecorationLayer> LayerStack::take() {
  std::ranges::stable_sort(layers_, {}, &DecorationLayer::place);
  return std::move(layers_);
}

}  // namespace gridwright::foreign
