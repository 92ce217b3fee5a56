#pragma once

#include "app/editor/ui/ui.hpp"

namespace gridwright::editor {

/// Call last. They go as low between these corners as they can without covering a control or a card. Where
/// there is no such place, they get a strip of their own, which ends at `strip_bottom`. A dialog shows its own.
void draw_notices(Ui& ui, ImVec2 first, ImVec2 last, float strip_bottom);

}  // namespace gridwright::editor
