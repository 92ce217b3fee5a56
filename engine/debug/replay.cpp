#include "engine/debug/replay.hpp"

#include <algorithm>

namespace gridwright {

Replay::Replay(const Recording& recording, std::size_t branch, int turn, Timing timing)
    : recording_(&recording), ancestry_{branch}, timing_(timing), state_(recording.start()) {
  while (ancestry_.back() != 0) ancestry_.push_back(recording.branch(ancestry_.back()).parent);
  std::ranges::reverse(ancestry_);
  restore_and_play(turn);
}

void Replay::seek(int turn) {
  if (turn == turn_) {
    wind_to(Point::kWholeTurn);
  } else if (turn == turn_ + 1) {
    next();
  } else {
    restore_and_play(turn);
  }
}

bool Replay::next() {
  wind_to(Point::kWholeTurn);
  if (turn_ >= recording_->branch(branch()).last_turn()) return false;
  if (edited_) state_ = *edited_;
  play(turn_ + 1);
  return true;
}

const State& Replay::wind_to(std::size_t systems) {
  systems_ = std::min(systems, record_.runs.size());
  const std::size_t wanted = systems_ == 0 ? 0 : std::min(record_.runs[systems_ - 1].last_change, changes_by_rules_);
  if (wanted < changes_made_) state_.world().undo(record_.journal, wanted, changes_made_);
  if (wanted > changes_made_) state_.world().redo(record_.journal, changes_made_, wanted);
  changes_made_ = wanted;
  return state();
}

void Replay::restore_and_play(int turn) {
  if (turn == 0) {
    state_ = recording_->start();
  } else {
    recording_->restore(state_, branch(), turn - 1);
  }
  play(turn);
}

void Replay::play(int turn) {
  const auto fork_of = [this](std::size_t index) { return recording_->branch(index).fork; };
  auto forked_here = std::ranges::lower_bound(ancestry_, turn, {}, fork_of);
  if (turn == 0) {
    record_.clear();
  } else {
    const Branch& acting = recording_->branch(*std::prev(forked_here));
    record_.play(state_, acting.actions.at(static_cast<std::size_t>(turn - acting.fork - 1)), timing_);
  }
  turn_ = turn;
  changes_made_ = changes_by_rules_ = record_.journal.size();
  edited_.reset();
  for (; forked_here != ancestry_.end() && fork_of(*forked_here) == turn; ++forked_here) {
    const Branch& forked = recording_->branch(*forked_here);
    if (!forked.starts_with_edits) continue;
    record_.add_edits(forked.edit_journal);
    edited_ = forked.checkpoints.front().state;
  }
  systems_ = record_.runs.size();
}

}  // namespace gridwright
