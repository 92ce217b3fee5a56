#pragma once

#include <any>
#include <cstdint>
#include <vector>

#include "engine/rules/fwd.hpp"
#include "engine/rules/jobs.hpp"
#include "engine/rules/loop_finder.hpp"

namespace gridwright {

/// What a Turn keeps for settling. Systems reach it through the turn.
struct Settling {
  ConsequenceQueue settlement;
  LoopFinder loops;
  std::vector<ConsequenceJob> found;
  std::vector<Shift> shifts;
  std::uint32_t watcher = 0;
  Consequence current;
  bool active = false;

  std::uint64_t watches = 0;  ///< In all this Turn's life.
  bool is_first_watch = true;
  std::size_t writes_seen = 0;
  std::vector<Cell> changed_cells;
  std::vector<std::pair<const void*, std::any>> caches;  ///< See `Turn::cache`.
};

/// The bound on one settling in this level.
int most_consequences(const State& state);

void add_settling(Ruleset& rules);

}  // namespace gridwright
