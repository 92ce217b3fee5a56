#pragma once

#include <string>

#include "app/editor/model/document.hpp"
#include "app/editor/model/layers.hpp"

namespace gridwright::editor {

/// The part of a selection that lies on layers which can be edited. The edits below touch only that.
Selection editable_part(const Document& document, const Selection& selection, const Layers& layers);

/// Moves or copies entities, as far along `offset` as keeps them on the board.
void shift_entities(const Document& document, Draft& draft, const Selection& selection, Offset offset, bool duplicate,
                    const Layers& layers);

void move_selection(Document& document, Offset offset, const Layers& layers);
/// Puts the copy beside the original, where there is room.
void duplicate_selection(Document& document, const Layers& layers);
void delete_selection(Document& document, const Layers& layers);
/// Flips or rotates about the selection's centre. False if the result would not fit on the board.
bool reorient_selection(Document& document, Orientation orientation, const std::string& label, const Layers& layers);

/// The entities on editable layers that satisfy `wanted`.
Selection select_where(const Document& document, const Layers& layers, const std::function<bool(const Piece&)>& wanted);

enum class FindBy { anything, prefab, component, id };
/// Entities with the text in that name, in any letter case, or that hold one which has.
Selection find_entities(const Document& document, const std::string& text, FindBy by);

}  // namespace gridwright::editor
