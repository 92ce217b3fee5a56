#pragma once

#include <optional>
#include <span>
#include <string>

#include "app/editor/model/document.hpp"

namespace gridwright::editor {

/// The entity's id, after giving it one if it had none. `level` is the document's, or a draft of it.
std::string ensure_id(const Document& document, Level& level, Spot spot);

/// Whether a link can be dragged from this piece.
bool can_link_from(const Piece& piece);

/// Makes the link that a drag between two entities means, and returns its name: a portal pair, a key for a door, a
/// channel, a trigger's target, a chase, or the first reference in one of the designer's own components. Nothing if
/// there is none to make.
std::optional<std::string> connect(const Document& document, Level& level, Spot from, Spot to);
/// Unsets an entity's links and channels, and mutual ones that lead back to it.
void disconnect(const Document& document, Level& level, Spot spot);

/// For pieces just painted on these cells: a chaser takes the agent as its target, and a portal pairs with the one
/// other that has no pair.
void link_new_pieces(const Document& document, Level& level, std::span<const Cell> cells);

/// Changes an id together with every link to it.
void rename_id(const Resolver& resolver, Level& level, const std::string& from, const std::string& to);

}  // namespace gridwright::editor
