#include <fmt/core.h>

#include <charconv>

#include "app/cli/agent_process.hpp"
#include "app/cli/agent_protocol.hpp"
#include "app/cli/outputs.hpp"
#include "app/cli/state_json.hpp"
#include "app/cli/tasks.hpp"
#include "engine/analysis/budget.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/mechanisms/random.hpp"
#include "engine/platform/files.hpp"
#include "engine/platform/interruption.hpp"
#include "engine/publish/known_win.hpp"
#include "engine/solver/pack_solver.hpp"

namespace gridwright::cli {
namespace {

struct EvalArguments : LevelArguments {
  std::string agent;
  std::string seeds;
  std::string transcripts;
  std::optional<std::int64_t> max_steps;
  std::optional<double> answer_seconds;
  std::optional<double> solve_seconds;
  bool force = false;
};

struct Score {
  std::string_view outcome;
  std::string error;  ///< Why the agent did not finish.
  std::uint32_t seed = 0;
  std::int64_t actions = 0;
  std::int64_t points = 0;
  Verdict verdict = Verdict::unknown;
  std::optional<int> minimum;
  std::string bounds;  ///< Of the minimum, if there is only a win.
  Value best_found;
  std::string no_minimum;  ///< Why the game has none, if that is so.
  std::optional<int> stars;
  std::optional<std::string> transcript;

  bool won() const { return outcome == end_name(EpisodeEnd::won); }
};

struct Totals {
  std::int64_t episodes = 0;
  std::int64_t wins = 0;
  std::int64_t optimal_wins = 0;
  std::int64_t agent_errors = 0;
  std::int64_t stars = 0;
  // Of the wins whose minimum is known.
  std::int64_t actions = 0;
  std::int64_t minimum = 0;

  void add(const Score& score) {
    ++episodes;
    wins += score.won() ? 1 : 0;
    agent_errors += score.error.empty() ? 0 : 1;
    stars += score.stars.value_or(0);
    if (!score.won() || !score.minimum) return;
    optimal_wins += score.actions == *score.minimum ? 1 : 0;
    actions += score.actions;
    minimum += *score.minimum;
  }
};

std::optional<std::uint32_t> parse_seed(std::string_view text) {
  text = trim(text);
  std::uint32_t seed = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), seed);
  return error == std::errc() && end == text.data() + text.size() ? std::optional(seed) : std::nullopt;
}

Result<std::vector<std::uint32_t>> parse_seeds(std::string_view text) {
  constexpr std::size_t kMostSeeds = 1'000'000;
  std::vector<std::uint32_t> seeds;
  if (text.empty()) return seeds;
  for (const std::string_view part : split(text, ',')) {
    const std::size_t dash = part.find('-');
    const auto first = parse_seed(part.substr(0, dash));
    const auto last = dash == std::string_view::npos ? first : parse_seed(part.substr(dash + 1));
    if (!first || !last || *last < *first) {
      return Error{"--seeds", "",
                   fmt::format("\"{}\" is not a seed from 0 to 4294967295, or a range such as 1-10", part)};
    }
    if (seeds.size() + (*last - *first) >= kMostSeeds) return Error{"--seeds", "", "a million seeds are the most"};
    for (std::uint64_t seed = *first; seed <= *last; ++seed) seeds.push_back(static_cast<std::uint32_t>(seed));
  }
  return seeds;
}

/// Until the episode ends, the agent fails or Ctrl+C is pressed.
Result<Done> play_by(AgentGame& game, const std::function<Result<Action>()>& choose) {
  while (!game.turn().done() && !was_interrupted()) {
    const Result<Action> action = choose();
    if (!action) return action.error();
    if (const Result<Done> stepped = game.step(*action); !stepped) return stepped.error();
  }
  return Done{};
}

Result<Done> play_at_random(AgentGame& game, const Input& input) {
  Mulberry32 random(game.turn().info.seed ^ fnv1a(input.name()));
  return play_by(game, [&]() -> Result<Action> {
    const ActionMasks masks = game.masks();
    if (masks.legal.none()) return Error{"", "", "no action is legal"};
    while (true) {
      const Action pick = game.offered()[random.below(static_cast<std::uint32_t>(game.offered().size()))];
      if (masks.legal[static_cast<std::size_t>(pick)]) return pick;
    }
  });
}

Result<Done> play_solution(AgentGame& game, const Solution& solution) {
  return play_by(game, [&]() -> Result<Action> {
    const auto step = static_cast<std::size_t>(game.turn().info.steps);
    if (step < solution.best_win().size()) return solution.best_win()[step];
    if (solution.is_solvable()) return Error{"", "", "its solution has ended without a win"};
    if (solution.verdict == Verdict::unsolvable) return Error{"", "", "the level is unsolvable"};
    if (means_no_minimum(solution.limit)) return Error{"", "", "the game has no minimum: " + solution.reason};
    return Error{"", "", "its search was stopped by " + limit_phrase(solution.limit)};
  });
}

Result<Done> play_by_program(AgentGame& game, const Input& input, const EvalArguments& arguments) {
  AgentProcess program(arguments.agent);
  Result<Done> played = play_by(game, [&]() -> Result<Action> {
    const Result<std::string> line =
        program.ask(to_json(turn_value(game, input)), arguments.answer_seconds.value_or(10));
    if (!line) return line.error();
    const Result<Value> message = parse_message(*line);
    if (message) return action_in(*message, game.actions());
    return Error{"", "", fmt::format(R"(it printed {}, and not the likes of {{"action": "up"}})", excerpt(*line))};
  });
  if (played) program.finish(to_json(turn_value(game, input)));
  return played;
}

/// Nothing if it was interrupted, which is not the agent's fault.
std::optional<Score> play_episode(AgentGame& game, const Input& input, const EvalArguments& arguments,
                                  Console& console) {
  Solution solution;
  watch_task({.timeout_seconds = arguments.solve_seconds.value_or(30), .threads = core_count()}, console,
             [&](const SolveOptions& limits, Progress& progress) {
               progress.stage = "finding the minimum";
               solution = solve(game.play().state, with_stored_win(limits, input.level));
             });
  if (console.must_stop()) return std::nullopt;
  const Result<Done> played = arguments.agent == "random"    ? play_at_random(game, input)
                              : arguments.agent == "optimal" ? play_solution(game, solution)
                                                             : play_by_program(game, input, arguments);
  if (was_interrupted() && !game.turn().done()) return std::nullopt;
  const EpisodeInfo& info = game.turn().info;
  Score score;
  score.outcome = played ? end_name(info.end) : "agent_error";
  if (!played) score.error = fmt::format("action {}: {}", info.steps + 1, played.error().message);
  score.seed = info.seed;
  score.actions = info.actions_used;
  score.points = game.play().state.score();
  score.verdict = solution.verdict;
  if (solution.verdict == Verdict::solved) score.minimum = solution.minimum();
  if (means_no_minimum(solution.limit)) score.no_minimum = with_written_lines(input.level, solution.reason);
  if (is_only_solvable(solution) && score.no_minimum.empty()) score.bounds = bounds_text(solution);
  score.best_found = best_found_value(solution.best_found, game.actions());
  score.stars = info.stars;
  if (score.won() && !score.stars && solution.is_solvable())
    score.stars = stars_for(score.actions, suggest_stars(std::ssize(solution.best_win())));
  return score;
}

std::string json_line(const Input& input, const Score& score) {
  Value line = Value::object({{"name", input.name()},
                              {"file", input.file},
                              {"seed", score.seed},
                              {"won", score.won()},
                              {"outcome", score.outcome},
                              {"actions_used", score.actions},
                              {"minimum", value_or_null(score.minimum)},
                              {"verdict", verdict_name(score.verdict)},
                              {"stars", value_or_null(score.stars)},
                              {"score", score.points},
                              {"error", score.error.empty() ? Value() : Value(score.error)},
                              {"transcript", value_or_null(score.transcript)}});
  if (score.verdict == Verdict::unknown) line.set("best_found", score.best_found);
  if (!score.no_minimum.empty()) line.set("reason", score.no_minimum);
  return to_json(line);
}

std::string minimum_words(const Score& score) {
  if (score.minimum) return fmt::format("minimum {}", *score.minimum);
  if (score.verdict == Verdict::unsolvable) return "unsolvable";
  if (!score.no_minimum.empty()) return "no minimum: " + score.no_minimum;
  return score.bounds.empty() ? "minimum unknown" : "solvable, " + score.bounds;
}

std::string for_people(const Input& input, const Score& score) {
  const std::string start = fmt::format("{}, seed {}: ", input.name(), score.seed);
  if (!score.error.empty()) return printable(start + "the agent failed at " + score.error);
  return printable(fmt::format(
      "{}{} after {} ({}){}", start, score.outcome == end_name(EpisodeEnd::step_limit) ? "cut short" : score.outcome,
      counted(score.actions, "action"), minimum_words(score), score.stars ? ", " + counted(*score.stars, "star") : ""));
}

std::string summary(const Totals& totals, bool json) {
  if (json) {
    return to_json(Value::object({{"summary", Value::object({{"episodes", totals.episodes},
                                                             {"wins", totals.wins},
                                                             {"optimal_wins", totals.optimal_wins},
                                                             {"agent_errors", totals.agent_errors},
                                                             {"actions_used", totals.actions},
                                                             {"minimum", totals.minimum},
                                                             {"stars", totals.stars}})}}));
  }
  std::string text =
      fmt::format("won {} of {}, {} in the minimum; {}", totals.wins, counted(totals.episodes, "episode"),
                  totals.optimal_wins, counted(totals.stars, "star"));
  if (totals.minimum > 0) {
    text += fmt::format("; wins took {} against a minimum of {} ({:.2f} times)", counted(totals.actions, "action"),
                        totals.minimum, static_cast<double>(totals.actions) / static_cast<double>(totals.minimum));
  }
  return totals.agent_errors > 0 ? text + "; the agent failed " + counted(totals.agent_errors, "time") : text;
}

std::string transcript_path(const std::vector<Input>& inputs, std::size_t index, std::uint32_t seed,
                            const std::string& folder) {
  return fmt::format("{}{}{}-seed-{}.json", folder, folder.ends_with('/') ? "" : "/",
                     numbered_stem(index, inputs.size(), inputs[index].name()), seed);
}

/// Looks at the file of every episode, before any is played.
Result<Done> prepare_transcripts(const std::vector<Input>& inputs, const std::vector<std::uint32_t>& seeds,
                                 const std::string& folder, const OverwriteGuard& guard) {
  if (file_stamp(folder) == 0) return make_folder(folder);
  for (std::size_t i = 0; i < inputs.size(); ++i) {
    for (const std::uint32_t seed : seeds.empty() ? std::vector{inputs[i].level.seed} : seeds) {
      if (was_interrupted()) return Done{};
      if (Result<Done> allowed = guard.check({{transcript_path(inputs, i, seed, folder), OutputKind::transcript}});
          !allowed)
        return allowed;
    }
  }
  return make_folder(folder);
}

/// The file's path, if it could be saved.
std::optional<std::string> keep_transcript(const AgentGame& game, const std::string& path, const OverwriteGuard& guard,
                                           Console& console) {
  Result<Done> saved = guard.check({{path, OutputKind::transcript}});
  if (saved) saved = save_transcript(game.transcript(), path);
  if (saved) return path;
  console.fail(saved.error());
  return std::nullopt;
}

void evaluate(EvalArguments arguments, Console& console) {
  if (trim(arguments.agent).empty())
    return console.fail({"--agent", "", "give a command that speaks JSON Lines, or random, or optimal"});
  const auto seeds = parse_seeds(arguments.seeds);
  if (!seeds) return console.fail(seeds.error());
  arguments.on_input = set_shared_part_aside;
  const std::vector<Input> inputs = arguments.load(console);
  if (inputs.empty()) return;
  const OverwriteGuard guard = guard_for(arguments, inputs, arguments.force);
  if (!arguments.transcripts.empty()) {
    if (const Result<Done> made = prepare_transcripts(inputs, *seeds, arguments.transcripts, guard); !made)
      return console.fail(made.error());
  }
  Totals totals;
  for (std::size_t i = 0; i < inputs.size() && !console.must_stop(); ++i) {
    const Input input = inputs[i].whole();
    if (!start_of(input, console)) continue;
    AgentGame game = *AgentGame::of(input.level, 0, arguments.max_steps.value_or(kUsualMaxSteps), console.catalog());
    for (const std::uint32_t seed : seeds->empty() ? std::vector{input.level.seed} : *seeds) {
      game.reset(seed);
      std::optional<Score> score = play_episode(game, input, arguments, console);
      if (!score) break;
      if (!arguments.transcripts.empty())
        score->transcript =
            keep_transcript(game, transcript_path(inputs, i, seed, arguments.transcripts), guard, console);
      totals.add(*score);
      console.print(arguments.json ? json_line(input, *score) : for_people(input, *score));
    }
  }
  console.print(summary(totals, arguments.json));
}

}  // namespace

Command eval_command() {
  const auto arguments = std::make_shared<EvalArguments>();
  return {
      "eval", "Score an agent over levels and seeds",
      arguments->options({
          {"--agent COMMAND", &arguments->agent, "A shell command that speaks JSON Lines, or random, or optimal", true},
          {"--seeds RANGES", &arguments->seeds, "An episode for each, such as 1-10,42 (default: the level's own)"},
          {"-o,--transcripts FOLDER", &arguments->transcripts, "A folder for a transcript of each episode"},
          force_option(arguments->force),
          max_steps_option(arguments->max_steps),
          {"--timeout SECONDS", &arguments->answer_seconds, "Seconds that the agent has for each answer (default: 10)",
           false, 0.001, 1e6},
          {"--solve-timeout SECONDS", &arguments->solve_seconds, "Seconds to find each minimum in (default: 30)"},
      }),
      [arguments](Console& console) { evaluate(*arguments, console); },
      "eval levels --agent 'python3 agent.py' --seeds 1-10"};
}

}  // namespace gridwright::cli
