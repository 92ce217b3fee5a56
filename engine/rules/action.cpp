#include "engine/rules/action.hpp"

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/base/throw_or_abort.hpp"

namespace gridwright {
namespace {

constexpr auto kNumbered = [] {
  std::array<Action, ActionTable::kMostActions> actions{};
  for (std::size_t i = 0; i < actions.size(); ++i) actions[i] = static_cast<Action>(i);
  return actions;
}();

const ActionTable& standard_actions() {
  static const ActionTable table;
  return table;
}

bool is_action_name(std::string_view name) {
  return !name.empty() && name[0] >= 'a' &&
         name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_") == std::string_view::npos;
}

}  // namespace

ActionTable::ActionTable()
    : entries_{{"up"},
               {"down"},
               {"left"},
               {"right"},
               {.name = "use_key", .idle = "nothing beside the agent is locked"},
               {.name = "pick_up", .idle = "nothing on the agent's cell can be picked up"},
               {"wait"}} {}

Action ActionTable::add(ActionInfo info) {
  if (!is_action_name(info.name)) throw_or_abort(std::invalid_argument(info.name + " cannot name an action"));
  if (parse(info.name)) throw_or_abort(std::invalid_argument(info.name + " is registered twice"));
  if (size() == kMostActions) throw_or_abort(std::invalid_argument(info.name + " is one action too many"));
  entries_.push_back(std::move(info));
  if (entries_.back().is_offered) offered_.push_back(all().back());
  return all().back();
}

void ActionTable::withhold(Action action) {
  entries_.at(static_cast<std::size_t>(action)).is_offered = false;
  std::erase(offered_, action);
}

std::span<const Action> ActionTable::all() const { return std::span(kNumbered).first(size()); }

Result<Action> ActionTable::parse(std::string_view text) const {
  const std::string wanted = lower_case(text);
  for (const Action action : all()) {
    if (wanted == name(action) || wanted == std::to_string(static_cast<int>(action))) return action;
  }
  // PuzzleScript's word, where `wait` is no key.
  if (wanted == "tick" && !(*this)[Action::wait].is_offered) return Action::wait;
  std::vector<std::string> names;
  for (const Action action : all()) names.push_back(name(action));
  return Error{"", "", unknown_name("action", text, names)};
}

Result<std::vector<Action>> ActionTable::parse_list(std::string_view text) const {
  std::string list(text);
  std::ranges::replace(list, ' ', ',');
  std::vector<Action> actions;
  for (const std::string_view word : split(list, ',')) {
    if (trim(word).empty()) continue;
    const Result<Action> action = parse(trim(word));
    if (!action) return Error{"", "action " + std::to_string(actions.size() + 1), action.error().message};
    actions.push_back(*action);
  }
  return actions;
}

std::string ActionTable::text(std::span<const Action> actions) const {
  std::vector<std::string> names;
  for (const Action action : actions) names.push_back(name(action));
  return join(names, ",");
}

std::string_view action_name(Action action) { return standard_actions().name(action); }
Result<Action> parse_action(std::string_view text) { return standard_actions().parse(text); }
Result<std::vector<Action>> parse_actions(std::string_view text) { return standard_actions().parse_list(text); }
std::string actions_text(std::span<const Action> actions) { return standard_actions().text(actions); }

}  // namespace gridwright
