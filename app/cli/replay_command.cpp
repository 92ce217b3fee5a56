#include <fmt/core.h>

#include <map>

#include "app/cli/agent_protocol.hpp"
#include "app/cli/state_json.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/play/fingerprint.hpp"
#include "engine/play/transcript.hpp"

namespace gridwright::cli {
namespace {

struct ReplayArguments : LevelArguments {
  std::optional<std::int64_t> seed;
  bool any_seed = false;
};

using Fingerprints = std::multimap<std::string, const Input*>;

/// The level that a transcript is of; failing that, the one that it is most likely to have been meant for.
const Input& level_for(const Transcript& transcript, const Fingerprints& levels) {
  auto [first, last] = levels.equal_range(transcript.fingerprint);
  if (first == last) std::tie(first, last) = std::pair(levels.begin(), levels.end());
  // Levels that differ in their seeds alone have one fingerprint.
  const auto likeness = [&](const auto& entry) {
    const Level& level = entry.second->level;
    return std::pair(level.name == transcript.level_name, level.seed == transcript.seed);
  };
  return *std::max_element(first, last, [&](const auto& a, const auto& b) {
            return likeness(a) < likeness(b);
          })->second;
}

std::string check_as_json(const std::string& path, const Input& input, std::int64_t seed,
                          const TranscriptCheck& check) {
  Value problems = Value::list();
  for (const TranscriptProblem& problem : check.problems) {
    problems.items().push_back(Value::object(
        {{"code", problem.code}, {"action", value_or_null(problem.action)}, {"message", problem.message}}));
  }
  return to_json(Value::object({{"file", path},
                                {"name", input.name()},
                                {"ok", check.ok()},
                                {"seed", seed},
                                {"status", status_name(check.replayed.status)},
                                {"stars", value_or_null(check.replayed.stars)},
                                {"actions_used", check.replayed.actions_used},
                                {"score", check.replayed.score},
                                {"problems", std::move(problems)}}));
}

std::string check_for_people(const std::string& path, const Input& input, std::int64_t seed,
                             const TranscriptCheck& check) {
  if (!check.ok()) {
    const TranscriptProblem& problem = check.problems.front();
    return printable(fmt::format("{}: does not hold: {}{}", path, problem.message,
                                 problem.code == "wrong_seed" ? "; --seed or --any-seed allows another" : ""));
  }
  const PlayResult& result = check.replayed;
  return printable(fmt::format("{}: holds: {}, seed {}: {} after {}, score {}{}", path, input.name(), seed,
                               result.status == GameStatus::playing ? "unfinished" : status_name(result.status),
                               counted(result.actions_used, "action"), result.score,
                               result.stars ? ", " + counted(*result.stars, "star") : ""));
}

void replay_one(const std::string& path, const Fingerprints& levels, const ReplayArguments& arguments,
                Console& console) {
  const Result<Transcript> transcript = load_transcript(path);
  if (!transcript) return console.fail(transcript.error());
  const Input& input = level_for(*transcript, levels);
  Result<TranscriptCheck> check = arguments.seed || arguments.any_seed
                                      ? recheck_transcript(input.level, *transcript, console.catalog())
                                      : recheck_with_own_seed(input.level, *transcript, console.catalog());
  if (!check) return console.fail(input.locate(check.error()));
  if (arguments.seed && *arguments.seed != transcript->seed) {
    check->problems.insert(
        check->problems.begin(),
        {"wrong_seed", {}, fmt::format("its seed is {}, not {}", transcript->seed, *arguments.seed)});
  }
  console.print((arguments.json ? check_as_json : check_for_people)(path, input, transcript->seed, *check));
  if (!check->ok()) console.note(ExitStatus::failed);
}

void replay(const ReplayArguments& arguments, Console& console) {
  if (arguments.files.size() < 2) return console.fail({"", "", "replay takes a level and then a transcript"});
  if (arguments.seed && arguments.any_seed) return console.fail({"", "", "give --seed or --any-seed, not both"});
  LevelArguments level_only = arguments;
  level_only.files.resize(1);
  const std::vector<Input> inputs = level_only.load(console);
  Fingerprints levels;
  for (const Input& input : inputs) {
    if (console.must_stop()) return;
    if (const std::optional<State> start = start_of(input, console)) levels.emplace(fingerprint_of(*start), &input);
  }
  if (levels.empty()) return;
  for (const std::string& path : std::span(arguments.files).subspan(1)) {
    if (!console.must_stop()) replay_one(path, levels, arguments, console);
  }
}

}  // namespace

Command replay_command() {
  const auto arguments = std::make_shared<ReplayArguments>();
  std::vector<Option> options = arguments->options(
      {{"--seed N", &arguments->seed, "Accept only plays with this seed (default: the level's own)", false, 0,
        kLargestSeed},
       {"--any-seed", &arguments->any_seed, "Accept whatever seed a transcript names, as for those of eval --seeds"}});
  options.front().names = "LEVEL TRANSCRIPT...";
  options.front().help = "A level or a folder of levels, then one or more transcripts";
  return {"replay", "Play transcripts again, and check what they claim", std::move(options),
          [arguments](Console& console) { replay(*arguments, console); }, "replay level.json transcript.json"};
}

}  // namespace gridwright::cli
