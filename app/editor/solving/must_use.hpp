#pragma once

#include "app/editor/model/document.hpp"

/// Marking the pieces that a solution must use.
namespace gridwright::editor {

/// The piece itself, or something that it holds.
bool has_must_use(const Piece& piece);

/// Whether all that `toggle_must_use` would mark is marked already.
bool is_selection_must_use(const Document& document);
/// Marks the selected pieces in one undo step, or unmarks them if all are marked. The floors and walls that a box
/// takes in along with them are left alone.
void toggle_must_use(Document& document);

}  // namespace gridwright::editor
