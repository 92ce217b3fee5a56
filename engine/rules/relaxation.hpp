#pragma once

#include <functional>
#include <limits>
#include <vector>

#include "engine/rules/state.hpp"

namespace gridwright {

/// What a level's systems and objective tell the solver, so that it can estimate how far a win is. It may allow more
/// than the rules do, and never less: the agent and what it pushes go one cell at a time to any cell that is not
/// walled, and get about in no other way but those listed here.
struct Relaxation {
  /// Whatever enters `from` may be put on `to` within the same action.
  struct Jump {
    Cell from;
    Cell to;
  };

  /// Something that helps the agent along once it has been picked up.
  struct Aid {
    static constexpr int kLying = -1;
    static constexpr int kLasting = std::numeric_limits<int>::max();

    Entity entity;
    int stride = 1;  ///< Steps in one action.
    bool passes_walls = false;
    int full_charge = kLasting;
    /// kLying while it is on the board, else the most actions that it can still help with. Each action takes one.
    int (*charge)(const World&, Entity) = nullptr;
  };

  /// Cleared by a system that cannot put this level into these terms.
  bool is_complete = true;

  /// Whether the agent, short of an aid, and all that is `pushed` can never enter a cell.
  std::function<bool(const State&, Cell)> is_walled;
  /// What the agent pushes, one at a time, and never onto another of them.
  std::vector<Entity> pushed;
  /// What may move or vanish in ways that are not described here.
  std::vector<Entity> wanderers;
  std::vector<Jump> jumps;
  std::vector<Aid> aids;

  // What a win needs, at the least. The agent's cell matters to the objective only on a goal, and if it `ends_on_goal`.
  std::vector<Cell> goals;
  bool ends_on_goal = false;
  std::vector<Entity> to_pick_up;
  std::vector<Entity> to_deliver;  ///< Each to a goal.

  /// Adds a jump to each cell in line with `from`, up to `reach` away.
  void add_throws(Size size, Cell from, int reach) {
    constexpr std::size_t kMostJumps = 1U << 20U;
    is_complete = is_complete && jumps.size() < kMostJumps;
    for (const Offset step : kDirections) {
      Cell to = from + step;
      for (int left = reach; is_complete && left > 0 && size.contains(to); --left, to = to + step)
        jumps.push_back({from, to});
    }
  }
};

/// The `relax` of a system that moves or removes only the entities that have this component.
template <class Component>
void relax_wanderers(const State& start, Relaxation& relaxation) {
  start.world().each_live<Component>([&](Entity entity) { relaxation.wanderers.push_back(entity); });
}

}  // namespace gridwright
