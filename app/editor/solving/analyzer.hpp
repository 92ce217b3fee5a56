#pragma once

#include "app/editor/solving/heat.hpp"
#include "app/editor/solving/search_context.hpp"
#include "app/editor/solving/task.hpp"

namespace gridwright::editor {

/// A result to draw. One that is not current is of an earlier level in this tab, and must be marked so.
template <class T>
struct MaybeStale {
  const T* value = nullptr;
  bool is_current = false;
  double seconds_outdated = 0;

  const T* current() const { return is_current ? value : nullptr; }
};

/// The analysis of the level that is showing, and the search for wins that cheat past its must-use pieces.
class Analyzer {
 public:
  explicit Analyzer(const SearchContext& context);

  /// Drops work on any other level. Cheats are looked for after each edit, and a heat map is kept up to date.
  void follow();
  /// Starts a short analysis if there is none of this level and verdicts are live. For whatever is showing it.
  void keep_up();
  /// Both with no limit on time, and even if verdicts are hidden.
  void analyse();
  void check_intent();

  /// Both are empty while verdicts are hidden.
  MaybeStale<Analysis> analysis() const;
  MaybeStale<std::vector<Cheat>> cheats() const;
  /// The first that was found in the level as it is.
  const Cheat* first_cheat() const;
  /// Of `heat_map`, for the analysis above. Null if there is none.
  const Heat* heat();

  HeatMap heat_map = HeatMap::none;
  Task<Analysis> analysing;
  Task<std::vector<Cheat>> checking;

 private:
  template <class T>
  bool is_due(const Task<T>& task) const;
  template <class T>
  MaybeStale<T> maybe_stale(const Task<T>& task, std::optional<double> outdated_since) const;
  void start_analysis(const SolveOptions& options);
  void start_check(const SolveOptions& options);

  const SearchContext* context_;
  std::optional<double> analysis_outdated_;
  std::optional<double> cheats_outdated_;
  Heat heat_;
  std::pair<std::uint64_t, HeatMap> heat_source_;
};

}  // namespace gridwright::editor
