#include "engine/debug/turn_record.hpp"

#include <algorithm>
#include <chrono>

#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

using Clock = std::chrono::steady_clock;

/// Gives a new run all that has been written and noted since the last.
SystemRun& close_run(TurnRecord& record, Symbol system, Phase phase, int part) {
  const SystemRun last = record.runs.empty() ? SystemRun{} : record.runs.back();
  record.runs.push_back(
      {system, phase, part, last.last_change, record.journal.size(), last.last_note, record.notes.size()});
  return record.runs.back();
}

class Recorder final : public TurnObserver {
 public:
  Recorder(TurnRecord& record, Timing timing) : record_(&record), timed_(timing == Timing::on) {}

  void phase_started(Phase phase) override {
    const bool completes_action =
        phase == Phase::arrival && (phase_ == Phase::submove || phase_ == Phase::use_key || phase_ == Phase::pick_up);
    if (!completes_action) ++part_;
    phase_ = phase;
  }

  void system_started(Symbol /*name*/) override {
    // The turn itself writes between systems when it uses a speed effect.
    const std::size_t claimed = record_->runs.empty() ? 0 : record_->runs.back().last_change;
    if (claimed < record_->journal.size())
      close_run(*record_, record_->journal.changes()[claimed].system, phase_, part_);
    if (timed_) started_ = Clock::now();
  }

  void system_finished(Symbol name) override {
    const std::chrono::duration<double, std::micro> taken = timed_ ? Clock::now() - started_ : Clock::duration{};
    close_run(*record_, name, phase_, part_).microseconds = taken.count();
  }

  void noted(const Note& note) override { record_->notes.push_back(note); }

 private:
  TurnRecord* record_;
  bool timed_;
  Phase phase_ = Phase::before;
  int part_ = 0;
  Clock::time_point started_;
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
}

void TurnRecord::play(State& state, Action played, Timing timing) {
  clear();
  action = played;
  Recorder recorder(*this, timing);
  state.world().attach(&journal);
  fault = step(state, played, &recorder).fault;
  state.world().attach(nullptr);
  if (fault == nullptr) return;
  for (SystemRun& run : runs) run.first_change = run.last_change = 0;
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

Events TurnRecord::events(std::size_t first, std::size_t last) const {
  if (first >= last) return {&journal, {}, {}};
  const SystemRun& from = runs.at(first);
  const SystemRun& to = runs.at(last - 1);
  return {&journal, journal.changes().subspan(from.first_change, to.last_change - from.first_change),
          std::span(notes).subspan(from.first_note, to.last_note - from.first_note)};
}

}  // namespace gridwright
