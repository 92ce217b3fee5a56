#include "engine/solver/fess/box_paths.hpp"

#include <algorithm>
#include <bit>

namespace gridwright::fess {
namespace {

bool can_step(const Board& board, Motion motion, Tile box, unsigned side, const SideMasks& allowed) {
  return board.region(board.floor().beside(box, side)) == 1 && has_room(board, motion, box, side) &&
         (allowed[board.floor().ahead(motion, box, side)] & (1U << side)) != 0;
}

}  // namespace

std::span<const BoxPaths::Arrival> BoxPaths::of(Motion motion, Tile box, Tile agent, const SideMasks& allowed) {
  board_->lift(box);
  cuts_.explore(agent);
  begin();
  arrive({.box = box, .agent = agent});
  for (std::size_t next = 0; next < arrivals_.size(); ++next) {
    if (!go_on(motion, next, &allowed) || (board_->floor().has_jumps() && !jump_on(motion, next, allowed))) break;
  }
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

/// False if the search is to end, as for the next.
bool BoxPaths::jump_on(Motion motion, std::size_t number, const SideMasks& allowed) {
  const Arrival from = arrivals_[number];
  // A box jumps as it enters a tile, and not while it stands there.
  if (from.side == kByJump || (motion == Motion::push && number == 0)) return true;
  const std::span<const Tile> landings = board_->floor().jumps(motion, from.box);
  board_->spend(landings.size());
  return std::ranges::none_of(landings, [&](Tile to) {
    if (to == from.agent || allowed[to] == 0 || (cuts_.sides(to, from.agent) & ~unsigned{seen_[to]}) == 0) return false;
    if (motion == Motion::push && !board_->floor().can_land(from.box, from.side, to)) return false;
    arrive({to, from.agent, static_cast<std::uint16_t>(number), static_cast<std::uint16_t>(from.length + 1), kByJump});
    return (allowed[to] & kEndsPath) != 0;
  });
}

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
  for (unsigned side = 0; side < 4; ++side) {
    if (can_step(board, motion, box, side, allowed)) return true;
  }
  return motion == Motion::pull && !board.floor().jumps(motion, box).empty();
}

void add_steps(const Board& board, Motion motion, const Tiles& boxes, const SideMasks& allowed,
               std::vector<Move>& moves) {
  for (const Tile box : boxes) {
    for (unsigned side = 0; side < 4; ++side) {
      if (!can_step(board, motion, box, side, allowed)) continue;
      const Tile to = board.floor().ahead(motion, box, side);
      moves.push_back({box, to, board.floor().beside(to, side)});
    }
  }
}

}  // namespace gridwright::fess
