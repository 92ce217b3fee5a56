#include "engine/level/board.hpp"

#include <algorithm>

#include "engine/base/throw_or_abort.hpp"

namespace gridwright {
namespace {

std::size_t block_of(int coordinate) { return static_cast<std::size_t>(coordinate / Board::kBlockSide); }
std::size_t blocks_for(int length) { return block_of(std::max(length, 0) + Board::kBlockSide - 1); }

std::size_t place_in_block(Cell cell) {
  const int place = cell.y % Board::kBlockSide * Board::kBlockSide + cell.x % Board::kBlockSide;
  return static_cast<std::size_t>(place);
}

template <class T>
T& unshared(std::shared_ptr<T>& pointer) {
  const bool only_owner = pointer.use_count() == 1;
  // Dropping a reference synchronises with the thread that last dropped one, which reading the count does not.
  std::shared_ptr<T>(pointer).reset();
  if (!only_owner) pointer = std::make_shared<T>(*pointer);
  return *pointer;
}

}  // namespace

Stack::Stack(std::vector<EntitySpec> specs) {
  if (!specs.empty()) specs_ = std::make_shared<const std::vector<EntitySpec>>(std::move(specs));
}

const std::vector<EntitySpec>& Stack::specs() const {
  static const std::vector<EntitySpec> nothing;
  return specs_ != nullptr ? *specs_ : nothing;
}

Board::Board(Size size) : size_(size) { fill({}); }

const Stack& Board::at(Cell cell) const {
  static const Stack nothing;
  if (!size_.contains(cell)) return nothing;
  return (*(*(*bands_)[block_of(cell.y)])[block_of(cell.x)])[place_in_block(cell)];
}

void Board::set(Cell cell, Stack stack) {
  if (!size_.contains(cell)) throw_or_abort(std::out_of_range("a cell off the board"));
  if (at(cell).identity() == stack.identity()) return;
  Band& band = unshared(unshared(bands_)[block_of(cell.y)]);
  unshared(band[block_of(cell.x)])[place_in_block(cell)] = std::move(stack);
}

void Board::add(Cell cell, EntitySpec spec) {
  std::vector<EntitySpec> specs = at(cell).specs();
  specs.push_back(std::move(spec));
  set(cell, Stack(std::move(specs)));
}

void Board::fill(const Stack& stack) {
  const auto block = std::make_shared<Block>();
  block->fill(stack);
  bands_ = std::make_shared<Bands>(blocks_for(size_.height), std::make_shared<Band>(blocks_for(size_.width), block));
}

void Board::each_stack(const std::function<void(Cell, const Stack&)>& visit) const {
  for (int y = 0; y < size_.height; ++y) {
    for (int x = 0; x < size_.width; ++x) {
      if (const Stack& stack = at({x, y}); !stack.empty()) visit({x, y}, stack);
    }
  }
}

void Board::each_difference(const Board& other, const std::function<void(Cell)>& visit) const {
  if (bands_ == other.bands_) return;
  for (int top = 0; top < size_.height; top += kBlockSide) {
    const Band& band = *(*bands_)[block_of(top)];
    const Band& other_band = *(*other.bands_)[block_of(top)];
    for (int left = 0; left < size_.width && &band != &other_band; left += kBlockSide) {
      const Block& block = *band[block_of(left)];
      const Block& other_block = *other_band[block_of(left)];
      for (std::size_t place = 0; place < block.size() && &block != &other_block; ++place) {
        if (block[place].identity() == other_block[place].identity()) continue;
        const Cell cell{left + static_cast<int>(place) % kBlockSide, top + static_cast<int>(place) / kBlockSide};
        if (size_.contains(cell)) visit(cell);
      }
    }
  }
}

bool Board::operator==(const Board& other) const {
  bool same = size_ == other.size_;
  if (same) each_difference(other, [&](Cell cell) { same = same && at(cell) == other.at(cell); });
  return same;
}

}  // namespace gridwright
