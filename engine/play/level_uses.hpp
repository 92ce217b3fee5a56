#pragma once

#include <vector>

#include "engine/ecs/field_path.hpp"
#include "engine/rules/damage.hpp"
#include "engine/rules/state.hpp"

namespace gridwright {

/// Which counters and actions matter in a level, going by what it has, what it can make and what its rules touch.
struct LevelUses {
  bool score = false;  ///< It is more than a count of moves.
  bool health = false;
  int first_health = 0;
  std::vector<FieldPath> own_counters{};  ///< Whole numbers of the level's own components, which its rules assign.
  std::vector<Action> spot_actions{};     ///< Those of `pick_up`, `use_key` and `wait` that can do anything.
};

LevelUses uses_of(const State& start);

/// The first player's, if the level uses it or something has changed it all the same. Else null.
const Health* shown_health(const State& state, const LevelUses& uses);

}  // namespace gridwright
