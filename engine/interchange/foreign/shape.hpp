#pragma once

#include <vector>

#include "engine/base/cell.hpp"
#include "engine/base/geometry.hpp"

namespace gridwright::foreign {

/// A rectangle of cells, both corners included.
struct CellBox {
  Cell first;
  Cell last;

  friend bool operator==(CellBox, CellBox) = default;
  bool empty() const { return last.x < first.x || last.y < first.y; }
  Size size() const { return {last.x - first.x + 1, last.y - first.y + 1}; }
  CellBox moved(Offset by) const { return {first + by, last + by}; }
  CellBox within(CellBox window) const;
  CellBox including(CellBox other) const;
  Cell nearest_to(Cell cell) const;
};

template <class Visit>
void each_cell(CellBox box, Visit visit) {
  for (int y = box.first.y; y <= box.last.y; ++y) {
    for (int x = box.first.x; x <= box.last.x; ++x) visit(Cell{x, y});
  }
}

/// Lengths are in cells. A point on an edge is in the cell to its right, or below it.
Cell cell_at(Vec2 point);
/// The cells whose centres a rectangle holds. One on its right or bottom edge counts.
CellBox centres_in(const Rectangle& box);

/// Where a tool draws a tile or an object. An area covers the cells whose centres it holds, and a line those that it
/// passes through. An area with no width is a line, and one with no size is a point.
class Shape {
 public:
  /// The cell [0, 0].
  Shape() = default;
  /// `to_cells` takes each of these to where it lies, in cells.
  static Shape box(const Rectangle& box, const Affine& to_cells = {});
  static Shape ellipse(const Rectangle& box, const Affine& to_cells);
  static Shape capsule(const Rectangle& box, const Affine& to_cells);
  static Shape polygon(std::vector<Vec2> points, const Affine& to_cells);
  static Shape line(std::vector<Vec2> points, const Affine& to_cells);

  /// It covers no cell beyond these. Never empty: at least the cell of its middle.
  CellBox reach() const { return reach_; }
  Cell middle() const { return cell_at({bounds_.x + bounds_.width / 2, bounds_.y + bounds_.height / 2}); }
  bool is_one_cell() const { return reach_.first == reach_.last; }
  bool is_longer_than_a_cell() const;
  bool lies_in_one_cell() const;
  /// An upright box that takes in parts of several cells, or a line that runs along their edges.
  bool is_between_cells() const { return is_between_cells_; }

  /// About how many steps `cover` takes.
  std::size_t work(CellBox window) const;
  /// Replaces `boxes` with the cells of the window that it covers, each once and in reading order.
  void cover(CellBox window, std::vector<CellBox>& boxes) const;

 private:
  enum class Kind { upright_box, area, line };

  Shape(Kind kind, std::vector<Vec2> points, std::vector<Affine> ellipses);

  Kind kind_ = Kind::upright_box;
  std::vector<Vec2> points_;
  std::vector<Affine> ellipses_;  ///< Each is where it sends the unit circle. An area is these and its polygon.
  Rectangle bounds_{0, 0, 1, 1};
  CellBox reach_;
  bool reaches_a_centre_ = true;
  bool is_between_cells_ = false;
};

}  // namespace gridwright::foreign
