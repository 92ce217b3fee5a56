#include "tests/monkey/guarded_memory.hpp"

#include <fmt/core.h>
#include <imgui.h>

#include <array>
#include <cstdlib>
#include <cstring>
#include <new>

namespace gridwright::testing {
namespace {

constexpr auto kGuard = [] {
  std::array<unsigned char, 56> bytes{};
  bytes.fill(0xA5);
  return bytes;
}();

struct BlockFront {
  std::size_t size = 0;
  decltype(kGuard) guard = kGuard;
};
static_assert(sizeof(BlockFront) % alignof(std::max_align_t) == 0);

void* allocate_guarded(std::size_t size, void* /*user*/) {
  BlockFront* front = new (::operator new(sizeof(BlockFront) + size + kGuard.size())) BlockFront{size};
  std::memcpy(reinterpret_cast<char*>(front + 1) + size, kGuard.data(), kGuard.size());
  return front + 1;
}

void free_guarded(void* block, void* /*user*/) {
  if (block == nullptr) return;
  BlockFront* front = static_cast<BlockFront*>(block) - 1;
  if (front->guard != kGuard ||
      std::memcmp(static_cast<char*>(block) + front->size, kGuard.data(), kGuard.size()) != 0) {
    fmt::print(stderr, "something wrote outside a block of ImGui's, of {} bytes\n", front->size);
    std::abort();
  }
  ::operator delete(front);
}

}  // namespace

void guard_imgui_memory() { ImGui::SetAllocatorFunctions(allocate_guarded, free_guarded); }

}  // namespace gridwright::testing
