#pragma once

#include <algorithm>
#include <array>
#include <compare>
#include <cstdint>
#include <span>
#include <vector>

#include "engine/solver/floor_plan.hpp"

namespace gridwright::fess {

using Tile = std::uint16_t;
using Tiles = std::vector<Tile>;

/// A pull is a push played backwards.
enum class Motion : std::uint8_t { push, pull };

constexpr Motion reverse_of(Motion motion) { return motion == Motion::push ? Motion::pull : Motion::push; }

/// A macro move: one box goes any distance, and leaves the agent within a walk of `agent`.
struct Move {
  Tile from = 0;
  Tile to = 0;
  Tile agent = 0;

  auto operator<=>(const Move&) const = default;
};

struct Position {
  Tiles boxes{};
  Tile agent = 0;

  void apply(Move move) {
    std::ranges::replace(boxes, move.from, move.to);
    agent = move.agent;
  }
};

/// A floor plan as small tables, with the same numbers for its tiles. Every walk can be made both ways here.
class Floor {
 public:
  static constexpr TileNumber kMostTiles = 4096;

  explicit Floor(const FloorPlan& plan);

  const FloorPlan& plan() const { return *plan_; }
  Tile count() const { return count_; }
  Tile nowhere() const { return count_; }
  Tile beside(Tile tile, unsigned side) const { return beside_[tile][side]; }
  /// Where a box goes when the agent moves it from this side. The agent stays on that side of it.
  Tile ahead(Motion motion, Tile box, unsigned side) const { return ahead_[index(motion)][box][side]; }
  /// The tiles that a step or a jump joins to this one, in either direction.
  std::span<const Tile> links(Tile tile) const {
    return {links_.data() + first_link_[tile], links_.data() + first_link_[tile + 1U]};
  }
  /// Those of them that are not beside it.
  std::span<const Tile> far_links(Tile tile) const { return has_jumps() ? far_links_[tile] : std::span<const Tile>(); }
  bool has_jumps() const { return !jumps_[0].empty(); }
  /// Where else a box on this tile may turn up.
  std::span<const Tile> jumps(Motion motion, Tile tile) const {
    return has_jumps() ? jumps_[index(motion)][tile] : std::span<const Tile>();
  }
  /// Whether that holds for a box that is pushed onto the tile from this side.
  bool can_land(Tile tile, unsigned side, Tile landing) const;
  /// Whether a box here shuts a passage, so that the agent has to go round or cannot pass.
  bool is_door(Tile tile) const { return doors_[tile] != 0; }
  /// A set of boxes is hashed as the sum of these.
  std::uint64_t code(Tile tile) const { return codes_[tile]; }
  std::uint64_t code(std::span<const Tile> boxes) const;
  /// Of the tables of jumps. The rest are small.
  std::uint64_t bytes() const { return has_jumps() ? 4 * links_.size() * sizeof(Tile) : 0; }

 private:
  static std::size_t index(Motion motion) { return static_cast<std::size_t>(motion); }
  void add_jumps(const std::vector<bool>& is_closed);
  void add_links();
  bool splits_its_surroundings(Tile tile) const;

  const FloorPlan* plan_;
  Tile count_;
  std::vector<std::array<Tile, 4>> beside_;
  std::array<std::vector<std::array<Tile, 4>>, 2> ahead_;
  std::array<std::vector<Tiles>, 2> jumps_;
  std::vector<Tiles> far_links_;
  Tiles links_;
  std::vector<std::uint32_t> first_link_;
  std::vector<std::uint8_t> doors_;
  std::vector<std::uint64_t> codes_;
};

}  // namespace gridwright::fess
