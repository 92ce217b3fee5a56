#include "engine/rules/action.hpp"

#include <algorithm>

#include "engine/base/text.hpp"

namespace gridwright {
namespace {

constexpr std::array<std::string_view, kActions.size()> kNames{"up",      "down",    "left", "right",
                                                               "use_key", "pick_up", "wait"};

}  // namespace

std::string_view action_name(Action action) { return kNames.at(static_cast<std::size_t>(action)); }

Result<Action> parse_action(std::string_view text) {
  const std::string name = lower_case(text);
  for (const Action action : kActions) {
    if (name == action_name(action) || name == std::to_string(static_cast<int>(action))) return action;
  }
  return Error{"", "", unknown_name("action", text, {kNames.begin(), kNames.end()})};
}

Result<std::vector<Action>> parse_actions(std::string_view text) {
  std::string list(text);
  std::ranges::replace(list, ' ', ',');
  std::vector<Action> actions;
  for (const std::string_view word : split(list, ',')) {
    if (trim(word).empty()) continue;
    const Result<Action> action = parse_action(trim(word));
    if (!action) return Error{"", "action " + std::to_string(actions.size() + 1), action.error().message};
    actions.push_back(*action);
  }
  return actions;
}

std::string actions_text(std::span<const Action> actions) {
  std::vector<std::string> names;
  for (const Action action : actions) names.emplace_back(action_name(action));
  return join(names, ",");
}

}  // namespace gridwright
