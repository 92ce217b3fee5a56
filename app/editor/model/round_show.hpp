#pragma once

#include <optional>
#include <vector>

#include "engine/debug/timeline.hpp"

namespace gridwright::editor {

/// Shows the `again` rounds of a PuzzleScript game's turn one after another. The timeline is already at the turn's end.
class RoundShow {
 public:
  /// Of the turn that the cursor has just played, if it has several rounds. The show ends when the cursor next moves.
  void start(const Timeline& timeline);
  void advance(const Timeline& timeline, double seconds);

  bool is_on(const Timeline& timeline) const { return replay_ && timeline.revision() == timeline_revision_; }
  /// These two are for while it is on.
  const State& state() const { return replay_->state(); }
  std::uint64_t revision() const { return revision_; }

 private:
  std::optional<Replay> replay_;
  std::size_t round_ = 0;  ///< The one whose start is showing.
  double seconds_a_round_ = 0;
  double seconds_shown_ = 0;
  std::uint64_t timeline_revision_ = 0;
  std::uint64_t revision_ = 0;
};

}  // namespace gridwright::editor
