#pragma once

#include <vector>

#include "engine/rules/state.hpp"

namespace gridwright {

/// What StateKey is for entities, for bare slots. A slot gets bits when a step is first seen to leave it changed, as
/// many as the kinds of its layer need.
class SlotKey {
 public:
  /// The start's key is all zeros.
  explicit SlotKey(State& start);

  std::size_t words() const { return bits_ == 0 ? 1 : (bits_ + 63) / 64; }
  std::uint32_t bits() const { return bits_; }

  /// Gives a child's key, from its parent's. Returns false, leaving `key` useless, if keys have just become longer.
  bool pack(State& state, const Word* parent, Word* key);
  /// Turns the parent's key into the child's, with no new bits. False if it needs some.
  bool pack_as_it_is(State& state, Word* key) const;
  /// Changes a key as if the occupant came to an empty slot, or left it. False if no key has that.
  bool toggle(Word* key, std::uint32_t slot, std::uint16_t occupant) const {
    const std::uint32_t bit = first_bits_[slot];
    if (bit != kNoBits) key[bit / 64] ^= Word{codes_[occupant]} << (bit % 64);
    return bit != kNoBits;
  }
  /// Changes a state from the one with the key `current` to the one with `wanted`, and updates `current`.
  void unpack(State& state, Word* current, const Word* wanted) const;

 private:
  static constexpr std::uint32_t kNoBits = ~0U;

  struct Layer {
    std::uint32_t width = 0;
    std::vector<std::uint16_t> occupants{0};  ///< By code.
  };

  void add_bits(std::uint32_t slot, std::uint32_t width);

  std::vector<Layer> layers_;
  std::vector<std::uint16_t> codes_;       ///< By occupant.
  std::vector<std::uint32_t> first_bits_;  ///< By slot.
  std::vector<std::uint32_t> owners_;      ///< By bit: its slot.
  std::uint32_t bits_ = 0;
  /// If the game goes back to checkpoints, the first bits say to which.
  Word checkpoint_mask_ = 0;
  Word first_checkpoint_ = 0;
};

}  // namespace gridwright
