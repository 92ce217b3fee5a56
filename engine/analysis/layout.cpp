#include "engine/analysis/layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numeric>
#include <set>

#include "engine/analysis/game_layers.hpp"
#include "engine/analysis/rule_roles.hpp"
#include "engine/level/looks.hpp"
#include "engine/level/own_rules.hpp"

namespace gridwright {
namespace {

void collect_ids(const Piece& piece, std::set<std::string>& ids) {
  if (!piece.id.empty()) ids.insert(piece.id);
  for (const Piece::Holding& holding : piece.held) collect_ids(holding.piece, ids);
}

bool names_any(const Piece& piece, const std::set<std::string>& ids) {
  return std::ranges::any_of(piece.links, [&](const Piece::Link& link) { return ids.contains(link.target); }) ||
         std::ranges::any_of(piece.held, [&](const Piece::Holding& holding) { return names_any(holding.piece, ids); });
}

Piece unlinked(Piece piece, const std::set<std::string>& ids) {
  std::erase_if(piece.links, [&](const Piece::Link& link) { return ids.contains(link.target); });
  for (Piece::Holding& holding : piece.held) holding.piece = unlinked(std::move(holding.piece), ids);
  return piece;
}

/// What components promise apart from the level's own rules, which go by piece and not by component.
ComponentPromises promises_without_rules(Level level, const Catalog& catalog) {
  level.rules.clear();
  return rules_for(level, catalog)->promises();
}

void add_ranks(const Piece& piece, std::vector<int>& ranks) {
  ranks.push_back(piece.get<Order>().value_or(Order{}).rank);
  for (const Piece::Holding& holding : piece.held) add_ranks(holding.piece, ranks);
}

/// In reading order, each with its place in entity order, from 1. Held entities have places too.
std::vector<std::pair<Spot, std::uint32_t>> entity_orders(const Layout& layout) {
  std::vector<std::pair<Spot, std::uint32_t>> spots;
  std::vector<int> ranks;
  layout.level().board.each_stack([&](Cell cell, const Stack& /*stack*/) {
    for (std::size_t index = 0; const Piece& piece : layout.at(cell)) {
      spots.emplace_back(Spot{cell, index++}, static_cast<std::uint32_t>(ranks.size()));
      add_ranks(piece, ranks);
    }
  });
  std::vector<std::uint32_t> sorted(ranks.size());
  std::iota(sorted.begin(), sorted.end(), 0U);
  std::ranges::stable_sort(sorted, {}, [&](std::uint32_t i) { return ranks[i]; });
  std::vector<std::uint32_t> orders(ranks.size());
  for (std::uint32_t i = 0; i < sorted.size(); ++i) orders[sorted[i]] = i + 1;
  for (auto& [spot, order] : spots) order = orders[order];
  return spots;
}

}  // namespace

Layout::Layout(const Level& level, const Catalog& catalog)
    : level_(&level),
      resolver_(level, catalog),
      promises_(promises_without_rules(level, catalog)),
      program_(program_of(level, resolver_)) {
  if (program_ == nullptr) return;
  rule_roles_ = std::make_shared<const RuleRoles>(program_, resolver_);
  if (program_->settings().as_puzzlescript) game_ = std::make_shared<const GameLayers>(program_, level);
  is_floorless_ = spots_of(Role::ground).empty();
}

Role Layout::role_of(const Piece& piece) const {
  const bool plain = std::ranges::all_of(piece.components, [this](const Piece::Component& component) {
    return is_inert(*component.schema) || component.schema == &schema_of<Blocking>();
  });
  if (!plain || !piece.id.empty()) return Role::piece;
  if (game_ && game_->is_wall(piece.prefab)) return Role::wall;
  if (game_ && game_->is_on_background_layer(piece.prefab)) return Role::ground;
  const Role usual = piece.has<Blocking>() ? Role::wall : Role::ground;
  return rule_roles_ ? rule_roles_->role_of(piece, usual) : usual;
}

bool Layout::has(Cell cell, Role role) const {
  return std::ranges::any_of(at(cell), [&](const Piece& piece) { return role_of(piece) == role; });
}

std::vector<Spot> Layout::spots_of(Role role) const {
  std::vector<Spot> spots;
  level_->board.each_stack([&](Cell cell, const Stack& stack) {
    const std::vector<Piece>& pieces = resolver_.resolve(stack);
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      if (role_of(pieces[i]) == role) spots.push_back({cell, i});
    }
  });
  return spots;
}

std::vector<Cell> Layout::inner_cells() const {
  std::vector<Cell> seeds;
  for (const Spot spot : spots_of(Role::piece)) seeds.push_back(spot.cell);
  std::vector<Cell> cells = flood(level_->size(), seeds, [this](Cell cell) { return is_open(cell); });
  std::ranges::sort(cells, reads_before);
  return cells;
}

EntitySpec Layout::usual(Role role) const {
  std::map<std::string, std::size_t> counts;
  for (const Spot spot : spots_of(role)) {
    const EntitySpec& spec = level_->board.at(spot.cell)[spot.index];
    if (spec.is_plain() && (role == Role::wall || spot.index == 0)) ++counts[spec.prefab];
  }
  if (counts.empty() && game_)
    return EntitySpec::of(role == Role::ground ? game_->background() : game_->is_wall("wall") ? "wall" : "");
  if (counts.empty()) return EntitySpec::of(role == Role::wall ? "wall" : "floor");
  return EntitySpec::of(std::ranges::max_element(counts, {}, [](const auto& entry) { return entry.second; })->first);
}

NamedPiece Layout::name(Spot spot) const {
  const Piece& piece = at(spot);
  if (!piece.id.empty()) return {spot, piece.id, piece.id};
  const std::string& looks = piece.get<Appearance>().value_or(Appearance{}).name.text();
  const std::string& kind = piece.prefab.empty() ? looks : piece.prefab;
  return {spot, "", fmt::format("{} at {}", kind.empty() ? "entity" : kind, cell_text(spot.cell))};
}

Entity Layout::entity_at(const State& start, Spot spot) const {
  if (orders_.empty()) orders_ = entity_orders(*this);
  const std::uint32_t order =
      std::ranges::partition_point(orders_, [&](const auto& entry) { return entry.first < spot; })->second;
  for (const std::uint32_t bit : {0U, Entity::kSceneryBit}) {
    const std::vector<Origin>& origins = bit == 0 ? start.setup().live_origins : start.setup().scenery_origins;
    const auto found = std::ranges::lower_bound(origins, order, {}, &Origin::order);
    if (found != origins.end() && found->order == order)
      return {static_cast<std::uint32_t>(found - origins.begin()) | bit, 1};
  }
  return {};
}

bool is_won_as_drawn(const State& start) {
  const auto& program = start.setup().program;
  return program && program->settings().as_puzzlescript && start.setup().objective.is_met(start);
}

std::string cell_text(Cell cell) { return fmt::format("{},{}", cell.x, cell.y); }

std::vector<Cell> flood(Size size, const std::vector<Cell>& seeds, const std::function<bool(Cell)>& joins) {
  std::vector<bool> seen(size.area());
  std::vector<Cell> cells;
  const auto meet = [&](Cell cell) {
    if (!size.contains(cell) || seen[size.number(cell)]) return;
    seen[size.number(cell)] = true;
    if (joins(cell)) cells.push_back(cell);
  };
  for (const Cell seed : seeds) meet(seed);
  for (std::size_t next = 0; next != cells.size();) {
    const Cell from = cells[next++];
    for (const Offset direction : kDirections) meet(from + direction);
  }
  return cells;
}

EntitySpec lift(Level& level, Spot spot) {
  std::vector<EntitySpec> specs = level.board.at(spot.cell).specs();
  EntitySpec lifted = std::move(specs[spot.index]);
  specs.erase(specs.begin() + static_cast<std::ptrdiff_t>(spot.index));
  level.board.set(spot.cell, Stack(std::move(specs)));
  return lifted;
}

void place(Level& level, Cell cell, EntitySpec spec, const GameLayers* game) {
  game != nullptr ? game->put(level, cell, std::move(spec)) : level.board.add(cell, std::move(spec));
}

void replace(Level& level, Spot spot, EntitySpec spec) {
  std::vector<EntitySpec> specs = level.board.at(spot.cell).specs();
  specs[spot.index] = std::move(spec);
  level.board.set(spot.cell, Stack(std::move(specs)));
}

Level without(const Level& level, Spot spot, const Catalog& catalog) {
  const Resolver resolver(level, catalog);
  Level result = level;
  std::set<std::string> ids;
  collect_ids(resolver.resolve(lift(result, spot)), ids);
  if (ids.empty()) return result;
  const Board linked = result.board;
  linked.each_stack([&](Cell cell, const Stack& stack) {
    const std::vector<Piece>& pieces = resolver.resolve(stack);
    for (std::size_t i = 0; i < pieces.size(); ++i) {
      if (names_any(pieces[i], ids)) replace(result, {cell, i}, resolver.shorten(unlinked(pieces[i], ids)));
    }
  });
  return result;
}

}  // namespace gridwright
