#pragma once

#include <algorithm>
#include <array>

#include "engine/mechanisms/reducer.hpp"

namespace gridwright::testing {

/// A game that is a table of nodes, and has nothing to do with Gridwright's rules.
struct TableGame {
  static constexpr int kAbsent = -2;    ///< A move that is not offered.
  static constexpr int kRejected = -1;  ///< One that is offered, and then rejected.

  struct Level {
    std::string marks;  ///< For each node: p playing, f failed, w won, or the stars that it is won with.
    std::vector<std::size_t> starts;
    std::vector<std::vector<int>> next;  ///< By node, then by move.
  };
  struct State {
    const Level* level;
    std::size_t node;
    int actions_used;

    friend bool operator==(const State&, const State&) = default;
  };

  /// Move 4 is a system action, and the last two are never accepted.
  static inline const std::array<ReducerAction, 7> kMoves{{{"Action 1"},
                                                           {.id = "Action 2", .index = 0},
                                                           {.id = "Action 2", .index = 1},
                                                           {"Action 3", 1, 2},
                                                           {"Action 4"},
                                                           {.id = "Action 2", .index = 7},
                                                           {.id = "Action 1", .index = 0}}};

  static std::size_t move_of(const ReducerAction& action) {
    return static_cast<std::size_t>(std::ranges::find(kMoves, action) - kMoves.begin());
  }
  static std::size_t key(const State& state) { return state.node; }

  static State init(const Level& level, std::uint32_t seed) {
    return {&level, level.starts.at(seed % level.starts.size()), 0};
  }

  static std::optional<State> apply(const State& state, const ReducerAction& action) {
    const int next = target(state, move_of(action));
    if (next < 0) return std::nullopt;
    return State{state.level, static_cast<std::size_t>(next), state.actions_used + 1};
  }

  static ReducerView view(const State& state) {
    ReducerView shown{.actions_used = state.actions_used, .targets = {{1, 2}}};
    const char mark = state.level->marks.at(state.node);
    if (mark != 'p') shown.status = mark == 'f' ? EpisodeStatus::failed : EpisodeStatus::won;
    if (mark >= '0' && mark <= '9') shown.stars = mark - '0';
    const auto offers = [&](std::size_t move) { return target(state, move) != kAbsent; };
    if (offers(1)) shown.items.push_back(0);
    if (offers(2)) shown.items.push_back(1);
    if (offers(0)) shown.actions.push_back({"Action 1"});
    if (!shown.items.empty()) shown.actions.push_back({"Action 2", ActionParameters::index});
    if (offers(3)) shown.actions.push_back({"Action 3", ActionParameters::xy});
    if (offers(4)) shown.system_actions.push_back({"Action 4"});
    return shown;
  }

 private:
  static int target(const State& state, std::size_t move) {
    const std::vector<int>& row = state.level->next.at(state.node);
    return move < row.size() ? row[move] : kAbsent;
  }
};

}  // namespace gridwright::testing
