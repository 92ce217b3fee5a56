#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/rules/action.hpp"

/// What single lines of Sokoban text mean.
namespace gridwright::sokoban {

/// Expands counts and groups. Nothing if they are malformed or the result would be longer than `longest`.
std::optional<std::string> expand_runs(std::string_view text, std::size_t longest);

/// The rows on a line, in the usual symbols with spaces for floor. Nothing if the line is not part of a board.
/// Within a board, rows that are open or all floor count too.
std::optional<std::vector<std::string>> board_rows(std::string_view line, bool within_board);

/// Whether the line has walls, boxes or goals, and only the usual symbols and floor.
bool is_plain_row(std::string_view line);
/// Whether the line would be a row but for bad bytes, such as no-break spaces that were not UTF-8.
bool is_garbled_row(std::string_view line);
std::string too_many_cells();

/// Whether the line could be part of a move list.
bool is_move_line(std::string_view line);
/// As many as `parse_moves` would go through, without doing so.
std::size_t count_moves(std::string_view joined_lines);
/// Nothing for a list that Gridwright cannot play: a malformed, reverse or multi-player one.
std::optional<std::vector<Action>> parse_moves(std::string_view joined_lines);

}  // namespace gridwright::sokoban
