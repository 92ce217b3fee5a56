#pragma once

#include <cstdint>

namespace gridwright {

/// A handle to an entity. The version tells it from later entities in the same slot, so a stale handle is detected.
/// A default handle refers to nothing.
struct Entity {
  static constexpr std::uint32_t kSceneryBit = 0x80000000U;
  static constexpr std::uint32_t kNoIndex = kSceneryBit - 1;

  std::uint32_t index = kNoIndex;
  std::uint32_t version = 0;

  explicit operator bool() const { return index != kNoIndex; }
  /// Scenery never changes, and every copy of a world shares it.
  bool is_scenery() const { return index >= kSceneryBit; }
  /// The row in the tables of its own kind, live or scenery.
  std::uint32_t slot() const { return index & ~kSceneryBit; }

  friend bool operator==(Entity, Entity) = default;
};

}  // namespace gridwright
