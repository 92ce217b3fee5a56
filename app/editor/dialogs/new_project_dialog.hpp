#pragma once

#include "app/editor/dialogs/dialog_view.hpp"

namespace gridwright::editor {

void draw_new_project_dialog(Ui& ui, DialogState& state, const std::shared_ptr<ProjectStarter>& starter);

}  // namespace gridwright::editor
