#pragma once

#include <string>
#include <vector>

#include "engine/base/result.hpp"
#include "engine/language/program.hpp"

namespace gridwright::puzzlescript {

struct OwnRules {
  std::vector<std::string> lines{};
  std::vector<int>
      dropped{};  ///< The game's lines that are comments now, as PuzzleScript drops them in whole or in part.
};

/// A game's legend, layers, rules, conditions and settings in Gridwright's own language, with their comments.
/// Refuses a result that would not play the same.
Result<OwnRules> in_own_language(const language::Program& game);

}  // namespace gridwright::puzzlescript
