#include "engine/solver/best_win.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "engine/rules/state.hpp"
#include "engine/solver/replayed_win.hpp"

namespace gridwright {
namespace {

/// A caller's win is worth more patience than a search's: it is to outlast a timeout of zero, on a busy machine too.
constexpr double kGraceForKnownWin = 1;

}  // namespace

BestWin::BestWin(const State& start, const SolveOptions& options)
    : start_(&start), deadline_(options), monitor_(options.monitor), any_will_do_(options.any_win) {
  if (options.max_actions) too_long_ = std::clamp(*options.max_actions, 0, too_long_ - 1) + 1;
  const std::span known =
      std::span(options.known_win).first(std::min(options.known_win.size(), static_cast<std::size_t>(too_long_ - 1)));
  if (known.empty()) return;
  const std::optional<ReplayedWin> replayed = replay_to_win(start, known, GracePeriod(deadline_, kGraceForKnownWin));
  if (replayed) keep(known.first(replayed->played));
}

bool BestWin::offer(std::span<const Action> win) {
  if (win.empty() || std::ssize(win) >= to_beat()) return true;
  const std::optional<ReplayedWin> replayed = replay_to_win(*start_, win, GracePeriod(deadline_));
  if (!replayed) return true;
  if (replayed->played != win.size()) return false;
  keep(win);
  return true;
}

void BestWin::keep(std::span<const Action> win) {
  actions_.assign(win.begin(), win.end());
  if (monitor_ != nullptr && exists()) monitor_->shortest_found = to_beat();
}

void BestWin::complete(Solution& solution) {
  if (!exists()) return;
  if (solution.verdict == Verdict::unknown && solution.lower_bound < to_beat()) {
    solution.best_found = std::move(actions_);
    return;
  }
  solution = {.verdict = Verdict::solved,
              .actions = std::move(actions_),
              .states = solution.states,
              .memory_bytes = solution.memory_bytes};
}

}  // namespace gridwright
