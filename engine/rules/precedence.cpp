#include "engine/rules/precedence.hpp"

#include "engine/base/json.hpp"
#include "engine/ecs/field_value.hpp"
#include "engine/rules/state.hpp"

namespace gridwright {
namespace {

/// What rules read comes first, since boxes that differ only in the rest are interchangeable.
std::pair<std::string, std::string> description(const State& state, Entity entity) {
  const World& world = state.world();
  std::pair<std::string, std::string> texts;
  for (const Schema* schema : world.components_of(entity)) {
    if (schema->id == component_id<Order>) continue;
    std::string& text = state.setup().promises.of(*schema).unread ? texts.second : texts.first;
    text += schema->name;
    for (const Field& field : schema->fields) text += ' ' + to_json(read_field(field, world.row(entity, schema->id)));
    text += '\n';
  }
  return texts;
}

}  // namespace

[[gnu::noinline]] std::strong_ordering compare_contents(const State& state, Entity a, Entity b) {
  return description(state, a) <=> description(state, b);
}

[[gnu::noinline]] bool goes_before(const State& state, Entity a, Entity b) {
  if (a == b) return false;
  const World& world = state.world();
  if (world.cell_of(a) != world.cell_of(b)) return reads_before(world.cell_of(a), world.cell_of(b));
  if (world.has<Agent>(a) != world.has<Agent>(b)) return world.has<Agent>(a);
  return std::pair(description(state, a), state.order(a)) < std::pair(description(state, b), state.order(b));
}

}  // namespace gridwright
