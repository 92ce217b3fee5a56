#pragma once

#include "app/editor/ui/ui.hpp"

namespace gridwright::editor {

void draw_menus(Ui& ui);
void draw_toolbar(Ui& ui);
void draw_status_bar(Ui& ui);

}  // namespace gridwright::editor
