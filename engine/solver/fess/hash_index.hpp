#pragma once

#include <cstdint>
#include <utility>
#include <vector>

namespace gridwright::fess {

/// Spreads every bit of a number over all of a hash.
constexpr std::uint64_t scrambled(std::uint64_t number) {
  for (int round = 0; round < 2; ++round) {
    number *= 0x9E3779B97F4A7C15ULL;
    number ^= number >> 32U;
  }
  return number;
}

/// A number for each of some positions, which are known by their hashes alone. A collision can only lose a win.
class HashIndex {
 public:
  static constexpr std::uint32_t kAbsent = ~std::uint32_t{0};

  std::uint32_t find(std::uint64_t hash) const { return slots_[place_of(hash)].value; }
  void set(std::uint64_t hash, std::uint32_t value) {
    Slot& slot = slots_[place_of(hash)];
    if (slot.value == kAbsent) ++size_;
    slot = {hash, value};
    if (3 * size_ < 2 * slots_.size()) return;
    for (const Slot& old : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
      if (old.value != kAbsent) slots_[place_of(old.hash)] = old;
    }
  }
  std::uint64_t bytes() const { return slots_.size() * sizeof(Slot); }

 private:
  struct Slot {
    std::uint64_t hash = 0;
    std::uint32_t value = kAbsent;
  };

  std::size_t place_of(std::uint64_t hash) const {
    const std::size_t mask = slots_.size() - 1;
    std::size_t place = static_cast<std::size_t>(hash >> 20U) & mask;
    while (slots_[place].value != kAbsent && slots_[place].hash != hash) place = (place + 1) & mask;
    return place;
  }

  std::vector<Slot> slots_ = std::vector<Slot>(16);
  std::size_t size_ = 0;
};

}  // namespace gridwright::fess
