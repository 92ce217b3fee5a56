#pragma once

#include <set>
#include <string>

#include "engine/rules/fwd.hpp"

namespace gridwright {

/// An appearance that a rule may give to a piece.
struct AssignedLook {
  std::string piece;  ///< As the rule names it.
  std::string appearance;

  auto operator<=>(const AssignedLook&) const = default;
};

/// The texts that rules assign to `appearance.name`. Where one copies a value there, every choice that they can read.
std::set<AssignedLook> assigned_looks(const language::Program& program);

}  // namespace gridwright
