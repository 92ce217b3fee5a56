#pragma once

#include "engine/solver/expander.hpp"

namespace gridwright {

/// For a space whose pieces are bare slots.
std::unique_ptr<Expander> make_slot_expander(SearchSpace space);

}  // namespace gridwright
