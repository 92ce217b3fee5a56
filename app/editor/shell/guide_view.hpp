#pragma once

#include "app/editor/ui/ui.hpp"

namespace gridwright::editor {

/// The guide as a strip across the current window, which takes room from the board and so never hides it.
void draw_guide(Ui& ui);

}  // namespace gridwright::editor
