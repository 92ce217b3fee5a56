#pragma once

#include <string>
#include <vector>

#include "engine/analysis/analysis.hpp"
#include "engine/level/resolver.hpp"
#include "engine/rules/state.hpp"

namespace gridwright {

/// Ground has no id, only components that no rule acts on, and nothing that a level's own rules tell from a floor.
/// A wall is the same, but blocks. The rest are pieces.
enum class Role { ground, wall, piece };

class GameLayers;
class RuleRoles;

/// A level seen as ground, walls and pieces. The level and the catalog must outlive it. One thread at a time.
class Layout {
 public:
  Layout(const Level& level, const Catalog& catalog);

  const Level& level() const { return *level_; }
  const Resolver& resolver() const { return resolver_; }
  /// Null for a level with no rules of its own.
  const language::Program* program() const { return program_.get(); }
  /// Null unless the level plays as PuzzleScript does.
  const std::shared_ptr<const GameLayers>& game() const { return game_; }
  const std::vector<Piece>& at(Cell cell) const { return resolver_.resolve(level_->board.at(cell)); }
  const Piece& at(Spot spot) const { return at(spot.cell)[spot.index]; }
  bool is_inert(const Schema& schema) const { return promises_.of(schema).still && promises_.of(schema).unread; }
  Role role_of(const Piece& piece) const;
  bool has(Cell cell, Role role) const;
  /// A level with rules may have no ground at all. Its empty cells are then open.
  bool is_floorless() const { return is_floorless_; }
  /// Whether the cell has something to stand on, and no wall.
  bool is_open(Cell cell) const { return (is_floorless_ || !at(cell).empty()) && !has(cell, Role::wall); }

  /// In reading order, as are the next.
  std::vector<Spot> spots_of(Role role) const;
  /// The open cells that open cells join to a piece, which leaves out the margin round a walled room.
  std::vector<Cell> inner_cells() const;
  /// The level's most common plain wall or ground, else the built-in. A PuzzleScript game may have no wall, and
  /// this then has no prefab.
  EntitySpec usual(Role role) const;

  NamedPiece name(Spot spot) const;
  /// What a spot has become in the level's first state. Rules that run at the start may have moved or destroyed it.
  Entity entity_at(const State& start, Spot spot) const;

 private:
  const Level* level_;
  Resolver resolver_;
  ComponentPromises promises_;
  std::shared_ptr<const language::Program> program_;
  std::shared_ptr<const RuleRoles> rule_roles_;
  std::shared_ptr<const GameLayers> game_;
  bool is_floorless_ = false;
  mutable std::vector<std::pair<Spot, std::uint32_t>> orders_;  ///< Each spot's `Origin::order`, once one is asked for.
};

/// Whether a PuzzleScript map meets its win conditions from the start, as it does with no targets. That is no puzzle.
bool is_won_as_drawn(const State& start);

/// "3,4"
std::string cell_text(Cell cell);

/// All the cells that `joins` accepts and that such cells connect to one of `seeds`, the nearest first.
std::vector<Cell> flood(Size size, const std::vector<Cell>& seeds, const std::function<bool(Cell)>& joins);

/// Takes an entity off the board, and leaves links to it as they are.
EntitySpec lift(Level& level, Spot spot);
/// On top, or on its layer if there is a `game`.
void place(Level& level, Cell cell, EntitySpec spec, const GameLayers* game);
void replace(Level& level, Spot spot, EntitySpec spec);
/// The level without an entity, and without the links that named it or what it held.
Level without(const Level& level, Spot spot, const Catalog& catalog);

}  // namespace gridwright
