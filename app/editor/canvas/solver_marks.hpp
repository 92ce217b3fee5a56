#pragma once

#include "app/editor/ui/board_view.hpp"

namespace gridwright::editor {

/// What the searches have to show on the board: the solution's path while editing, and the hint in play.
void draw_solver_marks(Ui& ui, const BoardView& view);

}  // namespace gridwright::editor
