#pragma once

#include "engine/debug/replay.hpp"

namespace gridwright {

/// A step by wave stops on either side of each wave of consequences, and at the ends of turns. One by rule does so
/// for each row of matches of one of the designer's rules, and one by match for each match.
enum class Stride { system, wave, submove, turn, rule, match };

/// A recording and a cursor in it. Its const members cost next to nothing, so a panel may call them every frame.
/// What they return by reference is valid until the cursor next moves.
class Timeline {
 public:
  explicit Timeline(Recording recording, Point cursor = {});

  const Recording& recording() const { return *recording_; }
  std::vector<Bookmark>& bookmarks() { return recording_->bookmarks(); }
  void rename(std::size_t branch, std::string name) { recording_->rename(branch, std::move(name)); }
  /// Changes whenever the cursor or the recorded turns do.
  std::uint64_t revision() const { return revision_; }

  Point cursor() const;
  /// Of the cursor's branch.
  int last_turn() const { return recording_->branch(replay_.branch()).last_turn(); }
  bool is_at_end() const { return cursor() == Point{replay_.branch(), last_turn()}; }
  const State& state() const { return replay_.state(); }
  /// The turn that the cursor is in or at the end of, with how long each system took.
  const TurnRecord& record() const { return replay_.record(); }
  /// An index into the record's runs, or their count at the end of the turn.
  std::size_t next_system() const { return replay_.systems(); }

  /// What led to the cursor: the last step, by whichever stride it was last moved.
  Events just_changed() const { return record().events(first_just_run(), next_system()); }
  Point before_just_changed() const { return {replay_.branch(), replay_.turn(), first_just_run()}; }

  /// Whether what-if edits have led to the cursor's state.
  bool is_what_if() const;
  /// Up to the win, if there has been one, and else to the cursor.
  int actions_used() const;
  /// For a win without what-ifs in a level with thresholds.
  std::optional<int> stars() const;
  /// The cursor's state as a new level.
  Level to_level() const;

  /// Goes to the nearest point that exists.
  void go_to(Point point);
  /// False if the branch ends there.
  bool step(Heading heading, Stride stride);

  /// Plays a turn after the cursor's. It follows a recorded turn with that action, and else adds to the branch or,
  /// in the past, starts one. False if the game is over.
  bool act(Action action);
  /// Goes back over the last turn or what-if, which stays recorded, and any cancelled turns since. False at the start.
  bool take_back();
  void restart() { go_to({}); }
  /// Records the actions, up to the game's end, as a new branch, and goes to where it starts. Returns the branch.
  std::size_t load(std::span<const Action> actions, std::string name, Point from = {});
  /// Changes the state at the end of the cursor's turn, on a what-if branch. Edits in a row share one branch.
  Result<Done> what_if(const Edit& edit);

 private:
  std::size_t first_just_run() const;
  bool is_stop(std::size_t systems, Stride stride) const;
  std::size_t branch_playing(Point from, Action action);

  std::unique_ptr<Recording> recording_;  ///< On the heap, since the replay points to it.
  Replay replay_;
  Stride stride_ = Stride::turn;
  std::uint64_t revision_ = 0;
};

}  // namespace gridwright
