#pragma once

#include "app/editor/ui/ui.hpp"

namespace gridwright::editor {

void draw_menus(Ui& ui);
void draw_toolbar(Ui& ui);
void draw_status_bar(Ui& ui);
/// Stacked upwards from a point on the screen, over everything.
void draw_notices(Ui& ui, ImVec2 foot, float width);

}  // namespace gridwright::editor
