#pragma once

#include "app/editor/dialogs/dialog_view.hpp"

namespace gridwright::editor {

void draw_import_dialog(Ui& ui, DialogState& state, const std::shared_ptr<Importer>& importer);

}  // namespace gridwright::editor
