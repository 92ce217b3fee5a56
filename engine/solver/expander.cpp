#include "engine/solver/expander.hpp"

#include <algorithm>

#include "engine/solver/bare_slots.hpp"
#include "engine/solver/entity_expander.hpp"
#include "engine/solver/slot_expander.hpp"

namespace gridwright {

int Expander::too_many_actions() const {
  const State& start = space().start;
  const std::optional<int> limit = start.setup().turn_limit;
  return limit ? std::clamp(*limit - start.turn(), 1, Bound::kDead - 1) + 1 : Bound::kDead;
}

std::unique_ptr<Expander> make_expander(SearchSpace space) {
  return is_bare(space.start) ? make_slot_expander(std::move(space)) : make_entity_expander(std::move(space));
}

}  // namespace gridwright
