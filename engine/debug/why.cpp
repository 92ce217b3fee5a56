#include "engine/debug/why.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "engine/base/text.hpp"
#include "engine/debug/rule_text.hpp"
#include "engine/language/conditions.hpp"
#include "engine/level/from_state.hpp"
#include "engine/play/faults.hpp"
#include "engine/play/players.hpp"
#include "engine/rules/damage.hpp"

namespace gridwright {
namespace {

constexpr std::size_t kMostLacks = 100;
constexpr std::size_t kMostHits = 10;
constexpr int kMostTurnsSearchedForHits = 50;

bool is_refusal(const Note& note) {
  return note.kind == Note::Kind::blocked || note.kind == Note::Kind::cannot_keep ||
         note.kind == Note::Kind::lacks_key || note.kind == Note::Kind::refused;
}

/// Adds a reason for each run of the replay's turn that took health from the victim, the last first.
void add_hits(Replay& replay, Entity victim, Reasons& reasons) {
  for (std::size_t run = replay.record().runs.size(); run-- > 0;) {
    const auto health_after = [&](std::size_t systems) {
      const auto* health = replay.wind_to(systems).world().try_get<Health>(victim);
      return health != nullptr ? std::optional(health->health) : std::nullopt;
    };
    const std::optional<int> after = health_after(run + 1);
    const std::optional<int> before = health_after(run);
    if (!before || !after || *after >= *before) continue;
    const State& state = replay.state();
    std::vector<std::string> sources;
    Entity last_source;
    for (const Note& note : replay.record().events(run).notes) {
      if (note.kind != Note::Kind::hurt || note.subject != victim) continue;
      sources.push_back(Labels(state, replay.record().journal)(note.other));
      last_source = note.other;
    }
    const SystemRun& ran = replay.record().runs[run];
    if (sources.empty()) sources.push_back((ran.line != 0 ? "" : "the system ") + ran.system.text());
    reasons.push_back({fmt::format("Turn {}: {} took {} from {} to {} health{}", replay.turn(), join(sources, " and "),
                                   entity_label(state, victim), *before, *after,
                                   ran.line != 0 ? ": " + line_source(state, ran.line) : ""),
                       last_source, whereabouts(state.world(), victim), replay.point_after(run)});
  }
}

/// About one run of the cursor's turn, and at the first cell of its match if it has one.
Reason reason_at(const TurnRecord& record, Point turn, std::size_t run, std::string text) {
  Reason reason{std::move(text), {}, {}, Point{turn.branch, turn.turn, run + 1}};
  const SystemRun& ran = record.runs[run];
  if (ran.line != 0 && !record.matches[ran.match].cells.empty()) reason.cell = record.matches[ran.match].cells.front();
  return reason;
}

/// The commands of a run's match, unless it was taken back.
language::Commands commands_of(const State& state, const TurnRecord& record, std::size_t run) {
  const SystemRun& ran = record.runs[run];
  if (ran.line == 0 || record.matches[ran.match].is_taken_back) return {};
  return state.setup().program->rule_at(ran.line)->commands;
}

/// The `win` or `lose` lines, or the command, by which the designer's rules ended the game.
Reasons ruled_ending(const State& state, const TurnRecord& record, Point turn) {
  const language::Program* program = state.setup().program.get();
  if (program == nullptr) return {};
  const auto holds = [&](const language::Condition& condition) {
    return Reason{fmt::format("line {} holds: {}", condition.line, line_source(state, condition.line))};
  };
  if (state.status() == GameStatus::lost) {
    const language::Condition* loss = language::first_loss(state);
    return loss != nullptr ? Reasons{holds(*loss)} : Reasons{};
  }
  for (std::size_t run = 0; run < record.runs.size(); ++run) {
    if (commands_of(state, record, run).win)
      return {reason_at(record, turn, run, "the command win was given by " + run_title(state, record.runs[run]))};
  }
  Reasons reasons;
  std::ranges::transform(program->wins, std::back_inserter(reasons), holds);
  return reasons;
}

/// The match that took the agent off the board in this turn, if one did.
Reasons ruled_removal(const State& state, const TurnRecord& record, Point turn, Entity agent) {
  for (std::size_t run = 0; run < record.runs.size(); ++run) {
    const auto removes = [&](const Change& change) {
      return change.entity == agent && change.kind == Change::Kind::destroyed;
    };
    if (record.runs[run].line != 0 && std::ranges::any_of(record.events(run).changes, removes))
      return {reason_at(record, turn, run, "it was removed by " + run_title(state, record.runs[run]))};
  }
  return {};
}

std::string ending_text(const State& state, Entity agent, Symbol system) {
  const Setup& setup = state.setup();
  const bool won = state.status() == GameStatus::won;
  const bool needs_agent = !setup.program || setup.program->player.empty();
  if (system == what_if_system()) return "a what-if set the status";
  if (won && setup.objective.is_met(state)) {
    return fmt::format("the objective \"{}\" holds. {}", setup.objective.name, setup.objective.help);
  }
  if (!won && state.world().has<Dead>(agent)) return entity_label(state, agent) + " is dead";
  if (!won && needs_agent && !state.world().has<Position>(agent)) return "the agent is no longer on the board";
  if (!won && system.text() == kTurnSystem && setup.turn_limit) {
    return fmt::format("the limit of {} is reached", counted(*setup.turn_limit, "turn"));
  }
  return fmt::format("the system {} ended the game", system.text());
}

Reason why_failed(const Timeline& timeline) {
  const TurnRecord& record = timeline.record();
  std::string text = failure_text(timeline.state(), record);
  for (std::size_t run = record.runs.size(); record.fault_line != 0 && run-- > 0;) {
    if (record.runs[run].line == record.fault_line) return reason_at(record, timeline.cursor(), run, std::move(text));
  }
  return {std::move(text)};
}

/// What the turn's notes say has stopped the action. What stopped a player comes before what stopped its box.
Reasons refusals(const Timeline& timeline, const Labels& labels) {
  const TurnRecord& record = timeline.record();
  const std::vector<Entity> players = players_of(timeline.state());
  Reasons own;
  Reasons others;
  for (std::size_t run = record.runs.size(); run-- > 0;) {
    const Phase phase = record.runs[run].phase;
    const std::span<const Note> notes = record.events(run).notes;
    for (std::size_t last = notes.size(); last-- > 0;) {
      const Note* note = &notes[last];
      const bool is_player =
          note->subject == timeline.state().agent() || std::ranges::count(players, note->subject) > 0;
      // What stops a belt or a shot has not stopped the action.
      if (!is_refusal(*note) || !(is_player || is_action_phase(phase) || phase == Phase::early)) continue;
      (is_player || !timeline.state().setup().program ? own : others)
          .push_back({note_text(labels, *note), note->other, note->cell,
                      Point{timeline.cursor().branch, timeline.cursor().turn, run + 1}});
    }
  }
  // Rules may send pieces against walls in every turn, as gravity does. That matters only if a player is stuck too.
  if (!own.empty()) std::ranges::move(others, std::back_inserter(own));
  return own;
}

/// The matches that did nothing but turn a player from the move that the action gave it.
Reasons diversions(const Timeline& timeline, const Labels& labels) {
  const TurnRecord& record = timeline.record();
  if (record.matches.empty() || !is_direction(*record.action)) return {};
  std::map<std::size_t, std::optional<Reason>> by_player;
  for (std::size_t run = 0; run < record.runs.size() && record.runs[run].phase != Phase::late; ++run) {
    const int line = record.runs[run].line;
    for (const IntentChange& change : intents_of(record, run)) {
      if (line == 0 && change.action == record.action) by_player[change.number].reset();
      const auto player = by_player.find(change.number);
      if (line == 0 || player == by_player.end()) continue;
      player->second.reset();
      if (change.action == record.action || !record.events(run).changes.empty()) continue;
      player->second = {
          fmt::format("line {} {}: {}", line, intent_text(labels, change), line_source(timeline.state(), line)),
          change.entity,
          {},
          Point{timeline.cursor().branch, timeline.cursor().turn, run + 1}};
    }
  }
  Reasons reasons;
  for (const auto& [number, reason] : by_player) {
    if (reason) reasons.push_back(*reason);
  }
  return reasons;
}

}  // namespace

std::string note_text(const Labels& labels, const Note& note) {
  const State& state = labels.state();
  const std::string subject = labels(note.subject);
  const std::string other = note.other ? labels(note.other) : "";
  const std::string cell = fmt::format("({}, {})", note.cell.x, note.cell.y);
  switch (note.kind) {
    case Note::Kind::blocked:
      if (note.other) return fmt::format("{} is blocked by {} at {}", subject, other, cell);
      if (!state.world().size().contains(note.cell)) return subject + " is blocked by the edge of the board";
      return fmt::format("the move \"{}\" gives {} no way to {}", state.setup().move.name, subject, cell);
    case Note::Kind::hurt: return fmt::format("{} hits {} at {}", other, subject, cell);
    case Note::Kind::shielded: return fmt::format("an effect shields {} from {}", subject, other);
    case Note::Kind::teleported: return fmt::format("{} sends {} to {}", other, subject, cell);
    case Note::Kind::refused:
    case Note::Kind::event:
      return note.other ? fmt::format("{} {} {}", subject, note.verb, other) : fmt::format("{} {}", subject, note.verb);
    case Note::Kind::picked_up: return fmt::format("{} picks up {}", subject, other);
    case Note::Kind::cannot_keep:
      return fmt::format("{} cannot keep {}: an item needs an inventory, and an effect a status and time and uses left",
                         subject, other);
    case Note::Kind::lacks_key: return fmt::format("{} carries no key for {} at {}", subject, other, cell);
  }
  return "";
}

std::string failure_text(const State& state, const TurnRecord& record) {
  if (record.fault_line == 0) return record.fault_text();
  const std::string rule = quoted_line(state, record.fault_line);
  return record.is_cancelled ? "cancelled by " + rule
                             : record.fault_text() + ": " + line_source(state, record.fault_line);
}

std::string cap_text(const State& state, const TurnRecord& record) {
  return cap_text(record.capped_line) + ": " + line_source(state, record.capped_line);
}

Reasons why_blocked(const Timeline& timeline) {
  const TurnRecord& record = timeline.record();
  if (!record.action) return {};
  if (record.runs.empty() || record.runs.front().system == what_if_system()) return {{"the game was already over"}};
  if (record.fault != nullptr) return {why_failed(timeline)};
  const Labels labels(timeline.state(), record.journal);
  Reasons reasons = refusals(timeline, labels);
  std::ranges::move(diversions(timeline, labels), std::back_inserter(reasons));
  // A round that starts over meets the same obstacles again.
  std::set<std::string> said;
  std::erase_if(reasons, [&](const Reason& reason) { return !said.insert(reason.text).second; });
  const std::string& idle = timeline.state().actions()[*record.action].idle;
  const bool action_wrote = std::ranges::any_of(record.runs, [](const SystemRun& run) {
    return run.line != 0 || (is_action_phase(run.phase) && run.first_change != run.last_change);
  });
  if (reasons.empty() && !action_wrote && !idle.empty()) reasons.push_back({idle});
  return reasons;
}

Reasons rule_notices(const Timeline& timeline) {
  const TurnRecord& record = timeline.record();
  const State& state = timeline.state();
  Reasons reasons;
  if (record.capped_line != 0) reasons.push_back({cap_text(state, record)});
  std::set<int> told;
  std::set<int> failed;
  for (std::size_t run = 0; run < record.runs.size(); ++run) {
    const int line = record.runs[run].line;
    const auto stands = [&](const RecordedMatch& match) { return match.line == line && !match.is_taken_back; };
    if (line != 0 && record.fault == nullptr && state.setup().program->rule_at(line)->is_rigid &&
        failed.insert(line).second && std::ranges::none_of(record.matches, stands)) {
      reasons.push_back(reason_at(record, timeline.cursor(), run,
                                  "not every piece could move, which took back " + run_title(state, record.runs[run])));
    }
    const language::Commands commands = commands_of(state, record, run);
    if (!commands.any() || !told.insert(record.runs[run].line).second) continue;
    for (const auto& [is_given, what] :
         {std::pair(commands.restart, "a restart"), std::pair(commands.checkpoint, "a checkpoint"),
          std::pair(!commands.message.empty(), "a message")}) {
      if (is_given)
        reasons.push_back(
            reason_at(record, timeline.cursor(), run, what + (" from " + run_title(state, record.runs[run]))));
    }
  }
  return reasons;
}

Reasons why_ended(const Timeline& timeline) {
  const GameStatus status = timeline.state().status();
  if (status == GameStatus::playing) return {};
  const Recording& recording = timeline.recording();
  const Point cursor = timeline.cursor();
  const Mark ending = status == GameStatus::won ? Mark::win : Mark::loss;
  const std::optional<int> turn = recording.last_marked(cursor.branch, cursor.turn, ending);
  if (!turn) return {};

  Replay replay(recording, cursor.branch, *turn);
  const Entity agent = replay.wind_to(0).agent();
  std::size_t run = replay.record().runs.size() - 1;
  while (run > 0 && !has_mark(marks_of(replay.record().events(run)), ending)) --run;
  const State& state = replay.wind_to(run + 1);
  const Symbol system = replay.record().runs[run].system;
  const Point point = replay.point_after(run);
  Reasons reasons = system != what_if_system() ? ruled_ending(state, replay.record(), point) : Reasons{};
  if (reasons.empty()) {
    reasons = ruled_removal(state, replay.record(), point, agent);
    reasons.insert(reasons.begin(), {ending_text(state, agent, system), agent, whereabouts(state.world(), agent)});
  }
  Reason& first = reasons.front();
  first.text = fmt::format("{} on turn {}: {}", status == GameStatus::won ? "Won" : "Lost", *turn, first.text);
  first.point = first.point.value_or(point);
  if (!state.world().has<Dead>(agent)) return reasons;

  std::optional<int> hit = recording.last_marked(cursor.branch, *turn, Mark::damage);
  for (int searched = 0; hit && searched < kMostTurnsSearchedForHits && reasons.size() <= kMostHits; ++searched) {
    replay.seek(*hit);
    add_hits(replay, agent, reasons);
    hit = recording.last_marked(cursor.branch, *hit - 1, Mark::damage);
  }
  return reasons;
}

Reasons what_is_lacking(const State& state) {
  const Objective& objective = state.setup().objective;
  if (state.status() == GameStatus::won) return {};
  const bool needs_agent = !state.setup().program || state.setup().program->player.empty();
  if (needs_agent && !state.agent()) return {{"there is no agent on the board"}};
  if (objective.is_met(state)) {
    return {{state.status() == GameStatus::playing ? "nothing: the objective holds, and counts when `win` next runs"
                                                   : "nothing: the objective holds, but the game was lost first"}};
  }
  const std::vector<Lack> lacks = objective.lacks_in(state);
  if (lacks.empty()) return {{fmt::format("the objective \"{}\" does not hold. {}", objective.name, objective.help)}};
  return reasons_for(state, lacks);
}

Reasons reasons_for(const State& state, const std::vector<Lack>& lacks) {
  Reasons reasons;
  for (const Lack& lack : std::span(lacks).first(std::min(lacks.size(), kMostLacks))) {
    reasons.push_back({lack.entity ? entity_label(state, lack.entity) + " " + lack.text : lack.text, lack.entity,
                       whereabouts(state.world(), lack.entity)});
  }
  if (lacks.size() > kMostLacks) reasons.push_back({fmt::format("and {} more", lacks.size() - kMostLacks)});
  return reasons;
}

}  // namespace gridwright
