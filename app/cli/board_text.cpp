#include "app/cli/board_text.hpp"

#include <fmt/core.h>

#include <map>

#include "engine/base/text.hpp"
#include "engine/level/from_state.hpp"
#include "engine/level/traits.hpp"
#include "engine/rules/bodies.hpp"
#include "engine/rules/damage.hpp"
#include "engine/rules/holding.hpp"

namespace gridwright::cli {
namespace {

/// The traits that draw on the whole board, by their components' names.
using Drawers = std::map<std::string_view, const Traits*>;

char glyph_at(const World& world, Cell cell, Drawers& drawers) {
  Glyph best{' ', std::numeric_limits<int>::max()};
  each_covering(world, cell, [&](Entity entity) {
    for (const Schema* schema : world.components_of(entity)) {
      const Traits* traits = schema->traits;
      if (traits == nullptr) continue;
      if (traits->draw_text != nullptr) drawers[schema->name] = traits;
      const Glyph glyph = traits->glyph_of != nullptr ? traits->glyph_of(world, entity) : traits->glyph;
      if (glyph.symbol != 0 && glyph.rank < best.rank) best = glyph;
    }
  });
  return best.on_exit != 0 && world.any_at<Exit>(cell) ? best.on_exit : best.symbol;
}

}  // namespace

std::string board_text(const State& state) {
  const Size size = state.world().size();
  std::vector<std::string> rows;
  Drawers drawers;
  for (int y = 0; y < size.height; ++y) {
    std::string& row = rows.emplace_back();
    for (int x = 0; x < size.width; ++x) row += glyph_at(state.world(), {x, y}, drawers);
  }
  for (const auto& [name, traits] : drawers) traits->draw_text(state, rows);
  return '|' + join(rows, "|\n|") + '|';
}

std::string status_text(const State& state) {
  std::string text = fmt::format("turn {}, score {}, {}", state.turn(), state.score(), status_name(state.status()));
  if (const auto* health = state.world().try_get<Health>(state.agent())) {
    text += fmt::format(", health {}/{}", health->health, health->max_health);
  }
  for (const Readout::Figure& figure : read_out(state).figures)
    text += fmt::format(", {} {}", figure.name, figure.amount);
  for (const Pocket pocket : {Pocket::inventory, Pocket::status}) {
    std::vector<std::string> labels;
    for (const Entity held : holdings(state.world(), state.agent(), pocket))
      labels.push_back(entity_label(state, held));
    if (!labels.empty())
      text += fmt::format("; {}: {}", pocket == Pocket::inventory ? "items" : "effects", join(labels, ", "));
  }
  return printable(text);
}

}  // namespace gridwright::cli
