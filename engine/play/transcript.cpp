#include "engine/play/transcript.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>
#include <utility>

#include "engine/base/file_format.hpp"
#include "engine/base/json.hpp"
#include "engine/mechanisms/recheck.hpp"
#include "engine/play/fingerprint.hpp"
#include "engine/play/game_keys.hpp"
#include "engine/play/level_reducer.hpp"
#include "engine/play/offered_actions.hpp"

namespace gridwright {
namespace {

PlayResult result_of(const Play& play) {
  const PlayView view = Reducer::view(play);
  return {view.status, view.stars, view.actions_used, view.score};
}

Error too_long(std::size_t count) {
  return {"", "/actions", fmt::format("a transcript holds {} actions at most, not {}", kMostTranscriptActions, count)};
}

Error wrong_key(const Value& document, std::string_view key, std::string_view wanted) {
  const Value* found = document.find(key);
  return {"", pointer_to("", key),
          found != nullptr ? fmt::format("must be {}, not {}", wanted, excerpt(*found))
                           : fmt::format("it needs \"{}\": {}", key, wanted)};
}

Result<PlayResult> read_result(const Value& document) {
  constexpr std::array kStatuses{GameStatus::playing, GameStatus::won, GameStatus::lost};
  const auto status = std::ranges::find(kStatuses, document["status"].text(), status_name);
  if (status == kStatuses.end()) return wrong_key(document, "status", R"("playing", "won" or "lost")");
  const std::optional<std::int64_t> stars = document["stars"].integer();
  if (!stars && !document["stars"].is_null()) return wrong_key(document, "stars", "a whole number or null");
  const std::optional<std::int64_t> actions_used = document["actions_used"].integer();
  if (!actions_used) return wrong_key(document, "actions_used", "a whole number");
  const std::optional<std::int64_t> score = document["score"].integer();
  if (!score) return wrong_key(document, "score", "a whole number");
  return PlayResult{*status, stars, *actions_used, *score};
}

/// `recheck` knows no score, so this keeps the result of the last state that it reaches.
struct ResultKeeper : LevelReducer {
  PlayResult* latest;

  Play init(const Level& level, std::uint32_t seed) const {
    Play play = LevelReducer::init(level, seed);
    *latest = result_of(play);
    return play;
  }
  std::optional<Play> apply(const Play& play, const ReducerAction& action) const {
    std::optional<Play> next = LevelReducer::apply(play, action);
    if (next) *latest = result_of(*next);
    return next;
  }
};

ClaimedPlay as_claimed(const Transcript& transcript, const ActionTable& table) {
  const PlayResult& result = transcript.result;
  ClaimedPlay claimed{transcript.seed, std::vector<std::int64_t>(table.size())};
  std::iota(claimed.permutation.begin(), claimed.permutation.end(), 0);
  claimed.result = {episode_status(result.status), result.stars, result.actions_used};
  for (const std::string& name : transcript.actions) {
    const Result<Action> action = table.parse(name);
    const ReducerAction label = action ? labelled(*action) : ReducerAction{};
    claimed.entries.push_back({std::ssize(claimed.entries) + 1, label.id, label});
  }
  return claimed;
}

std::string mismatch(std::string_view what, std::string_view claimed, std::string_view replayed) {
  return fmt::format("{}: the transcript claims {}, but the replay gives {}", what, claimed, replayed);
}

std::string stars_text(const PlayResult& result) { return result.stars ? std::to_string(*result.stars) : "none"; }

/// In the words of levels and transcripts, which have names for actions and no labels.
TranscriptProblem reworded(const RecheckProblem& problem, const Transcript& transcript, const PlayResult& replayed,
                           const ActionTable& table) {
  const PlayResult& claimed = transcript.result;
  TranscriptProblem result{std::string(recheck_code_name(problem.code)), {}, problem.message};
  if (problem.entry) {
    result.action = *problem.entry + 1;
    const std::string name = excerpt(transcript.actions[*problem.entry]);
    std::string cause = "is rejected, since its turn has to be taken back";
    if (problem.code == RecheckCode::after_end) {
      cause = fmt::format("comes after the game was {}", status_name(replayed.status));
    } else if (problem.code != RecheckCode::rejected) {
      result.code = "unknown_action";
      cause = "is not one of " + table.text(table.offered());
    }
    result.message = fmt::format("action {}, {}, {}", *result.action, name, cause);
  } else if (problem.code == RecheckCode::status_mismatch) {
    result.message = mismatch("status", status_name(claimed.status), status_name(replayed.status));
  } else if (problem.code == RecheckCode::stars_mismatch) {
    result.message = mismatch("stars", stars_text(claimed), stars_text(replayed));
  } else if (problem.code == RecheckCode::actions_used_mismatch) {
    result.message =
        mismatch("actions used", std::to_string(claimed.actions_used), std::to_string(replayed.actions_used));
  }
  return result;
}

/// Keeps the seed's problem, the earliest action's, and the claims'. Later actions were played on a wrong state.
std::vector<RecheckProblem> up_to_first_bad_action(std::vector<RecheckProblem> problems) {
  std::size_t first = kMostTranscriptActions;
  for (const RecheckProblem& problem : problems) first = std::min(first, problem.entry.value_or(first));
  bool seen = false;
  std::erase_if(problems, [&](const RecheckProblem& problem) {
    return problem.entry && (*problem.entry != first || std::exchange(seen, true));
  });
  return problems;
}

void note_unfair_action(const State& start, const Transcript& transcript, std::vector<TranscriptProblem>& problems) {
  if (start.actions().offered().size() == start.actions().size()) return;
  for (std::size_t i = 0; i < transcript.actions.size(); ++i) {
    const Result<Action> action = start.actions().parse(transcript.actions[i]);
    if (!action || is_fair(start, *action)) continue;
    return problems.push_back({"not_offered", i + 1,
                               fmt::format("action {}, {}, is not on offer, so the win does not count", i + 1,
                                           excerpt(transcript.actions[i]))});
  }
}

}  // namespace

Result<Transcript> make_transcript(const Level& level, std::uint32_t seed, std::span<const Action> actions,
                                   const Catalog& catalog) {
  Result<Play> play = Reducer::init(level, seed, catalog);
  if (!play) return play.error();
  // Rules that run at the start may make another board from another seed, and it is still the same level.
  const Result<Play> own =
      seed == level.seed || !play->state.setup().program ? play : Reducer::init(level, {}, catalog);
  if (!own) return own.error();
  Transcript transcript{level.name, fingerprint_of(own->state), seed};
  for (const Action action : actions) {
    std::optional<Play> next = Reducer::apply(*play, action);
    if (!next || (next->actions_used == play->actions_used && !cancelling_draws(play->state))) continue;
    *play = std::move(*next);
    transcript.actions.emplace_back(play->state.actions().name(action));
  }
  transcript.result = result_of(*play);
  return transcript;
}

Value transcript_to_value(const Transcript& transcript) {
  const PlayResult& result = transcript.result;
  return Value::object({{"format", kTranscriptFormat},
                        {"version", kTranscriptVersion},
                        {"level", transcript.level_name},
                        {"fingerprint", transcript.fingerprint},
                        {"seed", transcript.seed},
                        {"status", status_name(result.status)},
                        {"stars", result.stars ? Value(*result.stars) : Value()},
                        {"actions_used", result.actions_used},
                        {"score", result.score},
                        {"actions", Value::list(Value::List(transcript.actions.begin(), transcript.actions.end()))}});
}

Result<std::string> write_transcript(const Transcript& transcript) {
  if (transcript.actions.size() > kMostTranscriptActions) return too_long(transcript.actions.size());
  return to_json_file(transcript_to_value(transcript), {});
}

Result<Transcript> transcript_from_value(const Value& document) {
  if (const Result<Done> known = check_format(document, kTranscriptFormat, kTranscriptVersion); !known)
    return known.error();
  if (!document["fingerprint"].is_text()) return wrong_key(document, "fingerprint", "text");
  const std::optional<std::int64_t> seed = document["seed"].integer();
  if (!seed) return wrong_key(document, "seed", "a whole number");
  const Result<PlayResult> result = read_result(document);
  if (!result) return result.error();
  const Value& actions = document["actions"];
  if (!actions.is_list()) return wrong_key(document, "actions", "a list of names");
  if (actions.items().size() > kMostTranscriptActions) return too_long(actions.items().size());

  Transcript transcript{document["level"].text(), document["fingerprint"].text(), *seed, *result};
  for (const Value& action : actions.items()) {
    if (!action.is_text() && !action.integer()) {
      return Error{"", pointer_to("/actions", transcript.actions.size()),
                   "must be an action's name, not " + excerpt(action)};
    }
    transcript.actions.push_back(action.is_text() ? action.text() : to_json(action));
  }
  return transcript;
}

Result<Transcript> parse_transcript(std::string_view bytes) {
  constexpr std::size_t kLargestBytes = std::size_t{32} << 20U;
  if (bytes.size() > kLargestBytes)
    return Error{"", "", fmt::format("a transcript is {} MB at most", kLargestBytes >> 20U)};
  const Result<Value> document = parse_json_file(bytes);
  return document ? transcript_from_value(*document) : document.error();
}

Result<TranscriptCheck> recheck_transcript(const Level& level, const Transcript& transcript, const Catalog& catalog) {
  const Result<Play> start = Reducer::init(level, {}, catalog);
  if (!start) return start.error();
  TranscriptCheck check;
  if (const std::string fingerprint = fingerprint_of(start->state); fingerprint != transcript.fingerprint) {
    check.problems.push_back({"wrong_level",
                              {},
                              fmt::format("it is of another level, or another version of this one: its fingerprint is "
                                          "{}, and the level's \"{}\"",
                                          excerpt(transcript.fingerprint), fingerprint)});
  }
  const ActionTable& table = start->state.actions();
  Recheck found = recheck(ResultKeeper{LevelReducer(catalog), &check.replayed}, level, as_claimed(transcript, table));
  for (const RecheckProblem& problem : up_to_first_bad_action(std::move(found.problems)))
    check.problems.push_back(reworded(problem, transcript, check.replayed, table));
  if (check.replayed.status == GameStatus::won) note_unfair_action(start->state, transcript, check.problems);
  if (transcript.result.score != check.replayed.score) {
    check.problems.push_back(
        {"score_mismatch",
         {},
         mismatch("score", std::to_string(transcript.result.score), std::to_string(check.replayed.score))});
  }
  return check;
}

Result<TranscriptCheck> recheck_with_own_seed(const Level& level, Transcript transcript, const Catalog& catalog) {
  if (transcript.seed == level.seed || !std::in_range<std::uint32_t>(transcript.seed))
    return recheck_transcript(level, transcript, catalog);
  const Result<Play> start = Reducer::init(level, {}, catalog);
  if (!start) return start.error();
  // A game's own systems may still have chance, which is why the play must hold with the level's seed.
  if (!may_have_chance(start->state)) {
    transcript.seed = level.seed;
    return recheck_transcript(level, transcript, catalog);
  }
  Result<TranscriptCheck> check = recheck_transcript(level, transcript, catalog);
  if (!check) return check;
  const std::string message = fmt::format("its seed is {}, and the level's is {}", transcript.seed, level.seed);
  const bool is_of_another_level = !check->ok() && check->problems.front().code == "wrong_level";
  if (!is_of_another_level) check->problems.insert(check->problems.begin(), {"wrong_seed", {}, message});
  return check;
}

}  // namespace gridwright
