#pragma once

#include <cstdint>
#include <optional>

#include "engine/solver/solver.hpp"

namespace gridwright {

/// `solve`, ending with Limit::work after this much in all, win or no win. It is counted as `max_work_after_win` is.
Solution solve_within(const State& start, const SolveOptions& options, std::optional<std::uint64_t> max_work);

}  // namespace gridwright
