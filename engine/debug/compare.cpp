#include "engine/debug/compare.hpp"

#include <algorithm>

#include "engine/level/from_state.hpp"

namespace gridwright {
namespace {

std::vector<Entity> entities_that_may_differ(const State& before, const State& after) {
  std::vector<Entity> entities = before.world().live_entities();
  for (const Entity entity : after.world().live_entities()) {
    if (!before.world().alive(entity)) entities.push_back(entity);
  }
  // States share their scenery, rows and all, unless a what-if has edited it.
  const Entity sample = Scenery::entity(0);
  if (before.world().try_get<Position>(sample) != after.world().try_get<Position>(sample)) {
    for (std::uint32_t slot = 0; slot < before.setup().scenery_origins.size(); ++slot) {
      entities.push_back(Scenery::entity(slot));
    }
  }
  before.sort_in_entity_order(entities);
  return entities;
}

void compare_rows(const State& before, const State& after, Entity entity, ComponentId id,
                  std::vector<Difference>& found) {
  const Word* old_row = before.world().row(entity, id);
  const Word* new_row = after.world().row(entity, id);
  if (old_row == new_row) return;
  const Schema& schema = *(old_row != nullptr ? before : after).world().schema(id);
  const bool in_both = old_row != nullptr && new_row != nullptr;
  if (in_both && schema.equal(old_row, new_row)) return;
  const auto add_if_different = [&](const Field* field) {
    const Value old_value = value_at(before, entity, {&schema, field});
    const Value new_value = value_at(after, entity, {&schema, field});
    if (old_value == new_value) return;
    found.push_back({{entity, schema.name, field != nullptr ? field->name : ""},
                     entity_label(old_row != nullptr ? before : after, entity),
                     value_text(old_value),
                     value_text(new_value),
                     whereabouts(before.world(), entity),
                     whereabouts(after.world(), entity)});
  };
  if (!in_both || id == component_id<Position>) return add_if_different(nullptr);
  for (const Field& field : schema.fields) add_if_different(&field);
}

Difference whole_difference(const State& before, const State& after, Entity entity) {
  const bool is_made = after.world().alive(entity);
  const State& state = is_made ? after : before;
  const std::string place = value_text(value_at(state, entity, {&schema_of<Position>()}));
  Difference difference{{entity, schema_of<Position>().name}, entity_label(state, entity),        "",  "",
                        whereabouts(before.world(), entity),  whereabouts(after.world(), entity), true};
  (is_made ? difference.after : difference.before) = place.empty() ? "held" : place;
  return difference;
}

}  // namespace

std::vector<Difference> compare(const State& before, const State& after) {
  std::vector<Difference> found;
  const auto tables = static_cast<ComponentId>(before.world().table_count());
  for (const Entity entity : entities_that_may_differ(before, after)) {
    if (before.world().alive(entity) != after.world().alive(entity)) {
      found.push_back(whole_difference(before, after, entity));
      continue;
    }
    const auto first = std::ssize(found);
    for (ComponentId id = 0; id < tables; ++id) compare_rows(before, after, entity, id, found);
    std::stable_sort(found.begin() + first, found.end(),
                     [](const Difference& a, const Difference& b) { return a.probe.component < b.probe.component; });
  }
  return found;
}

std::vector<Difference> compare(const Recording& recording, Point before, Point after) {
  return compare(recording.state_at(before), recording.state_at(after));
}

std::vector<Cell> cells_touched(const State& state, const Events& events) {
  std::vector<Cell> cells;
  for (const Change& change : events.changes) {
    if (change.schema != nullptr && change.schema->id == component_id<Position>) {
      if (change.has_before()) cells.push_back(from_row<Position>(events.journal->before(change)));
      if (change.has_after()) cells.push_back(from_row<Position>(events.journal->after(change)));
    } else if (const std::optional<Cell> cell = whereabouts(state.world(), change.entity)) {
      cells.push_back(*cell);
    }
  }
  std::ranges::sort(cells, reads_before);
  cells.erase(std::unique(cells.begin(), cells.end()), cells.end());
  return cells;
}

}  // namespace gridwright
