#include "engine/level/to_state.hpp"

#include <algorithm>
#include <numeric>
#include <unordered_map>
#include <unordered_set>

#include "engine/ecs/field_value.hpp"
#include "engine/language/systems.hpp"
#include "engine/level/design_marks.hpp"
#include "engine/level/own_rules.hpp"
#include "engine/level/slot_census.hpp"
#include "engine/level/spawns.hpp"
#include "engine/level/validate.hpp"
#include "engine/rules/derived.hpp"
#include "engine/rules/holding.hpp"
#include "engine/rules/identity.hpp"

namespace gridwright {
namespace {

/// Builds a world from a valid level.
class Builder {
 public:
  Builder(const Level& level, const Resolver& resolver)
      : level_(&level),
        resolver_(&resolver),
        rules_(rules_for(level, resolver)),
        program_(program_of(level, resolver)),
        present_(component_type_count() + resolver.own_components().size()),
        spawns_(resolver) {}

  State build() && {
    // 1. List every entity, in entity order.
    level_->board.each_stack([this](Cell cell, const Stack& stack) {
      for (const Piece& piece : resolver_->resolve(stack)) list(piece, cell, kNoHolder, nullptr);
    });
    if (program_ != nullptr) add_made_prefabs(*program_, spawns_);
    for (const auto& [name, piece] : spawns_.prefabs()) note_needs(*piece);
    std::vector<std::uint32_t> order(entries_.size());
    std::iota(order.begin(), order.end(), 0U);
    if (present_[component_id<Order>]) {
      std::ranges::stable_sort(order, {},
                               [&](std::uint32_t i) { return entries_[i].piece->get<Order>().value_or(Order{}).rank; });
    }

    // 2. Choose the systems. Only if all of them keep to their own pieces can the rest be scenery.
    auto setup = std::make_shared<Setup>(settings());
    const Objective& objective = setup->objective;
    const bool is_tracked = objective.tracks != nullptr && present_[objective.tracks->id];
    // A system may need the objective's parameters, and then runs only where the level sets one.
    if (is_tracked &&
        !objective.parameters->equal(setup->objective_parameters.data(), objective.parameters->defaults.data()))
      present_[objective.parameters->id] = true;
    Lifecycle lifecycle(*rules_, level_->judge, [this](const Schema& schema) { return present_[schema.id]; });
    const bool may_freeze = lifecycle.all_promise(&SystemPromises::contained);
    if (may_freeze && program_ != nullptr) drop_needless_order(setup->promises);
    if (may_freeze && program_ != nullptr) choose_slots(*setup, lifecycle);

    // 3. Give out handles, so that links can point forwards.
    auto scenery = std::make_shared<Scenery>(level_->size(), resolver_->own_components().size());
    setup->live_origins.emplace_back();
    for (std::uint32_t rank = 0; rank < order.size(); ++rank) {
      Entry& entry = entries_[order[rank]];
      const bool frozen = may_freeze && entry.holder == kNoHolder &&
                          entry.piece->all_promise(&Promises::still, setup->promises) &&
                          !changed_ids_.contains(entry.piece->id) && !standing_of(*entry.piece).may_change;
      entry.entity =
          frozen ? scenery->create(entry.cell) : Entity{static_cast<std::uint32_t>(setup->live_origins.size()), 1};
      (frozen ? setup->scenery_origins : setup->live_origins)
          .push_back({Symbol(entry.piece->id), prefab_symbol(*entry.piece), rank + 1});
      index_links(entry);
    }

    // 4. Write the rows.
    for (const Entry& entry : entries_) {
      if (!entry.entity.is_scenery()) continue;
      each_row(*entry.piece, [&](const Schema& schema, const Word* row) { scenery->add(entry.entity, schema, row); });
    }
    scenery->finish();
    World world(std::move(scenery));
    for (std::size_t i = 0; i < setup->live_origins.size(); ++i) world.create();
    world.emplace(State::kGameEntity, Game{.score = level_->score, .turn = level_->turn});
    if (is_tracked) world.write(State::kGameEntity, *objective.parameters, setup->objective_parameters.data());
    for (const Entry& entry : entries_) {
      if (!entry.entity.is_scenery()) write_live(world, entry);
    }
    for (const auto& [name, piece] : spawns_.prefabs())
      setup->blueprints.push_back(blueprint_of(name, *piece, setup->promises));
    State state(std::move(world), setup, std::move(lifecycle));
    if (program_ != nullptr || !setup->blueprints.empty()) setup->identities = identities_in(state);
    if (program_ != nullptr) language::open_game(state, *setup);
    return state;
  }

 private:
  static constexpr std::size_t kNoHolder = ~std::size_t{0};

  struct Entry {
    const Piece* piece;
    Cell cell;
    std::size_t holder;
    const Schema* pocket;
    Entity entity{};
  };

  /// What a piece is to the level's own rules.
  struct Standing {
    bool is_seen = false;
    bool may_change = false;
  };

  Standing standing_of(const Piece& piece) {
    if (program_ == nullptr) return {};
    const auto [known, is_new] = standings_.try_emplace(&piece);
    if (!is_new) return known->second;
    const language::PieceClass seen = class_of(*program_, piece);
    const auto [alike, is_first] = standings_by_class_.try_emplace({seen.kind, seen.components});
    if (is_first) alike->second = {program_->sees(seen), program_->may_change(seen)};
    return known->second = alike->second;
  }

  /// Else each order in which rules can make such pieces would be a state of its own.
  void drop_needless_order(ComponentPromises& promises) const {
    const auto is_present = [this](const std::string& name) {
      const Schema* schema = rules_->find_component(name);
      return schema != nullptr && present_[schema->id];
    };
    for (const Schema* schema : resolver_->components()) {
      if (schema->ordered_for.empty() || std::ranges::any_of(schema->ordered_for, is_present)) continue;
      Promises own = promises.of(*schema);
      own.unordered = true;
      promises.set(*schema, own);
    }
  }

  Blueprint blueprint_of(const std::string& name, const Piece& piece, const ComponentPromises& promises) {
    Blueprint blueprint{Symbol(name), {}, true};
    each_row(piece, [&](const Schema& schema, const Word* row) {
      blueprint.components.emplace_back(&schema, Row(row, row + schema.defaults.size()));
      blueprint.is_loose = blueprint.is_loose && is_loose(schema, promises);
    });
    if (program_ != nullptr) blueprint.components.emplace_back(&schema_of<Kind>(), to_row(Kind{blueprint.prefab}));
    return blueprint;
  }

  std::vector<Identity> identities_in(const State& start) const {
    // A checkpoint's board stands in for every equal one, and must not lose their ids.
    const bool keeps_ids = program_ != nullptr && program_->commands.checkpoint && program_->commands.restart;
    return find_identities(start, [&](Entity entity) {
      return start.world().has<MustUse>(entity) || (keeps_ids && !start.origin(entity).id.empty());
    });
  }

  /// Keeps the pieces in slots, if they and the rules allow it.
  void choose_slots(Setup& setup, Lifecycle& lifecycle) {
    SlotCensus census(*level_, *resolver_, program_, setup.promises);
    if (!std::ranges::all_of(entries_, [&](const Entry& entry) { return census.add(*entry.piece, entry.cell); }))
      return;
    setup.slot_rules = census.rules(lifecycle, spawns_);
    if (setup.slot_rules != nullptr)
      lifecycle =
          lifecycle.narrowed([](const Schema& /*schema*/) { return true; },
                             [this](const System& system) { return language::runs_on_slots(system, *program_); });
  }

  void note_needs(const Piece& piece) {
    for (const Piece::Component& component : piece.components) present_[component.schema->id] = true;
    for (const Piece::Link& link : piece.links) {
      if (link.field->changes_target) changed_ids_.insert(link.target);
    }
  }

  void list(const Piece& piece, Cell cell, std::size_t holder, const Schema* pocket) {
    const std::size_t index = entries_.size();
    entries_.push_back({&piece, cell, holder, pocket});
    note_needs(piece);
    each_spawn(piece, [this](const Schema& /*schema*/, const Field& /*field*/, const std::string& name) {
      spawns_.add(name);
    });

    if (holder != kNoHolder) present_[component_id<Held>] = true;
    for (const Piece::Holding& holding : piece.held) list(holding.piece, cell, index, holding.pocket);
  }

  Setup settings() const {
    const Ruleset& rules = *rules_;
    Problems none;
    Setup setup;
    setup.move = *rules.find_move(level_->move.name);
    setup.move_parameters = resolve_parameters(setup.move.parameters, level_->move.parameters, "/move", none);
    setup.objective = *rules.find_objective(level_->objective.name);
    setup.objective_parameters =
        resolve_parameters(setup.objective.parameters, level_->objective.parameters, "/objective", none);
    setup.judge = level_->judge;
    setup.seed = level_->seed;
    setup.seed_text = level_->seed_text.value_or(std::to_string(level_->seed));
    setup.turn_limit = level_->turn_limit;
    setup.first_turn = level_->turn;
    setup.own_components = resolver_->own_components();
    setup.derived = std::make_shared<DerivedData>();
    setup.pace = rules.pace;
    setup.actions = rules.actions();
    for (const Action action : program_ != nullptr ? program_->actions.all() : std::span<const Action>()) {
      if (!program_->actions[action].is_offered) setup.actions.withhold(action);
    }
    setup.promises = rules.promises();
    setup.program = program_;
    if (rules_.use_count() > 0) setup.own_rules = rules_;
    return setup;
  }

  Symbol prefab_symbol(const Piece& piece) {
    const auto [entry, is_new] = prefab_symbols_.try_emplace(piece.prefab);
    if (is_new) entry->second = Symbol(piece.prefab);
    return entry->second;
  }

  void index_links(const Entry& entry) {
    if (!entry.piece->id.empty()) by_id_[entry.piece->id] = entry.entity;
    for (const Piece::Link& link : entry.piece->links) {
      if (link.field->mutual) first_naming_.try_emplace({link.field, link.target}, entry.entity);
    }
  }

  Entity link_target(const Piece& piece, const Field& field) const {
    const std::string target = piece.target(field);
    if (!target.empty()) return by_id_.contains(target) ? by_id_.at(target) : Entity{};
    const auto partner = first_naming_.find({&field, piece.id});
    return partner != first_naming_.end() ? partner->second : Entity{};
  }

  template <class Write>
  void each_row(const Piece& piece, Write write) {
    for (const auto& [schema, row] : piece.components) {
      row_ = row;
      for (const Field& field : schema->fields) {
        if (field.type == FieldType::link) store_field(field, row_.data(), link_target(piece, field));
      }
      write(*schema, row_.data());
    }
  }

  void write_live(World& world, const Entry& entry) {
    each_row(*entry.piece, [&](const Schema& schema, const Word* row) { world.write(entry.entity, schema, row); });
    // Loot goes without, so that the solver can still leave it out.
    if (program_ != nullptr &&
        (standing_of(*entry.piece).is_seen || !entry.piece->all_promise(&Promises::unread, rules_->promises()))) {
      world.emplace(entry.entity, Kind{prefab_symbol(*entry.piece)});
    }
    if (entry.holder == kNoHolder) {
      world.emplace(entry.entity, Position{entry.cell});
    } else {
      world.emplace(entry.entity, Held{entries_[entry.holder].entity, pocket_of(*entry.pocket)});
    }
  }

  const Level* level_;
  const Resolver* resolver_;
  std::shared_ptr<const Ruleset> rules_;
  std::shared_ptr<const language::Program> program_;
  std::unordered_map<const Piece*, Standing> standings_;
  std::map<std::pair<int, Word>, Standing> standings_by_class_;
  std::vector<bool> present_;
  Spawns spawns_;
  std::unordered_set<std::string_view> changed_ids_;
  std::vector<Entry> entries_;
  std::unordered_map<std::string_view, Entity> by_id_;
  std::unordered_map<std::string_view, Symbol> prefab_symbols_;
  std::map<std::pair<const Field*, std::string_view>, Entity> first_naming_;
  Row row_;
};

}  // namespace

Result<State> to_state(const Level& level, const Catalog& catalog) {
  const Resolver resolver(level, catalog);
  if (std::optional<Error> error = first_error(validate(level, resolver))) return std::move(*error);
  return Builder(level, resolver).build();
}

}  // namespace gridwright
