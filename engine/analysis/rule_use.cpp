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
  if (!found.best_found.empty()) return {line, RuleUse::Kind::avoidable, std::move(found.best_found)};
  return {line, RuleUse::Kind::unknown, {}, found.limit};
}

}  // namespace gridwright
