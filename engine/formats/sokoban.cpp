#include "engine/formats/sokoban.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "engine/base/json_size.hpp"
#include "engine/base/text.hpp"
#include "engine/formats/level_files.hpp"
#include "engine/formats/sokoban_lines.hpp"
#include "engine/play/reducer.hpp"

namespace gridwright {
namespace {

using Rows = std::vector<std::string>;

struct Note {
  std::string_view text;
  bool after_blank = false;
};

struct Puzzle {
  std::size_t line = 0;
  std::string title;
  std::string author;
  Rows rows;
  std::vector<std::string> move_lists;
};

std::optional<std::string_view> value_of(std::string_view note, std::string_view key) {
  const std::size_t colon = note.find(':');
  if (colon == std::string_view::npos || lower_case(trim(note.substr(0, colon))) != key) return std::nullopt;
  return trim(note.substr(colon + 1));
}

/// Whether it has the form "Key: value" with a key that describes the puzzle above.
bool is_field(std::string_view note) {
  return std::ranges::any_of(split("title author id comment collection date email description copyright", ' '),
                             [&](std::string_view key) { return value_of(note, key).has_value(); });
}

std::string too_large_a_board() { return fmt::format("this board is larger than {0}x{0}", kLargestSide); }
std::string too_many_cells() { return fmt::format("the boards are too large: over {} cells in all", kMostEntities); }

/// Sorts a file's lines into puzzles.
class Scanner {
 public:
  Result<std::vector<Puzzle>> scan(std::string_view text) && {
    if (static_cast<std::size_t>(std::ranges::count(text, '\n')) > kMostValues)
      return Error{"", "", fmt::format("it has more than {} lines", kMostValues)};
    const std::vector<std::string_view> lines = split(text, '\n');
    for (std::size_t i = 0; i < lines.size(); ++i) {
      const std::string_view line = trim(lines[i]);
      if (const auto rows = sokoban::board_rows(lines[i], !board_.rows.empty())) {
        if (board_.rows.empty()) board_.line = i + 1;
        in_moves_ = false;
        for (const std::string& row : *rows) cells_ += row.size() + 1;
        if (cells_ > kMostEntities) return Error{"", fmt::format("line {}", i + 1), too_many_cells()};
        board_.rows.insert(board_.rows.end(), rows->begin(), rows->end());
        continue;
      }
      if (!board_.rows.empty() && line.size() > 2 && line.starts_with('#') && line.ends_with('#')) {
        return Error{"", fmt::format("line {}", i + 1), "this row has a character that is not a Sokoban symbol"};
      }
      end_board();
      if (puzzles_.size() > kMostLevels) break;
      take_text(line);
    }
    end_board();
    if (puzzles_.size() > kMostLevels) return Error{"", "", too_many_levels()};
    file_notes();
    return std::move(puzzles_);
  }

 private:
  void take_text(std::string_view line) {
    const bool was_blank = std::exchange(blank_, line.empty() || line == ">");
    const bool was_moves = std::exchange(in_moves_, false);
    if (blank_ || line.starts_with("::")) return;
    if (puzzles_.empty() || !sokoban::is_move_line(line)) {
      notes_.push_back({line, was_blank});
      return;
    }
    in_moves_ = true;
    if (!was_moves) puzzles_.back().move_lists.emplace_back();
    puzzles_.back().move_lists.back() += line;
    file_notes();
  }

  void end_board() {
    Puzzle board = std::exchange(board_, {});
    while (!board.rows.empty() && trim(board.rows.back()).empty()) board.rows.pop_back();
    // A lone line of walls or stars is a rule across the page.
    if (board.rows.empty() || (board.rows.size() == 1 && board.rows[0].find_first_of("@+") == std::string::npos))
      return;
    board.title = take_title();
    file_notes();
    puzzles_.push_back(std::move(board));
    blank_ = false;
  }

  std::string take_title() {
    if (notes_.empty()) return "";
    const Note last = notes_.back();
    const auto heading = [](std::string_view note) {
      return std::string(trim(note.substr(note.starts_with(';') ? 1 : 0)));
    };
    if (last.text.size() > 2 && last.text.starts_with('\'') && last.text.ends_with('\'') && notes_.size() > 1 &&
        notes_[notes_.size() - 2].text.starts_with(';')) {
      return heading(notes_[notes_.size() - 2].text) + " " + std::string(last.text.substr(1, last.text.size() - 2));
    }
    if (is_field(last.text)) {
      // Some files put the field ahead of its board, and then no blank line parts the two.
      const auto title = value_of(last.text, "title");
      if (!title || !(puzzles_.empty() ? notes_.size() == 1 || !blank_ : last.after_blank && !blank_)) return "";
      notes_.pop_back();
      return std::string(*title);
    }
    if (!last.after_blank && notes_.size() > 1) return "";
    notes_.pop_back();
    return heading(last.text);
  }

  /// Gives the waiting notes to the puzzle above them.
  void file_notes() {
    for (const Note& note : std::exchange(notes_, {})) {
      if (puzzles_.empty()) break;
      if (const auto title = value_of(note.text, "title")) puzzles_.back().title = *title;
      if (const auto author = value_of(note.text, "author")) puzzles_.back().author = *author;
    }
  }

  std::vector<Puzzle> puzzles_;
  Puzzle board_;
  std::vector<Note> notes_;
  std::size_t cells_ = 0;
  bool blank_ = true;
  bool in_moves_ = false;
};

/// Removes the indent and pads the rows to one length.
void square_up(Rows& rows) {
  std::size_t indent = std::string::npos;
  std::size_t end = 0;
  for (const std::string& row : rows) {
    indent = std::min(indent, row.find_first_not_of(' '));
    end = std::max(end, row.find_last_not_of(' ') + 1);
  }
  if (end - indent > kLargestSide || rows.size() > kLargestSide) return rows.clear();
  for (std::string& row : rows) {
    row.erase(0, indent);
    row.resize(end - indent, ' ');
  }
}

/// Weighs a whole file before any of it is built or played.
std::optional<Error> check_totals(const std::vector<Puzzle>& puzzles) {
  std::size_t cells = 0;
  std::size_t moves = 0;
  for (const Puzzle& puzzle : puzzles) {
    Rows rows = puzzle.rows;
    square_up(rows);
    cells += rows.empty() ? 0 : rows.size() * rows.front().size();
    for (const std::string& list : puzzle.move_lists) moves += sokoban::count_moves(list);
    const std::string place = fmt::format("line {}", puzzle.line);
    if (rows.empty()) return Error{"", place, too_large_a_board()};
    if (cells > kMostEntities) return Error{"", place, too_many_cells()};
    if (moves > kMostSokobanMoves)
      return Error{"", place, fmt::format("the move lists have more than {} moves in all", kMostSokobanMoves)};
  }
  return std::nullopt;
}

/// Marks with '_' the floor that is open to the edge and that the player cannot reach, which is drawn as nothing.
void mark_outside(Rows& rows, Size size) {
  const auto at = [&](Cell cell) -> char& {
    return rows[static_cast<std::size_t>(cell.y)][static_cast<std::size_t>(cell.x)];
  };
  std::vector<bool> seen(size.area());
  const auto flood = [&](Cell start, bool outside) {
    for (std::vector<Cell> open{start}; !open.empty();) {
      const Cell cell = open.back();
      open.pop_back();
      if (!size.contains(cell) || at(cell) == '#' || seen[size.number(cell)]) continue;
      seen[size.number(cell)] = true;
      if (outside && at(cell) == ' ') at(cell) = '_';
      for (const Offset step : kDirections) open.push_back(cell + step);
    }
  };
  for (const bool outside : {false, true}) {
    for (int y = 0; y < size.height; ++y) {
      for (int x = 0; x < size.width; ++x) {
        const bool on_edge = x == 0 || y == 0 || x == size.width - 1 || y == size.height - 1;
        if (outside ? on_edge : at({x, y}) == '@' || at({x, y}) == '+') flood({x, y}, outside);
      }
    }
  }
}

const Stack& stack_for(char symbol) {
  static const std::map<char, Stack> stacks = [] {
    const std::map<char, std::string_view> prefabs{
        {' ', "floor"},      {'#', "floor wall"},       {'@', "floor agent"},   {'$', "floor box"},
        {'.', "floor exit"}, {'+', "floor exit agent"}, {'*', "floor exit box"}};
    std::map<char, Stack> made{{'_', Stack()}};
    for (const auto& [key, names] : prefabs) {
      std::vector<EntitySpec> specs;
      for (const std::string_view name : split(names, ' ')) specs.push_back(EntitySpec::of(std::string(name)));
      made[key] = Stack(std::move(specs));
    }
    return made;
  }();
  return stacks.at(symbol);
}

void keep_best_solution(Level& level, const std::vector<std::string>& move_lists) {
  if (move_lists.empty()) return;
  const Result<Play> start = Reducer::init(level);
  for (const std::string& list : move_lists) {
    const auto actions = sokoban::parse_moves(list);
    if (!start || !actions || (level.solution && level.solution->size() <= actions->size())) continue;
    if (wins_with(start->state, *actions)) level.solution = actions;
  }
}

}  // namespace

Result<Level> sokoban_level(Rows rows, const std::string& title, const std::string& author) {
  if (std::ranges::all_of(rows, [](const std::string& row) { return trim(row).empty(); }))
    return Error{"", "", "this board is empty"};
  square_up(rows);
  if (rows.empty()) return Error{"", "", too_large_a_board()};
  const Size size{static_cast<int>(rows[0].size()), static_cast<int>(rows.size())};
  mark_outside(rows, size);
  Level level;
  level.name = title;
  level.message = author.empty() ? "" : "By " + author;
  level.objective.name = "push";
  level.board = Board(size);
  for (Cell cell; const std::string& row : rows) {
    for (cell.x = 0; cell.x < size.width; ++cell.x)
      level.board.set(cell, stack_for(row[static_cast<std::size_t>(cell.x)]));
    ++cell.y;
  }
  return level;
}

Result<std::vector<Level>> parse_sokoban(std::string_view text) {
  Result<std::vector<Puzzle>> puzzles = Scanner().scan(text);
  if (!puzzles) return puzzles.error();
  if (std::optional<Error> error = check_totals(*puzzles)) return *std::move(error);
  std::vector<Level> levels;
  for (Puzzle& puzzle : *puzzles) {
    const std::string place = fmt::format("line {}", puzzle.line);
    Result<Level> level = sokoban_level(std::move(puzzle.rows), puzzle.title, puzzle.author);
    if (!level) return Error{"", place, level.error().message};
    keep_best_solution(*level, puzzle.move_lists);
    levels.push_back(*std::move(level));
  }
  return levels;
}

}  // namespace gridwright
