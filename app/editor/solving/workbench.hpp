#pragma once

#include "app/editor/solving/analyst.hpp"
#include "app/editor/solving/exporting.hpp"
#include "app/editor/solving/findings.hpp"
#include "app/editor/solving/generation.hpp"
#include "app/editor/solving/hints.hpp"
#include "app/editor/solving/live_solver.hpp"
#include "app/editor/solving/suggester.hpp"

namespace gridwright::editor {

/// The editor's searches. Each runs on a thread of its own, and nothing here waits for one but `settle`.
class Workbench {
 public:
  explicit Workbench(Editor& editor);

  /// Takes in finished work, drops what has gone stale and starts what is due. Returns whether there is news to draw.
  bool update();
  /// Only turns to the level on the canvas, so it is safe in the middle of a frame.
  void follow();
  bool is_busy() const;
  /// Ends every search early. What each has found is kept.
  void stop();
  /// Blocks until every search has ended.
  void settle();

  /// Shows the verdict even if verdicts are hidden, and searches with no limit on time.
  void solve();
  /// Plays the actions from the start of the level that is showing.
  void watch(const std::vector<Action>& actions, const std::string& name);

  LiveSolver solver;
  Hints hints;
  Analyst analyst;
  Suggester suggester;
  Generation generation;
  Exporting exporting;
  /// A cell that a panel is naming under the pointer, for the canvas to frame in this frame.
  std::optional<Cell> pointed_at;

 private:
  void each_task(const auto& visit);

  Editor* editor_;
};

}  // namespace gridwright::editor
