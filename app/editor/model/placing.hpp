#pragma once

#include <optional>
#include <vector>

#include "app/editor/model/document.hpp"
#include "app/editor/model/game_maps.hpp"
#include "app/editor/model/layers.hpp"

namespace gridwright::editor {

/// What putting a piece on a cell, or erasing there, means for the rest of the cell.
class Placer {
 public:
  Placer(const Document& document, const Layers& layers)
      : Placer(document.resolver(), layers, CollisionLayers(document)) {}
  /// The objects of a PuzzleScript game go by their collision layers instead.
  Placer(const Resolver& resolver, const Layers& layers, CollisionLayers objects)
      : resolver_(&resolver), layers_(&layers), objects_(std::move(objects)) {}

  /// Removes what the piece displaces: a wall clears its cell, anything else removes a wall, and like replaces like.
  /// Nothing if that would take the agent or something on a locked layer.
  std::optional<Stack> painted(const Stack& stack, const EntitySpec& brush) const;
  /// The same, but it always succeeds, leaving what may not be removed. Returns the piece's place in `specs`.
  std::size_t drop(std::vector<EntitySpec>& specs, const EntitySpec& spec) const;
  /// Adds the piece in its layer, and removes nothing.
  std::size_t add(std::vector<EntitySpec>& specs, const EntitySpec& spec) const;

  /// Without its top piece, sparing the ground; or, for `everything`, without all that may be edited.
  Stack erased(const Stack& stack, bool everything) const;
  /// The piece that a click means.
  std::optional<std::size_t> top(const Stack& stack) const;

  bool is_protected(const Piece& piece) const;

  int height_of(const Piece& piece) const;

 private:
  bool displaces(const Piece& added, const Piece& old) const;
  bool is_bottom(const Piece& piece) const;

  const Resolver* resolver_;
  const Layers* layers_;
  CollisionLayers objects_;
};

/// The piece that a click on a cell means, which may be a crate that reaches over it from another.
std::optional<Spot> spot_under_pointer(const Document& document, const Layers& layers, Cell cell);

/// Those of the board that a piece covers, in reading order.
std::vector<Cell> cells_under(const Document& document, Spot spot);

}  // namespace gridwright::editor
