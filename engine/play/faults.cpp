#include "engine/play/faults.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "engine/base/text.hpp"
#include "engine/language/program.hpp"
#include "engine/level/own_rules.hpp"
#include "engine/level/to_state.hpp"
#include "engine/level/validate.hpp"
#include "engine/play/offered_actions.hpp"
#include "engine/play/reducer.hpp"

namespace gridwright {
namespace {

constexpr std::size_t kMostNamed = 6;

std::string name_in_loop(const State& state, const Consequence& consequence) {
  const Origin origin = state.origin(consequence.subject);
  const Symbol name = origin.id.empty() ? origin.prefab : origin.id;
  const auto* position = state.world().try_get<Position>(consequence.subject);
  const Cell cell = position != nullptr ? Cell(*position) : consequence.cell;
  return fmt::format("{} at {},{}", name.empty() ? "a piece" : name.text(), cell.x, cell.y);
}

/// Empty if there was no loop.
std::string loop_text(const State& state, const StepOutcome& outcome) {
  std::set<std::uint32_t> seen;
  std::vector<Consequence> members;
  for (const Consequence& consequence : outcome.loop) {
    if (consequence.subject && seen.insert(consequence.subject.index).second) members.push_back(consequence);
  }
  std::ranges::sort(members, {}, [&](const Consequence& member) { return state.order(member.subject); });
  std::vector<std::string> names;
  for (std::size_t i = 0; i < std::min(members.size(), kMostNamed); ++i)
    names.push_back(name_in_loop(state, members[i]));
  if (members.size() <= 1) return join(names, "");
  if (members.size() > kMostNamed) names.push_back(fmt::format("{} more", members.size() - kMostNamed));
  const std::string last = std::move(names.back());
  names.pop_back();
  return fmt::format("the circuit of {} and {}", join(names, ", "), last);
}

std::string rule_path(int line) { return fmt::format("/rules/{}", line - 1); }

void note_cap(const StepOutcome& outcome, Problems& problems) {
  if (outcome.capped_line == 0) return;
  Problem problem{Severity::warning, rule_path(outcome.capped_line), cap_text(outcome.capped_line)};
  if (std::ranges::count(problems, problem.message, &Problem::message) == 0) problems.push_back(std::move(problem));
}

void note_caps(State state, std::span<const Action> actions, Problems& problems) {
  if (!state.setup().program) return;
  for (const Action action : actions) {
    if (state.actions().contains(action)) note_cap(step(state, action), problems);
  }
}

void try_first_actions(const State& start, Problems& problems) {
  if (!start.lifecycle().may_fail()) return;
  std::vector<std::string> refused;
  Problem problem{Severity::warning, "/entities", ""};
  for (const Action action : actions_on_offer(start)) {
    State state = start;
    const StepOutcome outcome = step(state, action);
    note_cap(outcome, problems);
    if (!outcome.failed() || outcome.is_cancelled) continue;
    refused.emplace_back(start.actions().name(action));
    if (refused.size() > 1) continue;
    const std::string loop = loop_text(state, outcome);
    problem.message = loop.empty() ? fault_text(state, outcome) : loop + " never settles";
    if (outcome.line > 0) problem.path = rule_path(outcome.line);
    const auto* position =
        outcome.loop.empty() ? nullptr : state.world().try_get<Position>(outcome.loop.front().subject);
    if (position == nullptr) continue;
    const std::vector<Entity> stack = state.entities_at(*position);
    problem.spot = {*position,
                    static_cast<std::size_t>(std::ranges::find(stack, outcome.loop.front().subject) - stack.begin())};
  }
  if (refused.empty()) return;
  problem.message += refused.size() == actions_on_offer(start).size()
                         ? ", so no action can be played"
                         : ", so play cannot start with " + join(refused, " or ");
  problems.push_back(std::move(problem));
}

}  // namespace

std::string fault_text(const State& state, const StepOutcome& outcome) {
  if (outcome.is_cancelled) return fmt::format("line {} cancelled the action", outcome.line);
  const std::string loop = loop_text(state, outcome);
  return fmt::format("the turn was taken back because {}{}{}", outcome.fault,
                     outcome.line > 0 ? fmt::format(" (line {})", outcome.line) : "",
                     loop.empty() ? "" : " (" + loop + " goes round in a loop)");
}

std::string cap_text(int line) {
  return fmt::format("line {} was still changing things after {} repeats, and was stopped there", line,
                     language::kMostPasses);
}

Problems opening_problems(const Level& level, const State& start, const Catalog& catalog) {
  const auto& program = start.setup().program;
  const int line = program ? program->settings().run_rules_on_level_start : 0;
  if (line == 0) return {};
  // The state does not say how they went, so they are run again on the board as it was drawn.
  Level drawn = level;
  drawn.rules = without_opening(*program);
  Result<State> state = to_state(drawn, catalog);
  if (!state) return {};
  Turn turn;
  const StepOutcome outcome = turn.open(*state);
  Problems problems;
  note_cap(outcome, problems);
  if (outcome.failed() && !outcome.is_cancelled)
    problems.push_back({Severity::warning, rule_path(outcome.line > 0 ? outcome.line : line),
                        "at the start, " + fault_text(*state, outcome)});
  return problems;
}

Problems cap_problems(const State& start, std::span<const Action> actions) {
  Problems problems;
  if (!start.setup().program) return problems;
  for (const Action action : actions_on_offer(start)) {
    State trial = start;
    const StepOutcome outcome = step(trial, action);
    note_cap(outcome, problems);
    // One that has reached a bound is slow, and the others may be too.
    if (outcome.failed() && !outcome.is_cancelled) break;
  }
  note_caps(start, actions, problems);
  return problems;
}

Problems validate_in_play(const Level& level, const Catalog& catalog) {
  Problems problems = validate(level, catalog);
  if (first_error(problems)) return problems;
  const State start = *to_state(level, catalog);
  if (start.setup().objective.is_met(start) && std::ranges::count(problems, "/objective", &Problem::path) == 0)
    problems.push_back(
        {Severity::warning, "/objective", "the level starts solved: its objective holds before the first action"});
  for (Problem& problem : opening_problems(level, start, catalog)) problems.push_back(std::move(problem));
  try_first_actions(start, problems);
  if (!level.solution) return problems;
  if (!wins_with(start, *level.solution))
    problems.push_back({Severity::warning, "/solution", "the stored solution does not end in a win"});
  if (!level.minimum && level.stars && std::ssize(*level.solution) > level.stars->three)
    problems.push_back(
        {Severity::warning, "/stars",
         "the stored solution is too long for three stars, and no minimum shows that a win can earn them"});
  note_caps(start, *level.solution, problems);
  return problems;
}

}  // namespace gridwright
