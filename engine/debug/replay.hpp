#pragma once

#include "engine/debug/recording.hpp"

namespace gridwright {

/// Plays one branch of a recording again, a turn at a time, and winds to and fro within the turn by its journal.
/// The recording must outlive it. It may grow meanwhile, but must get no more edits on this branch.
class Replay {
 public:
  /// Stands at the end of `turn`, which must exist.
  Replay(const Recording& recording, std::size_t branch, int turn = 0, Timing timing = Timing::off);

  void seek(int turn);
  /// False at the end of the branch.
  bool next();
  /// Gives the state after so many of the turn's runs.
  const State& wind_to(std::size_t systems);

  const State& state() const { return edited_ && systems_ == record_.runs.size() ? *edited_ : state_; }
  const TurnRecord& record() const { return record_; }
  std::size_t branch() const { return ancestry_.back(); }
  int turn() const { return turn_; }
  /// How many of the turn's runs the state has had.
  std::size_t systems() const { return systems_; }
  /// The point just after one of the turn's runs.
  Point point_after(std::size_t run) const {
    return {branch(), turn_, run + 1 >= record_.runs.size() ? Point::kWholeTurn : run + 1};
  }

 private:
  void restore_and_play(int turn);
  void play(int turn);

  const Recording* recording_;
  std::vector<std::size_t> ancestry_;  ///< From the first branch down to this one.
  Timing timing_;
  int turn_ = 0;
  std::size_t systems_ = 0;
  TurnRecord record_;
  /// Never has the turn's what-if edits, since a journal cannot undo those of scenery. `edited_` does.
  State state_;
  std::size_t changes_made_ = 0;
  std::size_t changes_by_rules_ = 0;
  std::shared_ptr<const State> edited_;
};

}  // namespace gridwright
