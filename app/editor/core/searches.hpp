#pragma once

#include "app/editor/core/exporting.hpp"
#include "app/editor/solving/analyzer.hpp"
#include "app/editor/solving/generation.hpp"
#include "app/editor/solving/hints.hpp"
#include "app/editor/solving/live_solver.hpp"
#include "app/editor/solving/rule_checker.hpp"
#include "app/editor/solving/suggester.hpp"

namespace gridwright::editor {

class Playtests;

/// Joins the searches to a workspace. Each runs on a thread of its own, and nothing here waits for one but `settle`.
class Searches {
  Workspace* workspace_;
  SearchContext context_;  ///< First, because the searches are made from it.

 public:
  explicit Searches(Workspace& workspace);
  ~Searches();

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
  /// Each starts its search on the level that is showing, and brings up its panel.
  void analyse();
  void suggest(SuggestionGoal goal);
  /// These two have no panel of their own.
  void check_intent();
  void generate();
  /// Opens a generated level in a tab of its own, as a level that is not saved yet.
  void open_generated(std::size_t index);
  /// Asks for a folder, saves all the generated levels there and shows it in the browser.
  void save_generated();
  /// Plays the actions from the start of the level that is showing.
  void watch(const std::vector<Action>& actions, const std::string& name);

  LiveSolver solver;
  Hints hints;
  Analyzer analyzer;
  RuleChecker rule_checker;
  Suggester suggester;
  Generation generation;
  Exporting exporting;
  const std::unique_ptr<Playtests> playtests;
  /// A cell that a panel is naming under the pointer, for the canvas to frame in this frame.
  std::optional<Cell> pointed_at;

 private:
  void each_task(const auto& visit);
};

}  // namespace gridwright::editor
