#pragma once

#include <set>

#include "app/editor/jobs/level_survey.hpp"

namespace gridwright::editor {

/// A measure that the table has a column for.
struct LevelColumn {
  const char* id;
  const char* label;
  const char* help;
  /// What it is sorted and plotted by. Nothing where it is not known.
  std::optional<double> (*value)(const LevelMeasures&);
  bool is_from_search = true;  ///< And so is hidden with the verdicts.
};
const std::vector<LevelColumn>& level_columns();
/// Null for "order" and "name".
const LevelColumn* find_level_column(std::string_view id);

/// How a project's levels are shown, and which are selected. Nothing here changes the project.
class LevelTable {
 public:
  struct Line {
    std::size_t place = 0;  ///< Of its level in play order, or of the first under its heading.
    bool is_heading = false;
    std::size_t headings_above = 0;
  };
  enum class Page { pieces, rules, effects, playtests };
  enum class Pick { only, toggle, range };

  /// The survey must outlive it.
  explicit LevelTable(const LevelSurvey& survey) : survey_(&survey) {}

  /// Chapters have headings only in play order. Levels with no value go last, whichever way it is sorted.
  const std::vector<Line>& lines() const;
  bool is_in_play_order() const { return sorted_by == "order" && !is_descending && query.empty(); }
  /// The same column again turns it round, and a third time goes back to play order.
  void sort_by(const std::string& column);

  bool is_selected(const std::string& file) const { return selected_.contains(file); }
  /// In play order, without any that the search hides.
  LevelFiles selection() const;
  /// The one last picked, or else the first selected. Empty if none is.
  std::string current() const;
  void pick(const std::string& file, Pick how = Pick::only);
  /// They are scrolled to, and a search that would hide them is cleared.
  void select(const LevelFiles& files);
  void select_all();
  /// Picks the level that is this many lines further down, as far as there are any.
  void step(int distance, Pick how);

  std::string query;
  std::string sorted_by = "order";
  bool is_descending = false;
  std::string plotted = "minimum";
  Page page = Page::pieces;
  std::string reveal;  ///< A level for the view to scroll to.
  bool wants_search = false;

 private:
  bool matches(std::size_t place) const;
  void sort(std::vector<std::size_t>& places) const;
  LevelFiles shown_files() const;

  const LevelSurvey* survey_;
  std::set<std::string> selected_;
  std::string anchor_;
  std::string cursor_;
  mutable std::vector<Line> lines_;
  mutable std::tuple<std::uint64_t, std::string, std::string, bool> lines_are_of_;
};

}  // namespace gridwright::editor
