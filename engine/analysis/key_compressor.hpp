#pragma once

#include <cstdint>
#include <deque>
#include <span>
#include <vector>

#include "engine/ecs/schema.hpp"

namespace gridwright {

/// Shortens long keys without loss. A key's first word stays. Each other word is replaced by its number among the
/// values that it has had, which are few, since a word stands for a small part of the board.
///
/// As in a key, the start is all zeros and new bits go at the end, so what was packed earlier stays valid once padded.
/// Many threads may pack and unpack at once.
class KeyCompressor {
 public:
  /// Of a packed key, given those of a key.
  std::uint32_t bits(std::uint32_t key_bits) const;
  std::size_t words() const { return 1 + (digits_ + kDigitsInWord - 1) / kDigitsInWord; }
  std::uint64_t bytes() const { return bytes_; }

  /// `packed` has `words` words. False, leaving it useless, if the key has to be learnt first.
  bool pack(std::span<const Word> key, Word* packed) const;
  void unpack(const Word* packed, std::span<Word> key) const;
  void learn(std::span<const Word> key);

 private:
  /// Numbers get more bits a hexadecimal digit at a time.
  static constexpr std::uint32_t kDigitBits = 4;
  static constexpr std::uint32_t kDigitsInWord = 64 / kDigitBits;

  /// The values of one word. Zero has the number 0, which marks an empty slot.
  struct Dictionary {
    std::deque<Word> values{0};
    std::vector<std::uint32_t> slots = std::vector<std::uint32_t>(4);
    std::vector<std::uint32_t> digits{};  ///< Their places in a packed key, the lowest first.

    std::size_t slot_of(Word value) const;
    std::uint64_t bytes() const;
  };

  void add(Dictionary& dictionary, Word value);

  std::deque<Dictionary> dictionaries_;  ///< From the second word on.
  std::uint32_t digits_ = 0;
  std::uint64_t bytes_ = 0;
};

}  // namespace gridwright
