#include "engine/publish/decoration_diff.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "engine/base/text.hpp"
#include "engine/formats/decoration_json.hpp"

namespace gridwright {
namespace {

using LabelledLayers = std::vector<std::pair<std::string, const DecorationLayer*>>;

/// Those with the same name are numbered.
LabelledLayers labelled(const std::vector<DecorationLayer>& layers) {
  LabelledLayers all;
  std::map<std::string, int> seen;
  for (const DecorationLayer& layer : layers) {
    const std::string name = layer.name.empty() ? "layer" : layer.name;
    const int number = ++seen[name];
    all.emplace_back(number > 1 ? fmt::format("{} ({})", name, number) : name, &layer);
  }
  return all;
}

const DecorationLayer* find_layer(const LabelledLayers& layers, const std::string& label) {
  const auto found = std::ranges::find(layers, label, &LabelledLayers::value_type::first);
  return found != layers.end() ? found->second : nullptr;
}

std::string tile_count(const DecorationLayer& layer) {
  long long count = 0;
  layer.tiles.each([&](Cell /*cell*/, Tile /*tile*/) { ++count; });
  return counted(count, "tile");
}

Value tile_name(Tile tile) { return tile.empty() ? Value() : tile.sheet.text() + " " + tile_text(tile); }

LevelChange layer_change(const std::string& field, Value before, Value after) {
  return {.field = "decoration." + field, .before = std::move(before), .after = std::move(after)};
}

void compare_layers(const std::string& label, const DecorationLayer& before, const DecorationLayer& after,
                    std::vector<LevelChange>& changes) {
  const Value settings = layer_settings(after);
  const Value old_settings = layer_settings(before);
  for (const auto& [key, value] : old_settings.members()) {
    if (value != settings[key]) changes.push_back(layer_change(fmt::format("{}.{}", label, key), value, settings[key]));
  }
  constexpr std::size_t kMostListed = 20;
  std::vector<Cell> cells;
  std::size_t count = 0;
  after.tiles.each_difference(before.tiles, [&](Cell cell) {
    if (++count <= kMostListed) cells.push_back(cell);
  });
  if (count > kMostListed) {
    changes.push_back(
        layer_change(label, tile_count(before), fmt::format("{}, {} cells changed", tile_count(after), count)));
    return;
  }
  std::ranges::sort(cells, reads_before);
  for (const Cell cell : cells) {
    changes.push_back(layer_change(fmt::format("{} at [{}, {}]", label, cell.x, cell.y),
                                   tile_name(before.tiles.at(cell)), tile_name(after.tiles.at(cell))));
  }
}

}  // namespace

std::vector<LevelChange> diff_decoration(const std::vector<DecorationLayer>& before,
                                         const std::vector<DecorationLayer>& after) {
  const LabelledLayers first = labelled(before);
  const LabelledLayers second = labelled(after);
  std::vector<LevelChange> changes;
  Value::List old_order;
  Value::List new_order;
  for (const auto& [label, layer] : first) {
    if (const DecorationLayer* partner = find_layer(second, label)) {
      old_order.emplace_back(label);
      compare_layers(label, *layer, *partner, changes);
    } else {
      changes.push_back(layer_change(label, tile_count(*layer), {}));
    }
  }
  for (const auto& [label, layer] : second) {
    if (find_layer(first, label) != nullptr) {
      new_order.emplace_back(label);
    } else {
      changes.push_back(layer_change(label, {}, tile_count(*layer)));
    }
  }
  if (old_order != new_order) changes.push_back(layer_change("order", Value::list(old_order), Value::list(new_order)));
  return changes;
}

}  // namespace gridwright
