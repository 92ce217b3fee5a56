#include "engine/pieces/kit.hpp"

#include "engine/base/json.hpp"
#include "engine/level/from_state.hpp"

namespace gridwright {

void Kit::add_prefabs(std::string_view json) {
  const Value all = *parse_json(json);
  for (const auto& [name, components] : all.members()) prefabs.push_back({name, {.components = components}});
}

void draw_area(std::vector<Cell> cells, Rgba colour, std::uint8_t strength, BoardArt& art) {
  constexpr double kLine = 0.05;
  const auto faded = [&](std::uint8_t alpha) { return Rgba{colour.red, colour.green, colour.blue, alpha}; };
  std::ranges::sort(cells, reads_before);
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
  for (const Cell cell : cells) {
    art.add_over(cell, band({0, 0.5}, {1, 0.5}, 1, faded(strength)));
    for (const Offset side : kDirections) {
      if (std::ranges::binary_search(cells, cell + side, reads_before)) continue;
      art.add_over(cell, band(towards(side, 0.5 - kLine), towards(side, 0.5), 1, faded(190)));
    }
  }
}

std::string obstacle_label(const State& state, Entity obstacle) {
  return obstacle ? entity_label(state, obstacle) : "the edge of the board";
}

}  // namespace gridwright
