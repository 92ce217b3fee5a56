#pragma once

#include <span>

#include "engine/base/cell.hpp"

namespace gridwright {

/// Something that wants to be at `to`, however far away that is. One that stands still has `to == from`.
template <class Id>
struct Mover {
  Id id{};
  Cell from{};
  Cell to{};
  int priority = 0;                     ///< The lower wins a contest, then the lower id.
  Size footprint{1, 1};                 ///< Reaches right and down.
  std::span<const Id> may_swap_with{};  ///< Those it may change places with. The caller keeps the list alive.
};

}  // namespace gridwright
