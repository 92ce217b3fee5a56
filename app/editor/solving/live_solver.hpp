#pragma once

#include <array>

#include "app/editor/jobs/worker.hpp"
#include "app/editor/solving/proof.hpp"
#include "app/editor/solving/search_context.hpp"

namespace gridwright::editor {

/// Keeps the verdict of the level on the canvas up to date, and files it in its tab's findings.
class LiveSolver {
 public:
  explicit LiveSolver(const SearchContext& context);

  /// Drops a search of any other level, and starts one of this level if it is due.
  void follow();
  bool deliver();
  void finish();
  bool is_busy() const { return search() != nullptr || replayer_.is_busy(); }

  /// With no limit on time, unless the level has a proof.
  void solve();
  /// What the search has proved so far is still filed.
  void stop();
  /// Null unless the level on the canvas is being searched.
  const SearchMonitor* search() const { return workers_.at(current_).monitor(); }
  bool was_asked() const { return was_asked_; }
  double seconds() const;

  /// A win of the designer's own.
  struct PlayedWin {
    std::vector<Action> actions;
    std::optional<std::size_t> stored_length;  ///< Of the level's stored solution, if that wins.
  };
  /// Null unless the play that is showing is of the level as it is, and has won it as a solution must.
  const PlayedWin* played_win() const;

 private:
  Worker& worker() { return workers_.at(current_); }
  /// The play's revision, and the document's.
  using Moment = std::pair<std::uint64_t, std::uint64_t>;

  void start(SolveOptions options);
  Moment moment() const;
  void follow_play(Findings& findings);
  void replay_likely_wins();

  const SearchContext* context_;
  std::uint64_t game_ = 0;
  bool was_asked_ = false;
  double began_ = 0;
  std::size_t current_ = 0;
  /// Two, so that a new search need not wait while a large one is freed.
  std::array<Worker, 2> workers_;
  Worker replayer_;
  std::pair<std::uint64_t, std::optional<std::vector<Action>>> replayed_;  ///< A game, and its stored solution.
  Moment played_at_;
  PlayedWin played_;
};

}  // namespace gridwright::editor
