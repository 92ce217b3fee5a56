#pragma once

#include "engine/level/catalog.hpp"
#include "engine/level/traits.hpp"
#include "engine/render/marks.hpp"
#include "engine/render/style.hpp"
#include "engine/rules/bodies.hpp"
#include "engine/rules/state.hpp"

// What the built-in mechanics share in describing themselves.
namespace gridwright {

/// The standard catalog and style, while they are being made.
struct Kit : Catalog, Style {
  /// Takes an object from each prefab's name to its components. Level files rely on these, so they never change.
  void add_prefabs(std::string_view json);

  /// `Draw` sees only pieces that have the component, even if a game calls the overlay itself.
  template <class T, void (*Draw)(const Piece&, DrawList&)>
  void add_overlay(const char* name, bool is_aid = true) {
    overlays.push_back({name,
                        [](const Piece& piece, DrawList& list) {
                          if (piece.has<T>()) Draw(piece, list);
                        },
                        &schema_of<T>(), is_aid});
  }
};

/// What `find_obstacle` has found, in words.
std::string obstacle_label(const State& state, Entity obstacle);

void add_walking(Kit& kit);
void add_moves(Kit& kit);
void add_collision(Kit& kit);
void add_shoving(Kit& kit);
void add_twins(Kit& kit);
void add_conveyors(Kit& kit);
void add_ground(Kit& kit);
void add_portals(Kit& kit);
void add_bounce_pads(Kit& kit);
void add_pockets(Kit& kit);
void add_effects(Kit& kit);
void add_collecting(Kit& kit);
void add_locks(Kit& kit);
void add_tile_score(Kit& kit);
void add_lifetime(Kit& kit);
void add_counters(Kit& kit);
void add_damage(Kit& kit);
void add_poison(Kit& kit);
void add_lasers(Kit& kit);
void add_turrets(Kit& kit);
void add_bombs(Kit& kit);
void add_power(Kit& kit);
void add_gates(Kit& kit);
void add_triggers(Kit& kit);
void add_moving(Kit& kit);
void add_pathfinding(Kit& kit);
void add_guards(Kit& kit);
void add_objectives(Kit& kit);
void add_all_exit(Kit& kit);
void add_basic_pieces(Kit& kit);

inline constexpr Shelf kGroundShelf{"Motion", "Ground", 10, 10};
inline constexpr Shelf kMoversShelf{"Motion", "Movers", 11, 20};
inline constexpr Shelf kSignalsShelf{"Machines", "Signals", 20, 50};
inline constexpr Shelf kWeaponsShelf{"Machines", "Lasers, shots and bombs", 21, 40};
inline constexpr Shelf kCountersShelf{"Machines", "Counters", 22, 60};

constexpr Shelf ranked(Shelf shelf, int rank) { return {shelf.page, shelf.name, shelf.place, rank}; }

/// `symbols` are for up, down, left and right.
inline Glyph facing_glyph(std::string_view symbols, Facing facing, int rank) {
  return {symbols.at(static_cast<std::size_t>(facing)), rank};
}

// Where badges go, and their colours. The bottom right corner is for a group's mark.
inline constexpr Vec2 kTopLeft{0, 0};
inline constexpr Vec2 kTopRight{1, 0};
inline constexpr Vec2 kBottomLeft{0, 1};
inline constexpr Rgba kPlainMark{255, 255, 255};
inline constexpr Rgba kWarningMark{255, 196, 84};
inline constexpr Rgba kLossMark{255, 146, 132};
inline constexpr Rgba kGainMark{140, 245, 150};

/// From a cell's centre, in cells.
inline Vec2 towards(Offset direction, double length) { return kCellCentre + as_vector(direction) * length; }
/// Tints cells, and draws a line just inside their outline.
void draw_area(std::vector<Cell> cells, Rgba colour, std::uint8_t strength, BoardArt& art);

template <class... Components>
bool has_any(const Piece& piece) {
  return (piece.has<Components>() || ...);
}

inline bool is_walker(const Piece& piece) { return has_any<Agent, Twin>(piece); }

template <class T>
std::string link_of(const Piece& piece, std::string_view field) {
  return piece.target(*schema_of<T>().find(field));
}

/// Calls `visit(const Piece&)` for a piece and all that it holds.
template <class Visit>
void each_within(const Piece& piece, const Visit& visit) {
  visit(piece);
  for (const Piece::Holding& holding : piece.held) each_within(holding.piece, visit);
}

template <class T>
bool faces_the_edge(const Piece& piece, const Linter& linter) {
  return !linter.level().size().contains(linter.cell() + offset_of(piece.get<T>()->facing));
}

template <class T>
void lint_aim(const Piece& piece, Linter& linter) {
  if (faces_the_edge<T>(piece, linter)) linter.warn("this " + schema_of<T>().name + " faces off the board");
}

/// Supplied by whatever can do away with a box, so that a level may have more boxes than exits.
inline constexpr const char* kBoxSink = "box sink";
inline void supply_box_sink(const Piece& /*piece*/, Linter& linter) {
  if (!linter.is_spawned()) linter.supply(kBoxSink);
}

}  // namespace gridwright
