#pragma once

#include <memory>

#include "app/editor/ui/ui.hpp"

namespace gridwright::editor {

/// The pictures of a file's tiles and objects, under the buttons that say what the selected ones are.
/// It takes at most `height`.
void draw_import_gallery(Ui& ui, const std::shared_ptr<Importer>& importer, float height);

}  // namespace gridwright::editor
