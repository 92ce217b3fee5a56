#pragma once

#include <memory>

#include "engine/solver/rules/census.hpp"

namespace gridwright {

/// What of a level's rules and pieces can affect a win.
struct NeededRules {
  std::shared_ptr<const language::Program> program;  ///< Null if there is nothing to leave out, or no telling.
  Sorts sorts = 0;
  bool drops_again = false;  ///< Then it holds only if a round with no action does nothing.
};

/// `restart` becomes `cancel`, which is for the caller to justify.
NeededRules find_needed_rules(const Census& census, const Setup& setup);

}  // namespace gridwright
