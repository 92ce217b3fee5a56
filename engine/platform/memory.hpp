#pragma once

#include <cstddef>
#include <cstdint>
#include <new>

#include "engine/base/result.hpp"

namespace gridwright {

/// The least of the machine's memory, a container's limit and the process's own.
std::uint64_t usable_memory_bytes();

/// The Result of `read`, or an error if memory runs out. The runtime's readers leave that to their callers.
template <class Read>
auto read_within_memory(const Read& read) -> decltype(read()) {
  try {
    return read();
  } catch (const std::bad_alloc&) {
    return Error{"", "", "there is not enough memory to read it"};
  }
}

/// For a large table that is read at random: with small pages most reads would miss the address cache too.
void prefer_huge_pages(void* memory, std::size_t bytes);

/// Gives the system back what has been freed, which the allocator would keep for the thread that used it.
void return_free_memory();

}  // namespace gridwright
