#include "app/editor/pieces/piece_panels.hpp"

#include "app/editor/pieces/guard_widgets.hpp"

namespace gridwright::editor {

std::vector<Panel> piece_panels() { return {guard_panel()}; }
std::vector<FieldEditor> piece_field_editors() { return {behaviour_editor()}; }

}  // namespace gridwright::editor
