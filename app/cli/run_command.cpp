#include <fmt/core.h>

#include "app/cli/board_text.hpp"
#include "app/cli/inputs.hpp"
#include "app/cli/outputs.hpp"
#include "app/cli/state_json.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/play/faults.hpp"
#include "engine/play/reducer.hpp"
#include "engine/play/transcript.hpp"
#include "engine/render/settled.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright::cli {
namespace {

struct RunArguments : LevelArguments {
  std::string actions;
  std::string transcript;
  bool force = false;
};

std::string for_people(const Play& play, std::string_view heading) {
  const PlayView view = Reducer::view(play);
  std::string text = fmt::format("{}: {}{}\n", printable(heading), status_text(play.state),
                                 view.stars ? "; " + counted(*view.stars, "star") : "");
  for (const std::string& message : view.messages) text += fmt::format("message: {}\n", printable(message));
  return text + board_text(as_drawn(play.state)) + '\n';
}

/// Why the reducer rejects an action in a game that goes on.
Error taken_back(State state, Action action, std::size_t number) {
  const StepOutcome outcome = step(state, action);
  return {"", "", fmt::format("action {} ({}): {}", number, state.actions().name(action), fault_text(state, outcome)),
          Error::Kind::invalid};
}

void write_transcript(const Input& input, std::span<const Action> actions, const std::string& path, Console& console) {
  const Result<Done> saved =
      save_transcript(*make_transcript(input.level, input.level.seed, actions, console.catalog()), path);
  if (!saved) console.fail(saved.error());
}

void run(const RunArguments& arguments, Console& console) {
  if (!check_actions(arguments.actions, console)) return;
  const std::vector<Input> inputs = arguments.load(console);
  if (!arguments.transcript.empty() && inputs.size() > 1) {
    return console.fail(
        {"--transcript", "", fmt::format("it is for one level, not {}; --levels can pick one", inputs.size())});
  }
  if (!arguments.transcript.empty()) {
    const Result<Done> allowed =
        guard_for(arguments, inputs, arguments.force).check({{arguments.transcript, OutputKind::transcript}});
    if (!allowed) return console.fail(allowed.error());
  }
  for (const Input& input : inputs) {
    if (console.must_stop()) return;
    std::optional<State> start = start_of(input, console);
    const auto actions = start ? actions_of(arguments.actions, start->actions(), console) : std::nullopt;
    if (!actions) continue;
    Play play{std::move(*start), 0, input.level.stars};
    console.print(arguments.json ? to_json(state_value(play)) : for_people(play, input.name()));
    for (std::size_t number = 1; number <= actions->size() && !console.must_stop(); ++number) {
      const Action action = (*actions)[number - 1];
      if (std::optional<Play> next = Reducer::apply(play, action)) {
        play = std::move(*next);
      } else if (play.state.status() == GameStatus::playing) {
        console.fail(input.locate(taken_back(play.state, action, number)));
        break;
      }
      console.print(arguments.json ? to_json(state_value(play)) : for_people(play, play.state.actions().name(action)));
    }
    if (!arguments.transcript.empty())
      write_transcript(input, std::span(*actions).first(static_cast<std::size_t>(play.actions_used)),
                       arguments.transcript, console);
  }
}

}  // namespace

Command run_command() {
  const auto arguments = std::make_shared<RunArguments>();
  return {"run", "Play actions and print every state",
          arguments->options({{"--actions LIST", &arguments->actions,
                               "What to play, with commas between: up, down, left, right, use_key, pick_up, wait"},
                              {"--transcript FILE", &arguments->transcript, "Save the play in this file, for replay"},
                              force_option(arguments->force)}),
          [arguments](Console& console) { run(*arguments, console); }, "run level.json --actions right,right,pick_up"};
}

}  // namespace gridwright::cli
