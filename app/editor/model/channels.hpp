#pragma once

#include "app/editor/model/document.hpp"

namespace gridwright::editor {

/// Whether `powered` means something on this piece, whether or not it has that yet.
bool can_be_powered(const Piece& piece);
/// Whether a wire lies on the cell or beside it, and so takes the place of the channels there.
bool is_wired(const Document& document, Cell cell);

/// The channel that joins a source and what it is to power. One that the designer chose is kept, the source's first.
/// Two pieces that are both as they were painted get a new one, which parts them from all the others that are.
std::string joining_channel(const Document& document, Spot source, Spot consumer);

}  // namespace gridwright::editor
