#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "engine/solver/floor_plan.hpp"

namespace gridwright {

/// The fewest actions that pick up some items and reach a goal, on a floor plan with nothing else on it. It has a
/// layer of tiles for each set of items left and each stage of the aids that it follows.
class TravelTable {
 public:
  static constexpr std::uint16_t kNever = 0xFFFF;

  /// An aid that lies on a known tile, or is held. Stage 0 is spent, then come its charges, and last is lying.
  struct FollowedAid {
    Relaxation::Aid aid;
    TileNumber tile = 0;

    bool runs_out() const { return aid.full_charge != Relaxation::Aid::kLasting; }
    std::size_t lying() const { return runs_out() ? static_cast<std::size_t>(aid.full_charge) + 1 : 2; }
    std::size_t stage(const World& world) const;
  };
  /// How the agent moves.
  struct Mobility {
    int stride = 1;
    bool passes_walls = false;

    Mobility with(const Relaxation::Aid& aid) const;
    friend bool operator==(Mobility, Mobility) = default;
  };

  /// `mobility` allows for the aids that are not followed. The table is useless if `is_stopped` came to hold.
  TravelTable(const FloorPlan& plan, std::vector<TileNumber> items, std::vector<FollowedAid> aids, Mobility mobility,
              const std::function<bool()>& is_stopped);

  /// `stages` counts through the aids' stages, the first aid fastest. `items` has a bit for each that is left.
  std::uint16_t at(std::size_t stages, std::size_t items, TileNumber tile) const {
    return actions_[((stages << items_.size()) | items) * tiles_ + tile];
  }
  std::uint64_t bytes() const { return actions_.size() * sizeof(actions_[0]); }

 private:
  class Builder;

  std::vector<TileNumber> items_;
  std::size_t tiles_;
  std::vector<std::uint16_t> actions_;
};

}  // namespace gridwright
