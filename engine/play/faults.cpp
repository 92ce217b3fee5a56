#include "engine/play/faults.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "engine/base/text.hpp"
#include "engine/level/to_state.hpp"
#include "engine/level/validate.hpp"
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

void try_first_actions(const State& start, Problems& problems) {
  if (!start.lifecycle().may_fail()) return;
  std::vector<std::string> refused;
  Problem problem{Severity::warning, "/entities", ""};
  for (const Action action : start.actions().all()) {
    State state = start;
    const StepOutcome outcome = step(state, action);
    if (!outcome.failed()) continue;
    refused.emplace_back(start.actions().name(action));
    if (refused.size() > 1) continue;
    const std::string loop = loop_text(state, outcome);
    problem.message = loop.empty() ? fault_text(state, outcome) : loop + " never settles";
    const auto* position =
        outcome.loop.empty() ? nullptr : state.world().try_get<Position>(outcome.loop.front().subject);
    if (position == nullptr) continue;
    const std::vector<Entity> stack = state.entities_at(*position);
    problem.spot = {*position,
                    static_cast<std::size_t>(std::ranges::find(stack, outcome.loop.front().subject) - stack.begin())};
  }
  if (refused.empty()) return;
  problem.message += refused.size() == start.actions().size() ? ", so no action can be played"
                                                              : ", so play cannot start with " + join(refused, " or ");
  problems.push_back(std::move(problem));
}

}  // namespace

std::string fault_text(const State& state, const StepOutcome& outcome) {
  const std::string loop = loop_text(state, outcome);
  return fmt::format("the turn was taken back because {}{}", outcome.fault,
                     loop.empty() ? "" : " (" + loop + " goes round in a loop)");
}

Problems validate_in_play(const Level& level, const Catalog& catalog) {
  Problems problems = validate(level, catalog);
  if (first_error(problems)) return problems;
  const State start = *to_state(level, catalog);
  if (start.setup().objective.is_met(start) && std::ranges::count(problems, "/objective", &Problem::path) == 0)
    problems.push_back(
        {Severity::warning, "/objective", "the level starts solved: its objective holds before the first action"});
  try_first_actions(start, problems);
  if (level.solution && !wins_with(start, *level.solution))
    problems.push_back({Severity::warning, "/solution", "the stored solution does not end in a win"});
  return problems;
}

}  // namespace gridwright
