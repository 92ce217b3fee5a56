#include "examples/extending/marsh.hpp"

namespace marsh {

using namespace gridwright;

namespace {

/// It only plans. The engine walks the path, with pushes, damage and toadstools at each cell.
void plan_lunge(const State& /*state*/, Cell from, Offset direction, Path& path) {
  for (const Offset step : {direction, direction, kAnticlockwise(direction)}) {
    from = from + step;
    path.push_back({from, step});
  }
}

}  // namespace

void add_lunge(Ruleset& rules) {
  rules.add_move({.name = "lunge",
                  .help = "Dashes two cells, then drifts one to its left.",
                  .plan = plan_lunge,
                  .reads = {.declared = true},
                  .fixed = true});
}

}  // namespace marsh
