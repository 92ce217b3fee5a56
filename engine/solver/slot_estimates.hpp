#pragma once

#include "engine/solver/estimates.hpp"

namespace gridwright {

/// For bare slots.
Estimates slot_estimates_for(const SearchSpace& space);

}  // namespace gridwright
