#include "engine/debug/why.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/base/text.hpp"
#include "engine/level/from_state.hpp"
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
    if (sources.empty()) sources.push_back("the system " + replay.record().runs[run].system.text());
    reasons.push_back({fmt::format("Turn {}: {} took {} from {} to {} health", replay.turn(), join(sources, " and "),
                                   entity_label(state, victim), *before, *after),
                       last_source, whereabouts(state.world(), victim), replay.point_after(run)});
  }
}

std::string ending_text(const State& state, Entity agent, Symbol system) {
  const Setup& setup = state.setup();
  const bool won = state.status() == GameStatus::won;
  if (system == what_if_system()) return "a what-if set the status";
  if (won && setup.objective.is_met(state)) {
    return fmt::format("the objective \"{}\" holds. {}", setup.objective.name, setup.objective.help);
  }
  if (!won && state.world().has<Dead>(agent)) return entity_label(state, agent) + " is dead";
  if (!won && !state.world().has<Position>(agent)) return "the agent is no longer on the board";
  if (!won && system.text() == kTurnSystem && setup.turn_limit) {
    return fmt::format("the limit of {} is reached", counted(*setup.turn_limit, "turn"));
  }
  return fmt::format("the system {} ended the game", system.text());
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

Reasons why_blocked(const Timeline& timeline) {
  const TurnRecord& record = timeline.record();
  if (!record.action) return {};
  if (record.runs.empty() || record.runs.front().system == what_if_system()) return {{"the game was already over"}};
  if (record.fault != nullptr) return {{record.fault_text()}};
  const Labels labels(timeline.state(), record.journal);
  Reasons reasons;
  bool action_wrote = false;
  for (std::size_t run = 0; run < record.runs.size(); ++run) {
    const Phase phase = record.runs[run].phase;
    const Events events = record.events(run);
    action_wrote |= is_action_phase(phase) && !events.changes.empty();
    for (const Note& note : events.notes) {
      // What stops a belt or a shot has not stopped the action.
      if (!is_refusal(note) || !(is_action_phase(phase) || note.subject == timeline.state().agent())) continue;
      reasons.push_back({note_text(labels, note), note.other, note.cell,
                         Point{timeline.cursor().branch, timeline.cursor().turn, run + 1}});
    }
  }
  // What stopped the agent comes before what stopped the box that it pushed.
  std::ranges::reverse(reasons);
  const std::string& idle = timeline.state().actions()[*record.action].idle;
  if (reasons.empty() && !action_wrote && !idle.empty()) reasons.push_back({idle});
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
  Reasons reasons{{fmt::format("{} on turn {}: {}", status == GameStatus::won ? "Won" : "Lost", *turn,
                               ending_text(state, agent, replay.record().runs[run].system)),
                   agent, whereabouts(state.world(), agent), replay.point_after(run)}};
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
  if (!state.agent()) return {{"there is no agent on the board"}};
  if (objective.is_met(state)) {
    return {{state.status() == GameStatus::playing ? "nothing: the objective holds, and counts when `win` next runs"
                                                   : "nothing: the objective holds, but the game was lost first"}};
  }
  const std::vector<Lack> lacks = objective.lacks_in(state);
  if (lacks.empty()) return {{fmt::format("the objective \"{}\" does not hold. {}", objective.name, objective.help)}};
  Reasons reasons;
  for (const Lack& lack : std::span(lacks).first(std::min(lacks.size(), kMostLacks))) {
    reasons.push_back({lack.entity ? entity_label(state, lack.entity) + " " + lack.text : lack.text, lack.entity,
                       whereabouts(state.world(), lack.entity)});
  }
  if (lacks.size() > kMostLacks) reasons.push_back({fmt::format("and {} more", lacks.size() - kMostLacks)});
  return reasons;
}

}  // namespace gridwright
