#include "engine/analysis/use_detector.hpp"

#include <algorithm>

#include "engine/language/program.hpp"
#include "engine/level/traits.hpp"
#include "engine/play/players.hpp"
#include "engine/rules/bodies.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

std::optional<Cell> cell_if_placed(const World& world, Entity entity) {
  const auto* position = world.try_get<Position>(entity);
  return position != nullptr ? std::optional<Cell>(*position) : std::nullopt;
}

bool is_player_or_pushable(const World& world, Entity entity) {
  return is_player(world, entity) || world.has<Pushable>(entity);
}

}  // namespace

UseDetector::UseDetector(const State& start, Entity piece) : start_(&start.world()), piece_(piece) {
  for (const Phase phase : {Phase::submove, Phase::use_key, Phase::pick_up, Phase::own_action}) {
    for (const auto& system : start.lifecycle().scheduler(phase).entries()) player_systems_.push_back(system.name);
  }
  if (const auto& program = start.setup().program) {
    for (const language::Rule& rule : program->rules) rule_systems_.push_back(rule.system);
    for (const Phase phase : {Phase::early, Phase::late}) {
      for (const auto& system : start.lifecycle().scheduler(phase).entries()) rule_systems_.push_back(system.name);
    }
    first_players_ = players_of(start);
  }
  is_pick_up_ =
      find_traits(*start_, piece, [](const Traits& traits) { return traits.placing == Placing::pick_up; }) != nullptr;
  if (start_->has<Blocking>(piece)) gap_ = cell_if_placed(*start_, piece);
}

bool UseDetector::is_touched_at_start() const {
  const std::optional<Cell> cell = cell_if_placed(*start_, piece_);
  bool is_touched = false;
  if (!cell) return is_touched;
  each_covering(*start_, *cell, [&](Entity other) {
    const bool touches = is_player_or_pushable(*start_, other) || std::ranges::count(first_players_, other) > 0;
    is_touched = is_touched || (other != piece_ && touches &&
                                is_under(other, start_->cell_of(other), cell, start_->has<Blocking>(piece_)));
  });
  return is_touched;
}

void UseDetector::enter(const State& before) {
  agent_ = before.agent();
  cell_ = before.world().alive(piece_) ? cell_if_placed(before.world(), piece_) : gap_;
  blocks_ = before.world().has<Blocking>(piece_);
  agent_cell_ = cell_if_placed(before.world(), agent_);
  if (rule_systems_.empty()) return;
  State waited = before;
  Journal journal;
  waited.world().attach(&journal);
  step(waited, Action::wait);
  idle_writes_ = rule_writes(journal);
}

std::string UseDetector::rule_writes(const Journal& journal) const {
  std::string bytes;
  for (const Change& change : journal.changes()) {
    if (change.entity != piece_ || change.schema == nullptr || std::ranges::count(rule_systems_, change.system) == 0)
      continue;
    bytes += change.schema->name + (change.has_after() ? '=' : '-');
    if (!change.has_after()) continue;
    const auto* row = reinterpret_cast<const char*>(journal.after(change));
    for (const Field& field : change.schema->fields) bytes.append(row + field.offset, field.size);
  }
  return bytes;
}

bool UseDetector::is_steered(const Journal& journal) const {
  const std::string writes = rule_writes(journal);
  return !writes.empty() && writes != idle_writes_;
}

bool UseDetector::is_toucher(const State& after, const Change& change) const {
  // In the start too, since this turn may have destroyed it.
  if (is_player_or_pushable(after.world(), change.entity) || is_player_or_pushable(*start_, change.entity)) return true;
  if (rule_systems_.empty()) return false;
  // What rules move is as good as pushable.
  return (change.has_before() &&
          std::ranges::count(rule_systems_, change.system) + std::ranges::count(player_systems_, change.system) > 0) ||
         std::ranges::count(players_of(after), change.entity) > 0;
}

bool UseDetector::is_under(Entity other, Cell other_cell, std::optional<Cell> cell, bool blocks) const {
  bool found = false;
  // Walking over an item does not take it, and a ghost that passes through a door has not used that.
  if (!cell || blocks || start_->has<Pushable>(piece_) || is_pick_up_) return found;
  const Footprint own = footprint_of(*start_, piece_);
  each_cell_under(*start_, other, other_cell, [&](Cell under) { found = found || own.covers(*cell, under); });
  return found;
}

Use UseDetector::of(const State& after, const Journal& journal) const {
  Use use = Use::none;
  std::optional<Cell> cell = cell_;
  std::optional<Cell> agent_cell = agent_cell_;
  bool blocks = blocks_;
  for (const Change& change : journal.changes()) {
    if (change.entity == piece_ && std::ranges::count(player_systems_, change.system) > 0) return Use::direct;
    if (change.entity == piece_) use = Use::changed;
    if (change.entity == piece_ && change.schema == &schema_of<Blocking>()) blocks = change.has_after();
    if (change.schema != &schema_of<Position>()) continue;
    const std::optional<Cell> to =
        change.has_after() ? std::optional<Cell>(from_row<Position>(journal.after(change))) : std::nullopt;
    if (change.entity == agent_) agent_cell = to;
    if (change.entity == piece_) {
      cell = to ? to : gap_;
      if (agent_cell && is_under(agent_, *agent_cell, cell, blocks)) return Use::direct;
    } else if (to && is_under(change.entity, *to, cell, blocks) && is_toucher(after, change)) {
      return Use::direct;
    }
  }
  return use == Use::changed && is_steered(journal) ? Use::direct : use;
}

}  // namespace gridwright
