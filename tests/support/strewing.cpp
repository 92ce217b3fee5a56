#include "tests/support/strewing.hpp"

#include <algorithm>

namespace gridwright::testing {

int Strewing::between(int low, int high) {
  return low + static_cast<int>(random.below(static_cast<std::uint32_t>(high - low + 1)));
}

Cell Strewing::any_cell(Size footprint) {
  return {between(0, level.size().width - footprint.width), between(0, level.size().height - footprint.height)};
}

Cell Strewing::place(const EntitySpec& spec) {
  const Cell cell = any_cell();
  level.board.add(cell, spec);
  return cell;
}

Cell Strewing::place_apart(const EntitySpec& spec, Size footprint) {
  Cell corner = any_cell(footprint);
  const auto is_covered = [&](Cell cell) { return footprint.contains(Cell{} + (cell - corner)); };
  for (int tries = 0; tries < 50 && std::ranges::any_of(taken_, is_covered); ++tries) corner = any_cell(footprint);
  for (unsigned i = 0; i < footprint.area(); ++i) taken_.push_back(corner + (footprint.cell(i) - Cell{}));
  level.board.add(corner, spec);
  return corner;
}

void Strewing::place_at(Cell cell, const EntitySpec& spec) {
  taken_.push_back(cell);
  level.board.add(cell, spec);
}

bool Strewing::is_taken(Cell cell) const { return std::ranges::find(taken_, cell) != taken_.end(); }

}  // namespace gridwright::testing
