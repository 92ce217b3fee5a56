#pragma once

#include <array>

namespace gridwright {

/// A displacement on the board. x grows to the right, y downward.
struct Offset {
  int x = 0;
  int y = 0;

  friend bool operator==(Offset, Offset) = default;
  friend constexpr Offset operator-(Offset offset) { return {-offset.x, -offset.y}; }
};

/// A place on the board. (0, 0) is the top left.
struct Cell {
  int x = 0;
  int y = 0;

  friend bool operator==(Cell, Cell) = default;
  friend constexpr Cell operator+(Cell cell, Offset offset) { return {cell.x + offset.x, cell.y + offset.y}; }
  friend constexpr Offset operator-(Cell to, Cell from) { return {to.x - from.x, to.y - from.y}; }
};

/// Row by row, as entities are ordered.
constexpr bool reads_before(Cell a, Cell b) { return a.y != b.y ? a.y < b.y : a.x < b.x; }

inline constexpr Offset kUp{0, -1};
inline constexpr Offset kDown{0, 1};
inline constexpr Offset kLeft{-1, 0};
inline constexpr Offset kRight{1, 0};
inline constexpr std::array<Offset, 4> kDirections{kUp, kDown, kLeft, kRight};

/// The step that leads straight from one cell to another. None if they share no row or column.
constexpr Offset direction_between(Cell from, Cell to) {
  if (from == to || (from.x != to.x && from.y != to.y)) return {};
  if (from.x == to.x) return to.y < from.y ? kUp : kDown;
  return to.x < from.x ? kLeft : kRight;
}

/// A board's width and height, in cells.
struct Size {
  int width = 0;
  int height = 0;

  friend bool operator==(Size, Size) = default;
  constexpr bool contains(Cell cell) const {
    return static_cast<unsigned>(cell.x) < static_cast<unsigned>(width) &&
           static_cast<unsigned>(cell.y) < static_cast<unsigned>(height);
  }
  constexpr unsigned area() const { return static_cast<unsigned>(width) * static_cast<unsigned>(height); }
  /// The cell's number, counting row by row. The cell must be contained.
  constexpr unsigned number(Cell cell) const { return static_cast<unsigned>(cell.y * width + cell.x); }
  /// The reverse of `number`.
  constexpr Cell cell(unsigned number) const {
    return {static_cast<int>(number) % width, static_cast<int>(number) / width};
  }
};

/// A flip or quarter turn of the board, given as where it sends the two axes.
struct Orientation {
  Offset right = kRight;
  Offset down = kDown;

  constexpr Offset operator()(Offset offset) const {
    return {offset.x * right.x + offset.y * down.x, offset.x * right.y + offset.y * down.y};
  }
};

inline constexpr Orientation kFlipHorizontal{kLeft, kDown};
inline constexpr Orientation kFlipVertical{kRight, kUp};
inline constexpr Orientation kClockwise{kDown, kLeft};
inline constexpr Orientation kAnticlockwise{kUp, kRight};

}  // namespace gridwright
