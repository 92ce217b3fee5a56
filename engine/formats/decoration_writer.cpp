#include <algorithm>
#include <map>

#include "engine/formats/decoration_json.hpp"

namespace gridwright {
namespace {

/// Gathers the tiles of one row, from left to right.
class RowWriter {
 public:
  explicit RowWriter(int first_x) : next_x_(first_x) {}

  void add(int x, Tile tile, const std::vector<Symbol>& sheets) {
    if (x != next_x_ || tile != tile_) {
      flush(sheets);
      append(".", x - next_x_);
      tile_ = tile;
    }
    ++count_;
    next_x_ = x + 1;
  }

  std::string finish(const std::vector<Symbol>& sheets) {
    flush(sheets);
    return std::move(text_);
  }

 private:
  void flush(const std::vector<Symbol>& sheets) {
    if (count_ == 0) return;
    const auto sheet = std::ranges::find(sheets, tile_.sheet) - sheets.begin();
    append((sheet > 0 ? std::to_string(sheet) + ":" : "") + tile_text(tile_), std::exchange(count_, 0));
  }

  void append(const std::string& word, int times) {
    constexpr int kShortestRun = 4;
    for (int i = 0; i < (times < kShortestRun ? times : 1); ++i) text_.append(text_.empty() ? "" : " ").append(word);
    if (times >= kShortestRun) text_ += "*" + std::to_string(times);
  }

  std::string text_;
  Tile tile_;
  int count_ = 0;
  int next_x_;
};

void write_tiles(const TileGrid& tiles, Value& object) {
  std::map<std::string_view, std::size_t> uses;
  Cell origin;
  int last_y = 0;
  tiles.each([&](Cell cell, Tile tile) {
    ++uses[tile.sheet.text()];
    origin = {std::min(origin.x, cell.x), std::min(origin.y, cell.y)};
    last_y = std::max(last_y, cell.y);
  });
  // The sheet that is used most needs no prefix. The others go by name, so that painting seldom renumbers them.
  const auto most = std::ranges::max_element(uses, {}, [](const auto& use) { return use.second; });
  std::vector<Symbol> sheets{Symbol(most->first)};
  Value::List names{most->first};
  uses.erase(most);
  for (const auto& [name, count] : uses) {
    sheets.emplace_back(name);
    names.emplace_back(name);
  }

  std::vector<RowWriter> writers(static_cast<std::size_t>(last_y - origin.y + 1), RowWriter(origin.x));
  tiles.each(
      [&](Cell cell, Tile tile) { writers[static_cast<std::size_t>(cell.y - origin.y)].add(cell.x, tile, sheets); });
  Value::List rows;
  for (RowWriter& writer : writers) rows.emplace_back(writer.finish(sheets));
  object.set("sheets", Value::list(std::move(names)));
  if (origin != Cell{}) object.set("origin", Value::list({origin.x, origin.y}));
  object.set("rows", Value::list(std::move(rows)));
}

}  // namespace

std::string tile_text(Tile tile) {
  std::string text = std::to_string(tile.number);
  if ((tile.flips & Tile::kFlipX) != 0) text += 'x';
  if ((tile.flips & Tile::kFlipY) != 0) text += 'y';
  if ((tile.flips & Tile::kFlipDiagonal) != 0) text += 'd';
  return text;
}

Value layer_settings(const DecorationLayer& layer) {
  constexpr std::array kPlaces{"under", "ground", "over"};
  return Value::object({{"name", layer.name},
                        {"place", kPlaces.at(static_cast<std::size_t>(layer.place))},
                        {"visible", layer.is_visible},
                        {"opacity", layer.opacity},
                        {"tint", colour_text(layer.tint)},
                        {"offset", Value::list({layer.offset.x, layer.offset.y})},
                        {"step", Value::list({layer.step.x, layer.step.y})},
                        {"repeat_x", layer.repeats_x},
                        {"repeat_y", layer.repeats_y}});
}

Value decoration_to_value(const std::vector<DecorationLayer>& layers) {
  const Value defaults = layer_settings({});
  Value::List list;
  for (const DecorationLayer& layer : layers) {
    Value& object = list.emplace_back(layer_settings(layer));
    std::erase_if(object.members(), [&](const Value::Member& member) { return member.value == defaults[member.key]; });
    if (!layer.tiles.empty()) write_tiles(layer.tiles, object);
  }
  return Value::list(std::move(list));
}

}  // namespace gridwright
