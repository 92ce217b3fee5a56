#pragma once

#include <algorithm>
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
    Offset entering{};  ///< Only what comes going this way. None for any.
    Offset leaving{};   ///< The way that it is then going. None if that is not known.
  };

  /// Whatever stands on `from` at the end of an action may be taken one cell on, and enters that.
  struct Drift {
    Cell from;
    Offset direction;
  };

  /// A step onto the cell is refused, or ends the game.
  struct Barrier {
    Cell cell;
    bool bars_agent = true;  ///< Short of an aid that passes walls.
    bool bars_pushed = true;
    Offset unless_going{};
  };

  /// Where one pushed piece may be destroyed.
  struct Sink {
    Cell cell;
    bool is_open = false;  ///< Until then, whatever steps or is pushed onto it is lost at once.
  };

  /// A number of which more is never worse, all else being equal, as long as it is at most the ceiling.
  struct Reserve {
    Entity entity;
    const Schema* schema = nullptr;
    std::size_t offset = 0;  ///< Of an int in the row.
    int ceiling = std::numeric_limits<int>::max();
  };

  /// A floor that the agent wears out by leaving it, as long as no other body is about.
  struct Wear {
    const Schema* sound = nullptr;  ///< What a piece of it has until it gives way.
    /// How many more times the agent can leave a cell alive. Negative if there is no such floor.
    int (*crossings_left)(const World&, Cell) = nullptr;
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
  /// What the agent pushes, never onto another of them.
  std::vector<Entity> pushed;
  /// With more than 1, they may also be pushed by each other, and by wanderers.
  int pushed_at_once = 1;
  /// Whether one of them can come to stand on the agent's cell by a jump or a drift.
  bool may_cover_agent = false;
  /// Whether a step that the agent cannot make does just what `wait` does.
  bool is_stopping_waiting = true;
  /// What may move or vanish in ways that are not described here.
  std::vector<Entity> wanderers;
  std::vector<Jump> jumps;
  std::vector<Drift> drifts;
  std::vector<Barrier> barriers;
  std::vector<Sink> sinks;
  std::vector<Aid> aids;
  Wear wear;
  std::vector<Reserve> reserves;
  /// What is described here by its cell, so that all is void if it can move.
  std::vector<Entity> fixtures;
  /// Cells on which the agent matters to a `local` system, though they hold nothing that the system needs.
  std::vector<Cell> watched;
  bool is_agent_watched = false;  ///< The agent may matter to such a system wherever it is.
  /// Whether a level's own rules are as good as `local`, with every live piece for what they need.
  bool has_local_rules = false;
  bool rules_reach_beside = false;  ///< They may take notice of the agent beside a live piece too.
  /// What can never affect the outcome, unless something links to it. It holds even if this is not complete.
  std::vector<Entity> idle;

  // What a win needs, at the least. The agent's cell matters to the objective only on a goal, and if it `ends_on_goal`.
  std::vector<Cell> goals;
  bool ends_on_goal = false;
  std::vector<Entity> to_pick_up;
  std::vector<Entity> to_deliver;     ///< Each to a goal, unless it is destroyed.
  const Schema* delivered = nullptr;  ///< If not null, the same goes for all that is made with this component.
  bool needs_every_delivery = false;  ///< There is no win once one has been destroyed.

  /// Adds a jump to each cell up to `reach` away in a direction.
  void add_throws(Size size, Cell from, Offset direction, int reach, Offset entering = {}) {
    constexpr std::size_t kMostJumps = 1U << 20U;
    is_complete = is_complete && jumps.size() < kMostJumps;
    for (Cell to = from + direction; is_complete && reach > 0 && size.contains(to); --reach, to = to + direction)
      jumps.push_back({from, to, entering, direction});
  }
};

/// Whether a component can affect nothing but the score and its own entity.
inline bool is_never_read(const Setup& setup, const Schema& schema) {
  return setup.promises.of(schema).unread && std::ranges::count(setup.move.reads.components, &schema) == 0 &&
         std::ranges::count(setup.objective.reads.components, &schema) == 0;
}

/// The `relax` of a system that moves or removes only the entities that have this component.
template <class Component>
void relax_wanderers(const State& start, Relaxation& relaxation) {
  start.world().each_live<Component>([&](Entity entity) { relaxation.wanderers.push_back(entity); });
}

}  // namespace gridwright
