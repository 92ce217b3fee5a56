#include "engine/debug/turn_record.hpp"

#include <algorithm>
#include <chrono>
#include <utility>

#include "engine/play/faults.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

using Clock = std::chrono::steady_clock;

/// Gives a new run all that has been written and noted since the last.
SystemRun& close_run(TurnRecord& record, Symbol system, Phase phase, int part) {
  const SystemRun last = record.runs.empty() ? SystemRun{} : record.runs.back();
  record.runs.push_back(
      {system, phase, part, last.last_change, record.journal.size(), last.last_note, record.notes.size(), 0, phase});
  record.runs.back().last_intent = record.intents.size();
  return record.runs.back();
}

/// Flattens a turn, whose settlings run inside other systems, into a row of runs.
class Recorder final : public TurnObserver {
 public:
  Recorder(TurnRecord& record, Timing timing) : record_(&record), timed_(timing == Timing::on) {}

  void phase_started(Phase phase) override {
    const bool completes_action = phase == Phase::arrival && is_action_phase(phase_);
    if (!completes_action && !is_settling_) {
      ++part_;
      part_phase_ = phase;
    }
    phase_ = phase;
  }

  void system_started(Symbol name) override {
    // The turn itself writes between systems when it uses a speed effect.
    if (last().last_change < record_->journal.size()) close(record_->journal.changes()[last().last_change].system);
    if (!is_settling_) {
      outer_ = name;
      outer_is_shown_ = name.text() == kSettleSystem;
    }
    start_clock();
  }

  void system_finished(Symbol name) override {
    if (has_news() || (!is_settling_ && !outer_is_shown_)) close_timed(name);
  }

  void noted(const Note& note) override { record_->notes.push_back(note); }

  void rule_fired(const RuleMatch& match, Symbol system) override {
    close_timed(system);
    record_->runs.back().line = match.line;
    record_->runs.back().match = record_->matches.size();
    record_->matches.push_back({match.line, match.direction, {match.cells.begin(), match.cells.end()}});
    outer_is_shown_ = true;
    start_clock();
  }

  void intent_changed(const IntentChange& change) override { record_->intents.push_back(change); }
  void round_started() override {
    round_start_ = record_->matches.size();
    record_->round_starts.push_back(record_->runs.size());
    is_in_round_ = true;
  }
  void round_taken_back() override {
    if (std::exchange(is_in_round_, false)) record_->round_starts.pop_back();
    for (RecordedMatch& match : std::span(record_->matches).subspan(round_start_)) match.is_taken_back = true;
  }

  void settling_started() override {
    if (has_news()) {
      close_timed(outer_);
      outer_is_shown_ = true;
    }
    is_settling_ = true;
    steps_.clear();
    last_wave_.reset();
  }

  void consequence_started(const Consequence& consequence, const Causation& causation) override {
    const auto recorded_as = [this](int step) { return steps_.at(static_cast<std::size_t>(step)); };
    current_ = {{consequence, causation.parent ? recorded_as(*causation.parent) : std::nullopt}, causation.wave};
    steps_.resize(static_cast<std::size_t>(causation.step) + 1);
    steps_.back() = current_->recorded.cause;
  }

  void settling_finished(Phase resumed) override {
    is_settling_ = false;
    current_.reset();
    phase_ = resumed;
    start_clock();
  }

 private:
  struct Current {
    RecordedConsequence recorded;
    int wave = 0;
    bool is_kept = false;
  };

  SystemRun last() const { return record_->runs.empty() ? SystemRun{} : record_->runs.back(); }
  bool has_news() const {
    return last().last_change < record_->journal.size() || last().last_note < record_->notes.size() ||
           last().last_intent < record_->intents.size();
  }
  void start_clock() {
    if (timed_) started_ = Clock::now();
  }

  SystemRun& close(Symbol system) {
    SystemRun& run = close_run(*record_, system, phase_, part_);
    run.part_phase = part_phase_;
    if (!current_) return run;
    if (!std::exchange(current_->is_kept, true)) {
      if (std::exchange(last_wave_, current_->wave) != current_->wave) ++waves_;
      steps_.back() = record_->consequences.size();
      record_->consequences.push_back(current_->recorded);
    }
    run.wave = waves_;
    run.consequence = record_->consequences.size() - 1;
    return run;
  }

  void close_timed(Symbol system) {
    const std::chrono::duration<double, std::micro> taken = timed_ ? Clock::now() - started_ : Clock::duration{};
    close(system).microseconds = taken.count();
  }

  TurnRecord* record_;
  bool timed_;
  Phase phase_ = Phase::before;
  Phase part_phase_ = Phase::before;
  int part_ = 0;
  Clock::time_point started_;
  Symbol outer_;  ///< The system that is running outside any settling.
  bool outer_is_shown_ = false;
  bool is_settling_ = false;
  std::optional<Current> current_;
  /// For each step of the settling, its place among the record's consequences, or if it did nothing that of its cause.
  std::vector<std::optional<std::size_t>> steps_;
  std::optional<int> last_wave_;
  int waves_ = 0;
  bool is_in_round_ = false;
  std::size_t round_start_ = 0;  ///< Among the matches.
};

}  // namespace

Symbol what_if_system() {
  static const Symbol name("what_if");
  return name;
}

void TurnRecord::clear() {
  action.reset();
  fault = nullptr;
  journal.clear();
  runs.clear();
  notes.clear();
  consequences.clear();
  matches.clear();
  intents.clear();
  round_starts.clear();
  is_cancelled = false;
  message = {};
  fault_line = capped_line = 0;
}

void TurnRecord::play(State& state, Action played, Timing timing) {
  clear();
  action = played;
  Recorder recorder(*this, timing);
  state.world().attach(&journal);
  const StepOutcome outcome = step(state, played, &recorder);
  fault = outcome.fault;
  is_cancelled = outcome.is_cancelled;
  message = outcome.message;
  fault_line = outcome.line;
  capped_line = outcome.capped_line;
  if (outcome.failed()) fault_words = gridwright::fault_text(state, outcome);
  state.world().attach(nullptr);
  if (fault == nullptr) return;
  for (SystemRun& run : runs) run.first_change = run.last_change = 0;
  for (RecordedMatch& match : matches) match.is_taken_back = true;
}

void TurnRecord::add_edits(const Journal& edits) {
  journal.set_system(what_if_system());
  for (const Change& change : edits.changes()) {
    const std::size_t words = change.schema->defaults.size();
    Word* rows = journal.record(change.kind, change.entity, change.schema, words);
    std::copy_n(edits.before(change), words, rows);
    std::copy_n(edits.after(change), words, rows + words);
  }
  if (!runs.empty() && runs.back().system == what_if_system()) {
    runs.back().last_change = journal.size();
  } else {
    close_run(*this, what_if_system(), Phase::after, runs.empty() ? 0 : runs.back().part + 1);
  }
}

std::vector<IntentChange> TurnRecord::intents_after(std::size_t run_count) const {
  std::vector<IntentChange> standing;
  if (run_count == 0 || run_count >= runs.size()) return standing;
  for (const IntentChange& change : std::span(intents).first(runs[run_count - 1].last_intent)) {
    standing.resize(std::max(standing.size(), change.number + 1));
    standing[change.number] = change;
  }
  std::erase_if(standing, [](const IntentChange& change) { return !change.action; });
  return standing;
}

std::string TurnRecord::fault_text() const { return fault != nullptr ? fault_words : ""; }

Events TurnRecord::events(std::size_t first, std::size_t last) const {
  if (first >= last) return {&journal, {}, {}};
  const SystemRun& from = runs.at(first);
  const SystemRun& to = runs.at(last - 1);
  return {&journal, journal.changes().subspan(from.first_change, to.last_change - from.first_change),
          std::span(notes).subspan(from.first_note, to.last_note - from.first_note)};
}

}  // namespace gridwright
