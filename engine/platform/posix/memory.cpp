#include "engine/platform/memory.hpp"

#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <memory>

#ifdef __GLIBC__
#include <malloc.h>
#endif

namespace gridwright {

std::uint64_t usable_memory_bytes() {
  constexpr std::uint64_t kIfUnknown = std::uint64_t{4} << 30U;
  const long machine = sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGE_SIZE);
  std::uint64_t bytes = machine > 0 ? static_cast<std::uint64_t>(machine) : kIfUnknown;
  for (const char* path : {"/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes"}) {
    std::uint64_t allowed = 0;
    if (std::ifstream(path) >> allowed) bytes = std::min(bytes, allowed);
  }
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{};
    if (getrlimit(resource, &limit) == 0) bytes = std::min<std::uint64_t>(bytes, limit.rlim_cur);
  }
  return bytes;
}

void prefer_huge_pages([[maybe_unused]] void* memory, [[maybe_unused]] std::size_t bytes) {
#ifdef MADV_HUGEPAGE
  constexpr std::size_t kHugePage = std::size_t{2} << 20U;
  if (std::align(kHugePage, kHugePage, memory, bytes) != nullptr)
    madvise(memory, bytes / kHugePage * kHugePage, MADV_HUGEPAGE);
#endif
}

void return_free_memory() {
#ifdef __GLIBC__
  malloc_trim(0);
#endif
}

}  // namespace gridwright
