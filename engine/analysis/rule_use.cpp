#include "engine/analysis/rule_use.hpp"

#include <set>

#include "engine/debug/turn_record.hpp"
#include "engine/language/systems.hpp"

namespace gridwright {

std::vector<int> lines_fired(State start, std::span<const Action> actions) {
  std::set<int> lines;
  TurnRecord record;
  for (const Action action : actions) {
    record.play(start, action);
    for (const RecordedMatch& match : record.matches) {
      if (!match.is_taken_back) lines.insert(match.line);
    }
  }
  return {lines.begin(), lines.end()};
}

RuleUse rule_use(const State& start, int line, const SolveOptions& options) {
  Solution found = solve(language::forbidding(start, line), options);
  if (found.verdict == Verdict::unsolvable) return {line, RuleUse::Kind::needed};
  if (found.verdict == Verdict::solved) return {line, RuleUse::Kind::avoidable, std::move(found.actions)};
  // With all of the memory it may find another win.
  const bool outgrew_share = found.limit == Limit::memory && options.usable_bytes() < options.max_memory_bytes;
  if (found.is_solvable() && !outgrew_share) return {line, RuleUse::Kind::avoidable, std::move(found.best_found)};
  return {line, RuleUse::Kind::unknown, {}, found.limit};
}

}  // namespace gridwright
