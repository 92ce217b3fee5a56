#include "app/cli/env_server.hpp"
#include "app/cli/line_splitter.hpp"
#include "engine/base/json.hpp"
#include "engine/platform/interruption.hpp"
#include "engine/platform/streams.hpp"

namespace gridwright::cli {
namespace {

struct EnvArguments : LevelArguments {
  std::optional<std::int64_t> seed;
  std::optional<std::int64_t> max_steps;
};

/// Waits only a moment, so that Ctrl+C is seen. False at the end of input.
bool read_requests(LineSplitter& requests) {
  const std::optional<std::string> bytes = read_standard_input(kInterruptCheckMs);
  bytes ? requests.add(*bytes) : requests.finish();
  return bytes.has_value();
}

void serve(const EnvArguments& arguments, Console& console) {
  std::vector<Input> inputs = arguments.load(console);
  for (const Input& input : inputs) {
    if (!console.must_stop()) start_of(input, console);
  }
  if (inputs.empty() || console.status() != ExitStatus::done) return;
  if (is_terminal(stdin)) console.show_progress(R"(Type a request a line, such as {"op": "reset"}: )");
  EnvServer server(std::move(inputs), arguments.seed, arguments.max_steps.value_or(kUsualMaxSteps), console.catalog());
  LineSplitter requests;
  for (bool is_open = true; !console.must_stop() && (is_open || requests.has_line());) {
    if (requests.has_line()) {
      console.print(to_json(server.answer(requests.take())));
    } else {
      is_open = read_requests(requests);
    }
  }
}

}  // namespace

Command env_command() {
  const auto arguments = std::make_shared<EnvArguments>();
  return {"env", "Answer an agent's reset and step requests, as JSON Lines",
          arguments->options({{"--seed N", &arguments->seed, "The seed of each episode (default: the level's own)",
                               false, 0, kLargestSeed},
                              max_steps_option(arguments->max_steps)}),
          [arguments](Console& console) { serve(*arguments, console); }, "env level.json --seed 1"};
}

}  // namespace gridwright::cli
