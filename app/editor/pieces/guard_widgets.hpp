#pragma once

#include "app/editor/panels/panel.hpp"

namespace gridwright::editor {

Panel guard_panel();
/// A guard's behaviour tree, a node a row, each with a menu. Only an edit that leaves it valid is made.
FieldEditor behaviour_editor();

}  // namespace gridwright::editor
