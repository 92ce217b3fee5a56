#pragma once

#include <string>
#include <vector>

#include "app/editor/jobs/level_measures.hpp"

namespace gridwright::editor {

/// Something that an edit to a project's definitions did to one of its levels.
struct EditEffect {
  /// The gravest first. The first three are proved; `unknown` says that a search was cut short.
  enum class Kind { broke, minimum, solution, unknown };

  Kind kind = Kind::broke;
  std::string text;       ///< Such as "12 to 14".
  std::size_t place = 0;  ///< Of the level, in play order.
};

/// Both must have been searched. A new minimum that the level has stored since is no longer told of.
std::vector<EditEffect> effects_between(const LevelMeasures& before, const LevelMeasures& after);

}  // namespace gridwright::editor
