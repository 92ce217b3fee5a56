#include "engine/solver/fess/floor.hpp"

#include <algorithm>
#include <random>
#include <set>

namespace gridwright::fess {

Floor::Floor(const FloorPlan& plan)
    : count_(static_cast<Tile>(plan.count())),
      beside_(count_ + 1U, {count_, count_, count_, count_}),
      ahead_{beside_, beside_} {
  for (Tile tile = 0; tile < count_; ++tile) {
    for (unsigned side = 0; side < 4; ++side) {
      const auto next = static_cast<Tile>(plan.neighbours(tile)[side]);
      if (plan.is_walled(tile) || plan.is_walled(next)) continue;
      beside_[tile][side] = next;
      const auto behind = static_cast<Tile>(plan.neighbours(tile)[side ^ 1U]);
      if (plan.is_walled(behind)) continue;
      ahead_[index(Motion::push)][tile][side ^ 1U] = next;
      ahead_[index(Motion::pull)][next][side ^ 1U] = tile;
    }
  }
  add_jumps(plan);
  add_links();
  std::mt19937_64 random(count_);
  for (Tile tile = 0; tile <= count_; ++tile) {
    doors_.push_back(splits_its_surroundings(tile) ? 1 : 0);
    codes_.push_back(random());
  }
}

std::uint64_t Floor::code(std::span<const Tile> boxes) const {
  std::uint64_t sum = 0;
  for (const Tile box : boxes) sum += codes_[box];
  return sum;
}

void Floor::add_jumps(const FloorPlan& plan) {
  if (plan.relaxation().jumps.empty()) return;
  for (std::vector<Tiles>& jumps : jumps_) jumps.resize(count_ + 1U);
  for (Tile tile = 0; tile < count_; ++tile) {
    std::set<TileNumber> landings;
    for (std::size_t side = 0; side < 4; ++side)
      landings.insert(plan.landings(tile, side).begin(), plan.landings(tile, side).end());
    for (const TileNumber landing : landings) {
      if (plan.is_walled(tile) || plan.is_walled(landing)) continue;
      jumps_[index(Motion::push)][tile].push_back(static_cast<Tile>(landing));
      jumps_[index(Motion::pull)][landing].push_back(tile);
    }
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
    links_.insert(links_.end(), linked.begin(), std::unique(linked.begin(), linked.end()));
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
