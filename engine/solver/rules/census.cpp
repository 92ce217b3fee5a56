#include "engine/solver/rules/census.hpp"

#include <algorithm>
#include <set>

#include "engine/ecs/field_value.hpp"
#include "engine/language/effects.hpp"
#include "engine/rules/bodies.hpp"
#include "engine/rules/holding.hpp"

namespace gridwright {
namespace {

constexpr std::size_t kMostSorts = 64;

class CensusTaker {
 public:
  explicit CensusTaker(const State& start)
      : start_(&start), world_(&start.world()), program_(start.setup().program.get()), counts_(1) {
    census_.program = program_;
    census_.prefabs.emplace_back();
    census_.scenery.resize(world_->size().area());
  }

  std::optional<Census> run() && {
    count_pieces();
    if (counts_.size() > kMostSorts) return std::nullopt;
    note_components();
    census_.live |= census_.spawned;
    census_.machines = (census_.machines | census_.spawned) & census_.live & ~Census::kAgent;
    census_.is_plain &= counts_[0].pieces <= 1 && with<Footprint>() == 0;
    census_.pushable = with<Pushable>();
    census_.maybe_solid = with<Blocking>() | census_.pushable | census_.machines;
    census_.solid = (with_only(component_id<Blocking>) | with_only(component_id<Pushable>)) & ~census_.machines;
    census_.heavy = with<Blocking>() | census_.pushable | with<Collidable>();
    census_.bodies = census_.maybe_solid | census_.heavy;
    match_names();
    return std::move(census_);
  }

 private:
  struct Count {
    std::vector<int> kinds{};
    std::size_t pieces = 0;
    std::vector<std::size_t> having{};  ///< By component.
  };

  static Sorts bit(std::size_t sort) { return sort < kMostSorts ? Sorts{1} << sort : 0; }

  std::size_t add(Symbol prefab, bool is_agent) {
    std::vector<Symbol>& prefabs = census_.prefabs;
    const auto sort = static_cast<std::size_t>(
        is_agent ? 0 : std::find(prefabs.begin() + 1, prefabs.end(), prefab) - prefabs.begin());
    if (sort > kMostSorts) return kMostSorts;
    if (sort == prefabs.size()) {
      prefabs.push_back(prefab);
      counts_.emplace_back();
    }
    Count& count = counts_[sort];
    if (count.pieces++ == 0 || is_agent) count.kinds.push_back(program_->kind_named(prefab));
    count.having.resize(world_->table_count());
    census_.all |= bit(sort);
    return sort;
  }

  void count_pieces() {
    const Size size = world_->size();
    const std::vector<Origin>& origins = start_->setup().scenery_origins;
    scenery_sorts_.resize(origins.size());
    for (unsigned cell = 0; cell < size.area(); ++cell) {
      for (const std::uint32_t slot : world_->scenery_at(size.cell(cell))) {
        scenery_sorts_[slot] = add(origins[slot].prefab, false);
        census_.scenery[cell] |= bit(scenery_sorts_[slot]);
      }
      census_.fixed |= census_.scenery[cell];
    }
    census_.at_start = census_.scenery;
    live_sorts_.assign(world_->slot_count(), kMostSorts);
    world_->each_live<Kind>([&](Entity piece) {
      const Sorts sort =
          bit(live_sorts_[piece.index] = add(world_->get<Kind>(piece).prefab, world_->has<Agent>(piece)));
      census_.live |= sort;
      if (!world_->has<Position>(piece)) return;
      Sorts& here = census_.at_start[size.number(world_->cell_of(piece))];
      census_.stacked |= here & sort;
      here |= sort;
    });
    for (const Blueprint& blueprint : start_->setup().blueprints) {
      const bool is_agent = std::ranges::any_of(
          blueprint.components, [](const auto& component) { return component.first->id == component_id<Agent>; });
      blueprint_sorts_.push_back(add(blueprint.prefab, is_agent));
      census_.live |= bit(blueprint_sorts_.back());
      census_.is_plain &= !is_agent;
    }
  }

  std::size_t sort_of(Entity piece) const { return (piece.is_scenery() ? scenery_sorts_ : live_sorts_)[piece.slot()]; }

  void note_components() {
    for (ComponentId id = 0; id < static_cast<ComponentId>(world_->table_count()); ++id) {
      const Schema* schema = world_->schema(id);
      if (schema == nullptr || world_->count(id) == 0) continue;
      for (const Entity piece : world_->entities_with(id)) note(sort_of(piece), *schema, world_->row(piece, id));
    }
    for (std::size_t i = 0; i < blueprint_sorts_.size(); ++i) {
      for (const auto& [schema, row] : start_->setup().blueprints[i].components)
        note(blueprint_sorts_[i], *schema, row.data());
    }
  }

  void note(std::size_t sort, const Schema& schema, const Word* row) {
    if (sort < kMostSorts) ++counts_[sort].having[schema.id];
    if (schema.id == component_id<Position> || schema.id == component_id<Kind>) return;
    const Setup& setup = start_->setup();
    const Promises promises = setup.promises.of(schema);
    // A rule's own reading has been taken off the level's promise.
    const bool is_named = std::ranges::count(program_->named_components, &schema) > 0;
    if (!(is_named ? schema.promises : promises).unread ||
        std::ranges::count(setup.move.reads.components, &schema) > 0 ||
        std::ranges::count(setup.objective.reads.components, &schema) > 0) {
      census_.read |= bit(sort);
    }
    if ((!promises.still && !promises.only_moved) || schema.id == component_id<Held>) census_.machines |= bit(sort);
    for (const Field& field : schema.fields) {
      if (field.names_prefab) census_.spawned |= census_.of_prefab(load_field<Symbol>(field, row));
      if (field.type != FieldType::link) continue;
      if (const auto target = load_field<Entity>(field, row); world_->alive(target)) {
        census_.read |= bit(sort_of(target));
        if (field.changes_target) census_.machines |= bit(sort_of(target));
      }
    }
  }

  template <class Test>
  Sorts those(Test test) const {
    Sorts sorts = 0;
    each_sort(census_.all, [&](std::size_t sort) { sorts |= test(counts_[sort]) ? bit(sort) : 0; });
    return sorts;
  }
  Sorts with(ComponentId id) const {
    return those([&](const Count& count) { return count.having[id] > 0; });
  }
  template <class T>
  Sorts with() const {
    return with(component_id<T>);
  }
  Sorts with_only(ComponentId id) const {
    return those([&](const Count& count) { return count.having[id] == count.pieces; });
  }

  /// An assignment adds the component to a piece that lacks it.
  std::set<const Schema*> find_assigned() const {
    std::set<const Schema*> assigned;
    const auto note_puts = [&](const std::vector<language::Put>& puts) {
      for (const language::Put& put : puts) {
        if (put.braces < 0) continue;
        for (const language::FieldClause& clause : program_->braces[static_cast<std::size_t>(put.braces)].clauses)
          assigned.insert(program_->fields[static_cast<std::size_t>(clause.field)].schema);
      }
    };
    for (const language::Rule& rule : program_->rules) {
      for (const language::Variant& variant : rule.variants) {
        language::each_cell(variant, [&](const language::CellPattern& cell) {
          note_puts(cell.puts);
          note_puts(cell.pool);
        });
      }
    }
    return assigned;
  }

  /// Play adds some built-in components, but none that stands still and has a prefab.
  Sorts may_gain(const Schema& schema) const {
    if (schema.id >= component_type_count() || schema.id == component_id<Agent> || schema.promises.only_moved) return 0;
    if (!schema.promises.still) return census_.machines | (census_.all & Census::kAgent);
    if (program_->kind_named(Symbol(schema.name)) >= 0) return 0;
    return census_.machines | (schema.id != component_id<Blocking> ? census_.all & Census::kAgent : 0);
  }

  void match_names() {
    census_.assigned = find_assigned();
    std::vector<Sorts> maybe_having;
    for (const Schema* schema : program_->named_components) {
      const Sorts changing = may_gain(*schema);
      maybe_having.push_back(with(schema->id) | changing | (census_.assigned.contains(schema) ? census_.live : 0));
      census_.surely_having.push_back(with_only(schema->id) & ~changing);
    }
    for (const language::Selector& selector : program_->selectors) {
      const auto is_of_kind = [&](int kind) { return selector.matches({kind}); };
      Sorts may = those([&](const Count& count) { return std::ranges::any_of(count.kinds, is_of_kind); });
      Sorts must = those([&](const Count& count) { return std::ranges::all_of(count.kinds, is_of_kind); });
      each_sort(selector.components, [&](std::size_t component) {
        may |= maybe_having[component];
        must |= census_.surely_having[component];
      });
      census_.maybe_matched.push_back(may);
      census_.surely_matched.push_back(must);
    }
    if (program_->has_layers) each_sort(census_.all, [&](std::size_t sort) { find_layers(sort, maybe_having); });
  }

  void find_layers(std::size_t sort, const std::vector<Sorts>& maybe_having) {
    const auto join = [&](int layer) {
      if (layer < 0) return;
      census_.layers.resize(std::max(census_.layers.size(), static_cast<std::size_t>(layer) + 1));
      census_.layers[static_cast<std::size_t>(layer)] |= bit(sort);
    };
    for (const int kind : counts_[sort].kinds) {
      language::PieceClass least{kind};
      for (std::size_t i = 0; i < maybe_having.size(); ++i)
        least.components |= (census_.surely_having[i] & bit(sort)) != 0 ? Word{1} << i : 0;
      join(program_->layer_of(least));
      for (std::size_t i = 0; i < maybe_having.size(); ++i) {
        const int layer = program_->layer_of({kind, least.components | Word{1} << i});
        if ((maybe_having[i] & bit(sort)) == 0 || layer == program_->layer_of(least)) continue;
        join(layer);
        census_.is_plain = false;
      }
    }
  }

  const State* start_;
  const World* world_;
  const language::Program* program_;
  Census census_;
  std::vector<Count> counts_;
  std::vector<std::size_t> scenery_sorts_;  ///< By slot, as are the next.
  std::vector<std::size_t> live_sorts_;
  std::vector<std::size_t> blueprint_sorts_;
};

}  // namespace

std::optional<Census> Census::of(const State& start) { return CensusTaker(start).run(); }

Sorts Census::layer_mates(Sorts sorts) const {
  Sorts mates = 0;
  for (const Sorts layer : layers) mates |= (layer & sorts) != 0 ? layer : 0;
  return mates;
}

}  // namespace gridwright
