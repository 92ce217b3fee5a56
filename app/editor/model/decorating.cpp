#include "app/editor/model/decorating.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "engine/level/project.hpp"

namespace gridwright::editor {
namespace {

/// Lists the layers as they are drawn, and returns where one of them went.
std::size_t sort_layers(Level& level, std::size_t followed) {
  const std::vector<std::size_t> order = drawing_order(level);
  std::ranges::stable_sort(level.decoration, {}, &DecorationLayer::place);
  return static_cast<std::size_t>(std::ranges::find(order, followed) - order.begin());
}

}  // namespace

std::size_t layer_within(const Level& level, std::size_t layer) {
  return level.decoration.empty() ? 0 : std::min(layer, level.decoration.size() - 1);
}

std::vector<std::size_t> drawing_order(const Level& level) {
  std::vector<std::size_t> order(level.decoration.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, {}, [&](std::size_t i) { return level.decoration[i].place; });
  return order;
}

std::size_t add_decoration_layer(Level& level, std::size_t over) {
  std::vector<DecorationLayer>& layers = level.decoration;
  DecorationLayer layer;
  for (std::size_t number = layers.size() + 1;
       layer.name.empty() || std::ranges::count(layers, layer.name, &DecorationLayer::name) > 0; ++number)
    layer.name = "Layer " + std::to_string(number);
  const std::size_t place = layers.empty() ? 0 : layer_within(level, over) + 1;
  if (place > 0) layer.place = layers[place - 1].place;
  layers.insert(layers.begin() + static_cast<std::ptrdiff_t>(place), std::move(layer));
  return place;
}

std::size_t move_decoration_layer(Level& level, std::size_t layer, bool upwards) {
  using Place = DecorationLayer::Place;
  std::vector<DecorationLayer>& layers = level.decoration;
  layer = sort_layers(level, layer);
  const std::size_t next = upwards ? layer + 1 : layer - 1;
  Place& place = layers.at(layer).place;
  if (next < layers.size() && layers[next].place == place) {
    std::swap(layers[layer], layers[next]);
    return next;
  }
  if (upwards) {
    place = place == Place::under ? Place::ground : Place::over;
  } else {
    place = place == Place::over ? Place::ground : Place::under;
  }
  return layer;
}

std::size_t place_decoration_layer(Level& level, std::size_t layer, DecorationLayer::Place place) {
  std::vector<DecorationLayer>& layers = level.decoration;
  if (layers.at(layer).place == place) return layer;
  layers[layer].place = place;
  const auto moved = layers.begin() + static_cast<std::ptrdiff_t>(layer);
  std::rotate(moved, moved + 1, layers.end());
  return sort_layers(level, layers.size() - 1);
}

Size layer_extent(const DecorationLayer& layer, Size board) {
  const auto count = [](int length, double offset, double step) {
    return static_cast<int>(std::clamp(std::ceil((length - offset) / step - 1e-9), 0.0, 1.0 * kLargestSide));
  };
  return {count(board.width, layer.offset.x, layer.step.x), count(board.height, layer.offset.y, layer.step.y)};
}

const TextureMap* art_with_sheet(const Level& level, const std::string& sheet) {
  if (has_own_sheet(level, sheet)) return level.art.get();
  const TextureMap* shared = level.membership ? level.membership->project->art.get() : nullptr;
  return shared != nullptr && shared->find_sheet(sheet) != nullptr ? shared : nullptr;
}

Sheet portable(const TextureMap& map, Sheet sheet) {
  const auto complete = [&](std::string& path) {
    if (!path.empty()) path = map.path_on_disk(path);
  };
  complete(sheet.path);
  for (auto& [number, tile] : sheet.tiles) complete(tile.path);
  return sheet;
}

bool has_own_sheet(const Level& level, const std::string& sheet) {
  return level.art.get() != nullptr && level.art.get()->find_sheet(sheet) != nullptr;
}

bool paints_with(const Level& level, const std::string& sheet) {
  const Symbol wanted(sheet);
  bool found = false;
  for (const DecorationLayer& layer : level.decoration)
    layer.tiles.each([&](Cell /*cell*/, Tile tile) { found = found || tile.sheet == wanted; });
  return found;
}

void keep_sheet(Level& level, const Sheet& sheet) {
  if (has_own_sheet(level, sheet.name)) return;
  TextureMap art = level.art.get() != nullptr ? *level.art.get() : TextureMap{};
  art.sheets.push_back(sheet);
  level.art = SharedArt(std::move(art));
}

int renumbered(int tile, int old_columns, int new_columns) {
  return static_cast<int>(
      std::min<std::int64_t>(std::int64_t{tile / old_columns} * new_columns + tile % old_columns, kLargestTileNumber));
}

void move_painted_sheet(Level& level, const SheetMove& move) {
  const Symbol old_name(move.from);
  const Symbol new_name(move.to);
  for (DecorationLayer& layer : level.decoration) {
    TileGrid(layer.tiles).each([&](Cell cell, Tile tile) {
      if (tile.sheet != old_name) return;
      const bool goes = move.to.empty() || tile.number % move.old_columns >= move.new_columns;
      layer.tiles.set(
          cell,
          goes ? Tile{} : Tile{new_name, renumbered(tile.number, move.old_columns, move.new_columns), tile.flips});
    });
  }
}

void restore_painted_sheet(Level& level, const std::vector<DecorationLayer>& earlier, const std::string& sheet) {
  const Symbol name(sheet);
  std::vector<DecorationLayer>& layers = level.decoration;
  for (std::size_t i = 0; i < earlier.size(); ++i) {
    const bool has_stayed = i < layers.size() && layers[i].name == earlier[i].name;
    const auto layer = has_stayed ? layers.begin() + static_cast<std::ptrdiff_t>(i)
                                  : std::ranges::find(layers, earlier[i].name, &DecorationLayer::name);
    if (layer == layers.end()) continue;
    earlier[i].tiles.each([&](Cell cell, Tile tile) {
      if (tile.sheet == name && layer->tiles.at(cell).empty()) layer->tiles.set(cell, tile);
    });
  }
}

}  // namespace gridwright::editor
