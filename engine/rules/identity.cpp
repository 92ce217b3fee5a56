#include "engine/rules/identity.hpp"

#include <algorithm>
#include <map>
#include <set>

#include "engine/ecs/field_value.hpp"
#include "engine/rules/holding.hpp"

namespace gridwright {
namespace {

template <class T>
void append_value(std::string& bytes, const T& value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

void append_row(const Schema& schema, const Word* row, std::string& bytes) {
  append_value(bytes, schema.id);
  for (const Field& field : schema.fields) bytes.append(reinterpret_cast<const char*>(row) + field.offset, field.size);
}

/// Pieces of one sort could be taken for each other: those of one kind or, with none, with the same components.
std::string sort_of(std::vector<std::pair<const Schema*, const Word*>> rows) {
  std::ranges::sort(rows, {}, [](const auto& row) { return row.first->id; });
  std::string sort;
  for (const auto& [schema, row] : rows) {
    if (schema->id == component_id<Kind>) return "kind " + from_row<Kind>(row).prefab.text();
    if (schema->id != component_id<Position> && schema->id != component_id<Held> && schema->id != component_id<Order>)
      append_value(sort, schema->id);
  }
  return sort;
}

const std::string& ordering_of(const Schema& schema) {
  return schema.ordered_with.empty() ? schema.name : schema.ordered_with;
}

class IdentityFinder {
 public:
  explicit IdentityFinder(const State& start) : start_(&start), world_(&start.world()), setup_(&start.setup()) {}

  std::vector<Identity> run(const std::function<bool(Entity)>& is_named) && {
    std::vector<Identity> identities(setup_->live_origins.size(), Identity::named);
    survey();
    // From the last, since a piece can give up its place in entity order only if all that it is compared with later do.
    for (auto slot = static_cast<std::uint32_t>(identities.size()); slot-- > 1;) {
      const Entity entity{slot, 1};
      if (!is_named(entity)) identities[slot] = identity_of(entity);
      if (identities[slot] != Identity::named) continue;
      for (const Schema* schema : world_->components_of(entity)) note_named(*schema, entity);
    }
    return identities;
  }

 private:
  struct Sort {
    int count = 0;
    bool is_made = false;
    bool is_linked = false;
  };

  Sort& sort(Entity entity) {
    std::vector<std::pair<const Schema*, const Word*>> rows;
    for (const Schema* schema : world_->components_of(entity))
      rows.emplace_back(schema, world_->row(entity, schema->id));
    return sorts_[sort_of(std::move(rows))];
  }

  void note_links(const Schema& schema, const Word* row) {
    for (const Field& field : schema.fields) {
      if (field.type != FieldType::link || schema.id == component_id<Held>) continue;
      // Its like must stay themselves too: where they share a cell with it, entity order says which a rule takes.
      if (const auto target = load_field<Entity>(field, row); !target.is_scenery() && world_->alive(target))
        sort(target).is_linked = true;
    }
  }

  void note_named(const Schema& schema, Entity entity) {
    if (setup_->promises.of(schema).unordered) return;
    std::uint32_t& last = last_named_[ordering_of(schema)];
    last = std::max(last, start_->order(entity));
  }

  void survey() {
    for (const Entity entity : world_->live_entities()) ++sort(entity).count;
    for (const Blueprint& blueprint : setup_->blueprints) {
      std::vector<std::pair<const Schema*, const Word*>> rows;
      for (const auto& [schema, row] : blueprint.components) {
        rows.emplace_back(schema, row.data());
        note_links(*schema, row.data());
      }
      sorts_[sort_of(std::move(rows))].is_made = true;
    }
    for (ComponentId id = 0; id < static_cast<ComponentId>(world_->table_count()); ++id) {
      const Schema* schema = world_->schema(id);
      if (schema == nullptr) continue;
      const bool links = std::ranges::count(schema->fields, FieldType::link, &Field::type) > 0;
      if (!links && setup_->promises.of(*schema).unordered) continue;
      for (const Entity entity : world_->entities_with(id)) {
        note_links(*schema, world_->row(entity, id));
        if (entity.is_scenery()) note_named(*schema, entity);
      }
    }
  }

  Identity identity_of(Entity entity) {
    const Sort& own = sort(entity);
    if (own.is_linked) return Identity::named;
    bool is_free = true;
    for (const Schema* schema : world_->components_of(entity)) {
      is_free = is_free && is_loose(*schema, setup_->promises);
      if (!setup_->promises.of(*schema).unordered && last_named_[ordering_of(*schema)] > start_->order(entity))
        return Identity::named;
    }
    if (own.is_made) return Identity::makeable;
    return is_free && own.count > 1 && setup_->program != nullptr ? Identity::alike : Identity::named;
  }

  const State* start_;
  const World* world_;
  const Setup* setup_;
  std::map<std::string, Sort> sorts_;
  std::map<std::string, std::uint32_t> last_named_;  ///< In entity order, for each set that is compared by it.
};

}  // namespace

Schema Kind::declare() {
  return describe<Kind>("kind", "What a designer's rules know it as.", {.unordered = true},
                        {field("prefab", &Kind::prefab, "The prefab that it was made from.")});
}

std::vector<Identity> find_identities(const State& start, const std::function<bool(Entity)>& is_named) {
  return IdentityFinder(start).run(is_named);
}

bool is_loose(const Schema& schema, const ComponentPromises& promises) {
  return promises.of(schema).unordered && schema.id != component_id<Held> && schema.id != component_id<Inventory> &&
         schema.id != component_id<Status>;
}

Entity create_last(State& state) {
  World& world = state.world();
  const auto first_made = static_cast<std::uint32_t>(state.setup().live_origins.size());
  std::uint32_t slot = std::max(world.slot_count(), first_made);
  while (slot > first_made && world.slot_version(slot - 1) % 2 == 0) --slot;
  return world.create(slot);
}

void append_rows(const World& world, Entity entity, std::string& bytes) {
  for (ComponentId id = 0; id < static_cast<ComponentId>(world.table_count()); ++id) {
    if (const Word* row = world.row(entity, id)) append_row(*world.schema(id), row, bytes);
  }
}

std::string board_bytes(const State& state, std::span<const Schema* const> skipped) {
  const World& world = state.world();
  const Setup& setup = state.setup();
  const std::vector<Entity> entities = world.live_entities();
  // An anonymous piece whose slot matters is known by its rank among those.
  std::vector<Entity> names(world.slot_count());
  std::uint32_t ranked = 0;
  for (const Entity entity : entities) {
    const auto has_rank = [&](const Schema* schema) {
      return schema->id != component_id<Held> && !is_loose(*schema, setup.promises);
    };
    if (!is_anonymous(setup, entity.index)) {
      names[entity.index] = entity;
    } else if (std::ranges::any_of(world.components_of(entity), has_rank)) {
      names[entity.index] = {ranked++, 0};
    }
  }
  std::vector<std::string> pieces;
  for (const Entity entity : entities) {
    std::string& bytes = pieces.emplace_back();
    append_value(bytes, names[entity.index]);
    for (const Schema* schema : world.components_of(entity)) {
      if (schema->id == component_id<Held>) {
        const auto held = world.get<Held>(entity);
        append_row(*schema, to_row(Held{names.at(held.holder.index), held.pocket}).data(), bytes);
      } else if (schema->id != component_id<Game> && std::ranges::count(skipped, schema) == 0) {
        append_row(*schema, world.row(entity, schema->id), bytes);
      }
    }
  }
  std::ranges::sort(pieces);
  std::string all;
  for (const std::string& piece : pieces) {
    append_value(all, piece.size());
    all += piece;
  }
  return all;
}

}  // namespace gridwright
