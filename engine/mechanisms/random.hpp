#pragma once

#include <cstdint>
#include <string_view>

namespace gridwright {

// Saved games depend on these results, so they never change.

/// The mulberry32 generator of random numbers.
class Mulberry32 {
 public:
  explicit constexpr Mulberry32(std::uint32_t seed) : state_(seed) {}

  constexpr std::uint32_t next() {
    state_ += 0x6D2B79F5U;
    std::uint32_t mixed = (state_ ^ (state_ >> 15U)) * (state_ | 1U);
    mixed ^= mixed + (mixed ^ (mixed >> 7U)) * (mixed | 61U);
    return mixed ^ (mixed >> 14U);
  }
  /// In [0, 1).
  constexpr double fraction() { return next() / 4294967296.0; }
  /// In [0, count).
  constexpr std::uint32_t below(std::uint32_t count) {
    return static_cast<std::uint32_t>((std::uint64_t{next()} * count) >> 32U);
  }

 private:
  std::uint32_t state_;
};

constexpr std::uint32_t fnv1a(std::string_view text) {
  std::uint32_t hash = 0x811C9DC5U;
  for (const char letter : text) hash = (hash ^ static_cast<unsigned char>(letter)) * 0x01000193U;
  return hash;
}

/// A fraction in [0, 1) that depends on the seed and the event's key alone.
constexpr double roll(std::uint32_t seed, std::string_view key) { return Mulberry32(seed ^ fnv1a(key)).fraction(); }

}  // namespace gridwright
