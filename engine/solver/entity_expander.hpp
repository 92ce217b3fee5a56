#pragma once

#include "engine/solver/expander.hpp"

namespace gridwright {

/// For a space whose pieces are entities.
std::unique_ptr<Expander> make_entity_expander(SearchSpace space);

}  // namespace gridwright
