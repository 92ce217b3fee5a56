#pragma once

#include <algorithm>
#include <array>

#include "engine/mechanisms/budgets.hpp"
#include "engine/mechanisms/recheck.hpp"
#include "engine/mechanisms/reducer.hpp"

/// Measure an amount of water with two unmarked jugs, before the actions or the water run out.
struct Jugs {
  struct Level {
    std::array<int, 2> sizes;
    int goal;
    int action_limit;
    int water_limit;
  };
  struct State {
    Level level;
    std::array<int, 2> litres;
    gridwright::Budget actions;
    gridwright::Budget water;
  };

  static constexpr std::array kMoves{"fill A", "fill B", "empty A", "empty B", "pour A into B", "pour B into A"};

  /// The transcript check wants the ids "Action 1", "Action 2" and so on.
  static std::optional<std::size_t> move_of(const gridwright::ReducerAction& action) {
    return gridwright::action_label_index(action.id, kMoves.size());
  }

  static State init(const Level& level, std::uint32_t /*seed*/) {
    return {level, {0, 0}, {.limit = level.action_limit}, {.limit = level.water_limit}};
  }

  static std::optional<State> apply(State state, const gridwright::ReducerAction& action) {
    const std::optional<std::size_t> move = move_of(action);
    if (!move) return std::nullopt;
    const std::size_t jug = *move % 2;
    const std::size_t other = 1 - jug;
    if (*move < 2) {
      state.water.used += state.level.sizes[jug] - state.litres[jug];
      state.litres[jug] = state.level.sizes[jug];
    } else if (*move < 4) {
      state.litres[jug] = 0;
    } else {
      const int poured = std::min(state.litres[jug], state.level.sizes[other] - state.litres[other]);
      state.litres[jug] -= poured;
      state.litres[other] += poured;
    }
    ++state.actions.used;
    return state;
  }

  static gridwright::ReducerView view(const State& state) {
    using namespace gridwright;
    ReducerView shown{.actions_used = state.actions.used};
    if (budget_failure(state.actions, state.water) != BudgetFailure::none) shown.status = EpisodeStatus::failed;
    if (std::ranges::count(state.litres, state.level.goal) > 0) shown.status = EpisodeStatus::won;
    for (std::size_t move = 0; move < kMoves.size(); ++move) shown.actions.push_back({action_label(move)});
    return shown;
  }
};
