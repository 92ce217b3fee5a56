#include "engine/solver/slot_estimates.hpp"

namespace gridwright {

Estimates slot_estimates_for(const SearchSpace& /*space*/) { return {}; }

}  // namespace gridwright
