#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <utility>
#include <vector>

namespace gridwright {

/// The states that wait to be expanded: a stack for each priority, so that among equals the newest comes first.
/// The stacks share small blocks, and so never hold much more memory than they fill.
class OpenList {
 public:
  bool empty() const { return count_ == 0; }
  std::uint64_t bytes() const {
    return blocks_.size() * (kBlocksInSlab * sizeof(Block)) + tops_.capacity() * sizeof(void*);
  }

  void push(int priority, std::uint32_t number) {
    const auto index = static_cast<std::size_t>(priority);
    if (index >= tops_.size()) tops_.resize(index + 1);
    Block*& top = tops_[index];
    if (top == nullptr || top->size == top->numbers.size()) top = take_block(top);
    top->numbers[top->size++] = number;
    lowest_ = count_++ == 0 ? index : std::min(lowest_, index);
  }

  // The list must not be empty for these.
  int lowest() const { return static_cast<int>(lowest_); }
  std::uint32_t pop() {
    Block*& top = tops_[lowest_];
    const std::uint32_t number = top->numbers[--top->size];
    if (top->size == 0) free_ = std::exchange(top, std::exchange(top->below, free_));
    if (--count_ == 0) return number;
    while (tops_[lowest_] == nullptr) ++lowest_;
    return number;
  }

 private:
  static constexpr std::size_t kBlocksInSlab = 32;
  struct Block {
    Block* below = nullptr;
    std::uint32_t size = 0;
    std::array<std::uint32_t, 125> numbers{};
  };

  Block* take_block(Block* below) {
    if (free_ == nullptr) {
      for (Block& block : blocks_.emplace_back(kBlocksInSlab)) block.below = std::exchange(free_, &block);
    }
    Block* block = std::exchange(free_, free_->below);
    block->below = below;
    return block;
  }

  std::vector<std::vector<Block>> blocks_;
  std::vector<Block*> tops_;
  Block* free_ = nullptr;
  std::size_t lowest_ = 0;
  std::size_t count_ = 0;
};

}  // namespace gridwright
