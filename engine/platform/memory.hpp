#pragma once

#include <cstddef>

#include "engine/solver/solver.hpp"

namespace gridwright {

/// What a search has found when there was no memory to begin it.
inline Solution out_of_memory() { return {.limit = Limit::memory, .actions = {}}; }

/// For a large table that is read at random: with small pages most reads would miss the address cache too.
void prefer_huge_pages(void* memory, std::size_t bytes);

/// Gives the system back what has been freed, which the allocator would keep for the thread that used it.
void return_free_memory();

}  // namespace gridwright
