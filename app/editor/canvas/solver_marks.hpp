#pragma once

#include "app/editor/ui/board_view.hpp"

namespace gridwright::editor {

struct Heat;
struct Trail;

/// All that the searches have to show on the board. `level` is the one that is drawn.
void draw_solver_marks(Ui& ui, const BoardView& view, const Level& level);

void draw_trail(const Ui& ui, const BoardView& view, const Trail& trail, float opacity);
void draw_heat_map(Ui& ui, const BoardView& view, Size board);
/// A heat map of the whole board's counts, with its legend.
void draw_counts(const Ui& ui, const BoardView& view, Size board, const Heat& heat);
/// While the Playtests panel is open: its heat map and the fatal moves. Returns whether there is a heat map.
bool draw_playtest_marks(Ui& ui, const BoardView& view, Size board);
/// A badge on each must-use piece: red if a win cheats past it, and green if none does.
void draw_must_use(Ui& ui, const BoardView& view, const Level& level);
/// The one under the pointer in the Suggestions panel. Returns whether there is one.
bool draw_suggested_edit(Ui& ui, const BoardView& view);

/// Opens on a right click on the selection, with the select tool. Returns whether it is open.
bool draw_selection_menu(Ui& ui);

}  // namespace gridwright::editor
