#include "engine/solver/fess/target_reach.hpp"

#include <bit>

namespace gridwright::fess {
namespace {

constexpr int kUnowned = -1;
constexpr int kTaken = -2;

}  // namespace

TargetReach::TargetReach(Board& board, Motion motion, std::span<const Tile> targets)
    : cuts_(board), sets_(board.floor().count() + 1U), own_(sets_.size()) {
  const Floor& floor = board.floor();
  const Motion back = reverse_of(motion);
  cuts_.explore_all();
  Tiles queue;
  std::vector<bool> is_queued(sets_.size());
  const auto add = [&](Tile box, unsigned sides, TargetSet set) {
    for (; sides != 0; sides &= sides - 1) {
      TargetSet& known = sets_[box][static_cast<std::size_t>(std::countr_zero(sides))];
      if ((set & ~known) == 0) continue;
      known |= set;
      if (!is_queued[box]) queue.push_back(box);
      is_queued[box] = true;
    }
  };
  for (std::size_t i = 0; i < targets.size(); ++i) {
    own_[targets[i]] = target_bit(i);
    if (!board.is_blocked(targets[i])) add(targets[i], kAllSides, target_bit(i));
  }
  for (std::size_t next = 0; next < queue.size();) {
    const Tile box = queue[next++];
    is_queued[box] = false;
    for (unsigned side = 0; side < 4; ++side) {
      if (board.is_blocked(floor.beside(box, side)) || !has_room(board, back, box, side)) continue;
      const Tile to = floor.ahead(back, box, side);
      if ((sets_[box][side] & ~sets_[to][side]) != 0)
        add(to, cuts_.sides(to, floor.beside(to, side)), sets_[box][side]);
    }
    for (const Tile landing : floor.jumps(back, box)) {
      if (!board.is_blocked(landing)) add(landing, kAllSides, from(box));
    }
  }
  board.spend(4 * queue.size() + sets_.size());
}

TargetSet TargetReach::from_sides(Tile box, unsigned sides) const {
  TargetSet set = own_[box];
  for (unsigned side = 0; side < 4; ++side) set |= (sides & (1U << side)) != 0 ? sets_[box][side] : 0;
  return set;
}

SideMasks TargetReach::live_sides() const {
  SideMasks live(sets_.size());
  for (std::size_t tile = 0; tile < live.size(); ++tile) {
    for (unsigned side = 0; side < 4; ++side) {
      if (sets_[tile][side] != 0) live[tile] |= static_cast<std::uint8_t>(1U << side);
    }
  }
  return live;
}

bool Matching::exists(std::span<const TargetSet> choices, const std::vector<bool>& taken) {
  choices_ = choices;
  owners_.resize(taken.size());
  tried_for_.resize(taken.size());
  for (std::size_t target = 0; target < taken.size(); ++target) owners_[target] = taken[target] ? kTaken : kUnowned;
  for (std::size_t box = 0; box < choices.size(); ++box) {
    ++round_;
    if (!place(box)) return false;
  }
  return true;
}

bool Matching::place(std::size_t box) {
  for (const bool displaces : {false, true}) {
    for (TargetSet left = choices_[box]; left != 0; left &= left - 1) {
      for (auto target = static_cast<std::size_t>(std::countr_zero(left)); target < owners_.size(); target += 64) {
        if (owners_[target] != kUnowned) {
          if (!displaces || owners_[target] == kTaken || tried_for_[target] == round_) continue;
          tried_for_[target] = round_;
          if (!place(static_cast<std::size_t>(owners_[target]))) continue;
        }
        owners_[target] = static_cast<int>(box);
        return true;
      }
    }
  }
  return false;
}

}  // namespace gridwright::fess
