#pragma once

#include <algorithm>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "engine/level/piece.hpp"

namespace gridwright {

struct Lack;

/// How painting treats a piece. Its layer follows from this: see `layer_of`.
enum class Placing {
  usual,
  floor,    ///< Can be walked on, so an import lays no other floor under it.
  surface,  ///< Terrain that lies on the floor and acts on what crosses it, as ice does. A cell has one.
  cable,    ///< Terrain that runs over floors and surfaces alike.
  fragile,  ///< Terrain while it blocks, with a floor under it for when it is gone.
  marker,   ///< Takes no room, and may be on a wall.
  pick_up,  ///< Is taken rather than trodden on. Different ones can share a cell.
  actor,    ///< Gets about. A cell has one.
};

/// A heading of the editor's palette, on one of its pages. A page or a heading is made by naming it.
struct Shelf {
  std::string_view page{};
  std::string_view name{};
  int place = 1000;  ///< Lower ones are shown first. The built-in shelves have less than 100.
  int rank = 0;      ///< Of the shelves that a piece's components name, it is on the one with the lowest.

  bool operator==(const Shelf& other) const { return page == other.page && name == other.name; }
};

/// The character that stands for a piece on a board printed as text.
struct Glyph {
  char symbol = 0;   ///< 0 for none.
  int rank = 175;    ///< A cell shows its lowest. The agent has 10, a wall 170, a key 210 and an exit 310.
  char on_exit = 0;  ///< Shown instead on a cell that has an exit.
};

/// A ring of sparks. Lengths are in cells, and times in seconds.
struct Burst {
  Rgba colour{};
  int sparks = 0;
  int rays = 4;  ///< The points of each spark.
  double start_radius = 0.2;
  double speed = 1;  ///< A negative one draws them inwards.
  Vec2 lift{};
  Vec2 gravity{};
};

/// What standing on a cell takes, for the editor's overlays.
struct Penalties {
  std::int64_t score = 0;
  std::int64_t health = 0;
  bool lethal = false;
};

/// What pieces have to show beside the board.
struct Readout {
  /// A named amount.
  struct Figure {
    std::string name;
    int amount = 0;
    std::string remark{};  ///< Follows the amount where there is room, as in "and a step costs 1".
  };
  std::vector<Figure> figures;
  std::vector<std::string> messages;  ///< Of the latest turn.
};

/// All that a component says of itself to the editor and the tools. No rule reads it. A component has them by declaring
/// `static const Traits traits`, and names only the members that it needs.
struct Traits {
  Placing placing = Placing::usual;
  Shelf shelf{};        ///< Without one, a piece is on the first page, under its layer.
  Shelf actor_shelf{};  ///< Replaces `shelf` for an actor.

  Glyph glyph{};
  Glyph (*glyph_of)(const World&, Entity) = nullptr;  ///< In place of `glyph`, where that depends on the piece.
  /// Adds to a printed board that has the component what no one cell can tell, such as beams.
  void (*draw_text)(const State&, std::vector<std::string>& rows) = nullptr;

  std::string_view link_role{};  ///< A name that a LinkRole asks its pieces for, with `plays_role`.
  bool linkable = false;         ///< Lists of pieces to link to offer it, and `Linker::linkable` has it.

  /// How its sprite is turned or flipped, where no field called `facing` says.
  Orientation (*orientation)(const Piece&) = nullptr;
  bool directed = false;  ///< The palette offers to turn its brush, as it does for a piece that has a `facing`.
  Burst burst{};          ///< Shown in place of dust when it is destroyed.
  bool throws = false;    ///< A piece that leaves its cell is seen to fly.

  bool has_route = false;                            ///< A system that `makes_routes` moves it.
  Entity (*chased)(const World&, Entity) = nullptr;  ///< Whom its route leads to.
  void (*add_penalties)(const Piece&, Penalties&) = nullptr;
  std::string (*caption)(const Piece&) = nullptr;  ///< Shown beside it while it is held, as in "3 turns".
  /// Called once for a whole state.
  void (*read_out)(const State&, Readout&) = nullptr;
  /// For a piece on the board: appends what keeps it from doing its job now, if anything does.
  void (*why_not)(const State&, Entity, std::vector<Lack>&) = nullptr;

  bool wounds = false;  ///< It can take some of a player's health, so play shows the health.
  /// Whether with these fields it makes the score more than a count of moves, so that play shows the score.
  bool (*scores)(const Word* row) = nullptr;

  /// An appearance that it can take on or give to a new piece in play, which an atlas must hold too.
  std::string_view later_look{};
};

/// The first of a piece's components' traits that `test` accepts, or null. `test` may be a member, such as
/// `&Traits::directed`.
template <class Test>
const Traits* find_traits(const Piece& piece, Test test) {
  for (const Piece::Component& component : piece.components) {
    const Traits* traits = component.schema->traits;
    if (traits != nullptr && std::invoke(test, *traits)) return traits;
  }
  return nullptr;
}

/// The same for an entity in play.
const Traits* find_traits(const World& world, Entity entity, const std::function<bool(const Traits&)>& test);

/// Whether any of its components has this `link_role`.
bool plays_role(const Piece& piece, std::string_view role);
/// Whether any of its components is placed so.
bool is_placed_as(const Piece& piece, Placing placing);
/// Actors are what is placed as one. Terrain has a background appearance, or is a surface, a cable or a fragile wall.
/// Of the rest, what has health is an actor, what is collidable has `Piece::prefab_layer`, and all else is an item.
Layer layer_of(const Piece& piece);
/// The terrain at the bottom of a cell, which can be walked on.
bool is_ground(const Piece& piece);
/// Where the palette shows it.
Shelf shelf_of(const Piece& piece);

/// What all of a state's components have to show.
Readout read_out(const State& state);

}  // namespace gridwright
