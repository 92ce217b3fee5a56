#include "engine/solver/fess/frozen_boxes.hpp"

#include <algorithm>
#include <utility>

namespace gridwright::fess {
namespace {

constexpr std::size_t kReachBytesPerTile = 50;
constexpr std::size_t kMostReachBytes = 4U << 20U;

}  // namespace

FrozenBoxes::FrozenBoxes(Board& board, Motion motion, Tiles targets)
    : board_(&board),
      motion_(motion),
      targets_(std::move(targets)),
      target_numbers_(board.floor().count() + 1U, -1),
      is_frozen_(target_numbers_.size()) {
  board.set({});
  live_ = TargetReach(board, motion, targets_).live_sides();
  for (std::size_t i = 0; i < targets_.size(); ++i) target_numbers_[targets_[i]] = static_cast<int>(i);
  is_frozen_[board.floor().nowhere()] = 1;
}

std::uint64_t FrozenBoxes::bytes() const { return reaches_.size() * live_.size() * kReachBytesPerTile; }

/// Whether walls, frozen boxes or dead tiles keep the agent from moving a box from this side.
bool FrozenBoxes::is_held(Tile box, unsigned side) const {
  const Floor& floor = board_->floor();
  const Tile to = floor.ahead(motion_, box, side);
  const Tile agent = floor.beside(motion_ == Motion::push ? box : to, side);
  return is_frozen_[to] != 0 || is_frozen_[agent] != 0 || (live_[to] & (1U << side)) == 0;
}

/// Takes all boxes for frozen, and thaws those that could move until none is left to thaw.
bool FrozenBoxes::find(const Tiles& boxes) {
  frozen_ = boxes;
  for (const Tile box : boxes) is_frozen_[box] = 1;
  const auto thaws = [&](Tile box) {
    const bool stays = is_held(box, 0) && is_held(box, 1) && is_held(box, 2) && is_held(box, 3) &&
                       board_->floor().jumps(motion_, box).empty();
    if (!stays) is_frozen_[box] = 0;
    return !stays;
  };
  do {
    board_->spend(2 * frozen_.size());
  } while (std::erase_if(frozen_, thaws) > 0);
  for (const Tile box : frozen_) is_frozen_[box] = 0;
  return std::ranges::all_of(frozen_, [&](Tile box) { return is_target(box); });
}

bool FrozenBoxes::leave_a_matching(const Position& position) {
  if (bytes() > kMostReachBytes) reaches_.clear();
  board_->set(frozen_);
  const TargetReach& reach =
      reaches_.try_emplace(board_->floor().code(frozen_), *board_, motion_, targets_).first->second;
  taken_.assign(targets_.size(), false);
  choices_.clear();
  for (const Tile box : position.boxes) {
    if (board_->is_blocked(box)) {
      taken_[static_cast<std::size_t>(target_numbers_[box])] = true;
    } else {
      choices_.push_back(reach.from(box, position.agent));
    }
  }
  board_->spend(choices_.size() * (4 + choices_.size() / 8));
  return matching_.exists(choices_, taken_);
}

}  // namespace gridwright::fess
