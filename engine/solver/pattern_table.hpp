#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "engine/solver/push_distances.hpp"

namespace gridwright {

/// The fewest actions that bring a few pieces to goals with the others taken off the floor, for every way that those
/// few and the agent can stand. A drift counts as no action.
class PatternTable {
 public:
  static constexpr std::size_t kLargestPattern = 5;
  static constexpr int kNever = 255;

  /// Whether the plan's pieces move one at a time, or could as well, and never onto the agent.
  static bool suits(const FloorPlan& plan);
  /// 0 if the table would be too large, or its floor is.
  static std::uint64_t entries_for(const FloorPlan& plan, const PushDistances& distances, std::size_t pieces);

  /// The table is useless if `is_stopped` came to hold.
  PatternTable(const FloorPlan& plan, const PushDistances& distances, std::size_t pieces,
               const std::function<bool()>& is_stopped);

  std::size_t pieces() const { return pieces_; }
  /// Numbers the tiles that are not dead.
  std::uint32_t place(TileNumber tile) const { return places_[tile]; }
  /// The most that any pattern among these places needs, or kNever. They are in rising order.
  int worst(std::span<const std::uint32_t> places, TileNumber agent) const;
  /// The same, among the patterns that have `places[index]` in them.
  int worst_with(std::span<const std::uint32_t> places, std::size_t index, TileNumber agent) const;
  std::uint64_t bytes() const { return actions_.size(); }

 private:
  template <std::size_t Pieces, class Tiles>
  class Builder;

  template <std::size_t Left>
  std::uint8_t worst_among(const std::uint32_t* places, std::size_t count, const std::uint8_t* entry) const;
  template <std::size_t Left>
  std::uint8_t worst_having(const std::uint32_t* places, std::size_t count, std::size_t index,
                            const std::uint8_t* entry) const;

  std::size_t pieces_;
  std::size_t patterns_ = 0;
  std::vector<std::uint32_t> places_;
  /// A pattern's number is the sum of `offsets_[i][its i-th place]`: the combinatorial number system.
  std::array<std::vector<std::uint32_t>, kLargestPattern> offsets_;
  std::vector<std::uint8_t> actions_;  ///< By the agent's tile, then by pattern.
};

}  // namespace gridwright
