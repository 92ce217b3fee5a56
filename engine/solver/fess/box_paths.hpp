#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/solver/fess/cuts.hpp"

namespace gridwright::fess {

/// By tile: a bit for each side that the agent may be on when a box arrives there.
using SideMasks = std::vector<std::uint8_t>;

inline constexpr std::uint8_t kAllSides = 15;
/// In a mask: the search ends once a box arrives here.
inline constexpr std::uint8_t kEndsPath = 16;

/// Everywhere that one box can be taken while the others stand still.
class BoxPaths {
 public:
  static constexpr std::uint8_t kByJump = 4;

  struct Arrival {
    Tile box = 0;
    Tile agent = 0;
    std::uint16_t previous = 0;
    std::uint16_t length = 0;
    std::uint8_t side = 0;   ///< The agent's, or kByJump.
    std::uint8_t sides = 0;  ///< All that it can walk to.
  };

  explicit BoxPaths(Board& board) : board_(&board), cuts_(board), seen_(board.floor().count() + 1U) {}

  /// For a box of the board: one arrival for each tile and region of the agent, nearest first, from where it stands.
  std::span<const Arrival> of(Motion motion, Tile box, Tile agent, const SideMasks& allowed);
  /// For a further box that starts on any of these tiles, with the agent anywhere.
  std::span<const Arrival> from_any(Motion motion, std::span<const Tile> tiles);
  /// Of the board without the box, as of the last call.
  const Cuts& cuts() const { return cuts_; }

 private:
  void begin();
  void arrive(Arrival arrival);
  void arrive_on_every_side(Tile box, std::uint16_t length);
  bool jump_on(Motion motion, std::size_t number, const SideMasks& allowed);
  bool go_on(Motion motion, std::size_t number, const SideMasks* allowed);

  Board* board_;
  Cuts cuts_;
  SideMasks seen_;
  std::vector<Arrival> arrivals_;
};

/// Whether the agent, on this side of a box that is not on the board, has room to move it.
inline bool has_room(const Board& board, Motion motion, Tile box, unsigned side) {
  const Tile to = board.floor().ahead(motion, box, side);
  return !board.is_blocked(to) && (motion == Motion::push || !board.is_blocked(board.floor().beside(to, side)));
}

/// Whether the agent, as last flooded, can move a box at all.
bool can_move(const Board& board, Motion motion, Tile box, const SideMasks& allowed);
/// Appends the moves of one step that it can make.
void add_steps(const Board& board, Motion motion, const Tiles& boxes, const SideMasks& allowed,
               std::vector<Move>& moves);

}  // namespace gridwright::fess
