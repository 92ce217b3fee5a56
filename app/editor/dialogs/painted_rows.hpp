#pragma once

#include "app/editor/model/rule_painter.hpp"
#include "app/editor/ui/controls.hpp"

namespace gridwright::editor {

/// The cells before and after, to paint on. They are laid out in the rule's direction.
void draw_painted_rows(Ui& ui, RulePainter& painter, ImVec2 size);

/// The picture of a name. One that stands for several kinds of piece has a frame. `brush` may be null.
void draw_rule_brush(Ui& ui, const RuleBrush* brush, ImVec2 corner, float side);

const char* arrow_icon(Facing way);

}  // namespace gridwright::editor
