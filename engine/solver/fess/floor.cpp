#include "engine/solver/fess/floor.hpp"

#include <algorithm>

#include "engine/solver/fess/hash_index.hpp"

namespace gridwright::fess {

namespace {

/// By tile: whether the agent can never be there. It starts on the first.
std::vector<bool> closed_tiles(const FloorPlan& plan) {
  std::vector<bool> is_closed(plan.count() + 1, true);
  for (TileNumber tile = 0; tile < plan.count(); ++tile) {
    bool has_neighbour = false;
    bool has_way_in = tile == 0;
    for (std::size_t side = 0; side < 4; ++side) {
      const TileNumber next = plan.neighbours(tile)[side];
      has_neighbour = has_neighbour || next != plan.nowhere();
      has_way_in = has_way_in || plan.lets_walk(next, side ^ 1U);
    }
    is_closed[tile] = plan.is_walled(tile) || (has_neighbour && !has_way_in);
  }
  return is_closed;
}

}  // namespace

Floor::Floor(const FloorPlan& plan)
    : plan_(&plan),
      count_(static_cast<Tile>(plan.count())),
      beside_(count_ + 1U, {count_, count_, count_, count_}),
      ahead_{beside_, beside_} {
  const std::vector<bool> is_closed = closed_tiles(plan);
  for (Tile tile = 0; tile < count_; ++tile) {
    for (unsigned side = 0; side < 4; ++side) {
      const auto next = static_cast<Tile>(plan.neighbours(tile)[side]);
      if (is_closed[tile] || is_closed[next]) continue;
      beside_[tile][side] = next;
      const auto behind = static_cast<Tile>(plan.neighbours(tile)[side ^ 1U]);
      if (is_closed[behind] || !plan.lets_walk(behind, side) || !plan.lets_push(tile, side)) continue;
      ahead_[index(Motion::push)][tile][side ^ 1U] = next;
      ahead_[index(Motion::pull)][next][side ^ 1U] = tile;
    }
  }
  if (!plan.has_only_steps()) add_jumps(is_closed);
  add_links();
  for (Tile tile = 0; tile <= count_; ++tile) {
    doors_.push_back(splits_its_surroundings(tile) ? 1 : 0);
    codes_.push_back(scrambled(tile + 1U));
  }
}

std::uint64_t Floor::code(std::span<const Tile> boxes) const {
  std::uint64_t sum = 0;
  for (const Tile box : boxes) sum += codes_[box];
  return sum;
}

bool Floor::can_land(Tile tile, unsigned side, Tile landing) const {
  return std::ranges::count(plan_->landings(tile, side ^ 1U), landing) > 0 ||
         std::ranges::count(plan_->carried(tile), landing) > 0;
}

void Floor::add_jumps(const std::vector<bool>& is_closed) {
  for (std::vector<Tiles>& jumps : jumps_) jumps.resize(count_ + 1U);
  for (Tile tile = 0; tile < count_; ++tile) {
    Tiles& landings = jumps_[index(Motion::push)][tile];
    const auto add = [&](TileNumber landing) {
      if (!is_closed[tile] && !is_closed[landing] && landing != tile) landings.push_back(static_cast<Tile>(landing));
    };
    for (std::size_t side = 0; side < 4; ++side) std::ranges::for_each(plan_->landings(tile, side), add);
    std::ranges::for_each(plan_->carried(tile), add);
    std::ranges::sort(landings);
    landings.erase(std::unique(landings.begin(), landings.end()), landings.end());
    for (const Tile landing : landings) jumps_[index(Motion::pull)][landing].push_back(tile);
  }
}

void Floor::add_links() {
  for (Tile tile = 0; tile <= count_; ++tile) {
    first_link_.push_back(static_cast<std::uint32_t>(links_.size()));
    Tiles linked(beside_[tile].begin(), beside_[tile].end());
    for (const Motion motion : {Motion::push, Motion::pull})
      linked.insert(linked.end(), jumps(motion, tile).begin(), jumps(motion, tile).end());
    std::erase(linked, nowhere());
    std::ranges::sort(linked);
    linked.erase(std::unique(linked.begin(), linked.end()), linked.end());
    links_.insert(links_.end(), linked.begin(), linked.end());
    if (!has_jumps()) continue;
    std::erase_if(linked, [&](Tile other) { return std::ranges::count(beside_[tile], other) > 0; });
    far_links_.push_back(linked);
  }
  first_link_.push_back(static_cast<std::uint32_t>(links_.size()));
}

bool Floor::splits_its_surroundings(Tile tile) const {
  constexpr std::array<unsigned, 5> kClockwise{0, 3, 1, 2, 0};
  int arcs = 0;
  for (std::size_t i = 0; i < 4; ++i) {
    const Tile next = beside(tile, kClockwise[i]);
    const bool joins_on = beside(tile, kClockwise[i + 1]) != nowhere() && beside(next, kClockwise[i + 1]) != nowhere();
    if (next != nowhere() && !joins_on) ++arcs;
  }
  return arcs > 1;
}

}  // namespace gridwright::fess
