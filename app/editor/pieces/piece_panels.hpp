#pragma once

#include "app/editor/panels/panel.hpp"

// The little that the editor draws for one mechanic alone. In the editor, only this folder includes engine/pieces.
namespace gridwright::editor {

std::vector<Panel> piece_panels();
std::vector<FieldEditor> piece_field_editors();

}  // namespace gridwright::editor
