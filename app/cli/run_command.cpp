#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "app/cli/board_text.hpp"
#include "app/cli/inputs.hpp"
#include "app/cli/outputs.hpp"
#include "app/cli/state_json.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/level/project.hpp"
#include "engine/play/faults.hpp"
#include "engine/play/offered_actions.hpp"
#include "engine/play/reducer.hpp"
#include "engine/play/transcript.hpp"
#include "engine/render/settled.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright::cli {
namespace {

struct RunArguments : LevelArguments {
  std::string actions;
  std::string seed;
  std::string transcript;
  bool force = false;
};

/// Plays one level, and prints each state.
class Runner {
 public:
  Runner(const Input& input, State start, bool json, Console& console)
      : input_(&input),
        play_{std::move(start), 0, input.level.stars},
        uses_(uses_of(play_.state)),
        json_(json),
        console_(&console),
        printer_(console.catalog()) {
    for (const Problem& problem : opening_problems(input.level, play_.state, console.catalog()))
      console.warn(input.locate({"", "", with_written_lines(input.level, problem.message)}));
    show(input.name(), Reducer::view(play_).messages);
  }

  /// False if its turn has to be taken back, which ends the run.
  bool act(Action action, std::size_t number) {
    const std::string name = play_.state.actions().name(action);
    const auto about_it = [&](const std::string& text) {
      return input_->locate({"", "",
                             fmt::format("action {} ({}): {}", number, name, with_written_lines(input_->level, text)),
                             Error::Kind::invalid});
    };
    // The reducer does not say how a turn went.
    State tried = play_.state;
    const StepOutcome outcome = step(tried, action);
    if (outcome.capped_line > 0 && warned_.insert(outcome.capped_line).second)
      console_->warn(about_it(cap_text(outcome.capped_line)));
    if (outcome.is_cancelled) {
      if (cancelling_draws(tried)) play_.state = std::move(tried);
      show(name + with_written_lines(input_->level, fmt::format(", cancelled by line {}", outcome.line)),
           outcome.message.empty() ? Messages() : Messages{outcome.message.text()});
    } else if (outcome.failed()) {
      console_->fail(about_it(fault_text(tried, outcome)));
      return false;
    } else {
      if (std::optional<Play> next = Reducer::apply(play_, action)) play_ = *std::move(next);
      show(name, Reducer::view(play_).messages);
    }
    return true;
  }

 private:
  using Messages = std::vector<std::string>;

  void show(std::string_view heading, const Messages& messages) {
    if (json_) return console_->print(to_json(state_value(play_)));
    const std::optional<int> stars = Reducer::view(play_).stars;
    std::string text = fmt::format("{}: {}{}\n", printable(heading), status_text(play_.state, uses_),
                                   stars ? "; " + counted(*stars, "star") : "");
    for (const std::string& message : messages) text += fmt::format("message: {}\n", printable(message));
    console_->print(text + printer_.text(as_drawn(play_.state)) + '\n');
  }

  const Input* input_;
  Play play_;
  LevelUses uses_;
  bool json_;
  Console* console_;
  BoardPrinter printer_;
  std::set<int> warned_;
};

void write_transcript(const Input& input, std::span<const Action> actions, const std::string& path, Console& console) {
  const Transcript transcript = *make_transcript(input.level, input.level.seed, actions, console.catalog());
  if (const Result<Done> saved = save_transcript(transcript, path); !saved) return console.fail(saved.error());
  if (input.level.rules.empty()) return;
  const Result<TranscriptCheck> check = recheck_transcript(input.level, transcript, console.catalog());
  if (check && !check->ok()) console.warn({path, "", check->problems.front().message});
}

void run(const RunArguments& arguments, Console& console) {
  std::vector<Input> inputs = arguments.load(console);
  if (!std::ranges::all_of(inputs, [&](Input& input) { return set_seed(input, arguments.seed, console); })) return;
  if (!arguments.transcript.empty() && !inputs.empty() && inputs.front().level.seed_text)
    return console.fail({"--seed", "", "a transcript can hold only a seed that is a number"});
  const bool has_own_rules = std::ranges::any_of(inputs, [](const Input& input) { return !input.level.rules.empty(); });
  // A file that could not be read may have had actions of its own.
  if (!inputs.empty() && !check_actions(arguments.actions, has_own_rules, console)) return;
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
    Runner runner(input, *std::move(start), arguments.json, console);
    std::size_t played = 0;
    while (played < actions->size() && !console.must_stop() && runner.act((*actions)[played], played + 1)) ++played;
    if (!arguments.transcript.empty())
      write_transcript(input, std::span(*actions).first(played), arguments.transcript, console);
  }
}

}  // namespace

Command run_command() {
  const auto arguments = std::make_shared<RunArguments>();
  return {
      "run", "Play actions and print every state",
      arguments->options({{"--actions LIST", &arguments->actions,
                           "What to play, with commas between: up, down, left, right, use_key, pick_up, wait, or the "
                           "level's own. In a PuzzleScript game: the directions, action, tick, undo and restart"},
                          seed_option(arguments->seed),
                          {"--transcript FILE", &arguments->transcript, "Save the play in this file, for replay"},
                          force_option(arguments->force)}),
      [arguments](Console& console) { run(*arguments, console); }, "run level.json --actions right,right,pick_up"};
}

}  // namespace gridwright::cli
