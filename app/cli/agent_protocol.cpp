#include "app/cli/agent_protocol.hpp"

#include <algorithm>

#include "app/cli/state_json.hpp"
#include "engine/base/json.hpp"
#include "engine/platform/memory.hpp"

namespace gridwright::cli {

Option max_steps_option(std::optional<std::int64_t>& target) {
  return {"--max-steps N", &target, "Cut an episode short after this many actions (default: 10000)",
          false,           1,       kMostTranscriptActions};
}

std::string_view end_name(EpisodeEnd end) {
  constexpr std::array<std::string_view, 4> kNames{"", "won", "lost", "step_limit"};
  return kNames.at(static_cast<std::size_t>(end));
}

Value turn_value(const AgentGame& game, const Input& input) {
  const AgentGame::AgentView& turn = game.turn();
  const EpisodeInfo& info = turn.info;
  const ActionMasks masks = game.masks();
  Value legal = Value::list();
  for (const Action action : game.offered()) {
    if (masks.legal[static_cast<std::size_t>(action)]) legal.items().emplace_back(game.actions().name(action));
  }
  Value observation = state_value(game.play());
  observation.set("width", input.level.size().width);
  observation.set("height", input.level.size().height);

  Value answer = Value::object();
  answer.set("observation", std::move(observation));
  answer.set("legal_actions", std::move(legal));
  answer.set("reward", turn.reward);
  answer.set("terminated", turn.terminated());
  answer.set("truncated", turn.truncated());
  answer.set("info", Value::object({{"name", input.name()},
                                    {"seed", info.seed},
                                    {"steps", info.steps},
                                    {"total_reward", info.total_reward},
                                    {"status", status_name(game.play().state.status())},
                                    {"stars", value_or_null(info.stars)},
                                    {"actions_used", info.actions_used},
                                    {"end", turn.done() ? Value(end_name(info.end)) : Value()}}));
  return answer;
}

Result<Value> parse_message(std::string_view line) {
  Result<Value> message = read_within_memory([&] { return parse_json(line); });
  if (!message) return Error{"", "", message.error().message};
  if (!message->is_object()) return Error{"", "", "a line must be a JSON object, not " + excerpt(*message)};
  return message;
}

Result<Action> action_in(const Value& message, const ActionTable& table) {
  std::size_t longest = 40;
  for (const Action each : table.all()) longest = std::max(longest, table.name(each).size());
  const Value* action = message.find("action");
  if (action == nullptr) return Error{"", "", R"(it needs an "action", such as "up")"};
  if (action->is_text() && action->text().size() <= longest) return table.parse(action->text());
  if (action->integer()) return table.parse(to_json(*action));
  return Error{"", "", "\"action\" must be an action's name or number, not " + excerpt(*action)};
}

}  // namespace gridwright::cli
