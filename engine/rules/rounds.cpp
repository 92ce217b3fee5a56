// What a Turn offers the systems that play a designer's rules.
#include <algorithm>

#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

/// Where a made piece comes from. No piece reaches the board from there, and it is in line with no cell.
constexpr Cell kNowhere{-1000, -1000};

}  // namespace

StepOutcome Turn::open(State& state) {
  rounds_.is_opening = true;
  const StepOutcome outcome = step(state, Action::wait);
  rounds_.is_opening = false;
  return outcome;
}

void Turn::abandon(const StepOutcome& why) {
  rounds_.next = Next::end;
  if (outcome_.failed()) return;
  const int capped_line = outcome_.capped_line;
  outcome_ = why;
  outcome_.capped_line = capped_line;
}

void Turn::enter(Entity made) {
  if (!state_->lifecycle().reads_history()) return;
  // Its slot may have been another's earlier in this turn.
  if (Track& history = track(made); history.moved) {
    std::ranges::find(moved_.rbegin(), moved_.rend(), made.index, &Entity::index)->version = made.version;
    history.previous = kNowhere;
  }
  track(made).trail.clear();
  remember({made, kNowhere, world().cell_of(made), {}});
}

void Turn::take_back(const Moment& moment) {
  world().revert(moment.writes);
  for (; moved_.size() > moment.moved; moved_.pop_back()) tracks_[moved_.back().index].moved = false;
  std::vector<Shift>& shifts = settling_.shifts;
  shifts.resize(std::min(shifts.size(), moment.shifts));
  for (std::size_t i = 0; i < shifts.size(); ++i) tracks_[shifts[i].entity.index].last_shift = i;
  marks_.resize(std::min(marks_.size(), moment.marks));
  mark_index_.clear();
  for (std::uint32_t i = 0; i < marks_.size(); ++i) mark_index_.add(marks_[i].key(), i);
  look_afresh();
  if (observer_ != nullptr) observer_->round_taken_back();
}

void Turn::forget_moves() {
  forget_history();
  settling_.shifts.clear();
  look_afresh();
}

}  // namespace gridwright
