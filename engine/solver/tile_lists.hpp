#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace gridwright {

/// A cell's number on a floor plan.
using TileNumber = std::uint32_t;

/// Numbered lists of tiles, kept end to end. Those past the last are empty.
class TileLists {
 public:
  void add(TileNumber tile) { tiles_.push_back(tile); }
  /// What is added from now on goes to the next list.
  void end_list() { starts_.push_back(static_cast<std::uint32_t>(tiles_.size())); }

  std::span<const TileNumber> operator[](std::size_t number) const {
    if (number + 1 >= starts_.size()) return {};
    return {tiles_.data() + starts_[number], tiles_.data() + starts_[number + 1]};
  }
  /// Of all the lists together.
  std::size_t size() const { return tiles_.size(); }
  std::uint64_t bytes() const { return (tiles_.capacity() + starts_.capacity()) * sizeof(TileNumber); }

 private:
  std::vector<TileNumber> tiles_;
  std::vector<std::uint32_t> starts_{0};
};

}  // namespace gridwright
