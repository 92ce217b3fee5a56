#pragma once

#include "app/editor/model/layers.hpp"
#include "app/editor/solving/search_context.hpp"
#include "app/editor/solving/task.hpp"
#include "engine/analysis/suggestions.hpp"

namespace gridwright::editor {

struct Advice {
  Suggestions suggestions;
  std::vector<Trail> trails;  ///< Of each suggestion's solution.
};

/// Single edits that bring the level that is showing to a goal. They hold for one revision of its document.
class Suggester {
 public:
  /// `layers` are the designer's, and must outlive it.
  Suggester(const SearchContext& context, const Layers& layers);

  void follow();
  /// Within the selected cells or, with no selection, anywhere. Locked and hidden layers are left alone.
  void suggest(SuggestionGoal goal);
  /// Null once the level has changed or another layer is locked, and while verdicts are hidden.
  const Result<Advice>* advice() const;
  /// As one undo step.
  void apply(std::size_t index);

  /// The cells that a search would edit now. Empty means all.
  std::vector<Cell> area() const;
  SuggestionGoal goal() const { return goal_; }

  /// The suggestion that the canvas is to draw in this frame.
  std::optional<std::size_t> previewed;
  Task<Advice> task;

 private:
  const SearchContext* context_;
  const Layers* current_layers_;
  SuggestionGoal goal_ = SuggestionGoal::solvable;
  Layers layers_;  ///< As they were for the last search.
};

}  // namespace gridwright::editor
