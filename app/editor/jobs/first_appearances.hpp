#pragma once

#include "app/editor/jobs/level_survey.hpp"

namespace gridwright::editor {

/// Where a player first meets a piece or a rule.
struct FirstAppearance {
  std::string name;  ///< A prefab's, or a rule's text.
  int line = 0;      ///< Of a rule.
  std::optional<std::size_t> place{};
  std::size_t levels = 0;  ///< How many have it.
  /// False if an earlier level, or with no `place` any level, may have it too: one that is not measured yet, or whose
  /// search was cut short.
  bool is_certain = true;
  bool is_made = false;  ///< For a prefab that the project's rules make, and so need not be on any board.
};

/// The project's prefabs and all that are on any board, in the order in which they appear, and then those on none.
std::vector<FirstAppearance> first_pieces(const LevelSurvey& survey);
/// The project's rules, in their order. A level has those that its shortest solution fires.
std::vector<FirstAppearance> first_rules(const LevelSurvey& survey);

}  // namespace gridwright::editor
