#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "engine/solver/search_space.hpp"

namespace gridwright {

/// Leaves out directions that walk straight into a wall, where that is known to change nothing: waiting changes
/// nothing in the level, its move function's paths are fixed, and each system of a submove calls the cell futile.
class ActionFilter {
 public:
  /// `space` must outlive this.
  explicit ActionFilter(const SearchSpace& space);

  /// The actions worth trying in a state other than the start.
  std::span<const Action> actions(const State& state) {
    if (choices_.empty()) return space_->actions;
    const Cell cell = state.world().cell_of(state.agent());
    std::uint8_t& futile = futile_[state.world().size().number(cell)];
    if (futile == kUnknown) futile = futile_directions(cell);
    return choices_[has_rounds_ ? with_only_scenery(state.world(), cell, futile) : futile];
  }

 private:
  static constexpr std::uint8_t kUnknown = 0xFF;

  std::uint8_t futile_directions(Cell cell) const;
  static unsigned with_only_scenery(const World& world, Cell cell, unsigned directions);

  const SearchSpace* space_;
  bool has_rounds_ = false;
  std::vector<std::uint8_t> futile_;          ///< By cell: a bit for each direction.
  std::vector<std::vector<Action>> choices_;  ///< By those bits.
};

}  // namespace gridwright
