#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/level/catalog.hpp"

namespace gridwright {

/// One difference between two versions of a level. A piece that moved and changed gives one for each.
struct LevelChange {
  enum class Kind { setting, removed, added, moved, changed };

  Kind kind = Kind::setting;
  std::string piece{};  ///< Its prefab, else its appearance.
  std::string id{};
  std::optional<Cell> from{};  ///< Its cell in the first version, as the next is in the second.
  std::optional<Cell> to{};
  /// Such as "turn_limit", "health" or "health.max_health"; or a piece's "id", "prefab" or "place in its cell".
  std::string field{};
  Value before{};  ///< Null where there is none.
  Value after{};
  /// For the setting "rules", which changes a line at a time. From 1, or 0 in a version that lacks the line.
  int line_before = 0;
  int line_after = 0;
};

/// Compares pieces with their prefabs resolved, so how a file draws or lists them does not count. They are matched by
/// id, then by cell, then by likeness, nearest first; terrain never moves. The levels may be invalid.
/// Of a level in a project, only its own definitions and rules are listed.
std::vector<LevelChange> diff_levels(const Level& before, const Level& after, const Catalog& catalog);

/// A setting for each innermost value that differs between two objects.
std::vector<LevelChange> diff_settings(const Value& before, const Value& after);

}  // namespace gridwright
