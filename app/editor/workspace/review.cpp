#include "app/editor/workspace/review.hpp"

#include <algorithm>
#include <unordered_set>

#include "engine/level/own_rules.hpp"
#include "engine/level/resolver.hpp"
#include "engine/level/to_state.hpp"
#include "engine/level/traits.hpp"
#include "engine/level/validate.hpp"
#include "engine/play/faults.hpp"
#include "engine/render/settled.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright::editor {
namespace {

constexpr std::uint64_t kMostReachStates = 600'000;
constexpr int kMostRouteTurns = 400;

/// Watches the real systems move everything while the agent stands still, unhurt and unjudged.
std::vector<Route> find_routes(State state, const SearchMonitor& monitor) {
  state.set_lifecycle(state.lifecycle().narrowed([](const Schema& /*schema*/) { return true; }, &System::makes_routes));
  const World& world = state.world();
  std::vector<std::pair<Entity, const Traits*>> movers;  // With the traits of a chaser.
  std::vector<Route> routes;
  for (const Entity entity : world.live_entities()) {
    if (!world.has<Position>(entity) || find_traits(world, entity, &Traits::has_route) == nullptr) continue;
    movers.emplace_back(entity, find_traits(world, entity, &Traits::chased));
    routes.push_back({{world.cell_of(entity)}, movers.back().second != nullptr});
  }
  const int turns = std::min(kMostRouteTurns, 2 * (world.size().width + world.size().height));
  for (int turn = 0; turn < turns && !movers.empty() && !monitor.cancel; ++turn) {
    step(state, Action::wait);
    for (std::size_t i = 0; i < movers.size(); ++i) {
      std::vector<Cell>& cells = routes[i].cells;
      const auto [mover, chase] = movers[i];
      const Cell cell = world.cell_of(mover);
      const auto* goal = chase != nullptr ? world.try_get<Position>(chase->chased(world, mover)) : nullptr;
      if (cell != cells.back() && (goal == nullptr || *goal != cells.back())) cells.push_back(cell);
    }
  }
  return routes;
}

}  // namespace

std::shared_ptr<const BoardArt> draw_start(const Level& level, const Catalog& catalog, const Style& style) {
  const Resolver resolver(level, catalog);
  bool has_art = false;
  std::unordered_set<const void*> seen;
  level.board.each_stack([&](Cell /*cell*/, const Stack& stack) {
    if (!seen.insert(stack.identity()).second) return;
    for (const Piece& piece : resolver.resolve(stack)) {
      has_art = has_art || std::ranges::any_of(style.board_overlays, [&](const BoardOverlay& overlay) {
                  return overlay.component == nullptr || piece.find(*overlay.component) != nullptr;
                });
    }
  });
  if (!has_art) return nullptr;
  Level placed = with_some_agent(level, catalog);
  placed.rules = without_opening(*resolver.program(level.rules));
  const Result<State> start = to_state(placed, catalog);
  return start ? std::make_shared<const BoardArt>(draw_board_overlays(style, as_drawn(*start))) : nullptr;
}

Review review_level(const Level& level, const Catalog& catalog, ReviewWishes wishes, SearchMonitor& monitor) {
  Review review{validate_in_play(level, catalog), {}, {}};
  review.board = level.board;
  review.drawn_board = monitor.cancel ? level.board : as_drawn(level, catalog).board;
  if (wishes == ReviewWishes{} || first_error(review.problems) || monitor.cancel) return review;
  const State start = *to_state(level, catalog);
  if (wishes.routes) review.routes = find_routes(start, monitor);
  if (wishes.reach)
    review.reach = find_reach(start, {.max_states = kMostReachStates, .timeout_seconds = 3, .monitor = &monitor});
  return review;
}

}  // namespace gridwright::editor
