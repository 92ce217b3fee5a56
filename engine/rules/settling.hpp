#pragma once

#include <cstdint>
#include <tuple>
#include <vector>

#include "engine/mechanisms/settlement.hpp"
#include "engine/rules/consequence.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright {

/// What a Turn keeps for settling. Systems reach it through the turn.
struct Settling {
  struct Job {
    std::uint32_t kind = 0;                               ///< The system's place in Phase::settle.
    std::tuple<int, std::uint32_t, std::uint32_t> key{};  ///< The rank, the cell's number, the subject's entity order.
    int priority = 0;
    JobPolicy policy = JobPolicy::coalesce;
    Consequence consequence{};
  };

  Settlement<Job> settlement;
  std::vector<Job> found;
  std::vector<Shift> shifts;
  std::uint32_t watcher = 0;
  Consequence current;
  bool active = false;
};

void add_settling(Ruleset& rules);

}  // namespace gridwright
