#pragma once

#include <cstdint>
#include <functional>
#include <string_view>
#include <utility>

namespace gridwright::playtest {

/// Two unrelated hashes, which together stand for bytes that would take too much room.
/// Only the first is the same on every platform.
using Digest = std::pair<std::uint64_t, std::uint64_t>;

inline Digest digest_of(std::string_view bytes) {
  std::uint64_t fnv = 0xCBF29CE484222325U;
  for (const char byte : bytes) fnv = (fnv ^ static_cast<unsigned char>(byte)) * 0x100000001B3U;
  return {fnv, std::hash<std::string_view>()(bytes)};
}

}  // namespace gridwright::playtest
