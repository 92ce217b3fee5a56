#pragma once

#include <optional>
#include <string>

#include "app/editor/model/definitions.hpp"

namespace gridwright::editor {

/// An unknown name, and the valid one that is nearest to it.
struct SpellingFix {
  std::string kind;  ///< As problems word it: "prefab", "objective", "health field".
  std::string wrong;
  std::string right;
  bool is_of_level = false;  ///< A key of the file itself, and not of an entity.
};

/// The change that a problem's message suggests, if it is of a kind that `respell` can make.
std::optional<SpellingFix> respelling_for(const Problem& problem);
/// Throughout the level, as one undo step. A value that is already there under the right name is never replaced.
Refusal respell(Document& document, const SpellingFix& respelling);

}  // namespace gridwright::editor
