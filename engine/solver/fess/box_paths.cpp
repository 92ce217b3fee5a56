#include "engine/solver/fess/box_paths.hpp"

#include <bit>

namespace gridwright::fess {

std::span<const BoxPaths::Arrival> BoxPaths::of(Motion motion, Tile box, Tile agent, const SideMasks& allowed) {
  board_->lift(box);
  cuts_.explore(agent);
  begin();
  arrive({.box = box, .agent = agent});
  for (std::size_t next = 0; next < arrivals_.size() && go_on(motion, next, &allowed);) ++next;
  board_->put(box);
  board_->spend(3 * arrivals_.size());
  return arrivals_;
}

std::span<const BoxPaths::Arrival> BoxPaths::from_any(Motion motion, std::span<const Tile> tiles) {
  cuts_.explore_all();
  begin();
  for (const Tile tile : tiles) arrive_on_every_side(tile, 0);
  for (std::size_t next = 0; next < arrivals_.size(); ++next) {
    go_on(motion, next, nullptr);
    const Arrival from = arrivals_[next];
    for (const Tile landing : board_->floor().jumps(motion, from.box))
      arrive_on_every_side(landing, static_cast<std::uint16_t>(from.length + 1));
  }
  board_->spend(3 * arrivals_.size());
  return arrivals_;
}

void BoxPaths::begin() {
  for (const Arrival& arrival : arrivals_) seen_[arrival.box] = 0;
  arrivals_.clear();
}

void BoxPaths::arrive(Arrival arrival) {
  arrival.sides = static_cast<std::uint8_t>(cuts_.sides(arrival.box, arrival.agent));
  seen_[arrival.box] |= arrival.sides;
  arrivals_.push_back(arrival);
}

void BoxPaths::arrive_on_every_side(Tile box, std::uint16_t length) {
  if (board_->is_blocked(box)) return;
  for (unsigned side = 0; side < 4; ++side) {
    const Tile agent = board_->floor().beside(box, side);
    if (!board_->is_blocked(agent) && (seen_[box] & (1U << side)) == 0)
      arrive({.box = box, .agent = agent, .length = length});
  }
}

/// False if the search is to end.
bool BoxPaths::go_on(Motion motion, std::size_t number, const SideMasks* allowed) {
  const Floor& floor = board_->floor();
  const Arrival from = arrivals_[number];
  for (unsigned left = from.sides; left != 0; left &= left - 1) {
    const auto side = static_cast<unsigned>(std::countr_zero(left));
    const Tile to = floor.ahead(motion, from.box, side);
    const unsigned mask = allowed != nullptr ? (*allowed)[to] : kAllSides;
    if ((mask & ~unsigned{seen_[to]} & (1U << side)) == 0 || !has_room(*board_, motion, from.box, side)) continue;
    arrive({to, floor.beside(to, side), static_cast<std::uint16_t>(number), static_cast<std::uint16_t>(from.length + 1),
            static_cast<std::uint8_t>(side)});
    if ((mask & kEndsPath) != 0) return false;
  }
  return true;
}

bool can_move(const Board& board, Motion motion, Tile box, const SideMasks& allowed) {
  const Floor& floor = board.floor();
  for (unsigned side = 0; side < 4; ++side) {
    if (board.region(floor.beside(box, side)) == 1 && has_room(board, motion, box, side) &&
        (allowed[floor.ahead(motion, box, side)] & (1U << side)) != 0) {
      return true;
    }
  }
  return false;
}

}  // namespace gridwright::fess
