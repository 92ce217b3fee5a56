#include "engine/analysis/closest.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>

#include "engine/language/slot_board.hpp"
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

  /// What is lacking, then cells.
  using Distance = std::pair<std::size_t, std::int64_t>;
  static constexpr Distance kFarthest{std::numeric_limits<std::size_t>::max(), 0};

  /// A state whose players are gone comes last.
  Distance of(const Stepper& stepper) {
    const std::uint32_t player = stepper.player_cell();
    if (player == Stepper::kNoCell) return kFarthest;
    return stepper.slots() != nullptr ? of(*stepper.slots(), size_.cell(player))
                                      : of(stepper.state(), size_.cell(player));
  }

 private:
  Distance of(const State& state, Cell player) {
    const World& world = state.world();
    const std::vector<Lack> lacks = state.setup().objective.lacks_in(state);
    std::int64_t cells = 0;
    for (const Lack& lack : lacks) {
      const auto* position = world.try_get<Position>(lack.entity);
      if (position == nullptr) continue;
      const bool is_body =
          world.has<Agent>(lack.entity) || world.has<Pushable>(lack.entity) || world.has<Collidable>(lack.entity);
      cells += is_body ? to_exit(*position) : cells_between(*position, player);
    }
    return {lacks.size(), cells};
  }

  /// What `Objective::lacks_in` would find, if there were entities.
  static Distance of(const language::SlotBoard& board, Cell player) {
    using Quantifier = language::ConditionSyntax::Quantifier;
    Distance distance;
    for (const language::SlotRules::Goal& goal : board.rules().wins) {
      if (goal.quantifier == Quantifier::some) {
        distance.first += board.meets(goal) ? 0U : 1U;
        continue;
      }
      const Word flip = goal.quantifier == Quantifier::all ? ~Word{0} : 0;
      for (std::uint32_t word = 0; word < board.rules().words; ++word) {
        Word cells = board.cells_with(goal.subject, word) & (board.cells_with(goal.ground, word) ^ flip);
        for (; cells != 0; cells &= cells - 1, ++distance.first) {
          const Cell cell = board.rules().cells[word * 64 + static_cast<unsigned>(std::countr_zero(cells))];
          distance.second += cells_between(cell, player);
        }
      }
    }
    return distance;
  }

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
  struct alignas(64) Search {
    std::optional<DistanceToWin> distance_to_win;
    std::pair<DistanceToWin::Distance, std::uint32_t> least{DistanceToWin::kFarthest, 0};
  };
  std::vector<Search> searches(graph.most_threads());
  const Limit limit = graph.each_state(0, budget, [&](Stepper& stepper, std::uint32_t state, std::size_t thread) {
    Search& search = searches[thread];
    if (!search.distance_to_win) search.distance_to_win.emplace(start.world());
    search.least = std::min(search.least, {search.distance_to_win->of(stepper), state});
  });
  const std::uint32_t closest = std::ranges::min_element(searches, {}, &Search::least)->least.second;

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
