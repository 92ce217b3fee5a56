#include "engine/solver/action_filter.hpp"

#include <algorithm>

namespace gridwright {

ActionFilter::ActionFilter(const SearchSpace& space) : space_(&space) {
  const State& start = space.start;
  const auto can_tell = [](const System& system) { return system.is_futile != nullptr; };
  if (std::ranges::count(space.actions, Action::wait) > 0 || !start.setup().move.fixed ||
      start.lifecycle().has_rounds() || !std::ranges::all_of(start.lifecycle().systems(Phase::submove), can_tell)) {
    return;
  }
  futile_.assign(start.world().size().area(), kUnknown);
  for (unsigned bits = 0; bits < 1U << kDirections.size(); ++bits) {
    std::erase_if(choices_.emplace_back(space.actions), [&](Action action) {
      return is_direction(action) && ((bits >> static_cast<unsigned>(action)) & 1U) != 0;
    });
  }
}

std::uint8_t ActionFilter::futile_directions(Cell cell) const {
  const State& start = space_->start;
  unsigned bits = 0;
  for (std::size_t i = 0; i < kDirections.size(); ++i) {
    Path path;
    start.setup().move.plan(start, cell, kDirections[i], path);
    const auto is_futile = [&](const System& system) { return system.is_futile(start, path.front().target); };
    if (!path.empty() && std::ranges::all_of(start.lifecycle().systems(Phase::submove), is_futile)) bits |= 1U << i;
  }
  return static_cast<std::uint8_t>(bits);
}

}  // namespace gridwright
