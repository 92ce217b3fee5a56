#include "app/editor/solving/heat.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "app/editor/solving/proof.hpp"

namespace gridwright::editor {
namespace {

void fill_visits(Heat& heat, const std::vector<double>& visits) {
  for (const double each : visits) heat.most = std::max(heat.most, each);
  for (std::size_t cell = 0; cell < visits.size(); ++cell) {
    if (visits[cell] > 0) heat.values.at(cell) = static_cast<float>(visits[cell] / heat.most);
  }
}

void fill_dead_ends(Heat& heat, const StateCensus& census) {
  for (std::size_t cell = 0; cell < std::min(census.states_by_cell.size(), census.dead_ends_by_cell.size()); ++cell) {
    if (census.states_by_cell[cell] == 0) continue;
    heat.values.at(cell) =
        static_cast<float>(census.dead_ends_by_cell[cell]) / static_cast<float>(census.states_by_cell[cell]);
  }
}

}  // namespace

Heat heat_of(const Analysis& analysis, HeatMap map) {
  Heat heat;
  heat.values.resize(analysis.size.area());
  Limit limit = analysis.shortest.limit;
  switch (map) {
    case HeatMap::none: return heat;
    case HeatMap::visits:
      heat.title = "Visits in a shortest solution, on average";
      fill_visits(heat, analysis.shortest.visits);
      break;
    case HeatMap::dead_ends:
      heat.title = "Dead ends, of the states with the agent here";
      limit = analysis.census.limit;
      fill_dead_ends(heat, analysis.census);
      break;
    case HeatMap::unvisited:
      heat.title = "Cells that no shortest solution visits";
      for (const Cell cell : analysis.shortest.unvisited) heat.values.at(analysis.size.number(cell)) = 1.0F;
      break;
    case HeatMap::unneeded:
      heat.title = "Pieces that are not needed";
      limit = analysis.unneeded.limit;
      for (const NamedPiece& piece : analysis.unneeded.pieces)
        heat.values.at(analysis.size.number(piece.spot.cell)) = 1.0F;
      break;
  }
  if (limit != Limit::none) {
    heat.caveat = limit_text(limit) + ", so this is incomplete.";
  } else if (std::ranges::none_of(heat.values, &std::optional<float>::has_value)) {
    heat.caveat = analysis.solution.verdict == Verdict::solved ? "There are none." : "The level has no solution.";
  }
  return heat;
}

Heat heat_of_counts(std::string title, const std::vector<int>& counts) {
  Heat heat;
  heat.title = std::move(title);
  heat.values.resize(counts.size());
  fill_visits(heat, {counts.begin(), counts.end()});
  if (std::ranges::none_of(heat.values, &std::optional<float>::has_value)) heat.caveat = "There are none.";
  return heat;
}

std::string heat_text(HeatMap map, const Heat& heat, float value) {
  if (map == HeatMap::dead_ends) return fmt::format("{:.0f}%", value * 100);
  const double visits = static_cast<double>(value) * heat.most;
  if (map != HeatMap::visits) return "";
  return visits < 100 ? fmt::format("{:.3g}", visits) : fmt::format("{:.0f}", visits);
}

}  // namespace gridwright::editor
