#include "engine/render/board_art.hpp"

#include <algorithm>

namespace gridwright {

void BoardArt::add_under(Cell cell, DrawItem item) {
  item.piece = DrawItem::kNoPiece;
  cells_[{cell.y, cell.x}].under.push_back(std::move(item));
}

void BoardArt::add_over(Cell cell, DrawItem item) {
  item.piece = DrawItem::kNoPiece;
  cells_[{cell.y, cell.x}].over.push_back(std::move(item));
}

const BoardArt::Items* BoardArt::at(Cell cell) const {
  const auto found = cells_.find({cell.y, cell.x});
  return found == cells_.end() ? nullptr : &found->second;
}

DrawList BoardArt::merged(Cell cell, DrawList list) const {
  const Items* items = at(cell);
  if (items == nullptr) return list;
  list.insert(std::ranges::find(list, false, &DrawItem::is_background), items->under.begin(), items->under.end());
  list.insert(list.end(), items->over.begin(), items->over.end());
  return list;
}

}  // namespace gridwright
