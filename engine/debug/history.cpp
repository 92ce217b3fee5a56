#include "engine/debug/history.hpp"

#include <algorithm>
#include <cmath>

#include "engine/debug/labels.hpp"
#include "engine/debug/rule_text.hpp"
#include "engine/level/from_state.hpp"

namespace gridwright {
namespace {

double number_of(const Value& value) {
  if (value.is_bool()) return value.flag() ? 1 : 0;
  return value.is_number() ? value.number() : std::nan("");
}

Entity cause_in(const Events& events, Entity entity) {
  for (const Note& note : events.notes) {
    if (note.subject == entity && (note.kind == Note::Kind::hurt || note.kind == Note::Kind::teleported))
      return note.other;
    if (note.other == entity && (note.kind == Note::Kind::picked_up || note.kind == Note::Kind::event))
      return note.subject;
  }
  return {};
}

int line_behind(const TurnRecord& record, std::size_t run, const Change& change) {
  return record.runs[match_behind(record, run, change).value_or(run)].line;
}

}  // namespace

void History::update(const Timeline& timeline) {
  if (std::exchange(timeline_revision_, timeline.revision()) == timeline.revision()) return;
  const Recording& recording = timeline.recording();
  const Result<FieldPath> path = find_path(recording.components(), probe_.component, probe_.field);
  if (!path || !probe_.entity) {
    *this = History(probe_);
    return;
  }
  value_ = value_at(timeline.state(), probe_.entity, *path);
  if (label_.empty() || timeline.state().world().alive(probe_.entity))
    label_ = entity_label(timeline.state(), probe_.entity);
  const std::size_t branch = timeline.cursor().branch;
  if (recording_revision_ == recording.revision() && branch_ == branch) return;

  // The last shared turn is read again, since what-if edits at its end may differ.
  const bool same_recording = recording_identity_ == recording.identity() && branch_ < recording.branches().size();
  const int first_turn = same_recording ? std::min(last_turn_, recording.shared_turns(branch_, branch)) : 0;
  entries_.resize(count_until({0, first_turn - 1}));
  if (branch_ != branch) {
    for (Entry& entry : entries_) entry.point.branch = branch;
  }
  recording_identity_ = recording.identity();
  recording_revision_ = recording.revision();
  branch_ = branch;
  last_turn_ = timeline.last_turn();
  first_number_ = number_of(value_at(recording.start(), probe_.entity, *path));
  series_.clear();
  scan(recording, *path, first_turn);
}

void History::scan(const Recording& recording, FieldPath path, int first_turn) {
  Replay replay(recording, branch_, first_turn);
  Value last = value_at(replay.wind_to(0), probe_.entity, path);
  do {
    const TurnRecord& record = replay.record();
    const auto is_relevant = [&](const Change& change) { return alters(record.journal, change, probe_.entity, path); };
    if (std::ranges::none_of(record.journal.changes(), is_relevant)) continue;
    for (std::size_t run = 0; run < record.runs.size(); ++run) {
      const Events events = record.events(run);
      const auto change = std::ranges::find_if(events.changes, is_relevant);
      if (change == events.changes.end()) continue;
      Value now = value_at(replay.wind_to(run + 1), probe_.entity, path);
      if (now == last) continue;
      const Labels labels(replay.state(), record.journal);
      const Entity cause = cause_in(events, probe_.entity);
      label_ = labels(probe_.entity);
      entries_.push_back({replay.point_after(run), record.runs[run].system, cause, value_text(last), value_text(now),
                          number_of(now), cause ? labels(cause) : "", line_behind(record, run, *change)});
      last = std::move(now);
    }
  } while (replay.next());
}

std::size_t History::count_until(Point point) const {
  return static_cast<std::size_t>(std::ranges::upper_bound(entries_, point, is_earlier, &Entry::point) -
                                  entries_.begin());
}

std::vector<float> History::series(std::size_t samples) const {
  const auto turns = static_cast<std::size_t>(last_turn_) + 1;
  samples = std::min(samples, turns);
  if (series_.size() == samples) return series_;
  series_.clear();
  std::size_t passed = 0;
  for (std::size_t sample = 0, turn = 0; sample < samples; ++sample) {
    const double from = number_until(passed);
    std::optional<double> furthest;
    for (; turn < (sample + 1) * turns / samples; ++turn) {
      while (passed < entries_.size() && entries_[passed].point.turn <= static_cast<int>(turn)) ++passed;
      const double number = number_until(passed);
      if (!furthest || std::abs(number - from) > std::abs(*furthest - from)) furthest = number;
    }
    series_.push_back(static_cast<float>(furthest.value_or(from)));
  }
  return series_;
}

}  // namespace gridwright
