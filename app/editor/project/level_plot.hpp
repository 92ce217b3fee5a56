#pragma once

#include "app/editor/ui/ui.hpp"

namespace gridwright::editor {

/// A bar for each level in play order, over its chapter, in all the room that is left. `caption` goes at the right.
void draw_level_plot(Ui& ui, OpenProject& project, const std::string& caption);

}  // namespace gridwright::editor
