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
  bool deliver() { return worker().deliver(); }
  void finish() { worker().finish(); }

  /// With no limit on time, unless the level has a proof.
  void solve();
  /// What the search has proved so far is still filed.
  void stop();
  /// Null unless the level on the canvas is being searched.
  const SearchMonitor* search() const { return workers_.at(current_).monitor(); }
  bool was_asked() const { return was_asked_; }
  double seconds() const;

 private:
  Worker& worker() { return workers_.at(current_); }
  void start(SolveOptions options);

  const SearchContext* context_;
  std::uint64_t game_ = 0;
  bool was_asked_ = false;
  double began_ = 0;
  std::size_t current_ = 0;
  /// Two, so that a new search need not wait while a large one is freed.
  std::array<Worker, 2> workers_;
};

}  // namespace gridwright::editor
