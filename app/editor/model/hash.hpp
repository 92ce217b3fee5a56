#pragma once

#include <cstdint>
#include <string_view>

#include "engine/base/cell.hpp"

namespace gridwright::editor {

/// 64 bits from a sequence of words and numbers, the same on every machine.
class Hash {
 public:
  Hash& add(std::uint64_t number) {
    // SplitMix64's mixing, after which hashes can be summed or cut short.
    value_ = (value_ ^ number) + 0x9E3779B97F4A7C15U;
    value_ = (value_ ^ (value_ >> 30U)) * 0xBF58476D1CE4E5B9U;
    value_ = (value_ ^ (value_ >> 27U)) * 0x94D049BB133111EBU;
    value_ ^= value_ >> 31U;
    return *this;
  }

  Hash& add(std::string_view word) {
    for (const char letter : word) add(static_cast<unsigned char>(letter));
    return add(word.size());
  }

  Hash& add(Cell cell) { return add(static_cast<std::uint64_t>(cell.x) << 32U ^ static_cast<std::uint32_t>(cell.y)); }

  std::uint64_t value() const { return value_; }

 private:
  std::uint64_t value_ = 0;
};

}  // namespace gridwright::editor
