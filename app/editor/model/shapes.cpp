#include "app/editor/model/shapes.hpp"

#include <algorithm>
#include <cmath>

namespace gridwright::editor {

Box Box::between(Cell a, Cell b) { return Box{a, a}.including(b); }

Box Box::including(Cell cell) const {
  return {{std::min(first.x, cell.x), std::min(first.y, cell.y)}, {std::max(last.x, cell.x), std::max(last.y, cell.y)}};
}

std::vector<Cell> line_cells(Cell from, Cell to) {
  const Offset span = to - from;
  const int steps = std::max(std::abs(span.x), std::abs(span.y));
  std::vector<Cell> cells{from};
  for (int i = 1; i <= steps; ++i) {
    const auto along = [&](int length) {
      return static_cast<int>(std::lround(static_cast<double>(length) * i / steps));
    };
    cells.push_back(from + Offset{along(span.x), along(span.y)});
  }
  return cells;
}

std::vector<Cell> box_cells(Box box, Size board, bool filled) {
  std::vector<Cell> cells;
  for (int y = std::max(box.first.y, 0); y <= std::min(box.last.y, board.height - 1); ++y) {
    for (int x = std::max(box.first.x, 0); x <= std::min(box.last.x, board.width - 1); ++x) {
      if (filled || x == box.first.x || x == box.last.x || y == box.first.y || y == box.last.y) cells.push_back({x, y});
    }
  }
  return cells;
}

std::vector<Cell> flooded_cells(Cell start, Size board, const std::function<bool(Cell)>& is_alike) {
  if (!board.contains(start)) return {};
  std::vector<bool> seen(board.area());
  seen[board.number(start)] = true;
  std::vector<Cell> cells{start};
  for (std::size_t i = 0; i < cells.size(); ++i) {
    for (const Offset step : kDirections) {
      const Cell next = cells[i] + step;
      if (!board.contains(next) || seen[board.number(next)]) continue;
      seen[board.number(next)] = true;
      if (is_alike(next)) cells.push_back(next);
    }
  }
  return cells;
}

}  // namespace gridwright::editor
