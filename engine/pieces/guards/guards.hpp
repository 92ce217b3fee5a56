#pragma once

#include <vector>

#include "engine/pieces/guards/guard_behaviour.hpp"
#include "engine/rules/facing.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

inline constexpr std::string_view kGuardSystem = "guard";
inline constexpr std::size_t kMostStops = 64;

struct Guard {
  Facing facing = Facing::right;
  int range = 4;
  Entity target;
  int patience = 6;
  SharedValue route;
  SharedValue behaviour = default_behaviour();

  /// The route, as offsets from the post.
  std::vector<Offset> stops() const;
  Offset stop(std::size_t index) const;
  static Schema declare();
  static const Traits traits;
};

/// A Facing, or none.
enum class PostFacing { up, down, left, right, none };

/// A guard gains this when it first has something to remember. Cells are offsets from the guard's own, so that a state
/// taken as a level can be moved, turned and resized like any other.
struct GuardMemory {
  int post_x = 0;
  int post_y = 0;
  PostFacing post_facing = PostFacing::none;
  int stop = 0;
  int alert = 0;
  int seen_x = 0;
  int seen_y = 0;

  bool operator==(const GuardMemory&) const = default;
  static Schema declare();
};

/// Replaces `cells` with those that a guard on the board can see now, the nearest first.
void cone_of(const State& state, Entity guard, std::vector<Cell>& cells);

void add_guard_rules(Ruleset& rules);

}  // namespace gridwright
