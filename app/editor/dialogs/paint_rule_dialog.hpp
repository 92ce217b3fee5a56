#pragma once

#include "app/editor/dialogs/dialog_view.hpp"

namespace gridwright::editor {

void draw_paint_rule_dialog(Ui& ui, DialogState& state, const std::shared_ptr<RulePainter>& painter);

}  // namespace gridwright::editor
