#pragma once

#include <functional>
#include <string>

#include "engine/level/piece.hpp"

namespace gridwright {

/// What a check of one piece knows of its place, and can say.
struct Remarks {
  Cell cell;
  Size board;
  /// Warns, unless some piece of the level supplies `cured_by`. Empty means that nothing cures it.
  std::function<void(std::string message, std::string cured_by)> suspect;
  /// Says whether nothing had supplied it before.
  std::function<bool(std::string cure)> supply;

  void warn(std::string message) const { suspect(std::move(message), ""); }
};

/// Runs the check of each of the piece's components that has one.
void lint_piece(const Piece& piece, const Remarks& remarks);

}  // namespace gridwright
