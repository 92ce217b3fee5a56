#include <fmt/core.h>

#include "app/cli/board_text.hpp"
#include "app/cli/inputs.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/level/from_state.hpp"
#include "engine/play/reducer.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright::cli {
namespace {

struct Arguments : LevelArguments {
  std::string actions;
};

std::string json_line(const Play& play) {
  const State& state = play.state;
  Value::List entities;
  for (int y = 0; y < state.world().size().height; ++y) {
    for (int x = 0; x < state.world().size().width; ++x) {
      const Cell cell{x, y};
      for (const Entity entity : state.entities_at(cell)) {
        Value spec = spec_to_value(written_out(piece_of(state, entity)), &cell);
        if (spec.find("components") == nullptr) spec.set("components", Value::object());
        entities.push_back(std::move(spec));
      }
    }
  }
  const PlayView view = Reducer::view(play);
  Value line = Value::object({{"turn", view.turn}, {"score", view.score}, {"status", status_name(view.status)}});
  if (view.stars) line.set("stars", *view.stars);
  if (!view.messages.empty())
    line.set("messages", Value::list(Value::List(view.messages.begin(), view.messages.end())));
  Value counters = Value::object();
  for (const CounterView& counter : view.counters) counters.set(counter.name, counter.amount);
  if (!view.counters.empty()) line.set("counters", std::move(counters));
  line.set("entities", Value::list(std::move(entities)));
  return to_json(line);
}

std::string for_people(const Play& play, std::string_view heading) {
  const PlayView view = Reducer::view(play);
  std::string text = fmt::format("{}: {}{}\n", printable(heading), status_text(play.state),
                                 view.stars ? "; " + counted(*view.stars, "star") : "");
  for (const std::string& message : view.messages) text += fmt::format("message: {}\n", printable(message));
  return text + board_text(play.state) + '\n';
}

/// Why the reducer rejects an action in a game that goes on.
Error taken_back(State state, Action action, std::size_t number) {
  const StepOutcome outcome = step(state, action);
  return {"", "",
          fmt::format("action {} ({}): the turn was taken back because {}", number, action_name(action), outcome.fault),
          Error::Kind::invalid};
}

void run(const Arguments& arguments, Console& console) {
  const auto actions = actions_of(arguments.actions, console);
  if (!actions) return;
  for (const Input& input : arguments.load(console)) {
    std::optional<State> start = start_of(input, console);
    if (!start) continue;
    Play play{std::move(*start), 0, input.level.stars};
    console.print(arguments.json ? json_line(play) : for_people(play, input.name()));
    for (std::size_t number = 1; number <= actions->size(); ++number) {
      const Action action = (*actions)[number - 1];
      if (std::optional<Play> next = Reducer::apply(play, action)) {
        play = std::move(*next);
      } else if (play.state.status() == GameStatus::playing) {
        console.fail(input.locate(taken_back(play.state, action, number)));
        break;
      }
      console.print(arguments.json ? json_line(play) : for_people(play, action_name(action)));
    }
  }
}

}  // namespace

Command run_command() {
  const auto arguments = std::make_shared<Arguments>();
  return {"run", "Play actions and print every state",
          arguments->options({{"--actions", &arguments->actions, "Such as up,down,left,right,use_key,pick_up,wait"}}),
          [arguments](Console& console) { run(*arguments, console); }};
}

}  // namespace gridwright::cli
