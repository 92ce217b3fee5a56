#pragma once

#include "app/editor/panels/panel.hpp"

namespace gridwright::editor {

Panel rules_panel();

}  // namespace gridwright::editor
