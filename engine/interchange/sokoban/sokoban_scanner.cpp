#include <fmt/core.h>

#include <algorithm>

#include "engine/base/json_size.hpp"
#include "engine/base/text.hpp"
#include "engine/interchange/level_files.hpp"
#include "engine/interchange/sokoban/sokoban.hpp"
#include "engine/interchange/sokoban/sokoban_lines.hpp"
#include "engine/interchange/sokoban/sokoban_notes.hpp"

namespace gridwright {
namespace {

/// Sorts a file's lines into boards, move lists and notes.
class Scanner {
 public:
  explicit Scanner(std::string_view text) : lines_(split(text, '\n')) {}

  Result<std::vector<SokobanPuzzle>> scan() && {
    while (next_ < lines_.size()) {
      const std::size_t first = next_;
      Result<std::vector<std::string>> rows = read_rows();
      if (!rows) return rows.error();
      if (next_ == first) {
        take_text(trim(lines_[next_++]));
      } else if (rows->empty()) {
        take_text("");
      } else {
        take_board(*std::move(rows), first);
      }
      if (puzzles_.size() > kMostLevels) return Error{"", "", too_many_levels()};
    }
    end_gap({});
    if (const Result<Done> labelled = label(); !labelled) return labelled.error();
    return std::move(puzzles_);
  }

 private:
  static std::string place_of(std::size_t line) { return fmt::format("line {}", line + 1); }
  static bool has_player(std::string_view row) { return row.find_first_of("@+") != std::string_view::npos; }
  static Error bad_row(std::size_t line) {
    return {"", place_of(line), "this row has a character that is not a Sokoban symbol"};
  }

  /// Decoration can hide the walls at the ends of a board's first rows, so those that follow have to tell.
  bool starts_with_decoration() {
    if (next_ < looked_ahead_to_) return false;
    bool any_player = false;
    for (std::size_t& i = looked_ahead_to_ = next_; i < lines_.size(); ++i) {
      if (i > next_ && sokoban::board_rows(lines_[i], false)) return true;
      if (!sokoban::is_plain_row(lines_[i])) break;
      any_player = any_player || has_player(lines_[i]);
    }
    return any_player && looked_ahead_to_ >= next_ + 3;
  }

  /// Moves past the rows that come next, if any do. Gives none for a rule across the page.
  Result<std::vector<std::string>> read_rows() {
    const std::size_t first = next_;
    std::vector<std::string> rows;
    for (; next_ < lines_.size(); ++next_) {
      auto more = sokoban::board_rows(lines_[next_], next_ > first);
      if (!more && next_ == first && starts_with_decoration()) more = sokoban::board_rows(lines_[next_], true);
      if (!more) break;
      for (const std::string& row : *more) cells_ += row.size() + 1;
      if (cells_ > kMostEntities) return Error{"", place_of(next_), sokoban::too_many_cells()};
      rows.insert(rows.end(), more->begin(), more->end());
    }
    if (rows.empty()) return rows;
    if (first > 0 && sokoban::is_garbled_row(lines_[first - 1])) return bad_row(first - 1);
    const std::string_view after = next_ < lines_.size() ? trim(lines_[next_]) : "";
    if ((after.size() > 2 && after.starts_with('#') && after.ends_with('#')) || sokoban::is_garbled_row(after))
      return bad_row(next_);
    while (!rows.empty() && trim(rows.back()).empty()) rows.pop_back();
    if (rows.size() == 1 && !has_player(rows[0])) rows.clear();
    return rows;
  }

  void take_board(std::vector<std::string> rows, std::size_t line) {
    SokobanPuzzle puzzle{place_of(line), std::move(rows)};
    if (gap_.notes.empty()) puzzle.moves_or_title = lone_moves_;
    end_gap(puzzles_.size());
    gap_.board_above = puzzles_.size();
    puzzles_.push_back(std::move(puzzle));
    lone_moves_ = "";
    blank_ = in_moves_ = false;
  }

  void take_text(std::string_view line) {
    const bool is_rule = line.size() > 2 && line.find_first_not_of("-=~_") == std::string_view::npos;
    const bool was_blank = std::exchange(blank_, line.empty() || line == ">" || line.starts_with("::") || is_rule);
    const bool was_moves = std::exchange(in_moves_, false);
    if (blank_) return;
    if (puzzles_.empty() || !sokoban::is_move_line(line)) return take_note(sokoban::Note(line, was_blank));
    in_moves_ = true;
    lone_moves_ = was_blank ? line : "";
    if (!was_moves) puzzles_.back().move_lists.emplace_back();
    puzzles_.back().move_lists.back() += line;
    end_gap({});
  }

  /// What lies between "Comment:" and "Comment-End:" is prose, whatever it looks like.
  void take_note(const sokoban::Note& note) {
    if (note.key == sokoban::Note::Key::comment_end && comment_start_) {
      gap_.notes.erase(gap_.notes.begin() + *std::exchange(comment_start_, {}), gap_.notes.end());
      return;
    }
    gap_.notes.push_back(note);
    if (note.key == sokoban::Note::Key::comment) comment_start_ = std::ssize(gap_.notes);
  }

  void end_gap(std::optional<std::size_t> board_below) {
    gap_.ends_blank = blank_;
    gap_.board_below = board_below;
    if (gap_.board_above || gap_.board_below) gaps_.push_back(std::move(gap_));
    gap_ = {};
    comment_start_.reset();
  }

  Result<Done> label() {
    const std::vector<sokoban::Labels> labels = sokoban::label_boards(gaps_, puzzles_.size());
    std::size_t copied = 0;
    for (std::size_t i = 0; i < labels.size(); ++i) {
      // Every board gets a copy of the collection's.
      copied += labels[i].author.size() + labels[i].variant.size();
      if (copied > kLargestFile) return Error{"", puzzles_[i].place, "the authors' names are too long in all"};
      puzzles_[i].title = labels[i].name();
      puzzles_[i].author = labels[i].author;
      puzzles_[i].variant = labels[i].variant;
      if (labels[0].heading.empty()) puzzles_[i].moves_or_title.clear();
    }
    return Done{};
  }

  std::vector<std::string_view> lines_;
  std::size_t next_ = 0;
  std::size_t looked_ahead_to_ = 0;
  std::size_t cells_ = 0;
  std::vector<SokobanPuzzle> puzzles_;
  std::vector<sokoban::Gap> gaps_;
  sokoban::Gap gap_;
  std::optional<std::ptrdiff_t> comment_start_;
  std::string_view lone_moves_;  ///< The latest move list, if it is one line after a blank one.
  bool blank_ = true;
  bool in_moves_ = false;
};

}  // namespace

Result<std::vector<SokobanPuzzle>> scan_sokoban(std::string_view text) {
  if (static_cast<std::size_t>(std::ranges::count(text, '\n')) > kMostValues)
    return Error{"", "", fmt::format("it has more than {} lines", kMostValues)};
  return Scanner(text).scan();
}

}  // namespace gridwright
