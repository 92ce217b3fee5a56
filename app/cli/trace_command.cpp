#include <fmt/core.h>

#include "app/cli/outputs.hpp"
#include "app/cli/plays.hpp"
#include "engine/base/json.hpp"
#include "engine/base/json_comments.hpp"
#include "engine/base/text.hpp"
#include "engine/debug/play_file.hpp"
#include "engine/debug/rule_text.hpp"
#include "engine/debug/trace.hpp"
#include "engine/debug/why.hpp"
#include "engine/formats/level_writer.hpp"
#include "engine/platform/files.hpp"

namespace gridwright::cli {
namespace {

struct TraceArguments : PlayArguments {
  std::string entities;
  std::string components;
  std::string systems;
  std::string save;
  bool force = false;
};

std::vector<std::string> names_in(std::string_view list) {
  std::vector<std::string> names;
  for (const std::string_view name : split(list, ',')) {
    if (!trim(name).empty()) names.emplace_back(trim(name));
  }
  return names;
}

/// Prints writes for people, under a heading for each turn, rule and consequence.
class TracePrinter {
 public:
  TracePrinter(Console& console, const State& start) : console_(&console), start_(&start) {}

  void operator()(Action action, const TraceLine& line) {
    if (std::exchange(turn_, line.turn) != line.turn) {
      console_->print(line.turn == 0 ? "start" : fmt::format("turn {}: {}", line.turn, start_->actions().name(action)));
      consequence_ = 0;
      rule_ = 0;
    }
    if (!line.fault.empty()) return console_->print(printable("  " + line.text()));
    if (std::exchange(rule_, line.line) != line.line && line.line != 0)
      console_->print(printable("  " + quoted_line(*start_, line.line)));
    const int depth = line.consequence ? std::min(line.consequence->depth, kDeepestIndent) : 0;
    const std::string indent(static_cast<std::size_t>(line.line != 0 ? 2 : 2 * depth), ' ');
    if (line.consequence && std::exchange(consequence_, line.consequence->number) != line.consequence->number)
      console_->print(printable(fmt::format("{}wave {}: {}", indent, line.consequence->wave, line.consequence->text)));
    console_->print(printable(fmt::format("{}  {:<18}{}", indent, line.system.text() + " ", line.text())));
  }

 private:
  static constexpr int kDeepestIndent = 8;

  Console* console_;
  const State* start_;
  int turn_ = -1;
  int rule_ = 0;
  std::size_t consequence_ = 0;
};

void print_outcome(Timeline& timeline, Console& console) {
  timeline.go_to({timeline.cursor().branch, timeline.last_turn()});
  for (const Reason& reason : why_ended(timeline)) console.print(printable(reason.text));
  if (timeline.state().status() != GameStatus::playing) return;
  for (const Reason& reason : why_blocked(timeline)) console.print("Last action: " + printable(reason.text));
  for (const Reason& reason : rule_notices(timeline)) console.print("Last action: " + printable(reason.text));
  for (const Reason& reason : what_is_lacking(timeline.state()))
    console.print("Not won yet: " + printable(reason.text));
}

void trace_plays(const TraceArguments& arguments, Console& console) {
  const TraceFilter filter{names_in(arguments.entities), names_in(arguments.components), names_in(arguments.systems),
                           !arguments.json};
  std::vector<PlayInput> plays = arguments.load_plays(console);
  if (!arguments.save.empty() && plays.size() > 1) {
    return console.fail({arguments.save, "", "a saved play holds one level; --levels can pick one"});
  }
  if (!arguments.save.empty() && !plays.empty() && plays.front().input.level.seed_text)
    return console.fail({"--seed", "", "a saved play can hold only a seed that is a number"});
  for (PlayInput& play : plays) {
    if (console.must_stop()) return;
    const std::string own_file = play.saved ? play.input.file : "";
    std::optional<Timeline> timeline = arguments.open(play, console);
    if (!timeline) continue;
    const OverwriteGuard guard = guard_for(arguments, {play.input}, arguments.force);
    std::vector<Output> outputs;
    if (!arguments.save.empty()) {
      Result<std::string> bytes = write_play(*timeline, play.setup, arguments.save);
      if (!bytes) return console.fail(bytes.error().in_file(arguments.save));
      outputs.push_back({arguments.save, OutputKind::editable,
                         with_comments(commented_text(own_file), *std::move(bytes), level_element_key), own_file});
    }
    if (const Result<Done> allowed = guard.check(outputs); !allowed) return console.fail(allowed.error());
    if (!arguments.json && plays.size() > 1) console.print(printable(play.input.name()) + ":");
    TracePrinter print_for_people(console, timeline->recording().start());
    const auto print = [&](Action action, const TraceLine& line) {
      arguments.json ? console.print(to_json(line.to_value())) : print_for_people(action, line);
    };
    const Result<Done> traced =
        trace(timeline->recording(), timeline->cursor().branch, filter, print, [&] { return console.must_stop(); });
    if (!traced) {
      console.fail(play.input.locate(traced.error()));
      continue;
    }
    if (const Result<Done> saved = guard.write(outputs); !saved) console.fail(saved.error());
    if (!arguments.json && !console.must_stop()) print_outcome(*timeline, console);
  }
}

}  // namespace

Command trace_command() {
  const auto arguments = std::make_shared<TraceArguments>();
  return {
      "trace", "Play actions and print every change, with the system that made it",
      arguments->options({
          {"--entity NAMES", &arguments->entities, "Only these entities: ids, numbers or prefabs, with commas between"},
          {"--component NAMES", &arguments->components, "Only these components"},
          {"--system NAMES", &arguments->systems, "Only these systems, or rules such as \"line 3\""},
          {"--save FILE", &arguments->save, "Also save the play to this file"},
          force_option(arguments->force),
      }),
      [arguments](Console& console) { trace_plays(*arguments, console); },
      "trace level.json --actions right,down --component position"};
}

}  // namespace gridwright::cli
