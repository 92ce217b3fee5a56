#pragma once

#include <string>
#include <vector>

#include "engine/render/painter.hpp"

namespace gridwright::puzzlescript {

/// What follows an object's name.
struct SpriteText {
  std::vector<std::string> lines;  ///< Its colours, and then its rows unless it is a plain square.
  bool is_reduced = false;         ///< Its picture is not 5 by 5 pixels, of ten solid colours or fewer.
};

SpriteText sprite_text(const Piece& piece, Painter& painter);

}  // namespace gridwright::puzzlescript
