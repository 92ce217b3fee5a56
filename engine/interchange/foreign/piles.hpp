#pragma once

#include <cstdint>
#include <functional>
#include <unordered_map>
#include <vector>

#include "engine/level/size_estimate.hpp"

namespace gridwright::foreign {

/// Piles things on cells so that cells with the same pile share one stack.
class Piles {
 public:
  explicit Piles(Size size) : size_(size), tops_(size.area()) {}

  std::uint32_t add_part(std::vector<EntitySpec> specs);
  const std::vector<EntitySpec>& part(std::uint32_t index) const { return parts_[index]; }
  /// Throws Refusal when there are too many different piles.
  void put(Cell cell, std::uint32_t part);

  /// What `board` would make.
  SizeEstimate estimate(const Level& level) const;
  /// `finish` may change each different stack.
  Board board(const std::function<void(std::vector<EntitySpec>&)>& finish) const;

 private:
  struct Pile {
    std::uint32_t below = 0;
    std::uint32_t part = 0;
  };

  Size size_;
  std::vector<std::uint32_t> tops_;
  std::vector<Pile> piles_{1};  ///< The first is the empty one.
  std::vector<std::vector<EntitySpec>> parts_;
  std::unordered_map<std::uint64_t, std::uint32_t> known_;
};

}  // namespace gridwright::foreign
