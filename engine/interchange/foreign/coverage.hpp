#pragma once

#include <vector>

#include "engine/interchange/foreign/foreign_map.hpp"

namespace gridwright::foreign {

/// The cells of a map that one placement covers. It is used for one placement after another.
class Coverage {
 public:
  Coverage(const Map& map, File& file) : map_(&map), file_(&file) {}

  /// A shape that holds no cell's centre takes the cell of its middle.
  void find(const Placement& placement);

  bool empty() const { return boxes_.empty(); }
  const std::vector<CellBox>& boxes() const { return boxes_; }
  /// Whether the shape reaches beyond the map.
  bool is_cut() const { return is_cut_; }
  bool holds_no_centre() const { return holds_no_centre_; }
  /// These need it to be not empty.
  CellBox bounds() const;
  Cell nearest_to(Cell cell) const;
  std::size_t area() const;

 private:
  const Map* map_;
  File* file_;
  std::vector<CellBox> boxes_;
  bool is_cut_ = false;
  bool holds_no_centre_ = false;
};

}  // namespace gridwright::foreign
