#pragma once

#include <string>
#include <vector>

#include "app/cli/inputs.hpp"
#include "engine/analysis/analysis.hpp"
#include "engine/analysis/layout.hpp"

namespace gridwright::cli {

std::string analysis_json(const Input& input, const Analysis& analysis);
std::string analysis_text(const Input& input, const Analysis& analysis);

/// In place of `analysis_json`, for a game that cannot be searched.
std::string no_analysis_json(const Input& input, const NoMinimum& why);

enum class Heat { visits, dead_ends };

/// By cell number, from 0 to 1: visits as a share of the most, or the share of the cell's states that are dead ends.
std::vector<double> heat_of(const Analysis& analysis, Heat heat);
/// Both heat maps as text, and a plot of states by depth.
std::string analysis_plots(const Layout& layout, const State& start, const Analysis& analysis);

}  // namespace gridwright::cli
