#include "engine/formats/solution_json.hpp"

#include "engine/base/json.hpp"
#include "engine/language/program.hpp"
#include "engine/level/resolver.hpp"

namespace gridwright {

Value actions_value(std::span<const Action> actions, const ActionTable& table) {
  Value list = Value::list();
  for (const Action action : actions)
    list.items().push_back(table.contains(action) ? Value(table.name(action)) : Value(static_cast<int>(action)));
  return list;
}

Result<Done> read_solution(const Value& list, Level& level, const Catalog& catalog) {
  if (!list.is_list()) return Done{};
  const std::shared_ptr<const Ruleset> rules = rules_for(level, catalog);
  std::vector<Action> actions;
  for (const Value& name : list.items()) {
    const Result<Action> action = rules->actions().parse(name.is_text() ? name.text() : excerpt(name));
    if (!action && level.membership) {
      level.solution.reset();
      level.unread.set("solution", Value(list));
      return Done{};
    }
    // The level must open for its rules to be mended, and that edit would drop the solution anyway.
    if (!action && !level.rules.empty() && Resolver(level, catalog).program(level.rules)->has_errors) return Done{};
    if (!action)
      return Error{"", pointer_to("/solution", actions.size()), action.error().message, Error::Kind::invalid};
    actions.push_back(*action);
  }
  level.solution = std::move(actions);
  level.unread.erase("solution");
  return Done{};
}

bool has_lapsed_solution(const Level& level) { return !level.solution && level.unread.find("solution") != nullptr; }

}  // namespace gridwright
