#include "engine/analysis/closest.hpp"

#include <algorithm>
#include <cstdlib>

#include "engine/debug/players.hpp"
#include "engine/level/from_state.hpp"

namespace gridwright {
namespace {

int cells_between(Cell a, Cell b) { return std::abs(a.x - b.x) + std::abs(a.y - b.y); }

/// How far a state is from a win, walls aside: a body from its nearest exit, and anything else from the player.
class DistanceToWin {
 public:
  explicit DistanceToWin(const World& start) : size_(start.size()), to_exit_(size_.area(), -1) {
    for (const auto [entity, exit, position] : start.view<Exit, Position>()) exits_.push_back(position);
  }

  /// What is lacking, then cells. A state whose players are gone comes last.
  std::pair<std::size_t, std::int64_t> of(const State& state) {
    const std::optional<Cell> player = first_player_cell(state);
    if (!player) return {std::numeric_limits<std::size_t>::max(), 0};
    const World& world = state.world();
    const std::vector<Lack> lacks = state.setup().objective.lacks_in(state);
    std::int64_t cells = 0;
    for (const Lack& lack : lacks) {
      const auto* position = world.try_get<Position>(lack.entity);
      if (position == nullptr) continue;
      const bool is_body =
          world.has<Agent>(lack.entity) || world.has<Pushable>(lack.entity) || world.has<Collidable>(lack.entity);
      cells += is_body ? to_exit(*position) : cells_between(*position, *player);
    }
    return {lacks.size(), cells};
  }

 private:
  int to_exit(Cell cell) {
    if (exits_.empty()) return 0;
    int& known = to_exit_[size_.number(cell)];
    const auto distance = [&](Cell exit) { return cells_between(cell, exit); };
    if (known < 0) known = distance(std::ranges::min(exits_, {}, distance));
    return known;
  }

  Size size_;
  std::vector<Cell> exits_;
  std::vector<int> to_exit_;
};

}  // namespace

ClosestState find_closest(const State& start, StateGraph& graph, const Budget& budget) {
  DistanceToWin distance_to_win(start.world());
  std::uint32_t closest = 0;
  auto least = distance_to_win.of(graph.start());
  Limit limit = Limit::none;
  int depth = 0;
  for (std::uint32_t number = 1; number < graph.size() && limit == Limit::none; ++number) {
    if (number == graph.first_at(depth + 1)) ++depth;
    if (const auto here = distance_to_win.of(graph.load(number, depth).state()); here < least) {
      least = here;
      closest = number;
    }
    limit = budget.spent();
  }

  // Played again, since the graph does not know which box is which.
  ClosestState result{either(graph.limit(), limit), graph.actions_to(closest)};
  State state = start;
  for (const Action action : result.actions) step(state, action);
  for (const Lack& lack : state.setup().objective.lacks_in(state)) {
    const auto* position = state.world().try_get<Position>(lack.entity);
    result.lacks.push_back({lack.entity ? entity_label(state, lack.entity) + " " + lack.text : lack.text,
                            position != nullptr ? std::optional<Cell>(*position) : std::nullopt});
  }
  if (!start.setup().objective.lists_lacks()) result.lacks.push_back({start.setup().objective.help, std::nullopt});
  return result;
}

}  // namespace gridwright
