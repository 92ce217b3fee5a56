#include "engine/publish/known_win.hpp"

#include <fmt/core.h>

namespace gridwright {

SolveOptions with_stored_win(SolveOptions options, const Level& level) {
  if (level.solution) options.known_win = *level.solution;
  return options;
}

void store_win(Level& level, const std::vector<Action>& win, std::optional<int> minimum) {
  const bool were_suggested = (level.minimum && level.stars == suggest_stars(*level.minimum)) ||
                              (level.solution && level.stars == suggest_stars(std::ssize(*level.solution)));
  level.minimum = minimum <= std::ssize(win) ? minimum : std::nullopt;
  level.solution = win;
  level.stars =
      stars_for_win(level.minimum ? *level.minimum : std::ssize(win), were_suggested ? std::nullopt : level.stars);
}

std::string bounds_text(int lower_bound, std::int64_t win_length) {
  return lower_bound > 1 ? fmt::format("between {} and {}", lower_bound, win_length)
                         : fmt::format("at most {}", win_length);
}

std::string bounds_text(const Solution& solution) {
  return bounds_text(solution.lower_bound, std::ssize(solution.best_found));
}

}  // namespace gridwright
