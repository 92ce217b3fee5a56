#pragma once

#include <bit>
#include <optional>
#include <set>
#include <vector>

#include "engine/language/program.hpp"
#include "engine/rules/identity.hpp"

namespace gridwright {

/// A bit for each sort of piece. The agent is a sort, and so are all other pieces of one prefab.
using Sorts = Word;

/// Calls `visit(std::size_t)` with the number of each.
template <class Visit>
void each_sort(Sorts sorts, Visit visit) {
  for (; sorts != 0; sorts &= sorts - 1) visit(static_cast<std::size_t>(std::countr_zero(sorts)));
}

/// The sorts of pieces that a level with its own rules has or can make, and which of them each name matches.
struct Census {
  static constexpr Sorts kAgent = 1;

  /// Nothing if there are too many.
  static std::optional<Census> of(const State& start);

  Sorts of_prefab(Symbol prefab) const {
    for (std::size_t i = 1; i < prefabs.size(); ++i) {
      if (prefabs[i] == prefab) return Sorts{1} << i;
    }
    return 0;
  }
  /// None for loot, which no rule sees.
  Sorts of_live(const World& world, Entity piece) const {
    const auto* kind = world.try_get<Kind>(piece);
    return world.has<Agent>(piece) ? kAgent : kind != nullptr ? of_prefab(kind->prefab) : 0;
  }
  /// Calls `visit(Sorts, Cell)` for each live piece on the board.
  template <class Visit>
  void each_piece(const World& world, Visit visit) const {
    world.each_live<Kind>([&](Entity piece) {
      if (const auto* position = world.try_get<Position>(piece)) visit(of_live(world, piece), Cell(*position));
    });
  }
  /// Those of which the name may ever match a piece, and those of which it always matches all.
  Sorts may(int selector) const { return maybe_matched[static_cast<std::size_t>(selector)]; }
  Sorts must(int selector) const { return surely_matched[static_cast<std::size_t>(selector)]; }
  /// All that may be on a collision layer with one of these.
  Sorts layer_mates(Sorts sorts) const;

  const language::Program* program = nullptr;
  std::vector<Symbol> prefabs;
  std::vector<Sorts> maybe_matched;
  std::vector<Sorts> surely_matched;
  std::vector<Sorts> layers;
  /// Those of which each piece always has the component, for each of `Program::named_components`.
  std::vector<Sorts> surely_having;
  std::set<const Schema*> assigned;
  std::vector<Sorts> scenery;   ///< By cell.
  std::vector<Sorts> at_start;  ///< The same, with the live pieces.

  Sorts all = 0;
  Sorts fixed = 0;    ///< Some piece of it is scenery.
  Sorts live = 0;     ///< Not only scenery.
  Sorts stacked = 0;  ///< A cell has two at the start.
  Sorts solid = 0;    ///< Surely.
  Sorts maybe_solid = 0;
  Sorts pushable = 0;  ///< Some piece of it is, as for the next.
  Sorts heavy = 0;     ///< It is a body at the start.
  Sorts bodies = 0;
  Sorts read = 0;      ///< Built-in systems or the objective may take notice of it.
  Sorts machines = 0;  ///< Built-in systems may do more to it than move it.
  Sorts spawned = 0;   ///< Built-in systems may make it.
  /// There is at most one agent, no piece is large, and each sort keeps to one collision layer.
  bool is_plain = true;
};

}  // namespace gridwright
