#include "engine/formats/sokoban_lines.hpp"

#include <algorithm>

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
  while (trim(line).starts_with('>')) line.remove_prefix(line.find('>') + 1);
  std::string plain;
  for (const char symbol : line.substr(0, line.find(';'))) {
    if (symbol == '\xA0' && plain.ends_with('\xC2')) {
      plain.back() = ' ';  // A no-break space, as in a board copied from a web page.
      continue;
    }
    plain.append(symbol == '\t' ? kTabStop - plain.size() % kTabStop : 1, symbol == '\t' ? ' ' : symbol);
  }
  plain.erase(plain.find_last_not_of(' ') + 1);
  return plain;
}

}  // namespace

std::optional<std::string> expand_runs(std::string_view text, std::size_t longest) {
  struct Group {
    std::size_t start;
    std::size_t count;
  };
  std::vector<Group> open;
  std::string out;
  std::optional<std::size_t> count;
  for (const char symbol : text) {
    if (symbol >= '0' && symbol <= '9') {
      count = count.value_or(0) * 10 + static_cast<std::size_t>(symbol - '0');
      if (*count == 0 || *count > longest) return std::nullopt;
      continue;
    }
    Group run{out.size(), count.value_or(1)};
    if (symbol == '(') {
      open.push_back(run);
    } else {
      if (symbol != ')') {
        out += symbol;
      } else if (open.empty() || count) {
        return std::nullopt;
      } else {
        run = open.back();
        open.pop_back();
      }
      const std::size_t length = out.size() - run.start;
      if (run.start + length * run.count > longest) return std::nullopt;
      for (std::size_t i = 1; i < run.count && length > 0; ++i) out.append(out, run.start, length);
    }
    count.reset();
  }
  return open.empty() && !count ? std::optional(out) : std::nullopt;
}

std::optional<std::vector<std::string>> board_rows(std::string_view line, bool within_board) {
  const std::string plain = without_decoration(line);
  if (plain.empty() || plain.find_first_not_of("#@+$*. pPbB-_|()0123456789") != kNowhere) return std::nullopt;
  // "1." and "b" are more likely notes than rows without a wall.
  if (plain.find_first_of("#*") == kNowhere && plain.find_first_of("-_B") == kNowhere) return std::nullopt;
  std::optional<std::string> expanded = expand_runs(plain, kLongestLine);
  if (!expanded) return std::nullopt;
  if (expanded->ends_with('|')) expanded->pop_back();
  std::ranges::transform(*expanded, expanded->begin(), usual_symbol);
  std::vector<std::string> rows;
  for (const std::string_view row : split(*expanded, '|')) rows.emplace_back(row);
  const std::string_view first = trim(rows.front());
  const auto is_edge = [](char symbol) { return symbol == '#' || symbol == '*'; };
  const bool walled = !first.empty() && is_edge(first.front()) && is_edge(first.back());
  return within_board || walled ? std::optional(rows) : std::nullopt;
}

bool is_move_line(std::string_view line) {
  return line.find_first_not_of("lurdLURD0123456789()[]{}* \t") == kNowhere &&
         line.find_first_of("lurdLURD") != kNowhere;
}

std::optional<std::vector<Action>> parse_moves(std::string_view joined_lines) {
  std::string letters = lower_case(joined_lines);
  std::erase_if(letters, [](char symbol) { return symbol == ' ' || symbol == '\t' || symbol == '*'; });
  const std::optional<std::string> expanded = expand_runs(letters, kMostMoves);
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
