#include "engine/playtest/trace.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>
#include <span>
#include <utility>

#include "engine/base/text.hpp"
#include "engine/play/game_keys.hpp"
#include "engine/play/players.hpp"

namespace gridwright::playtest {
namespace {

/// Time without pauses.
class PlayClock {
 public:
  std::int64_t at(std::int64_t time) const { return played_ + (is_paused_ ? 0 : time - latest_); }

  /// Whoever plays on has resumed, whether or not the record says so.
  void pass(const Input& input) {
    played_ = at(input.time);
    latest_ = input.time;
    is_paused_ = input.name == kPause;
  }

 private:
  std::int64_t played_ = 0;
  std::int64_t latest_ = 0;
  bool is_paused_ = false;
};

/// Ticks in a row have only the first one's time. The rest follow by the game's clock, until the next input.
std::int64_t time_of_change(const Attempt& attempt, std::size_t index, int earlier_changes, const State& state) {
  const std::int64_t first = attempt.inputs[index].time;
  if (earlier_changes == 0) return first;
  const std::int64_t next = index + 1 < attempt.inputs.size() ? attempt.inputs[index + 1].time : attempt.duration;
  return std::min<std::int64_t>(next, first + std::llround(tick_seconds(state).value_or(0) * 1000 * earlier_changes));
}

void sum_up(Trace& trace, const Playthrough& play) {
  AttemptReport& report = trace.report;
  const auto count = [&](Effect effect) {
    return static_cast<int>(std::ranges::count(std::span(trace.steps).subspan(1), effect, &Step::effect));
  };
  report.moves = count(Effect::move);
  report.undos = count(Effect::undo);
  report.restarts = count(Effect::restart);
  report.is_comparable = play.is_plain();
  report.last_cell = trace.steps.back().cell;
  if (report.moves > 0) report.outcome = Outcome::gave_up;
  if (play.state().status() != GameStatus::won) return;
  report.outcome = Outcome::won;
  report.end = trace.steps.back().moment;
  if (const std::size_t rest = report.attempt->inputs.size() - report.end.inputs; rest > 0)
    report.notes.push_back(fmt::format("{} after the win, left out", counted(static_cast<long long>(rest), "input")));
}

}  // namespace

Result<Trace> trace_attempt(Play start, const SharedAttempt& attempt, Winnability* states,
                            const SearchMonitor* monitor) {
  Playthrough play(std::move(start));
  const State& state = play.state();
  Trace trace{.report = {.attempt = attempt}};
  trace.steps.push_back(
      {.status = state.status(), .node = states != nullptr ? states->add(state) : 0, .cell = first_player_cell(state)});
  const auto goes_on = [&] { return state.status() != GameStatus::won && (monitor == nullptr || !monitor->cancel); };
  PlayClock clock;
  for (std::size_t i = 0; i < attempt->inputs.size() && goes_on(); ++i) {
    clock.pass(attempt->inputs[i]);
    int changes = 0;
    const Result<Done> applied = apply_input(play, *attempt, i, [&](Effect effect, Action action) {
      const Step& last = trace.steps.back();
      Step next{effect,
                action,
                state.status(),
                0,
                first_player_cell(state),
                Moment{i + 1, play.actions_used(), clock.at(time_of_change(*attempt, i, changes++, state))}};
      if (!next.cell) next.cell = last.cell;
      if (states != nullptr)
        next.node = next.goes_forward() ? states->add(last.node, action, state) : states->add(state);
      trace.steps.push_back(next);
      return goes_on();
    });
    if (!applied) return applied.error();
  }
  trace.report.end = {attempt->inputs.size(), play.actions_used(), clock.at(attempt->duration)};
  sum_up(trace, play);
  return trace;
}

std::vector<std::vector<Winnability::Node>> lines_of(const Trace& trace) {
  std::vector<std::vector<Winnability::Node>> lines;
  std::set<Winnability::Node> seen{trace.steps.front().node};
  for (std::size_t i = 1; i < trace.steps.size(); ++i) {
    const bool is_new = seen.insert(trace.steps[i].node).second;
    if (!trace.steps[i].goes_forward()) {
      if (is_new) lines.push_back({trace.steps[i].node});
      continue;
    }
    if (!trace.steps[i - 1].goes_forward()) lines.push_back({trace.steps[i - 1].node});
    lines.back().push_back(trace.steps[i].node);
  }
  return lines;
}

}  // namespace gridwright::playtest
