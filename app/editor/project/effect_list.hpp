#pragma once

#include "app/editor/ui/ui.hpp"

/// What edits to a project's shared definitions have done to its levels.
namespace gridwright::editor {

/// In all the room that is left.
void draw_effect_list(Ui& ui, OpenProject& project);
/// For the status bar of a level in a project: the progress or the count, which opens the list. It ends at `right`,
/// and returns where it starts.
float draw_effect_badge(Ui& ui, float right, float top);

}  // namespace gridwright::editor
