#include "engine/analysis/unneeded.hpp"

#include "engine/language/program.hpp"
#include "engine/level/to_state.hpp"
#include "engine/play/reducer.hpp"
#include "engine/solver/search_space.hpp"

namespace gridwright {
namespace {

struct Finding {
  bool same_minimum = false;
  Limit limit = Limit::none;
};

Finding compare_minimum(const Result<State>& changed, const std::vector<Action>& solution, const Budget& budget) {
  if (!changed) return {};
  const auto minimum = static_cast<int>(solution.size());
  // If the old solution still wins, only a shorter one is left to rule out.
  const bool still_wins = wins_with(*changed, solution);
  const Solution found = budget.solve(*changed, still_wins ? minimum - 1 : minimum);
  if (found.verdict == Verdict::solved) return {found.minimum() == minimum};
  if (found.verdict == Verdict::unsolvable || found.limit == Limit::actions) return {still_wins};
  const bool has_shorter = !found.best_found.empty() && found.best_found.size() < solution.size();
  return {false, has_shorter ? Limit::none : found.limit};
}

}  // namespace

UnneededPieces find_unneeded(const Layout& layout, const State& start, const std::vector<Action>& solution,
                             const Budget& budget) {
  std::vector<Spot> spots = layout.spots_of(Role::piece);
  std::erase_if(spots, [&](Spot spot) { return start.agent() && layout.entity_at(start, spot) == start.agent(); });
  // The solver leaves loot out of every search, so it needs none of its own, unless rules have already used it.
  const State narrowed = narrow(start).start;
  std::vector<Finding> findings;
  findings.reserve(spots.size());
  const language::Program* program = layout.program();
  const bool has_run_rules = program != nullptr && program->settings().run_rules_on_level_start != 0;
  for (const Spot spot : spots)
    findings.push_back({!has_run_rules && !layout.game() && !narrowed.world().alive(layout.entity_at(start, spot))});

  const Catalog& catalog = layout.resolver().catalog();
  budget.for_each("trying without each piece", spots.size(), [&](std::size_t i, const Budget& share) {
    if (findings[i].same_minimum) return Limit::none;
    findings[i].limit = share.spent();
    if (findings[i].limit == Limit::none)
      findings[i] = compare_minimum(to_state(without(layout.level(), spots[i], catalog), catalog), solution, share);
    return findings[i].limit;
  });

  UnneededPieces result;
  for (std::size_t i = 0; i < spots.size(); ++i) {
    if (findings[i].same_minimum) result.pieces.push_back(layout.name(spots[i]));
    if (findings[i].limit != Limit::none) result.undecided.push_back(layout.name(spots[i]));
    result.limit = either(result.limit, findings[i].limit);
  }
  return result;
}

}  // namespace gridwright
