#include "engine/interchange/tiled/tiled_own_decoration.hpp"

#include <algorithm>

#include "engine/formats/decoration_json.hpp"
#include "engine/interchange/foreign/matching.hpp"

namespace gridwright::foreign {

Value own_note(const Value& owner) {
  Properties properties;
  for (const Value& property : owner["properties"].items()) {
    if (property["name"] == kOwnProperty) properties.set(std::string(kOwnProperty), property["value"]);
  }
  return own_property(properties);
}

Tile own_tile(std::uint32_t gid, const Tilesets& tilesets) {
  const int global = static_cast<int>(gid & std::uint32_t{kLargestTileId});
  auto owner = tilesets.upper_bound(global);
  if (owner == tilesets.begin()) return {};
  const Value& note = (--owner)->second->note;
  if (!note["sheet"].is_text()) return {};
  std::int64_t number = global - owner->first;
  if (const Value::List& numbers = note["numbers"].items(); !numbers.empty())
    number = number < std::ssize(numbers) ? numbers[static_cast<std::size_t>(number)].integer().value_or(-1) : -1;
  if (number < 0 || number > kLargestTileId)
    throw Refusal("tile id " + std::to_string(global) + " is past its tileset");
  return {Symbol(note["sheet"].text()), static_cast<int>(number), flips_of(gid)};
}

void keep_own_layer(DecorationLayer layer, Map& map, File& file) {
  std::size_t tiles = 0;
  layer.tiles.each([&](Cell cell, Tile /*tile*/) {
    ++tiles;
    if (std::max(std::abs(cell.x), std::abs(cell.y)) > kFarthestTile)
      throw Refusal("a tile is too far from the corner");
  });
  file.spend(tiles);
  if (map.decoration.size() == kMostDecorationLayers) throw Refusal("the map has too many layers");
  map.decoration.push_back(std::move(layer));
}

bool take_noted_layers(const Value& note, Map& map, File& file) {
  if (!note["layers"].is_list()) return false;
  Result<std::vector<DecorationLayer>> layers = decoration_from_value(note["layers"]);
  if (!layers) throw Refusal("its property: " + layers.error().text());
  for (DecorationLayer& layer : *layers) keep_own_layer(std::move(layer), map, file);
  return true;
}

DecorationLayer own_layer(DecorationLayer style, const Value& note, Vec2 offset) {
  using Place = DecorationLayer::Place;
  style.place = note["place"] == "under" ? Place::under : (note["place"] == "over" ? Place::over : Place::ground);
  const auto within = [](double cells) { return std::clamp<double>(cells, -kFarthestTile, kFarthestTile); };
  style.offset = {within(offset.x), within(offset.y)};
  return style;
}

}  // namespace gridwright::foreign
