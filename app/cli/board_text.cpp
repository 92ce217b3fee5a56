#include "app/cli/board_text.hpp"

#include <fmt/core.h>

#include "engine/base/text.hpp"
#include "engine/ecs/field_value.hpp"
#include "engine/level/from_state.hpp"
#include "engine/pieces/hazards/lasers.hpp"
#include "engine/pieces/items/counters.hpp"
#include "engine/rules/bodies.hpp"
#include "engine/rules/damage.hpp"
#include "engine/rules/holding.hpp"

namespace gridwright::cli {
namespace {

struct Glyph {
  std::string_view component;
  std::string_view symbols;     ///< One, or one for each value of `field`.
  std::string_view field{};     ///< A choice or a boolean of the component.
  std::string_view together{};  ///< Another component that the entity must have.
};

/// A cell shows the first of these that fits anything on it.
// clang-format off
constexpr auto kGlyphs = std::to_array<Glyph>({
    {"agent", "@"}, {"twin", "&"}, {"guard", "G"}, {"bomb", "F", "", "lit"}, {"bomb", "B"}, {"mirror", "/\\", "slant"},
    {"laser", "L"}, {"receiver", "Y"}, {"turret", "T"}, {"pushable", "$"}, {"pathfinding", "C"}, {"moving", "M"},
    {"locked", "D"}, {"gate", "H", "", "blocking"}, {"breakable", "X"}, {"collision", "\"", "", "blocking"},
    {"blocking", "#"}, {"shot", "o"}, {"lethal_damage", "!"}, {"damage", "^"}, {"key", "k"}, {"required", "R"},
    {"speed", "b"}, {"immunity", "s"}, {"phasing", "g"}, {"collectible", "c"}, {"refill", "e"}, {"portal", "O"},
    {"bounce_pad", "="}, {"poison_cloud", "%"}, {"exit", "."}, {"pit", "U"}, {"gate", "h"}, {"launcher", "J"},
    {"conveyor", "AV<>", "facing"}, {"one_way", "udlr", "facing"}, {"plate", "_"}, {"source", "iI", "on", "switch"},
    {"toll", "t"}, {"crumbling", ","}, {"ice", "~"}, {"trigger", "?"}, {"collidable", "x"}, {"counter", "E"},
    {"wire", ":"}, {"rewardable", "'"}});
// clang-format on

char symbol_of(const Glyph& glyph, const Schema& schema, const Word* row) {
  const Field* field = schema.find(glyph.field);
  if (field == nullptr) return glyph.symbols.front();
  if (field->type == FieldType::boolean) return glyph.symbols.at(load_field<bool>(*field, row) ? 1 : 0);
  return glyph.symbols.at(static_cast<std::size_t>(load_field<int>(*field, row)));
}

char glyph_at(const World& world, Cell cell) {
  const auto* best = kGlyphs.end();
  char symbol = ' ';
  each_covering(world, cell, [&](Entity entity) {
    std::vector<const Schema*> schemas = world.components_of(entity);
    // A level's own component may have a built-in's name, but is no such piece.
    std::erase_if(schemas, [](const Schema* schema) { return schema->id >= component_type_count(); });
    for (const auto* glyph = kGlyphs.begin(); glyph < best; ++glyph) {
      const auto schema = std::ranges::find(schemas, glyph->component, &Schema::name);
      if (schema == schemas.end()) continue;
      if (!glyph->together.empty() && std::ranges::count(schemas, glyph->together, &Schema::name) == 0) continue;
      symbol = symbol_of(*glyph, **schema, world.row(entity, (*schema)->id));
      best = glyph;
    }
  });
  if (world.any_at<Exit>(cell) && symbol == '@') return '+';
  return world.any_at<Exit>(cell) && symbol == '$' ? '*' : symbol;
}

/// On bare cells only, so that no piece is hidden.
void draw_beams(const State& state, std::vector<std::string>& rows) {
  std::vector<Cell> cells;
  for (const auto [entity, laser, position] : state.world().view<Laser, Position>()) {
    beam_of(state, entity, cells);
    for (Cell from = position; const Cell cell : cells) {
      char& symbol = rows[static_cast<std::size_t>(cell.y)][static_cast<std::size_t>(cell.x)];
      if (symbol == ' ') symbol = cell.y == from.y ? '-' : '|';
      from = cell;
    }
  }
}

}  // namespace

std::string board_text(const State& state) {
  const Size size = state.world().size();
  std::vector<std::string> rows;
  for (int y = 0; y < size.height; ++y) {
    std::string& row = rows.emplace_back();
    for (int x = 0; x < size.width; ++x) row += glyph_at(state.world(), {x, y});
  }
  draw_beams(state, rows);
  return '|' + join(rows, "|\n|") + '|';
}

std::string status_text(const State& state) {
  std::string text = fmt::format("turn {}, score {}, {}", state.turn(), state.score(), status_name(state.status()));
  if (const auto* health = state.world().try_get<Health>(state.agent())) {
    text += fmt::format(", health {}/{}", health->health, health->max_health);
  }
  for (const Counter& counter : counters_of(state.world()))
    text += fmt::format(", {} {}", counter.name.text(), counter.amount);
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
