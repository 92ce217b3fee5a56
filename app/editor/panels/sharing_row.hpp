#pragma once

#include "app/editor/model/rule_edits.hpp"
#include "app/editor/ui/ui.hpp"

namespace gridwright::editor {

/// Says whether a prefab or a component is the project's or the level's, with buttons to change that. Returns false,
/// having drawn nothing, outside a project.
bool draw_sharing(Ui& ui, const Declared& declared);

}  // namespace gridwright::editor
