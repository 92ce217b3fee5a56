#include "engine/level/decoration.hpp"

#include <algorithm>

namespace gridwright {

Tile TileGrid::at(Cell cell) const {
  if (blocks_ == nullptr) return {};
  const auto block = blocks_->find(block_of(cell));
  return block == blocks_->end() ? Tile{} : (*block->second)[place_of(cell)];
}

void TileGrid::set(Cell cell, Tile tile) {
  if (tile.empty()) tile = {};
  if (at(cell) == tile) return;
  if (blocks_.use_count() != 1) blocks_ = blocks_ ? std::make_shared<Blocks>(*blocks_) : std::make_shared<Blocks>();
  std::shared_ptr<Block>& block = (*blocks_)[block_of(cell)];
  if (block.use_count() != 1) block = block ? std::make_shared<Block>(*block) : std::make_shared<Block>();
  (*block)[place_of(cell)] = tile;
  if (tile.empty() && std::ranges::all_of(*block, &Tile::empty)) blocks_->erase(block_of(cell));
}

void TileGrid::each(const std::function<void(Cell, Tile)>& visit) const {
  if (blocks_ == nullptr) return;
  for (const auto& [corner, block] : *blocks_) {
    for (unsigned i = 0; i < block->size(); ++i) {
      const Cell within = Size{kSide, kSide}.cell(i);
      if (!(*block)[i].empty()) visit(within + Offset{corner.second * kSide, corner.first * kSide}, (*block)[i]);
    }
  }
}

bool TileGrid::operator==(const TileGrid& other) const {
  if (empty() || other.empty()) return empty() == other.empty();
  return blocks_ == other.blocks_ || std::ranges::equal(*blocks_, *other.blocks_, [](const auto& a, const auto& b) {
           return a.first == b.first && (a.second == b.second || *a.second == *b.second);
         });
}

}  // namespace gridwright
