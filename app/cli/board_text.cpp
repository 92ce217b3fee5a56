#include "app/cli/board_text.hpp"

#include <fmt/core.h>

#include "engine/base/text.hpp"
#include "engine/level/from_state.hpp"
#include "engine/rules/damage.hpp"
#include "engine/rules/holding.hpp"

namespace gridwright::cli {
namespace {

struct Glyph {
  std::string_view component;
  char plain;
  char on_exit = plain;
};

/// A cell shows the first of these that anything on it has.
constexpr std::array<Glyph, 21> kGlyphs{
    {{"agent", '@', '+'}, {"pushable", '$', '*'}, {"pathfinding", 'C'}, {"moving", 'M'},      {"locked", 'D'},
     {"blocking", '#'},   {"lethal_damage", '!'}, {"damage", '^'},      {"key", 'k'},         {"required", 'R'},
     {"speed", 'b'},      {"immunity", 's'},      {"phasing", 'g'},     {"collectible", 'c'}, {"portal", 'O'},
     {"bounce_pad", '='}, {"poison_cloud", '%'},  {"exit", '.'},        {"collidable", 'x'},  {"rewardable", '\''},
     {"position", ' '}}};

char glyph_at(const State& state, Cell cell) {
  const World& world = state.world();
  const auto* best = &kGlyphs.back();
  world.each_at(cell, [&](Entity entity) {
    for (const Schema* schema : world.components_of(entity)) {
      best = std::find_if(kGlyphs.begin(), best, [&](const Glyph& glyph) { return glyph.component == schema->name; });
    }
  });
  return world.any_at<Exit>(cell) ? best->on_exit : best->plain;
}

}  // namespace

std::string board_text(const State& state) {
  const Size size = state.world().size();
  std::vector<std::string> rows;
  for (int y = 0; y < size.height; ++y) {
    std::string& row = rows.emplace_back("|");
    for (int x = 0; x < size.width; ++x) row += glyph_at(state, {x, y});
    row += '|';
  }
  return join(rows, "\n");
}

std::string status_text(const State& state) {
  std::string text = fmt::format("turn {}, score {}, {}", state.turn(), state.score(), status_name(state.status()));
  if (const auto* health = state.world().try_get<Health>(state.agent())) {
    text += fmt::format(", health {}/{}", health->health, health->max_health);
  }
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
