#pragma once

#include <string>
#include <vector>

#include "app/editor/model/play_session.hpp"

namespace gridwright::editor {

struct ShownCounter {
  std::string name;
  std::string value;
  std::string remark{};
};

/// The turn, and those others that the level uses.
std::vector<ShownCounter> counters_of(const PlaySession& play);

struct HeldPiece {
  Piece piece;
  std::string caption;  ///< Such as "3 turns". It may be empty.
};

/// The agent's items, then its effects.
std::vector<HeldPiece> held_pieces(const State& state);

}  // namespace gridwright::editor
