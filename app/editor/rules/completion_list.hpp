#pragma once

#include "app/editor/ui/ui.hpp"

namespace gridwright::editor {

/// The completions on offer, in a window of their own under the word whose top left corner is given, or else over it.
/// Returns whether the pointer is on it.
bool draw_completions(Ui& ui, ImVec2 word, float line_height);

}  // namespace gridwright::editor
