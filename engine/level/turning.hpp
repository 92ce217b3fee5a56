#pragma once

#include <functional>

#include "engine/level/piece.hpp"

namespace gridwright {

/// Calls `changed` with the new value of each field that a flip or turn of the piece changes.
void each_turned_field(const Piece& piece, Orientation orientation,
                       const std::function<void(const Schema&, const Field&, const Value&)>& changed);

}  // namespace gridwright
