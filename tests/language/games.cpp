#include "tests/language/games.hpp"

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/ecs/field_value.hpp"
#include "tests/support/random_rules.hpp"

namespace gridwright::testing {
namespace {

/// The first is drawn over the others.
const std::vector<std::pair<char, std::string>>& drawn_prefabs() {
  static const std::vector<std::pair<char, std::string>> prefabs{
      {'@', "agent"}, {'P', "pawn"}, {'$', "box"},   {'r', "rock"}, {'z', "sleeper"}, {'#', "wall"},  {'A', "apple"},
      {'B', "berry"}, {'o', "gem"},  {'m', "mark"},  {'k', "key"},  {'C', "core"},    {'^', "spike"}, {'~', "lava"},
      {'D', "door"},  {'H', "gate"}, {'_', "plate"}, {'i', "ice"},  {'O', "pit"},     {'E', "exit"}};
  return prefabs;
}

char symbol_at(const State& state, Cell cell) {
  const std::vector<Entity> here = state.entities_at(cell);
  for (const auto& [symbol, prefab] : drawn_prefabs()) {
    const auto is_one = [&, &name = prefab](Entity entity) { return state.origin(entity).prefab.text() == name; };
    if (std::ranges::any_of(here, is_one)) return symbol;
  }
  return '.';
}

}  // namespace

Level game(const Lines& rows, const Lines& rules, const Symbols& more) {
  Symbols symbols = more;
  for (const auto& [symbol, prefab] : drawn_prefabs()) {
    if (symbol != '@') symbols.insert({symbol, {EntitySpec::of(prefab)}});
  }
  for (char digit = '3'; digit <= '9'; ++digit)
    symbols.insert({digit, {EntitySpec::of("box").set("tile", "value", digit - '0')}});
  Level level = board(rows, symbols);
  level.objective = {};
  level.rules = rules;
  add_rule_pieces(level);
  return level;
}

std::string picture(const State& state) {
  const Size size = state.world().size();
  Lines rows(static_cast<std::size_t>(size.height));
  for (unsigned number = 0; number < size.area(); ++number)
    rows[static_cast<std::size_t>(size.cell(number).y)] += symbol_at(state, size.cell(number));
  return join(rows, "/");
}

std::string after(const Level& level, std::string_view letters) { return picture(play(level, letters)); }

std::string kinds_at(const State& state, Cell cell) {
  Lines kinds;
  state.world().each_at(cell, [&](Entity entity) { kinds.emplace_back(state.origin(entity).prefab.text()); });
  std::erase(kinds, "floor");
  std::ranges::sort(kinds);
  return join(kinds, " ");
}

Value field_at(const State& state, Cell cell, std::string_view component, std::string_view field) {
  for (const Entity entity : state.entities_at(cell)) {
    for (const Schema* schema : state.world().components_of(entity)) {
      if (schema->name == component) return read_field(*schema->find(field), state.world().row(entity, schema->id));
    }
  }
  return {};
}

StepOutcome act(State& state, std::string_view action) { return step(state, must(state.actions().parse(action))); }

}  // namespace gridwright::testing
