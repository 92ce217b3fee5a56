#pragma once

#include "engine/solver/slots/bonds.hpp"

namespace gridwright::slots {

/// How a bonded piece can get to each cell that it may end on: its home. The pieces that move with it keep their
/// places beside it, so they are bound for the homes around its own. They must fit between the walls, and the player
/// must be able to push one of them.
class Homeward {
 public:
  static constexpr std::uint8_t kNoWay = 255;
  /// The fewest moves toward each side, and then in all.
  using Moves = std::array<std::uint8_t, kHeadings + 1>;

  Homeward(const SlotLevel& level, const Bonds& bonds);

  std::span<const std::uint32_t> homes_of(Code code) const { return homes_of_[code]; }
  /// Null if it cannot end there.
  const Moves* moves(Code code, std::uint32_t from, std::uint32_t home) const {
    if (home >= codes_.size() || !has_bit(codes_[home], code)) return nullptr;
    const Moves& found = moves_[home][from];
    return found.back() != kNoWay ? &found : nullptr;
  }
  std::uint64_t bytes() const { return homes_.size() * codes_.size() * sizeof(Moves); }

 private:
  /// A step of the piece that is bound for `homes_[number]`.
  bool may_step(std::size_t number, std::uint32_t from, std::uint32_t side) const;
  Word joined_to(std::size_t number, Word among) const;
  void measure(std::size_t number);

  const SlotLevel* level_;
  Bonds bonds_;
  std::vector<Codes> codes_;  ///< By cell: the kinds that may end there.
  std::vector<std::uint32_t> homes_;
  std::vector<Word> touching_;  ///< For each of the homes, unless they are many.
  std::vector<std::vector<std::uint32_t>> homes_of_;
  std::vector<std::vector<Moves>> moves_;  ///< By the home's cell, and the piece's.
};

}  // namespace gridwright::slots
