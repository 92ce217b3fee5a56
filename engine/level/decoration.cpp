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

void TileGrid::each_difference(const TileGrid& other, const std::function<void(Cell)>& visit) const {
  if (blocks_ == other.blocks_) return;
  const Blocks none;
  const Block blank{};
  const Blocks& mine = blocks_ ? *blocks_ : none;
  const Blocks& theirs = other.blocks_ ? *other.blocks_ : none;
  const auto compare = [&](std::pair<int, int> corner, const Block& one, const Block& another) {
    for (unsigned i = 0; &one != &another && i < one.size(); ++i) {
      if (one[i] != another[i]) visit(Size{kSide, kSide}.cell(i) + Offset{corner.second * kSide, corner.first * kSide});
    }
  };
  auto next = theirs.begin();
  for (const auto& [corner, block] : mine) {
    for (; next != theirs.end() && next->first < corner; ++next) compare(next->first, blank, *next->second);
    const bool in_both = next != theirs.end() && next->first == corner;
    compare(corner, *block, in_both ? *(next++)->second : blank);
  }
  for (; next != theirs.end(); ++next) compare(next->first, blank, *next->second);
}

bool TileGrid::operator==(const TileGrid& other) const {
  if (empty() || other.empty()) return empty() == other.empty();
  return blocks_ == other.blocks_ || std::ranges::equal(*blocks_, *other.blocks_, [](const auto& a, const auto& b) {
           return a.first == b.first && (a.second == b.second || *a.second == *b.second);
         });
}

}  // namespace gridwright
