#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "engine/rules/relaxation.hpp"
#include "engine/solver/tile_lists.hpp"

namespace gridwright {

/// What the level's systems say.
Relaxation relaxation_of_systems(const State& start);
/// With what its objective says.
Relaxation relaxation_of(const State& start);

/// Finds the pieces that a floor plan follows, however a world keeps them.
class Locator {
 public:
  virtual ~Locator() = default;
  virtual Cell agent(const World& world) const = 0;
  /// How many pieces must each be pushed to a goal. Nothing else can become of them.
  virtual std::size_t deliveries() const = 0;
  /// In any order.
  virtual void find_deliveries(const World& world, std::span<Cell> cells) const = 0;
};

/// The cells that a relaxation lets the agent reach, numbered, with their neighbours.
class FloorPlan {
 public:
  /// Nothing unless every system and the objective give a relaxation, there is one agent, and each direction moves it
  /// one cell.
  static std::optional<FloorPlan> of(const State& start);
  /// With a relaxation that has been worked out otherwise.
  static std::optional<FloorPlan> of(const State& start, Relaxation relaxation);
  /// For pieces that are not entities, so that the relaxation lists none.
  static std::optional<FloorPlan> of(const State& start, Relaxation relaxation, std::shared_ptr<const Locator> locator);

  /// For deliveries whose entities may not last.
  void locate_by(std::shared_ptr<const Locator> locator) { locator_ = std::move(locator); }

  const Relaxation& relaxation() const { return relaxation_; }
  const ComponentPromises& promises() const { return promises_; }
  Entity agent() const { return agent_; }
  TileNumber agent_tile(const World& world) const {
    return tile(locator_ ? locator_->agent(world) : world.cell_of(agent_));
  }
  /// How many pieces must each be pushed to a goal, with no other way to a win.
  std::size_t deliveries() const { return locator_ ? locator_->deliveries() : deliveries_.size(); }
  /// In any order. One that has been destroyed is nowhere.
  void find_deliveries(const World& world, std::span<TileNumber> tiles) const {
    if (locator_) return locate_deliveries(world, tiles);
    for (std::size_t i = 0; i < deliveries_.size(); ++i) {
      const auto* position = world.try_get<Position>(deliveries_[i]);
      tiles[i] = position != nullptr ? tile(*position) : nowhere();
    }
  }
  /// Whether only the agent's pushes can move or remove an entity.
  bool is_steady(Entity entity) const;
  /// Whether nothing can, but picking it up.
  bool stays_put(Entity entity) const;

  TileNumber count() const { return static_cast<TileNumber>(cells_.size()); }
  /// Stands for every cell that is not on the plan. It is its own neighbour.
  TileNumber nowhere() const { return count(); }
  TileNumber tile(Cell cell) const { return size_.contains(cell) ? tiles_[size_.number(cell)] : nowhere(); }
  Cell cell(TileNumber tile) const { return cells_[tile]; }
  /// Walls are on the plan only where an aid passes them, or the agent starts in one.
  bool is_walled(TileNumber tile) const { return walled_[tile]; }
  /// In the order of kDirections, so `side ^ 1` is the opposite side.
  const std::array<TileNumber, 4>& neighbours(TileNumber tile) const { return neighbours_[tile]; }
  /// The cell on that side, whether or not it is on the plan.
  Cell beside(Cell cell, std::size_t side) const;
  /// The side toward which the direction with this number moves the agent.
  std::size_t side_of(std::size_t direction) const { return sides_[direction]; }
  /// Whether the agent can ever step from a tile toward a side, and live.
  bool lets_walk(TileNumber from, std::size_t side) const {
    return ((entries_[neighbours_[from][side]] >> side) & 1U) != 0;
  }
  /// Whether a piece can ever be pushed from a tile toward a side, if the agent can get behind it.
  bool lets_push(TileNumber from, std::size_t side) const {
    return ((entries_[neighbours_[from][side]] >> side) & 0x10U) != 0;
  }
  /// Where what enters a tile, going toward a side, may end up instead, by one jump or several.
  std::span<const TileNumber> landings(TileNumber tile, std::size_t side) const {
    return landings_[4 * std::size_t{tile} + side];
  }
  /// Where what stands on a tile at the end of an action may then be taken.
  std::span<const TileNumber> carried(TileNumber tile) const { return carried_[tile]; }
  /// Whether each push is of one piece, by an agent that cannot pass through any.
  bool pushes_one_by_one() const {
    return relaxation_.pushed_at_once == 1 && std::ranges::none_of(relaxation_.aids, &Relaxation::Aid::passes_walls);
  }
  bool has_drifts() const { return carried_.size() != 0; }
  /// Whether all that moves ends one step from where it was.
  bool has_only_steps() const { return landings_.size() == 0 && !has_drifts(); }
  std::uint64_t bytes() const;

 private:
  static constexpr std::uint8_t kOpenToAll = 0xFF;

  FloorPlan(const State& start, Relaxation relaxation);
  bool lay_out(const State& start);
  void choose_deliveries(const World& start);
  void locate_deliveries(const World& world, std::span<TileNumber> tiles) const;
  void flood_fill(const State& start);
  bool learn_sides(const State& start);
  void put_up_barriers();
  bool follow_jumps();
  bool follow_drifts();

  Relaxation relaxation_;
  ComponentPromises promises_;
  Entity agent_;
  std::vector<Entity> deliveries_;
  std::shared_ptr<const Locator> locator_;
  Size size_;
  bool wraps_;
  std::vector<Cell> cells_;
  std::vector<TileNumber> tiles_;
  std::vector<bool> walled_;
  std::vector<std::array<TileNumber, 4>> neighbours_;
  std::array<std::size_t, 4> sides_{};
  /// By tile: a bit for each side toward which the agent can step onto it, and four more for pushed pieces.
  std::vector<std::uint8_t> entries_;
  TileLists landings_;
  TileLists carried_;
};

}  // namespace gridwright
