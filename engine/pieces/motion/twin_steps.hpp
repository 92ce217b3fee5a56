#pragma once

#include <span>

#include "engine/ecs/entity.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

/// Makes the submove for all the `walkers` at once, each with its row of boxes. Ties go to the earlier in the list.
void step_together(Turn& turn, std::span<const Entity> walkers);

}  // namespace gridwright
