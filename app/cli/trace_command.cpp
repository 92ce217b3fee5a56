#include <fmt/core.h>

#include "app/cli/plays.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/debug/play_file.hpp"
#include "engine/debug/trace.hpp"
#include "engine/debug/why.hpp"

namespace gridwright::cli {
namespace {

struct Arguments : PlayArguments {
  std::string entities;
  std::string components;
  std::string systems;
  std::string save;
};

std::vector<std::string> names_in(std::string_view list) {
  std::vector<std::string> names;
  for (const std::string_view name : split(list, ',')) {
    if (!trim(name).empty()) names.emplace_back(trim(name));
  }
  return names;
}

void print_outcome(Timeline& timeline, Console& console) {
  timeline.go_to({timeline.cursor().branch, timeline.last_turn()});
  for (const Reason& reason : why_ended(timeline)) console.print(printable(reason.text));
  if (timeline.state().status() != GameStatus::playing) return;
  for (const Reason& reason : why_blocked(timeline)) console.print("Last action: " + printable(reason.text));
  for (const Reason& reason : what_is_lacking(timeline.state()))
    console.print("Not won yet: " + printable(reason.text));
}

void trace_plays(const Arguments& arguments, Console& console) {
  const TraceFilter filter{names_in(arguments.entities), names_in(arguments.components), names_in(arguments.systems)};
  std::vector<PlayInput> plays = arguments.load_plays(console);
  if (!arguments.save.empty() && plays.size() > 1) {
    return console.fail({arguments.save, "", "a saved play holds one level; --levels can pick one"});
  }
  for (PlayInput& play : plays) {
    std::optional<Timeline> timeline = arguments.open(play, console);
    if (!timeline) continue;
    if (!arguments.json && plays.size() > 1) console.print(printable(play.input.name()) + ":");
    int turn_shown = -1;
    const auto print = [&](Action action, const TraceLine& line) {
      if (arguments.json) return console.print(to_json(line.to_value()));
      if (std::exchange(turn_shown, line.turn) != line.turn) {
        console.print(line.turn == 0 ? "start" : fmt::format("turn {}: {}", line.turn, action_name(action)));
      }
      console.print(printable(fmt::format("  {:<18}{}", line.system.text() + " ", line.text())));
    };
    if (const Result<Done> traced = trace(timeline->recording(), timeline->cursor().branch, filter, print); !traced) {
      console.fail(play.input.locate(traced.error()));
      continue;
    }
    if (!arguments.save.empty()) {
      if (const Result<Done> saved = save_play(*timeline, arguments.save); !saved) console.fail(saved.error());
    }
    if (!arguments.json) print_outcome(*timeline, console);
  }
}

}  // namespace

Command trace_command() {
  const auto arguments = std::make_shared<Arguments>();
  return {"trace", "Play actions and print every change, with the system that made it",
          arguments->options({
              {"--entity", &arguments->entities, "Only these entities: ids, numbers or prefabs, with commas between"},
              {"--component", &arguments->components, "Only these components"},
              {"--system", &arguments->systems, "Only these systems"},
              {"--save", &arguments->save, "Also save the play to this file"},
          }),
          [arguments](Console& console) { trace_plays(*arguments, console); }};
}

}  // namespace gridwright::cli
