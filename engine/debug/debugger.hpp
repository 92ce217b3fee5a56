#pragma once

#include <utility>

#include "engine/debug/causal_tree.hpp"
#include "engine/debug/debug_setup.hpp"
#include "engine/debug/history.hpp"
#include "engine/debug/why.hpp"
#include "engine/render/animation.hpp"

namespace gridwright {

/// What the debugger's panels share: a timeline, with the breakpoints, watches, playback and animation that follow it.
/// Move the cursor through this class where it offers the move, and else through `timeline()`.
class Debugger {
 public:
  struct Explanation {
    Reasons blocked;
    Reasons ended;
    Reasons lacking;
    Reasons notices;
  };
  struct LevelChange {
    std::optional<int> first_difference;  ///< On the cursor's branch.
    std::size_t edits_dropped = 0;
    std::size_t actions_dropped = 0;
  };

  explicit Debugger(Timeline timeline) : timeline_(std::move(timeline)) {}

  Timeline& timeline() { return timeline_; }
  const Timeline& timeline() const { return timeline_; }
  std::vector<Breakpoint>& breakpoints() { return breakpoints_; }
  std::vector<History>& watches() { return watches_; }
  DebugSetup setup() const;
  /// Adds its breakpoints and watches.
  void restore(const DebugSetup& setup);
  Animation& animation() { return animation_; }

  /// Once a frame: plays on if playing, animates and refreshes the watches.
  void advance(double seconds);
  bool is_playing() const { return playing_; }
  /// Playing stops by itself at a breakpoint or the end of the branch.
  void set_playing(bool playing);
  double turns_per_second() const { return turns_per_second_; }
  void set_turns_per_second(double speed);

  /// As the timeline's, but animated, and `act` stops inside its turn at a breakpoint.
  bool act(Action action);
  bool step(Heading heading, Stride stride);
  /// Goes to the next hit, or to that end of the branch. Returns whether there was one.
  bool run(Heading heading);
  /// The same for a window that must stay alive: a long run goes on in `advance`, and counts as playing until it ends.
  void start_run(Heading heading);
  /// Which way a run that `start_run` began has ended with no hit. Each is given once.
  std::optional<Heading> take_miss() { return std::exchange(miss_, std::nullopt); }
  /// The hit that the cursor has stopped at, until it moves.
  std::optional<Hit> hit() const { return hit_revision_ == timeline_.revision() ? hit_ : std::nullopt; }

  /// Adds a watch, unless there is one.
  void watch(const Probe& probe);
  /// For the cursor. Worked out once for each move of it.
  const Explanation& why();
  /// Of the cursor's whole turn.
  const CausalTree& causes();

  /// Replays every branch on the edited level, keeping the cursor. Watches and breakpoints follow their entities and
  /// rules, and go with those that are gone. Other handles are void. An invalid level changes nothing.
  Result<LevelChange> change_level(const Level& level);

 private:
  void stop_at(const Hit& hit);
  void animate();
  void play_turns(int turns);
  void run_a_stretch();

  Timeline timeline_;
  std::vector<Breakpoint> breakpoints_;
  std::vector<History> watches_;
  Animation animation_;
  std::uint64_t animated_revision_ = 0;
  bool playing_ = false;
  double turns_per_second_ = 4;
  double turns_due_ = 0;
  std::optional<Heading> running_;  ///< While playing, if that is a run.
  int stretch_turns_ = 0;
  std::optional<Heading> miss_;
  std::optional<Hit> hit_;
  std::uint64_t hit_revision_ = 0;
  Explanation explanation_;
  std::uint64_t explained_revision_ = 0;
  CausalTree causes_;
  std::tuple<std::uint64_t, std::size_t, int> causes_turn_;
};

}  // namespace gridwright
