#include <algorithm>
#include <cmath>
#include <set>

#include "engine/base/json.hpp"
#include "engine/render/decoration_budget.hpp"
#include "engine/render/marks.hpp"
#include "engine/render/painter.hpp"

namespace gridwright {
namespace {

constexpr double kMostTilesAtOnce = 4'000'000;
constexpr std::size_t kMostExtents = 4096;
/// Keeps a tile that only touches the view out of it.
constexpr double kHairline = 1e-9;

/// A stretch along one axis, in the board's cells.
struct Interval {
  double from = 0;
  double to = 0;
};

int whole_cells(double cells) { return static_cast<int>(std::clamp(cells, -1e9, 1e9)); }

/// The first and last copy of a tile that show in the view, counted from the tile itself.
std::pair<int, int> copies_in(Interval view, double start, double length, bool repeats) {
  const int first = whole_cells(std::floor((view.from - start) / length + kHairline));
  const int last = whole_cells(std::ceil((view.to - start) / length - kHairline)) - 1;
  return repeats ? std::pair(first, last) : std::pair(std::max(first, 0), std::min(last, 0));
}

/// The tiles in a box, row by row, by whichever way looks at fewer cells, for as long as `visit` returns true.
template <class Visit>
void each_tile_within(const TileGrid& tiles, std::size_t count, Cell first, Cell last, Visit visit) {
  if (first.x > last.x || first.y > last.y) return;
  if ((1.0 + last.x - first.x) * (1.0 + last.y - first.y) > 16.0 * static_cast<double>(count)) {
    std::vector<std::pair<Cell, Tile>> found;
    tiles.each([&](Cell cell, Tile tile) {
      if (cell.x >= first.x && cell.x <= last.x && cell.y >= first.y && cell.y <= last.y)
        found.emplace_back(cell, tile);
    });
    std::ranges::sort(found, reads_before, &std::pair<Cell, Tile>::first);
    for (const auto& [cell, tile] : found) {
      if (!visit(cell, tile)) return;
    }
    return;
  }
  for (int y = first.y; y <= last.y; ++y) {
    for (int x = first.x; x <= last.x; ++x) {
      if (const Tile tile = tiles.at({x, y}); !tile.empty() && !visit(Cell{x, y}, tile)) return;
    }
  }
}

/// For telling tiles apart quickly. Its order differs from run to run.
using TileKey = std::tuple<std::uintptr_t, int, int>;
TileKey key_of_tile(Tile tile) {
  return {reinterpret_cast<std::uintptr_t>(&tile.sheet.text()), tile.number, tile.flips};
}

/// Rounded as Tiled rounds it, so that a map looks the same to the last bit.
Rgba layer_colour(const DecorationLayer& layer) {
  Rgba colour = layer.tint;
  colour.alpha =
      static_cast<std::uint8_t>(colour.alpha * static_cast<int>(std::clamp(layer.opacity, 0.0, 1.0) * 256) / 256);
  return colour;
}

}  // namespace

DrawItem Painter::tile_item(Tile tile, double seconds) {
  const Sheet* sheet = sheet_named(tile.sheet.text());
  const Sprite sprite = sheet != nullptr ? frame_of(*sheet, tile.number, seconds, {}) : nullptr;
  Vec2 size{1, 1};
  Vec2 corner;
  if (sheet != nullptr) {
    const Size cell = sheet->cell_pixels();
    Size pixels = sprite ? sprite->size : sheet->tile;
    if ((tile.flips & Tile::kFlipDiagonal) != 0) std::swap(pixels.width, pixels.height);
    size = {1.0 * pixels.width / cell.width, 1.0 * pixels.height / cell.height};
    corner = {1.0 * sheet->offset.x / cell.width, 1.0 * sheet->offset.y / cell.height};
  }
  const unsigned flips = sprite ? tile.flips : 0;
  Affine place{corner - Vec2{0, size.y}, {size.x, 0}, {0, size.y}};
  if ((flips & Tile::kFlipX) != 0) place = {place.origin + place.right, place.right * -1, place.down};
  if ((flips & Tile::kFlipY) != 0) place = {place.origin + place.down, place.right, place.down * -1};
  if ((flips & Tile::kFlipDiagonal) != 0) std::swap(place.right, place.down);
  return {
      .sprite = sprite ? sprite : sprites_.placeholder(tile.sheet.text()), .place = place, .piece = DrawItem::kNoPiece};
}

const Painter::Extent& Painter::extent_of(const DecorationLayer& layer) {
  const auto [named, others] = extents_.equal_range(layer.name);
  const auto known = std::find_if(named, others, [&](const auto& each) { return each.second.tiles == layer.tiles; });
  if (known != others) return known->second;
  // While a layer is painted, an earlier version of it is widened by what has changed.
  Extent earlier = named != others ? named->second : Extent{};
  if (extents_.size() >= kMostExtents) extents_.clear();
  if (constexpr std::size_t kMostOfOneName = 32; extents_.count(layer.name) >= kMostOfOneName)
    extents_.erase(layer.name);
  Extent& extent = extents_.emplace(layer.name, std::move(earlier))->second;
  const TileGrid before = std::exchange(extent.tiles, layer.tiles);
  const auto reach = [&](Tile tile) {
    const Rectangle box = bounds_of(tile_item(tile, 0));
    extent.least = {std::min(extent.least.x, box.x), std::min(extent.least.y, box.y)};
    extent.most = {std::max(extent.most.x, box.x + box.width), std::max(extent.most.y, box.y + box.height)};
  };
  // Measuring is not showing.
  const std::optional<double> next_frame = next_frame_;
  std::set<TileKey> seen;
  Tile last;
  const auto add = [&](Cell cell, Tile tile) {
    if (tile.empty()) return;
    if (extent.count++ == 0) extent.first = extent.last = cell;
    extent.first = {std::min(extent.first.x, cell.x), std::min(extent.first.y, cell.y)};
    extent.last = {std::max(extent.last.x, cell.x), std::max(extent.last.y, cell.y)};
    if (std::exchange(last, tile) == tile || !seen.insert(key_of_tile(tile)).second) return;
    reach(tile);
    const Sheet* sheet = sheet_named(tile.sheet.text());
    if (sheet == nullptr || !sheet->tiles.contains(tile.number)) return;
    for (const Frame frame : sheet->tiles.at(tile.number).frames) reach({tile.sheet, frame.tile, tile.flips});
  };
  if (before.empty()) {
    layer.tiles.each(add);
  } else {
    layer.tiles.each_difference(before, [&](Cell cell) { add(cell, layer.tiles.at(cell)); });
  }
  next_frame_ = next_frame;
  return extent;
}

DrawList Painter::draw_decoration(const DecorationLayer& layer, Size /*board*/, Cell first, Cell last, double seconds) {
  const Rgba colour = layer_colour(layer);
  if (!layer.is_visible || colour.alpha == 0 || layer.tiles.empty() || std::min(layer.step.x, layer.step.y) <= 0)
    return {};
  const Extent& extent = extent_of(layer);
  const Vec2 low = as_vector(first - Cell{});
  const Vec2 high = as_vector(last - Cell{}) + Vec2{1, 1};
  const Vec2 from = low - layer.offset - extent.most;
  const Vec2 to = high - layer.offset - extent.least;
  Cell start = extent.first;
  Cell end = extent.last;
  if (!layer.repeats_x) {
    start.x = std::max(start.x, whole_cells(std::floor(from.x / layer.step.x)));
    end.x = std::min(end.x, whole_cells(std::ceil(to.x / layer.step.x)));
  }
  if (!layer.repeats_y) {
    start.y = std::max(start.y, whole_cells(std::floor(from.y / layer.step.y) - 1));
    end.y = std::min(end.y, whole_cells(std::ceil(to.y / layer.step.y)));
  }

  DrawList list;
  std::map<TileKey, DrawItem> items;
  const DecorationBudget budget({last.x - first.x + 1, last.y - first.y + 1}, this);
  const auto most = static_cast<std::size_t>(std::min(budget.tiles_left(), kMostTilesAtOnce));
  each_tile_within(layer.tiles, extent.count, start, end, [&](Cell cell, Tile tile) {
    DrawItem& known = items[key_of_tile(tile)];
    if (!known.sprite) known = tile_item(tile, seconds);
    const Vec2 foot = layer.offset + Vec2{cell.x * layer.step.x, (cell.y + 1.0) * layer.step.y};
    const Rectangle box = bounds_of(known);
    const auto [left, right] = copies_in({low.x, high.x}, foot.x + box.x, box.width, layer.repeats_x);
    const auto [top, bottom] = copies_in({low.y, high.y}, foot.y + box.y, box.height, layer.repeats_y);
    for (int y = top; left <= right && y <= bottom; ++y) {
      for (int x = left; x <= right; ++x) {
        DrawItem& item = list.emplace_back(known);
        item.place.origin = item.place.origin + foot + Vec2{x * box.width, y * box.height};
        item.colour = colour;
        // One too many, so that a picture's budget runs out too.
        if (list.size() > most) return false;
      }
    }
    return true;
  });
  if (list.size() > most)
    sprites_.report({"", "", "the layer " + excerpt(layer.name) + " has too many tiles to draw them all"});
  return list;
}

}  // namespace gridwright
