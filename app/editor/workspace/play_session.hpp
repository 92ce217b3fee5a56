#pragma once

#include <cstdint>
#include <vector>

#include "engine/play/reducer.hpp"

namespace gridwright::editor {

/// A level being tried out in the editor. It works on its own copy, and so never changes the document.
class PlaySession {
 public:
  PlaySession(Level level, Play start);

  const Level& level() const { return level_; }
  const Play& play() const { return plays_.back(); }
  const State& state() const { return play().state; }
  const State& start() const { return plays_.front().state; }
  /// Changes whenever the state does.
  std::uint64_t revision() const { return revision_; }

  /// Each of these also stops a playback.
  void act(Action action);
  void take_back();
  void restart();

  /// Restarts, and then takes one of these actions at each `advance` that is due.
  void play_back(std::vector<Action> actions, double now);
  bool is_playing_back() const { return plays_.size() <= script_.size(); }
  void advance(double now);

  /// The entity marked on the canvas and in the tables.
  Entity marked;

 private:
  void apply(Action action);

  Level level_;
  std::vector<Play> plays_;
  std::vector<Action> script_;
  double next_due_ = 0;
  std::uint64_t revision_;
};

}  // namespace gridwright::editor
