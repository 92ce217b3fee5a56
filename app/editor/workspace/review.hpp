#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "engine/level/catalog.hpp"
#include "engine/level/problem.hpp"
#include "engine/solver/solver.hpp"

/// What is worked out about a level in the background while it is edited.
namespace gridwright::editor {

/// The cells that a piece passes, in order.
struct Route {
  std::vector<Cell> cells;
  bool is_chase = false;
};

struct Review {
  Problems problems;
  std::vector<Route> routes;
  std::optional<Reach> reach;
};

struct ReviewWishes {
  bool routes = false;
  bool reach = false;

  bool operator==(const ReviewWishes&) const = default;
};

/// Routes and reach need a valid level.
Review review_level(const Level& level, const Catalog& catalog, ReviewWishes wishes, SearchMonitor& monitor);

}  // namespace gridwright::editor
