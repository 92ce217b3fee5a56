#include "engine/solver/action_filter.hpp"

#include <algorithm>

#include "engine/rules/collision.hpp"

namespace gridwright {

ActionFilter::ActionFilter(const SearchSpace& space) : space_(&space) {
  const State& start = space.start;
  const auto can_tell = [](const System& system) { return system.is_futile != nullptr; };
  if (std::ranges::count(space.actions, Action::wait) > 0 || !start.setup().move.fixed ||
      !std::ranges::all_of(start.lifecycle().systems(Phase::submove), can_tell) ||
      !std::ranges::all_of(start.lifecycle().systems(Phase::early), can_tell) ||
      (start.lifecycle().has_rounds() && start.world().count<Footprint>() != 0)) {
    return;
  }
  has_rounds_ = start.lifecycle().has_rounds();
  futile_.assign(start.world().size().area(), kUnknown);
  for (unsigned bits = 0; bits < 1U << kDirections.size(); ++bits) {
    std::erase_if(choices_.emplace_back(space.actions), [&](Action action) {
      return is_direction(action) && ((bits >> static_cast<unsigned>(action)) & 1U) != 0;
    });
  }
}

/// A rule may answer to a piece that has got into the wall.
[[gnu::noinline]] unsigned ActionFilter::with_only_scenery(const World& world, Cell cell, unsigned directions) {
  for (unsigned rest = directions; rest != 0; rest &= rest - 1) {
    const auto i = static_cast<std::size_t>(std::countr_zero(rest));
    world.each_live_at(cell + kDirections[i], [&](Entity /*piece*/) { directions &= ~(1U << i); });
  }
  return directions;
}

std::uint8_t ActionFilter::futile_directions(Cell cell) const {
  const State& start = space_->start;
  unsigned bits = 0;
  for (std::size_t i = 0; i < kDirections.size(); ++i) {
    Path path;
    start.setup().move.plan(start, cell, kDirections[i], path);
    const auto is_futile = [&](const System& system) { return system.is_futile(start, path.front().target); };
    if (path.empty() || (has_rounds_ && path.front().target != cell + kDirections[i])) continue;
    if (std::ranges::all_of(start.lifecycle().systems(Phase::submove), is_futile) &&
        std::ranges::all_of(start.lifecycle().systems(Phase::early), is_futile)) {
      bits |= 1U << i;
    }
  }
  return static_cast<std::uint8_t>(bits);
}

}  // namespace gridwright
