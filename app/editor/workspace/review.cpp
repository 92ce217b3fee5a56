#include "app/editor/workspace/review.hpp"

#include <algorithm>

#include "engine/level/to_state.hpp"
#include "engine/level/validate.hpp"
#include "engine/rules/moving.hpp"
#include "engine/rules/pathfinding.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright::editor {
namespace {

constexpr std::uint64_t kMostReachStates = 600'000;
constexpr int kMostRouteTurns = 400;

/// Watches the real systems move everything while the agent stands still, unhurt and unjudged.
std::vector<Route> find_routes(State state, const SearchMonitor& monitor) {
  state.set_lifecycle(state.lifecycle().narrowed(
      [](const Schema& /*schema*/) { return true; },
      [](const System& system) { return system.name == "moving" || system.name == "pathfinding"; }));
  const World& world = state.world();
  std::vector<Entity> movers;
  std::vector<Route> routes;
  for (const Entity entity : world.live_entities()) {
    if (!world.has<Position>(entity) || !(world.has<Moving>(entity) || world.has<Pathfinding>(entity))) continue;
    movers.push_back(entity);
    routes.push_back({{world.cell_of(entity)}, world.has<Pathfinding>(entity)});
  }
  const int turns = std::min(kMostRouteTurns, 2 * (world.size().width + world.size().height));
  for (int turn = 0; turn < turns && !movers.empty() && !monitor.cancel; ++turn) {
    step(state, Action::wait);
    for (std::size_t i = 0; i < movers.size(); ++i) {
      std::vector<Cell>& cells = routes[i].cells;
      const Cell cell = world.cell_of(movers[i]);
      const auto* chase = world.try_get<Pathfinding>(movers[i]);
      const auto* goal = chase != nullptr ? world.try_get<Position>(chase->target) : nullptr;
      if (cell != cells.back() && (goal == nullptr || *goal != cells.back())) cells.push_back(cell);
    }
  }
  return routes;
}

}  // namespace

Review review_level(const Level& level, const Catalog& catalog, ReviewWishes wishes, SearchMonitor& monitor) {
  Review review{validate(level, catalog), {}, {}};
  if (wishes == ReviewWishes{} || first_error(review.problems) || monitor.cancel) return review;
  const State start = *to_state(level, catalog);
  if (wishes.routes) review.routes = find_routes(start, monitor);
  if (wishes.reach)
    review.reach = find_reach(start, {.max_states = kMostReachStates, .timeout_seconds = 3, .monitor = &monitor});
  return review;
}

}  // namespace gridwright::editor
