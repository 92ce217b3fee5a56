#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "engine/base/cell.hpp"

/// What the shape of a Sokoban board says.
namespace gridwright::sokoban {

/// In the usual symbols, with spaces for floor. The functions here need at least one row, and rows of one length.
using Rows = std::vector<std::string>;

/// The prefabs that an imported level declares for its decoration. They have an appearance and nothing else.
inline constexpr std::string_view kBoxDecoration = "box_decoration";
inline constexpr std::string_view kGoalDecoration = "goal_decoration";

Size size_of(const Rows& rows);
char& symbol_at(Rows& rows, Cell cell);
char symbol_at(const Rows& rows, Cell cell);

/// Where a cell is, as the walls divide the board.
enum class Zone : char {
  inside,   ///< The player could walk there, if no box were in the way.
  outside,  ///< Not inside, and open to the board's edge.
  sealed,   ///< A wall, or walled off from both.
};
/// By cell number.
std::vector<Zone> zones_of(const Rows& rows);

/// Whether walls keep the player from the board's edge.
bool is_walled_in(const Rows& rows);
/// Whether it is drawn as Hexoban is: on every second column, with each row shifted by one.
bool is_hexagonal(const Rows& rows);
/// The boxes and goals that are no part of the puzzle, row by row.
std::vector<Cell> decoration_of(const Rows& rows, const std::vector<Zone>& zones);
/// Whether it has boxes, and all are on goals. Take the decoration away first.
bool starts_solved(const Rows& rows);

}  // namespace gridwright::sokoban
