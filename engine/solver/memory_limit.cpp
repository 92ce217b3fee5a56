#include "engine/solver/memory_limit.hpp"

#include "engine/platform/memory.hpp"

namespace gridwright {

std::uint64_t default_memory_bytes() {
  static const std::uint64_t bytes = usable_memory_bytes() / 3;
  return bytes;
}

}  // namespace gridwright
