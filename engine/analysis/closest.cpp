#include "engine/analysis/closest.hpp"

#include <algorithm>
#include <bit>
#include <limits>

#include "engine/language/slot_board.hpp"
#include "engine/level/from_state.hpp"
#include "engine/mechanisms/paths.hpp"
#include "engine/solver/distance_to_win.hpp"

namespace gridwright {
namespace {

constexpr WinDistance kFarthest{std::numeric_limits<std::size_t>::max(), 0};

/// What `DistanceToWin` would find, if there were entities.
WinDistance distance_on(const language::SlotBoard& board, Cell player) {
  using Quantifier = language::ConditionSyntax::Quantifier;
  WinDistance distance;
  for (const language::SlotRules::Goal& goal : board.rules().wins) {
    if (goal.quantifier == Quantifier::some) {
      distance.lacking += board.meets(goal) ? 0U : 1U;
      continue;
    }
    const Word flip = goal.quantifier == Quantifier::all ? ~Word{0} : 0;
    for (std::uint32_t word = 0; word < board.rules().words; ++word) {
      Word cells = board.cells_with(goal.subject, word) & (board.cells_with(goal.ground, word) ^ flip);
      for (; cells != 0; cells &= cells - 1, ++distance.lacking) {
        const Cell cell = board.rules().cells[word * 64 + static_cast<unsigned>(std::countr_zero(cells))];
        distance.cells += manhattan_distance(cell, player);
      }
    }
  }
  return distance;
}

/// A state whose players are gone comes last.
WinDistance distance_of(const Stepper& stepper, Size size, DistanceToWin& distances) {
  if (stepper.player_cell() == Stepper::kNoCell) return kFarthest;
  const Cell player = size.cell(stepper.player_cell());
  return stepper.slots() != nullptr ? distance_on(*stepper.slots(), player) : distances.of(stepper.state(), player);
}

}  // namespace

ClosestState find_closest(const State& start, StateGraph& graph, const Budget& budget) {
  struct alignas(64) Search {
    std::optional<DistanceToWin> distance_to_win;
    std::pair<WinDistance, std::uint32_t> least{kFarthest, 0};
  };
  std::vector<Search> searches(graph.most_threads());
  const Limit limit = graph.each_state(0, budget, [&](Stepper& stepper, std::uint32_t state, std::size_t thread) {
    Search& search = searches[thread];
    if (!search.distance_to_win) search.distance_to_win.emplace(start.world());
    search.least = std::min(search.least, {distance_of(stepper, start.world().size(), *search.distance_to_win), state});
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
