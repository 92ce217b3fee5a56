#pragma once

#include "app/editor/model/rule_fixes.hpp"
#include "app/editor/ui/ui.hpp"

namespace gridwright::editor {

/// With the space before each button.
float rule_fixes_width(const UnknownWord& word);
/// "Change to" and "New piece", as far as they apply, on the line of the last item. `place` starts their names.
void draw_rule_fixes(Ui& ui, const std::string& place, const UnknownWord& word);

}  // namespace gridwright::editor
