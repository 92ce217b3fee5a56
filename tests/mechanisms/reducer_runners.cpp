// The vectors of mechanisms that work on a reducer.

#include "engine/mechanisms/episodes.hpp"
#include "engine/mechanisms/generic_solver.hpp"
#include "engine/mechanisms/recheck.hpp"
#include "tests/mechanisms/table_game.hpp"
#include "tests/mechanisms/vectors.hpp"

namespace gridwright::testing {
namespace {

using TableEnvironment = Environment<TableGame>;

TableGame::Level game_of(const Value& input) {
  const auto row_of = [](const Value& row) {
    return vector_of(row, [](const Value& entry) { return number_of(entry, TableGame::kAbsent); });
  };
  const Value& game = input["game"];
  return {game["marks"].text(), vector_of(game["starts"], index_of), vector_of(game["next"], row_of)};
}

std::uint32_t seed_of(const Value& input) { return number_of<std::uint32_t>(input["seed"], 1); }
ReducerAction action_of(const Value& move) { return TableGame::kMoves.at(index_of(move)); }

Value actions(const Value& input) {
  const auto indices = [&](const char* key) {
    return vector_of(input[key], [](const Value& index) { return number_of<std::int64_t>(index); });
  };
  const ReducerView view{.items = indices("items"),
                         .dialogue_options = indices("dialogueOptions"),
                         .points_of_interest = indices("pois"),
                         .targets = vector_of(input["targets"], cell_of)};
  const auto definitions = vector_of(input["actions"], [&](const Value& each) {
    ActionDefinition definition{each["id"].text()};
    if (each["params"].text() == "index") definition.parameters = ActionParameters::index;
    if (each["params"].text() == "xy") definition.parameters = ActionParameters::xy;
    if (const Value* own = input["targetsByAction"].find(definition.id)) definition.targets = vector_of(*own, cell_of);
    return definition;
  });
  return list_of(enumerate_actions(definitions, view), [](const ReducerAction& action) {
    Value out = Value::object({{"id", action.id}});
    if (action.x) out.set("x", *action.x);
    if (action.y) out.set("y", *action.y);
    if (action.index) out.set("index", *action.index);
    return out;
  });
}

Value solver(const Value& input) {
  GenericSolveOptions<TableGame> options{.max_actions = int_of(input["maxActions"]), .seed = seed_of(input)};
  options.max_nodes = number_of(input["maxNodes"], options.max_nodes);
  options.include = [&](const ReducerAction& action, const ReducerView& /*view*/) {
    return std::ranges::count(input["exclude"].items(), Value(TableGame::move_of(action))) == 0;
  };
  const GenericSolution solution = solve_generic(TableGame{}, game_of(input), options, TableGame::key);
  const Value outcome = name_of(solution.outcome, {"solved", "unsolvable", "depth_limit", "node_limit"});
  Value output = Value::object({{"outcome", outcome}, {"explored", solution.explored}});
  if (solution.outcome == GenericOutcome::solved) output.set("moves", list_of(solution.actions, TableGame::move_of));
  return output;
}

Value recheck_play(const Value& input) {
  const Value& header = input["header"];
  const auto whole = [](const Value& value) { return value.integer().value(); };
  ClaimedPlay play{whole(header["seed"]), vector_of(header["perm"], whole)};
  play.result = {EpisodeStatus::playing, header["stars"].integer(), whole(header["actionsUsed"])};
  if (header["status"].text() == "won") play.result.status = EpisodeStatus::won;
  if (header["status"].text() == "failed") play.result.status = EpisodeStatus::failed;
  play.entries = vector_of(input["actions"], [&](const Value& entry) {
    return ClaimedPlay::Entry{
        whole(entry["n"]),
        entry["wireId"].text(),
        {entry["canonicalId"].text(), entry["x"].integer(), entry["y"].integer(), entry["index"].integer()}};
  });
  const Recheck checked = recheck(TableGame{}, game_of(input), play);
  const Value codes = list_of(checked.problems, [](const auto& problem) { return recheck_code_name(problem.code); });
  const Value replayed = Value::object({{"status", episode_status_name(checked.replayed.status)},
                                        {"stars", or_null(checked.replayed.stars)},
                                        {"actionsUsed", checked.replayed.actions_used}});
  return Value::object({{"ok", checked.ok()}, {"problems", codes}, {"replayed", replayed}});
}

Value run_seed(const Value& input) { return level_seed(seed_of(input), number_of<std::uint32_t>(input["index"])); }

EnvironmentOptions<TableGame> options_of(const Value& input, std::uint32_t seed) {
  EnvironmentOptions<TableGame> options{seed};
  options.max_steps = number_of(input["maxSteps"], options.max_steps);
  if (!input["shaped"].flag()) return options;
  options.reward = [](const ReducerView& before, const ReducerView& after, const ReducerAction& /*action*/,
                      std::int64_t step) {
    const double prize = after.status == EpisodeStatus::won ? 10 : 0;
    return prize - static_cast<double>(step) / 4 - static_cast<double>(before.actions_used);
  };
  return options;
}

Value info_value(const EpisodeInfo& info) {
  return Value::list({info.seed, info.steps, info.total_reward, episode_status_name(info.status), or_null(info.stars),
                      info.actions_used, name_of(info.end, {Value(), "won", "failed", "step_limit"})});
}

Value turn_value(const TableEnvironment::Turn& turn) {
  return Value::object({{"legal", list_of(turn.actions, TableGame::move_of)},
                        {"system", list_of(turn.system_actions, TableGame::move_of)},
                        {"reward", turn.reward},
                        {"flags", Value::list({int{turn.terminated()}, int{turn.truncated()}, int{turn.done()}})},
                        {"info", info_value(turn.info)}});
}

Value answer(TableEnvironment& environment, const Value& call) {
  const std::string& op = call["op"].text();
  const auto seed = call["seed"].is_null() ? std::nullopt : std::optional(seed_of(call));
  if (op == "reset") return turn_value(environment.reset({}, seed));
  if (op == "step") return turn_value(environment.step(action_of(call["move"])));
  if (op == "observe") return turn_value(environment.observe());
  if (op == "replay") return turn_value(environment.replay(vector_of(call["moves"], action_of), {}, seed));
  const auto transcript = environment.transcript();
  const Value records = list_of(transcript.records, [](const EpisodeRecord& record) {
    return Value::list({record.n, TableGame::move_of(record.action), record.reward, episode_status_name(record.status),
                        record.actions_used});
  });
  return Value::object({{"version", transcript.kVersion},
                        {"seed", transcript.seed},
                        {"actions", records},
                        {"result", info_value(transcript.result)}});
}

Value agent(const Value& input) {
  TableEnvironment environment({}, game_of(input), options_of(input, seed_of(input)));
  return list_of(input["calls"].items(), [&](const Value& call) {
    try {
      return answer(environment, call);
    } catch (const EnvironmentError& error) {
      const Value::List names{"not_started", "episode_done", "illegal_action", "rejected", "reward_not_finite"};
      return error_value(name_of(error.fault(), names).text());
    } catch (const std::invalid_argument&) {
      return error_value("invalid_argument");
    }
  });
}

Value batch(const Value& input) {
  using Case = BatchCase<TableGame>;
  const auto cases = vector_of(input["cases"], [&](const Value& each) {
    return Case{each["id"].text(), game_of(input), seed_of(each)};
  });
  const auto picks = vector_of(input["picks"], index_of);
  const auto make = [&](const Case& each) { return TableEnvironment({}, each.level, options_of(input, each.seed)); };
  const auto result = run_batch(cases, make, [&](const TableEnvironment::Turn& turn, const Case& each) {
    const std::size_t pick = picks.at(static_cast<std::size_t>(turn.info.steps) % picks.size());
    return turn.actions.at((pick + each.seed) % turn.actions.size());
  });
  const Value episodes = list_of(result.episodes, [](const auto& entry) {
    const Value moves =
        list_of(entry.episode.transcript.records, [](const auto& record) { return TableGame::move_of(record.action); });
    return Value::object({{"id", entry.id}, {"moves", moves}, {"info", info_value(entry.episode.last_turn.info)}});
  });
  const BatchSummary& sums = result.summary;
  const Value summary = Value::object({{"episodes", sums.episodes},
                                       {"won", sums.won},
                                       {"failed", sums.failed},
                                       {"truncated", sums.truncated},
                                       {"meanReward", sums.mean_reward},
                                       {"meanSteps", sums.mean_steps}});
  return Value::object({{"episodes", episodes}, {"summary", summary}});
}

}  // namespace

Runners reducer_runners() {
  return {{"actions", actions},   {"solver", solver}, {"recheck", recheck_play},
          {"run_seed", run_seed}, {"agent", agent},   {"batch", batch}};
}

}  // namespace gridwright::testing
