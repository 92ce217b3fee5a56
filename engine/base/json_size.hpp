#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>
#include <vector>

#include "engine/base/value.hpp"

namespace gridwright {

inline constexpr std::size_t kLargestFile = std::size_t{64} << 20U;

/// In one file: JSON values, XML elements and attributes, or lines of Sokoban text. Each takes up to 100 bytes of
/// memory.
inline constexpr std::size_t kMostValues = 5'000'000;

/// What JSON text holds, found without the memory and time that parsing takes.
struct JsonCounts {
  std::size_t values = 0;
  /// Of each list and object, in the order they open. Whole only for sound text of at most kMostValues.
  std::vector<std::uint32_t> lengths;
};
JsonCounts count_json(std::string_view text);

/// What a value holds at all depths, itself included.
struct JsonSize {
  std::size_t values = 0;
  std::size_t text_bytes = 0;  ///< Keys too.
};
JsonSize json_size(const Value& value);

}  // namespace gridwright
