#pragma once

#include <optional>
#include <string>
#include <vector>

#include "engine/analysis/analysis.hpp"

namespace gridwright::editor {

/// What of the analysis is drawn on the board.
enum class HeatMap { none, visits, dead_ends, unvisited, unneeded };

struct Heat {
  /// By cell number, from 0 to 1 along the scale. Cells with none are left plain.
  std::vector<std::optional<float>> values;
  double most = 1;  ///< What the top of the scale stands for.
  std::string title;
  std::string caveat;  ///< Empty unless a limit cut it short, or there is nothing to show.
};

Heat heat_of(const Analysis& analysis, HeatMap map);
/// By cell number. Its scale is that of HeatMap::visits.
Heat heat_of_counts(std::string title, const std::vector<int>& counts);
/// What a place on the scale stands for, such as "40%". Empty for a map whose cells are only marked or not.
std::string heat_text(HeatMap map, const Heat& heat, float value);

}  // namespace gridwright::editor
