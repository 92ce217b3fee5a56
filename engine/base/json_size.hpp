#pragma once

#include <cstddef>
#include <string_view>

#include "engine/base/value.hpp"

namespace gridwright {

/// In one file: JSON values, XML elements and attributes, or lines of Sokoban text. Each takes some 100 bytes of
/// memory.
inline constexpr std::size_t kMostValues = 5'000'000;

/// Of JSON text, without the memory and time that parsing takes.
std::size_t count_json_values(std::string_view text);

/// What a value holds at all depths, itself included.
struct JsonSize {
  std::size_t values = 0;
  std::size_t text_bytes = 0;  ///< Keys too.
};
JsonSize json_size(const Value& value);

}  // namespace gridwright
