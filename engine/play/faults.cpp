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

void try_first_actions(const State& start, Problems& problems) {
  if (!start.lifecycle().may_fail()) return;
  std::vector<std::string> refused;
  Problem problem{Severity::warning, "/entities", ""};
  for (const Action action : kActions) {
    State state = start;
    const StepOutcome outcome = step(state, action);
    if (!outcome.failed()) continue;
    refused.emplace_back(action_name(action));
    if (refused.size() > 1) continue;
    problem.message = fault_text(state, outcome);
    const auto* position =
        outcome.loop.empty() ? nullptr : state.world().try_get<Position>(outcome.loop.front().subject);
    if (position == nullptr) continue;
    const std::vector<Entity> stack = state.entities_at(*position);
    problem.spot = {*position,
                    static_cast<std::size_t>(std::ranges::find(stack, outcome.loop.front().subject) - stack.begin())};
  }
  if (refused.empty()) return;
  problem.message.insert(0, refused.size() == kActions.size()
                                ? "no action can be played. On trying one, "
                                : fmt::format("play cannot start with {}. On trying, ", join(refused, " or ")));
  problems.push_back(std::move(problem));
}

}  // namespace

std::string fault_text(const State& state, const StepOutcome& outcome) {
  std::string text = fmt::format("the turn was taken back because {}", outcome.fault);
  std::set<std::uint32_t> seen;
  std::vector<Consequence> members;
  for (const Consequence& consequence : outcome.loop) {
    if (consequence.subject && seen.insert(consequence.subject.index).second) members.push_back(consequence);
  }
  if (members.empty()) return text;
  std::ranges::sort(members, {}, [&](const Consequence& member) { return state.order(member.subject); });
  std::vector<std::string> names;
  for (std::size_t i = 0; i < std::min(members.size(), kMostNamed); ++i)
    names.push_back(name_in_loop(state, members[i]));
  if (members.size() == 1) return fmt::format("{} ({} goes round in a loop)", text, names.front());
  if (members.size() > kMostNamed) names.push_back(fmt::format("{} more", members.size() - kMostNamed));
  const std::string last = std::move(names.back());
  names.pop_back();
  return fmt::format("{} (the circuit of {} and {} goes round in a loop)", text, join(names, ", "), last);
}

Problems validate_in_play(const Level& level, const Catalog& catalog) {
  Problems problems = validate(level, catalog);
  if (first_error(problems)) return problems;
  const State start = *to_state(level, catalog);
  if (start.setup().objective.holds(start) && std::ranges::count(problems, "/objective", &Problem::path) == 0)
    problems.push_back(
        {Severity::warning, "/objective", "the level starts solved: its objective holds before the first action"});
  try_first_actions(start, problems);
  if (level.solution && !wins_with(start, *level.solution))
    problems.push_back({Severity::warning, "/solution", "the stored solution does not end in a win"});
  return problems;
}

}  // namespace gridwright
