#pragma once

#include <optional>
#include <string>

#include "app/editor/model/document.hpp"
#include "app/editor/model/layers.hpp"
#include "app/editor/model/shapes.hpp"

/// A fragment is a piece of a level, itself a Level, so that it goes through the clipboard as an ordinary level file.
namespace gridwright::editor {

/// The selection must not be empty.
Box bounds_of(const Selection& selection);
/// The selected entities, with the prefabs and own components that they need.
Level copy_fragment(const Document& document, const Selection& selection);
Level reoriented(const Level& fragment, Orientation orientation, const Catalog& catalog);

/// Removes entities. Ground that goes with something else leaves plain floor, so that moving a room leaves no hole.
void remove_entities(const Document& document, Draft& draft, const Selection& selection);

enum class Arrival {
  moved,       ///< Lifted from this level: ids and links stay.
  duplicated,  ///< Ids are fresh, and a copy of the agent is left out.
  pasted,      ///< Ids are fresh, and its agent takes the place of the level's. Its definitions come too.
};

/// Puts a fragment down with its top left on `corner`, and selects it. The level grows if the fragment is larger.
/// A cell that brings ground replaces what is there; other pieces displace what painting them would.
void place_fragment(const Document& document, Draft& draft, const Level& fragment, Cell corner, Arrival arrival,
                    const Layers& layers);

/// The nearest corner at which something of this size lies on the board, or starts at its edge if too large.
Cell corner_within(Cell corner, Size size, Size board);

}  // namespace gridwright::editor
