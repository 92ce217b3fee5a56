#include "engine/level/from_state.hpp"

#include <fmt/core.h>

#include <functional>
#include <map>
#include <set>

#include "engine/base/json.hpp"
#include "engine/ecs/field_value.hpp"
#include "engine/level/looks.hpp"
#include "engine/level/own_rules.hpp"
#include "engine/level/resolver.hpp"
#include "engine/rules/holding.hpp"
#include "engine/rules/identity.hpp"

namespace gridwright {
namespace {

using Finish = std::function<void(Piece&, Entity)>;
using IdOf = std::function<std::string(Entity)>;

Piece read_piece(const State& state, Entity entity, const IdOf& id_of, const Finish& finish) {
  const World& world = state.world();
  Piece piece;
  piece.id = id_of(entity);
  piece.prefab = state.origin(entity).prefab.text();
  for (const Schema* schema : world.components_of(entity)) {
    if (schema->id == component_id<Position> || schema->id == component_id<Held> || schema->id == component_id<Kind>)
      continue;
    const Word* stored = world.row(entity, schema->id);
    Row row(stored, stored + schema->defaults.size());
    for (const Field& field : schema->fields) {
      if (field.type == FieldType::link) {
        const auto target = load_field<Entity>(field, stored);
        if (world.alive(target)) piece.set_target(*schema, field, id_of(target));
        store_field(field, row.data(), Entity{});
      } else if (field.type == FieldType::held) {
        for (const Entity held : holdings(world, entity, pocket_of(*schema))) {
          piece.held.push_back({schema, read_piece(state, held, id_of, finish)});
        }
      }
    }
    piece.components.push_back({schema, std::move(row)});
  }
  if (finish) finish(piece, entity);
  return piece;
}

void list_with_holdings(const World& world, Entity entity, std::vector<Entity>& out) {
  out.push_back(entity);
  for (const Pocket pocket : {Pocket::inventory, Pocket::status}) {
    if (world.row(entity, pocket_schema(pocket).id) == nullptr) continue;
    for (const Entity held : holdings(world, entity, pocket)) list_with_holdings(world, held, out);
  }
}

/// What reading the new level would go by, and so what must be kept from it.
struct Survey {
  bool needs_order = false;
  std::map<std::uint32_t, std::string> new_ids;  ///< By entity index.
  /// The mutual links that name each entity, by its index.
  std::multimap<std::uint32_t, std::pair<const Schema*, const Field*>> suitors;
};

void note_links(const World& world, Entity entity, const Schema& schema, std::vector<Entity>& linked, Survey& result) {
  for (const Field& field : schema.fields) {
    if (field.type != FieldType::link) continue;
    const auto target = load_field<Entity>(field, world.row(entity, schema.id));
    if (!world.alive(target)) continue;
    linked.push_back(target);
    if (field.mutual) result.suitors.insert({target.index, {&schema, &field}});
  }
}

Survey survey(const State& state) {
  const World& world = state.world();
  std::vector<Entity> as_read;
  for (int y = 0; y < world.size().height; ++y) {
    for (int x = 0; x < world.size().width; ++x) {
      for (const Entity entity : state.entities_at({x, y})) list_with_holdings(world, entity, as_read);
    }
  }
  Survey result;
  std::set<std::string> ids;
  std::map<std::string_view, std::uint32_t> last_of_kind;
  std::vector<Entity> linked;
  for (const Entity entity : as_read) {
    const Origin origin = state.origin(entity);
    ids.insert(origin.id.text());
    for (const Schema* schema : world.components_of(entity)) {
      if (!state.setup().promises.of(*schema).unordered) {
        std::uint32_t& last = last_of_kind[schema->ordered_with.empty() ? schema->name : schema->ordered_with];
        result.needs_order |= std::exchange(last, origin.order) > origin.order;
      }
      if (schema->id != component_id<Held>) note_links(world, entity, *schema, linked, result);
    }
  }
  int number = 0;
  for (const Entity target : linked) {
    if (!state.origin(target).id.empty() || result.new_ids.contains(target.index)) continue;
    const std::string stem = state.origin(target).prefab.empty() ? "entity" : state.origin(target).prefab.text();
    std::string id;
    while (!ids.insert(id = stem + std::to_string(++number)).second) {
    }
    result.new_ids[target.index] = id;
  }
  return result;
}

/// A mutual link whose target is gone would be read back as a link to whoever names its entity. Naming itself keeps it
/// leading nowhere.
void keep_unpaired(Piece& piece, Entity entity, const Survey& found) {
  for (auto [suitor, end] = found.suitors.equal_range(entity.index); suitor != end; ++suitor) {
    const auto [schema, field] = suitor->second;
    if (piece.find(*schema) != nullptr && piece.target(*field).empty()) piece.set_target(*schema, *field, piece.id);
  }
}

template <class Rule>
RuleChoice choice_of(const Rule& rule, const Word* parameters) {
  RuleChoice choice{rule.name};
  if (rule.parameters == nullptr) return choice;
  for (const Field& field : rule.parameters->fields) {
    Value value = read_field(field, parameters);
    // A key that says nothing must not make the file one that older programs refuse.
    if (field.file_version == 1 || value != read_field(field, rule.parameters->defaults.data()))
      choice.parameters.set(field.name, std::move(value));
  }
  return choice;
}

Level settings_of(const State& state, const Level& source) {
  const Setup& setup = state.setup();
  Level level = source;
  level.board = Board(state.world().size());
  level.move = choice_of(setup.move, setup.move_parameters.data());
  level.objective = choice_of(setup.objective, state.objective_row());
  level.judge = setup.judge;
  level.seed = setup.seed;
  level.turn_limit = setup.turn_limit;
  level.turn = state.turn();
  level.score = state.score();
  // Rules that run at the start have run, and must not run again.
  if (setup.program != nullptr) level.rules = without_opening(*setup.program);
  level.stars.reset();
  level.minimum.reset();
  level.solution.reset();
  return level;
}

}  // namespace

Level from_state(const State& state, const Level& source, const Catalog& catalog) {
  const Resolver resolver(source, catalog);
  const Survey found = survey(state);
  const IdOf id_of = [&](Entity entity) {
    const auto made = found.new_ids.find(entity.index);
    return made != found.new_ids.end() ? made->second : state.origin(entity).id.text();
  };
  const Finish finish = [&](Piece& piece, Entity entity) {
    keep_unpaired(piece, entity, found);
    piece.remove(schema_of<Order>());
    if (!found.needs_order || piece.all_promise(&Promises::unordered, state.setup().promises)) return;
    piece.add(schema_of<Order>()).row = to_row(Order{static_cast<int>(state.order(entity))});
  };

  Level level = settings_of(state, source);
  std::map<std::string, Stack> shared;
  for (int y = 0; y < level.size().height; ++y) {
    for (int x = 0; x < level.size().width; ++x) {
      std::vector<EntitySpec> specs;
      std::string text;
      for (const Entity entity : state.entities_at({x, y})) {
        specs.push_back(resolver.shorten(read_piece(state, entity, id_of, finish)));
        text += to_json(spec_to_value(specs.back()));
      }
      level.board.set({x, y}, shared.try_emplace(std::move(text), std::move(specs)).first->second);
    }
  }
  return level;
}

Piece piece_of(const State& state, Entity entity) {
  return read_piece(
      state, entity, [&](Entity other) { return state.origin(other).id.text(); }, nullptr);
}

std::string entity_label(const State& state, Entity entity) {
  if (entity == State::kGameEntity) return "game";
  const Origin origin = state.origin(entity);
  if (!origin.id.empty()) return origin.id.text();
  const auto* appearance = state.world().try_get<Appearance>(entity);
  const Symbol kind = origin.prefab.empty() && appearance != nullptr ? appearance->name : origin.prefab;
  return fmt::format("{} #{}", kind.empty() ? "entity" : kind.text(), origin.order);
}

}  // namespace gridwright
