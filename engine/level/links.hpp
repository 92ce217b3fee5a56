#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>

#include "engine/level/piece.hpp"
#include "engine/level/problem.hpp"

namespace gridwright {

/// A piece of a level, and where it is.
struct PlacedPiece {
  Spot spot;
  const Piece* piece = nullptr;
};

/// The level that the editor's Link tool is working on. It reads as it was before the gesture.
class Linker {
 public:
  virtual ~Linker() = default;

  virtual std::span<const Piece> pieces_at(Cell cell) const = 0;
  const Piece& piece(Spot spot) const { return pieces_at(spot.cell)[spot.index]; }
  /// In reading order, all that have an id or a link, or are `Traits::linkable`, and perhaps others.
  virtual std::span<const PlacedPiece> linkable() const = 0;
  /// Null if there is none.
  virtual const Piece* prefab(const std::string& name) const = 0;
  /// Whether it has a link field that no role owns.
  virtual bool has_plain_link(const Piece& piece) const = 0;
  /// A short name for two pieces to share, which `is_taken` does not refuse.
  virtual std::string fresh_name(Spot a, Spot b, const std::function<bool(const std::string&)>& is_taken) const = 0;

  /// The piece's id, after giving it one if it had none.
  virtual std::string id_of(Spot spot) = 0;
  /// Adds the component if the piece lacks it.
  virtual void set(Spot spot, const Schema& component, std::string_view field, const Value& value) = 0;
  virtual void remove(Spot spot, const Schema& component) = 0;
  /// Unsets the mutual links that name this piece.
  virtual void unlink_partners(Spot spot) = 0;
};

/// What a drag of the Link tool has done.
struct LinkMade {
  std::string label;     ///< For the undo history. Empty means that nothing was done, and no other role should try.
  std::string caveat{};  ///< Follows the label in the tool's hint.
};

/// One way in which pieces are joined, such as a key to its door. `Catalog::link_roles` has them all. A link field
/// needs no role: the Link tool sets it to whatever is dragged to.
struct LinkRole {
  std::string name;
  /// Whether a link can be dragged from the piece.
  bool (*starts_at)(const Piece&) = nullptr;
  /// Makes the link, or gives nothing to let the next role try.
  std::optional<LinkMade> (*connect)(Linker&, Spot from, Spot to) = nullptr;
  /// Undoes what unsetting the piece's link fields does not.
  void (*disconnect)(Linker&, Spot) = nullptr;
  /// Links pieces that have just been painted on these cells, where there is only one way to.
  void (*painted)(Linker&, std::span<const Cell>) = nullptr;
  const Schema* owns = nullptr;  ///< The component whose link fields only this role sets.

  /// For pieces that are joined by a name: the editor draws an arrow from each that sends one to each that receives it.
  std::optional<std::string> (*sends)(const Piece&) = nullptr;
  std::optional<std::string> (*receives)(const Piece&) = nullptr;
  /// Whether names count for nothing on a cell, which then has no such arrows.
  bool (*is_bypassed)(const std::function<std::span<const Piece>(Cell)>& pieces_at, Cell) = nullptr;
};

}  // namespace gridwright
