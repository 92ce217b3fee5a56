#pragma once

#include "engine/solver/slots/slot_level.hpp"

namespace gridwright::slots {

/// Kinds of the player's layer whose pieces are only moved, by one cell the way of the action, and of which two that
/// touch always move alike.
struct Bonds {
  std::uint32_t layer = 0;
  Codes codes = 0;
  bool move_by_touch = false;  ///< Only the cluster that the player pushes moves.
};

/// Nothing unless the rules prove it.
std::optional<Bonds> find_bonds(const SlotLevel& level);

}  // namespace gridwright::slots
