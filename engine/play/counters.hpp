#pragma once

#include <string>
#include <vector>

#include "engine/level/piece.hpp"
#include "engine/play/level_uses.hpp"

// What a player is shown beside the board.
namespace gridwright {

struct ShownCounter {
  std::string name;
  std::string value;
  std::string remark{};
};

/// The score, the health and the others, where the level uses them.
std::vector<ShownCounter> counters_in_use(const State& state, const LevelUses& uses);

struct HeldPiece {
  Piece piece;
  std::string caption;  ///< Such as "3 turns". It may be empty.
};

/// The agent's items, then its effects.
std::vector<HeldPiece> held_pieces(const State& state);

}  // namespace gridwright
