#include "app/editor/model/inspection.hpp"

#include <algorithm>

#include "app/editor/model/linking.hpp"
#include "app/editor/model/sharing.hpp"
#include "app/editor/model/specs.hpp"
#include "engine/ecs/field_value.hpp"

namespace gridwright::editor {
namespace {

/// The level's definition of a prefab, or one that would replace a built-in and change nothing.
Prefab definition_of(const Level& level, const std::string& name) {
  const Prefab* own = level.find_prefab(name);
  return own != nullptr ? *own : Prefab{name, EntitySpec::of(name)};
}

/// Applies an edit at the end of a path through held entities, if the path leads anywhere.
void edit_held(const Resolver& resolver, EntitySpec& spec, const Piece* base, std::span<const Subject::HeldStep> path,
               const SubjectEdit& edit) {
  if (path.empty()) return edit(spec, base);
  std::vector<EntitySpec> held = held_specs(resolver, spec, base, path.front().pocket);
  if (path.front().index >= held.size()) return;
  EntitySpec& item = held[path.front().index];
  const EntitySpec before = item;
  edit_held(resolver, item, resolver.prefab(item.prefab), path.subspan(1), edit);
  if (item != before) set_held_specs(spec, base, path.front().pocket, held);
}

}  // namespace

std::vector<Inspected> inspect(const Document& document, const Subject& subject) {
  const Resolver& resolver = document.resolver();
  std::vector<Inspected> entities;
  const SubjectEdit collect = [&](const EntitySpec& spec, const Piece* base) {
    const Piece* as_prefab = subject.prefab && subject.held.empty() ? resolver.prefab(*subject.prefab) : nullptr;
    entities.push_back({spec, as_prefab != nullptr ? *as_prefab : resolver.resolve(spec), base});
  };
  if (subject.prefab) {
    Prefab definition = definition_of(document.level(), *subject.prefab);
    if (resolver.prefab(definition.name) != nullptr)
      edit_held(resolver, definition.spec, resolver.base_of(definition), subject.held, collect);
    return entities;
  }
  std::unordered_map<const EntitySpec*, std::optional<std::size_t>> seen;
  for (const Spot spot : document.selection()) {
    const auto [entry, is_new] = seen.try_emplace(&document.spec(spot));
    if (is_new) {
      const std::size_t place = entities.size();
      EntitySpec spec = document.spec(spot);
      edit_held(resolver, spec, resolver.prefab(spec.prefab), subject.held, collect);
      if (entities.size() > place) entry->second = place;
    } else if (const std::optional<std::size_t> place = entry->second) {
      ++entities[*place].count;
    }
  }
  return entities;
}

void modify(const Document& document, Draft& draft, const Subject& subject, const SubjectEdit& edit) {
  const Resolver& resolver = document.resolver();
  Level& level = draft.level;
  if (subject.prefab) {
    Prefab definition = definition_of(level, *subject.prefab);
    edit_held(resolver, definition.spec, resolver.base_of(definition), subject.held, edit);
    const auto own = std::ranges::find(level.prefabs, definition.name, &Prefab::name);
    const bool changes_nothing = definition.spec == EntitySpec::of(definition.name);
    if (own == level.prefabs.end()) {
      if (changes_nothing) return;
      level.prefabs.push_back(std::move(definition));
      mark_shared(level, {.prefab = *subject.prefab});
    } else if (changes_nothing && !is_variation(level, {.prefab = *subject.prefab})) {
      level.prefabs.erase(own);
    } else {
      *own = std::move(definition);
    }
    return;
  }
  // Cells that shared a stack still do. The old stack is kept, so that its identity stays its own.
  std::map<std::pair<const void*, std::size_t>, std::pair<Stack, Stack>> edited;
  for (const Spot spot : document.selection()) {
    const Stack stack = level.board.at(spot.cell);
    const auto [entry, is_new] = edited.try_emplace({stack.identity(), spot.index});
    if (is_new) {
      edit_spec(level, spot,
                [&](EntitySpec& spec) { edit_held(resolver, spec, resolver.prefab(spec.prefab), subject.held, edit); });
      entry->second = {stack, level.board.at(spot.cell)};
    }
    level.board.set(spot.cell, entry->second.second);
  }
}

std::vector<EntitySpec> held_specs(const Resolver& resolver, const EntitySpec& spec, const Piece* base, Pocket pocket) {
  const Schema& schema = pocket_schema(pocket);
  std::vector<EntitySpec> held;
  if (const Value& own = spec.components[schema.name][schema.fields.front().name]; own.is_list()) {
    for (const Value& item : own.items()) held.push_back(spec_from_value(item));
  } else if (base != nullptr) {
    for (const Piece::Holding& holding : base->held) {
      if (holding.pocket == &schema) held.push_back(resolver.shorten(holding.piece));
    }
  }
  return held;
}

void set_held_specs(EntitySpec& spec, const Piece* base, Pocket pocket, const std::vector<EntitySpec>& held) {
  Value list = Value::list();
  for (const EntitySpec& item : held) list.items().push_back(spec_to_value(item));
  set_field(spec, base, pocket_schema(pocket), pocket_schema(pocket).fields.front(), list);
}

FieldSummary summarise(const std::vector<Inspected>& entities, const Schema& schema, const Field& field) {
  FieldSummary summary;
  for (const Inspected& entity : entities) {
    const Value value = entity.piece.value(*entity.piece.find(schema), field);
    if (&entity == &entities.front()) summary.value = value;
    summary.mixed = summary.mixed || value != summary.value;
    const Piece::Component* inherited = entity.base != nullptr ? entity.base->find(schema) : nullptr;
    const Value otherwise =
        inherited != nullptr ? entity.base->value(*inherited, field) : read_field(field, schema.defaults.data());
    summary.overridden = summary.overridden || value != otherwise;
  }
  return summary;
}

std::optional<std::string> set_id(Document& document, const Subject& subject, const std::string& id) {
  const std::vector<Inspected> entities = inspect(document, subject);
  if (subject.prefab || entities.size() != 1 || entities.front().count != 1)
    return "Only a single entity can be given an id.";
  const std::string old_id = entities.front().spec.id;
  if (id == old_id) return std::nullopt;
  if (document.index().has_id(id)) return "Another entity already has the id \"" + id + "\".";
  document.edit("Set id", [&](Draft& draft) {
    modify(document, draft, subject, [&](EntitySpec& spec, const Piece* /*base*/) { spec.named(id); });
    // If the old id was used twice, links stay with the entity that keeps it.
    LevelIndex index;
    index.update(draft.level.board, document.resolver());
    if (!old_id.empty() && !id.empty() && !index.has_id(old_id))
      rename_id(document.resolver(), draft.level, old_id, id);
  });
  return std::nullopt;
}

}  // namespace gridwright::editor
