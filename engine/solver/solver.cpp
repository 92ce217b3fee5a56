#include "engine/solver/solver.hpp"

#include <unistd.h>

#include <algorithm>
#include <chrono>
#include <stdexcept>

#include "engine/play/reducer.hpp"
#include "engine/solver/breadth_first.hpp"

namespace gridwright {

std::string_view verdict_name(Verdict verdict) {
  constexpr std::array<std::string_view, 3> kNames{"solved", "unsolvable", "unknown"};
  return kNames.at(static_cast<std::size_t>(verdict));
}

std::string_view limit_name(Limit limit) {
  constexpr std::array<std::string_view, 6> kNames{"none", "states", "memory", "time", "cancelled", "actions"};
  return kNames.at(static_cast<std::size_t>(limit));
}

std::uint64_t default_memory_bytes() {
  constexpr std::uint64_t kAmple = std::uint64_t{2} << 30U;
  static const long machine = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGE_SIZE);
  return machine > 0 ? std::min(kAmple, static_cast<std::uint64_t>(machine) / 2) : kAmple;
}

Solution solve(const State& start, const SolveOptions& options) {
  const auto began = std::chrono::steady_clock::now();
  Solution solution;
  if (start.status() == GameStatus::playing) {
    solution = search_breadth_first(start, options);
  } else {
    solution.verdict = start.status() == GameStatus::won ? Verdict::solved : Verdict::unsolvable;
    solution.states = 1;
  }
  // On the level itself, not the narrowed copy that was searched.
  if (solution.verdict == Verdict::solved && !wins_with(start, solution.actions)) {
    throw std::logic_error("a solution does not replay: a component or system has broken one of its promises");
  }
  solution.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - began).count();
  return solution;
}

Reach find_reach(const State& start, const SolveOptions& options) {
  const World& world = start.world();
  Reach reach{std::vector<bool>(world.size().area())};
  if (start.agent()) reach.cells[world.size().number(world.cell_of(start.agent()))] = true;
  if (start.status() == GameStatus::playing) reach.limit = search_breadth_first(start, options, &reach.cells).limit;
  return reach;
}

}  // namespace gridwright
