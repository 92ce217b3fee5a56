#pragma once

#include <optional>
#include <span>
#include <string>

#include "app/editor/model/document.hpp"

namespace gridwright::editor {

/// The entity's id, after giving it one if it had none. `level` is the document's, or a draft of it.
std::string ensure_id(const Document& document, Level& level, Spot spot);

/// Whether a link can be dragged from this piece.
bool can_link_from(const Document& document, const Piece& piece);

/// Makes the link that a drag between two entities means: that of the first of the catalog's roles to take it, or else
/// by a plain link field. Nothing if there is none to make.
std::optional<LinkMade> connect(const Document& document, Level& level, Spot from, Spot to);

/// Unsets an entity's links, mutual ones that lead back to it, and whatever else its roles joined it by.
void disconnect(const Document& document, Level& level, Spot spot);

/// Lets each role link the pieces just painted on these cells, as a portal pairs with the one other that has no pair.
void link_new_pieces(const Document& document, Level& level, std::span<const Cell> cells);

/// Changes an id together with every link to it.
void rename_id(const Resolver& resolver, Level& level, const std::string& from, const std::string& to);

}  // namespace gridwright::editor
