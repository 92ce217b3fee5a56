#include "app/cli/env_server.hpp"

#include <fmt/core.h>

#include <map>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"

namespace gridwright::cli {
namespace {

/// `absent` if the request has no such key, or null.
Result<std::int64_t> number_in(const Value& request, std::string_view key, std::int64_t low, std::int64_t high,
                               std::int64_t absent) {
  if (request[key].is_null()) return absent;
  const std::optional<std::int64_t> number = request[key].integer();
  if (number && *number >= low && *number <= high) return *number;
  return Error{
      "", "",
      fmt::format("\"{}\" must be a whole number from {} to {}, not {}", key, low, high, excerpt(request[key]))};
}

/// A key that is misspelt or misplaced would otherwise train an agent on one seed or level without a word.
Result<Done> check_request(const Value& request) {
  static const std::map<std::string, std::vector<std::string>> keys_by_op{
      {"reset", {"op", "seed", "level"}}, {"step", {"op", "action"}}, {"observe", {"op"}}, {"transcript", {"op"}}};
  const auto keys = keys_by_op.find(request["op"].text());
  if (keys == keys_by_op.end())
    return Error{"", "", R"("op" must be "reset", "step", "observe" or "transcript", not )" + excerpt(request["op"])};
  for (const Value::Member& member : request.members()) {
    if (std::ranges::count(keys->second, member.key) == 0)
      return Error{"", "", unknown_name("key", member.key, keys->second)};
  }
  return Done{};
}

}  // namespace

EnvServer::EnvServer(std::vector<Input> inputs, std::optional<std::int64_t> seed, std::int64_t max_steps,
                     const Catalog& catalog)
    : inputs_(std::move(inputs)), seed_(seed), max_steps_(max_steps), catalog_(&catalog) {}

Value EnvServer::answer(const Result<std::string>& line) {
  const Result<Value> request = line ? parse_message(*line) : Error{"", "", "the line is " + line.error().message};
  Result<Value> result = request ? carry_out(*request) : request.error();
  return result ? *std::move(result) : Value::object({{"error", result.error().text()}});
}

Result<Value> EnvServer::carry_out(const Value& request) {
  if (const Result<Done> known = check_request(request); !known) return known.error();
  const Value& op = request["op"];
  if (op.text() == "reset") return reset(request);
  if (!game_) return Error{"", "", R"(no episode has begun: send {"op": "reset"} first)"};
  if (op.text() == "transcript") return Value::object({{"transcript", transcript_to_value(game_->transcript())}});
  if (op.text() == "step") {
    const Result<Action> action = action_in(request, game_->actions());
    if (!action) return action.error();
    if (const Result<Done> stepped = game_->step(*action); !stepped) return stepped.error();
  }
  return turn_value(*game_, inputs_[current_]);
}

Result<Value> EnvServer::reset(const Value& request) {
  const auto number = number_in(request, "level", 1, std::ssize(inputs_), static_cast<std::int64_t>(current_) + 1);
  if (!number) return number.error();
  const auto index = static_cast<std::size_t>(*number - 1);
  const Input& input = inputs_[index];
  const auto seed = number_in(request, "seed", 0, kLargestSeed, seed_.value_or(input.level.seed));
  if (!seed) return seed.error();
  Result<AgentGame> game = AgentGame::of(input.level, static_cast<std::uint32_t>(*seed), max_steps_, *catalog_);
  if (!game) return input.locate(game.error());

  game_ = *std::move(game);
  current_ = index;
  if (!request["seed"].is_null()) seed_ = *seed;
  return turn_value(*game_, input);
}

}  // namespace gridwright::cli
