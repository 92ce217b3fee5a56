#include "engine/interchange/sokoban/sokoban_lines.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "engine/base/text.hpp"
#include "engine/level/level.hpp"

namespace gridwright::sokoban {
namespace {

constexpr std::size_t kNowhere = std::string_view::npos;
constexpr std::size_t kMostMoves = 1'000'000;
/// Room for the largest board on one line, and for a little more so that too large a board is refused by its size.
constexpr std::size_t kLongestLine = std::size_t{kLargestSide + 2} * (kLargestSide + 2);

char usual_symbol(char symbol) {
  constexpr std::string_view kAlternate = "pPbB-_";
  const std::size_t index = kAlternate.find(symbol);
  return index == kNowhere ? symbol : std::string_view("@+$*  ")[index];
}

/// Drops mail quoting and a trailing comment, and turns tabs and no-break spaces into spaces.
std::string without_decoration(std::string_view line) {
  constexpr std::size_t kTabStop = 8;
  const std::size_t quoting = line.substr(0, line.find_first_not_of("> \t\f\v")).rfind('>');
  if (quoting != kNowhere) line.remove_prefix(quoting + 1);
  std::string plain;
  for (const char symbol : line.substr(0, line.find(';'))) {
    if (plain.size() > 2 * kLongestLine) break;
    if (symbol == '\xA0' && plain.ends_with('\xC2')) {
      plain.back() = ' ';  // A no-break space, as in a board copied from a web page.
      continue;
    }
    plain.append(symbol == '\t' ? kTabStop - plain.size() % kTabStop : 1, symbol == '\t' ? ' ' : symbol);
  }
  plain.erase(plain.find_last_not_of(' ') + 1);
  return plain;
}

/// Expands counts and groups into `out`, if given, and returns the length. Nothing if they are malformed.
/// It gives up at the first length over `longest`.
std::optional<std::size_t> walk_runs(std::string_view text, std::size_t longest, std::string* out) {
  struct Group {
    std::size_t start;
    std::size_t count;
  };
  std::vector<Group> open;
  std::size_t size = 0;
  std::size_t count = 0;
  for (const char symbol : text) {
    if (symbol >= '0' && symbol <= '9') {
      count = std::min(count * 10 + static_cast<std::size_t>(symbol - '0'), longest + 1);
      if (count == 0) return std::nullopt;
      continue;
    }
    if (symbol == ')' && (open.empty() || count > 0)) return std::nullopt;
    Group run{size, std::max<std::size_t>(std::exchange(count, 0), 1)};
    if (symbol == '(') {
      open.push_back(run);
      continue;
    }
    if (symbol == ')') {
      run = open.back();
      open.pop_back();
    } else if (++size; out != nullptr) {
      *out += symbol;
    }
    const std::size_t length = size - run.start;
    size = run.start + length * run.count;
    if (size > longest) return size;
    while (out != nullptr && out->size() < size)
      out->append(*out, run.start, std::min(out->size() - run.start, size - out->size()));
  }
  return open.empty() && count == 0 ? std::optional(size) : std::nullopt;
}

/// Whether the first row starts and ends as a board's does. Counts make no difference to that.
bool is_walled(std::string_view line) {
  const std::string_view row = line.substr(0, line.find('|'));
  const std::size_t first = row.find_first_of("#@+$*.pPbB");
  const auto is_edge = [](char symbol) { return symbol == '#' || symbol == '*' || symbol == 'B'; };
  return first != kNowhere && is_edge(row[first]) && is_edge(row[row.find_last_of("#@+$*.pPbB")]);
}

std::string move_letters(std::string_view joined_lines) {
  std::string letters = lower_case(joined_lines);
  std::erase_if(letters, [](char symbol) { return symbol == ' ' || symbol == '\t' || symbol == '*'; });
  return letters;
}

}  // namespace

std::optional<std::string> expand_runs(std::string_view text, std::size_t longest) {
  if (walk_runs(text, longest, nullptr).value_or(longest + 1) > longest) return std::nullopt;
  std::string out;
  walk_runs(text, longest, &out);
  return out;
}

std::optional<std::vector<std::string>> board_rows(std::string_view line, bool within_board) {
  const std::string plain = without_decoration(line);
  if (plain.empty() || plain.find_first_not_of("#@+$*. pPbB-_|()0123456789") != kNowhere) return std::nullopt;
  // "1." and "b" are more likely notes than rows without a wall.
  if (plain.find_first_of("#*-_B") == kNowhere && !is_plain_row(plain)) return std::nullopt;
  if (!within_board && !is_walled(plain)) return std::nullopt;
  std::optional<std::string> expanded = expand_runs(plain, kLongestLine);
  if (!expanded && (!walk_runs(plain, kLongestLine, nullptr) || !(within_board || plain.find('|') != kNowhere)))
    return std::nullopt;
  // Rows that are too long or too many stand as two that get the board refused for its size.
  if (!expanded || std::ranges::count(*expanded, '|') > kLargestSide + 1)
    return std::vector(2, std::string(kLargestSide + 1, '#'));
  if (expanded->ends_with('|')) expanded->pop_back();
  std::ranges::transform(*expanded, expanded->begin(), usual_symbol);
  std::vector<std::string> rows;
  for (const std::string_view row : split(*expanded, '|')) rows.emplace_back(row);
  return rows;
}

bool is_plain_row(std::string_view line) {
  const std::string plain = without_decoration(line);
  return plain.find_first_not_of("#@+$*. -_") == kNowhere && plain.find_first_of("#$.") != kNowhere;
}

bool is_garbled_row(std::string_view line) {
  return line.find("\uFFFD") != kNowhere && line.find_first_not_of("#@+$*. -_\uFFFD") == kNowhere &&
         std::ranges::count(line, '#') > 1;
}

std::string too_many_cells() { return fmt::format("the boards are too large: over {} cells in all", kMostEntities); }

bool is_move_line(std::string_view line) {
  return line.find_first_not_of("lurdLURD0123456789()[]{}* \t") == kNowhere &&
         line.find_first_of("lurdLURD") != kNowhere;
}

std::size_t count_moves(std::string_view joined_lines) {
  const std::size_t count = walk_runs(move_letters(joined_lines), kMostMoves, nullptr).value_or(0);
  return count > kMostMoves ? 0 : count;
}

std::optional<std::vector<Action>> parse_moves(std::string_view joined_lines) {
  const std::optional<std::string> expanded = expand_runs(move_letters(joined_lines), kMostMoves);
  if (!expanded) return std::nullopt;
  std::vector<Action> actions;
  for (const char letter : *expanded) {
    const std::size_t index = std::string_view("udlr").find(letter);
    if (index == kNowhere) return std::nullopt;
    actions.push_back(kActions.at(index));
  }
  return actions;
}

}  // namespace gridwright::sokoban
