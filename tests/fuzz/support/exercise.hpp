#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <string_view>

#include "engine/level/level.hpp"

namespace gridwright::testing {

inline std::string_view as_text(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

/// Stops the fuzzer, which then keeps the input.
void require(bool holds, std::string_view what);

/// Writes a file in a folder of this process's own, and returns its path.
std::string scratch_file(const std::string& name, std::string_view bytes);

/// Does with a level what a user would do next: saves it and reads it back, validates it, and plays it if it is sound.
void exercise(const Level& level);

}  // namespace gridwright::testing
