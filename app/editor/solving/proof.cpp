#include "app/editor/solving/proof.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/play/players.hpp"
#include "engine/publish/known_win.hpp"
#include "engine/rules/turn.hpp"
#include "engine/solver/memory_limit.hpp"
#include "engine/solver/pack_solver.hpp"

namespace gridwright::editor {
namespace {

constexpr double kGlanceSeconds = 0.1;

Solution solve_in_stages(const State& start, SolveOptions options) {
  if (search_threads() > 1 || options.any_win) {
    SolveOptions glance = options;
    glance.any_win = false;
    glance.timeout_seconds = kGlanceSeconds;
    Solution solution = solve(start, glance);
    if (solution.limit != Limit::time) return solution;
    if (solution.is_solvable()) options.known_win = std::move(solution.best_found);
  }
  options.threads = search_threads();
  return solve(start, options);
}

}  // namespace

Trail trail_of(State state, std::span<const Action> actions) {
  Trail trail;
  const Entity agent = first_player(state);
  Journal journal;
  state.world().attach(&journal);
  for (const Action action : actions) {
    if (!is_direction(action) && state.world().has<Position>(agent))
      trail.pauses.push_back(state.world().cell_of(agent));
    journal.clear();
    step(state, action);
    for (const Change& change : journal.changes()) {
      if (change.entity != agent || change.schema != &schema_of<Position>() || change.kind != Change::Kind::changed)
        continue;
      const auto from = from_row<Position>(journal.before(change));
      const auto to = from_row<Position>(journal.after(change));
      trail.legs.push_back({from, to, std::abs(to.x - from.x) + std::abs(to.y - from.y) > 1});
    }
  }
  return trail;
}

int search_threads() {
  static const int cores = core_count();
  return cores > 2 ? cores - 1 : cores;
}

SolveOptions automatic_limits() {
  constexpr double kSeconds = 5;
  constexpr std::uint64_t kBytes = std::uint64_t{512} << 20U;
  return {.max_memory_bytes = std::min(kBytes, default_memory_bytes()), .timeout_seconds = kSeconds};
}

Result<Proof> prove(const State& start, SolveOptions options) {
  try {
    Proof proof{solve_in_stages(start, std::move(options)), {}, start.actions()};
    proof.trail = trail_of(start, proof.solution.best_win());
    return proof;
  } catch (const std::bad_alloc&) {
    return proof_without_memory();
  } catch (const std::exception& failure) {
    return search_error(failure);
  }
}

Proof proof_without_memory() { return {out_of_memory(), {}}; }

Error search_error(const std::exception& failure) {
  if (dynamic_cast<const std::bad_alloc*>(&failure) != nullptr)
    return {"", "", "out of memory, so the answer is unknown"};
  return {"", "", std::string("the search failed: ") + failure.what()};
}

std::string verdict_text(const Solution& solution) {
  if (solution.verdict == Verdict::solved) return fmt::format("Minimum {}", solution.minimum());
  if (solution.verdict == Verdict::unsolvable) return "Unsolvable";
  if (means_no_minimum(solution.limit))
    return solution.is_solvable() ? fmt::format("Solvable in {}, no minimum", solution.best_found.size())
                                  : "No minimum";
  if (solution.is_solvable()) return "Solvable, " + bounds_text(solution);
  return fmt::format("Unknown, at least {}", solution.lower_bound);
}

std::string no_minimum_text(const Solution& solution) { return "No minimum: " + printable(solution.reason) + "."; }

std::string limit_text(Limit limit) {
  if (means_no_minimum(limit)) return limit == Limit::chance ? "The game is random" : "The game runs on a clock";
  if (limit == Limit::win) return "Stopped at the first win";
  if (limit == Limit::actions) return "Stopped at a bound on depth";
  return limit == Limit::cancelled ? "Stopped" : fmt::format("Out of {}", limit_name(limit));
}

}  // namespace gridwright::editor
