#include "app/editor/workspace/level_table.hpp"

#include <algorithm>

#include "engine/analysis/measures.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/level_files.hpp"

namespace gridwright::editor {
namespace {

std::optional<double> figure_if(bool is_known, auto figure) {
  return is_known ? std::optional(static_cast<double>(figure)) : std::nullopt;
}

/// The worst first.
std::optional<double> verdict_rank(const LevelMeasures& level) {
  if (!level.error.empty()) return 0;
  if (level.is_unsolvable()) return 1;
  if (level.minimum()) return 4;
  return level.best_length() ? 3 : figure_if(level.is_final, 2);
}

}  // namespace

const std::vector<LevelColumn>& level_columns() {
  using Of = const LevelMeasures&;
  static const std::vector<LevelColumn> columns{
      {"verdict", "Verdict", "What a search of a few seconds proves.", verdict_rank},
      {"minimum", "Minimum",
       "The fewest actions that win. A range is sorted and plotted by its top, the best win known.",
       [](Of level) { return figure_if(level.best_length().has_value(), level.best_length().value_or(0)); }},
      {"states", "States", "How many states the search looked at.",
       [](Of level) { return figure_if(level.is_final && level.error.empty(), level.solution.states); }},
      {"size", "Size", "The board's width and height. It is sorted and plotted by its cells.",
       [](Of level) { return figure_if(level.is_readable, level.size.area()); }, false},
      {"pieces", "Pieces", "How many pieces there are, leaving out floors, walls and other terrain.",
       [](Of level) { return figure_if(level.is_readable, level.pieces); }, false},
      {"kinds", "Kinds", "How many different prefabs are on the board.",
       [](Of level) { return figure_if(level.is_readable, level.kinds.size()); }, false},
      {"bends", "Bends", "How often the shortest solution changes direction.",
       [](Of level) { return figure_if(level.minimum().has_value(), direction_changes(level.solution.actions)); }},
      {"rules", "Rules", "How many different rules the shortest solution fires.",
       [](Of level) { return figure_if(level.minimum().has_value(), level.lines_fired.size()); }},
  };
  return columns;
}

const LevelColumn* find_level_column(std::string_view id) {
  const auto found = std::ranges::find(level_columns(), id, &LevelColumn::id);
  return found == level_columns().end() ? nullptr : &*found;
}

bool LevelTable::matches(std::size_t place) const {
  const LevelSurvey::Row& row = survey_->row(place);
  const std::string message = row.measures ? row.measures->message : "";
  const std::string words = row.name() + "\n" + (survey_->snapshot().contents.game ? message : row.file) + "\n" +
                            survey_->snapshot().contents.project->levels[place].chapter + "\n" +
                            (row.measures ? join(row.measures->kinds, "\n") : "");
  // Whole, or "solvable" would list the unsolvable too.
  const std::string verdict = lower_case(row.current() != nullptr ? row.current()->verdict_word() : "");
  return std::ranges::all_of(split(query, ' '), [&](std::string_view word) {
    return contains_ignoring_case(words, word) || lower_case(word) == verdict;
  });
}

void LevelTable::sort(std::vector<std::size_t>& places) const {
  if (const LevelColumn* column = find_level_column(sorted_by)) {
    std::vector<std::pair<bool, double>> keys(survey_->size());
    for (const std::size_t place : places) {
      const auto& measures = survey_->row(place).measures;
      const std::optional<double> value = measures ? column->value(*measures) : std::nullopt;
      keys[place] = {!value, value.value_or(0) * (is_descending ? -1 : 1)};
    }
    std::ranges::stable_sort(places, {}, [&](std::size_t place) { return keys[place]; });
    return;
  }
  if (sorted_by == "name") {
    std::vector<std::string> names(survey_->size());
    for (const std::size_t place : places) names[place] = survey_->row(place).name();
    std::ranges::stable_sort(places, [&](std::size_t a, std::size_t b) { return natural_less(names[a], names[b]); });
  }
  if (is_descending) std::ranges::reverse(places);
}

const std::vector<LevelTable::Line>& LevelTable::lines() const {
  const std::tuple wanted(survey_->revision(), query, sorted_by, is_descending);
  if (std::exchange(lines_are_of_, wanted) == wanted) return lines_;
  std::vector<std::size_t> places;
  for (std::size_t place = 0; place < survey_->size(); ++place) {
    if (query.empty() || matches(place)) places.push_back(place);
  }
  sort(places);
  const std::vector<ListedLevel>& listed = survey_->snapshot().contents.project->levels;
  const bool has_headings = is_in_play_order();
  lines_.clear();
  std::size_t headings = 0;
  for (const std::size_t place : places) {
    const std::string& chapter = listed[place].chapter;
    if (has_headings && (place == 0 ? !chapter.empty() : chapter != listed[place - 1].chapter))
      lines_.push_back({place, true, headings++});
    lines_.push_back({place, false, headings});
  }
  return lines_;
}

void LevelTable::sort_by(const std::string& column) {
  const bool is_same = sorted_by == column;
  sorted_by = is_same && is_descending ? "order" : column;
  is_descending = is_same && !is_descending;
}

LevelFiles LevelTable::shown_files() const {
  LevelFiles files;
  for (const Line& line : lines()) {
    if (!line.is_heading) files.push_back(survey_->row(line.place).file);
  }
  return files;
}

LevelFiles LevelTable::selection() const {
  LevelFiles files;
  for (std::size_t place = 0; place < survey_->size() && files.size() < selected_.size(); ++place) {
    const std::string& file = survey_->row(place).file;
    if (is_selected(file) && (query.empty() || matches(place))) files.push_back(file);
  }
  return files;
}

std::string LevelTable::current() const {
  if (query.empty() && is_selected(cursor_) && survey_->find(cursor_) != nullptr) return cursor_;
  const LevelFiles files = selection();
  if (files.empty()) return "";
  return std::ranges::count(files, cursor_) > 0 ? cursor_ : files.front();
}

void LevelTable::pick(const std::string& file, Pick how) {
  cursor_ = file;
  if (how == Pick::range) {
    const LevelFiles files = shown_files();
    const auto from = std::ranges::find(files, anchor_);
    const auto to = std::ranges::find(files, file);
    if (from != files.end() && to != files.end()) {
      selected_ = {std::min(from, to), std::max(from, to) + 1};
      return;
    }
  }
  anchor_ = file;
  if (how != Pick::toggle) selected_.clear();
  if (selected_.erase(file) == 0) selected_.insert(file);
}

void LevelTable::select(const LevelFiles& files) {
  selected_ = {files.begin(), files.end()};
  reveal = anchor_ = cursor_ = files.empty() ? "" : files.front();
  if (selection().size() < selected_.size()) query.clear();
}

void LevelTable::select_all() {
  const LevelFiles files = shown_files();
  selected_ = {files.begin(), files.end()};
}

void LevelTable::step(int distance, Pick how) {
  const LevelFiles files = shown_files();
  if (files.empty()) return;
  const auto from = std::ranges::find(files, current());
  const std::ptrdiff_t line = (from == files.end() ? -1 : from - files.begin()) + distance;
  reveal = files[static_cast<std::size_t>(std::clamp<std::ptrdiff_t>(line, 0, std::ssize(files) - 1))];
  pick(reveal, how);
}

}  // namespace gridwright::editor
