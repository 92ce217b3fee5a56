#include <fmt/core.h>

#include <cstdio>
#include <limits>

#include "app/cli/agent_protocol.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"

namespace gridwright::cli {
namespace {

constexpr std::int64_t kLargestSeed = std::numeric_limits<std::uint32_t>::max();

struct EnvArguments : LevelArguments {
  std::optional<std::int64_t> seed;
  std::optional<std::int64_t> max_steps;
};

/// Nothing at the end of input. Of a line that is too long it keeps only enough to show that.
std::optional<std::string> read_line() {
  std::string line;
  for (int letter = std::getchar(); letter != '\n'; letter = std::getchar()) {
    if (letter == EOF) return line.empty() ? std::nullopt : std::optional(line);
    if (line.size() <= kLongestAgentLine) line += static_cast<char>(letter);
  }
  return line;
}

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

class Server {
 public:
  Server(std::vector<Input> inputs, const EnvArguments& arguments, const Catalog& catalog)
      : inputs_(std::move(inputs)),
        seed_(arguments.seed),
        max_steps_(arguments.max_steps.value_or(kUsualMaxSteps)),
        catalog_(&catalog) {}

  Result<Value> answer(const std::string& line) {
    if (line.size() > kLongestAgentLine) return Error{"", "", "the line is longer than 1 MB"};
    const Result<Value> request = parse_message(line);
    if (!request) return request.error();
    const Value& op = (*request)["op"];
    if (op.text() == "reset") return reset(*request);
    if (op.text() != "step" && op.text() != "observe" && op.text() != "transcript")
      return Error{"", "", R"("op" must be "reset", "step", "observe" or "transcript", not )" + excerpt(op)};
    if (!game_) return Error{"", "", R"(no episode has begun: send {"op": "reset"} first)"};
    if (op.text() == "transcript") return Value::object({{"transcript", transcript_to_value(game_->transcript())}});
    if (op.text() == "step") {
      const Result<Action> action = action_in(*request);
      if (!action) return action.error();
      if (const Result<Done> stepped = game_->step(*action); !stepped) return stepped.error();
    }
    return turn_value(*game_, inputs_[current_]);
  }

 private:
  Result<Value> reset(const Value& request) {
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

  std::vector<Input> inputs_;
  std::size_t current_ = 0;
  std::optional<std::int64_t> seed_;
  std::int64_t max_steps_;
  const Catalog* catalog_;
  std::optional<AgentGame> game_;
};

void serve(const EnvArguments& arguments, Console& console) {
  std::vector<Input> inputs = arguments.load(console);
  for (const Input& input : inputs) start_of(input, console);
  if (inputs.empty() || console.status() != ExitStatus::done) return;
  Server server(std::move(inputs), arguments, console.catalog());
  while (console.status() == ExitStatus::done) {
    const std::optional<std::string> line = read_line();
    if (!line) return;
    if (trim(*line).empty()) continue;
    const Result<Value> answer = server.answer(*line);
    console.print(answer ? to_json(*answer) : to_json(Value::object({{"error", answer.error().text()}})));
  }
}

}  // namespace

Command env_command() {
  const auto arguments = std::make_shared<EnvArguments>();
  return {"env", "Answer an agent's reset and step requests, as JSON Lines",
          arguments->options({{"--seed", &arguments->seed, "In place of the level's own", false, 0, kLargestSeed},
                              max_steps_option(arguments->max_steps)}),
          [arguments](Console& console) { serve(*arguments, console); }};
}

}  // namespace gridwright::cli
