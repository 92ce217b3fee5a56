#pragma once

#include "engine/solver/search_space.hpp"

namespace gridwright {

/// Without the level's own rules that cannot affect a win, and without the pieces that only those concern. If no rule
/// or condition is left, it is a level with no rules. A win there may still fail on the level itself, where what is
/// left out can make a turn meet a bound.
SearchSpace without_decoration(SearchSpace space);

}  // namespace gridwright
