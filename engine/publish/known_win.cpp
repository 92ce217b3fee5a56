#include "engine/publish/known_win.hpp"

#include <fmt/core.h>

namespace gridwright {

SolveOptions with_stored_win(SolveOptions options, const Level& level) {
  if (level.solution) options.known_win = *level.solution;
  return options;
}

std::string bounds_text(int lower_bound, std::int64_t win_length) {
  return lower_bound > 1 ? fmt::format("between {} and {}", lower_bound, win_length)
                         : fmt::format("at most {}", win_length);
}

std::string bounds_text(const Solution& solution) {
  return bounds_text(solution.lower_bound, std::ssize(solution.best_found));
}

}  // namespace gridwright
