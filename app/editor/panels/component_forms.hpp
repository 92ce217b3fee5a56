#pragma once

#include "app/editor/ui/ui.hpp"

namespace gridwright::editor {

/// The body of the inspector: a form for each component that all the entities have, made from its schema, and the means
/// to add and remove components. Edits go to the tab's subject.
void draw_component_forms(Ui& ui, const std::vector<Inspected>& entities);

}  // namespace gridwright::editor
