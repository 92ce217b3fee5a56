#include "app/editor/platform/imgui_compat.hpp"

#include <imgui_internal.h>

namespace gridwright::editor::compat {

void close_popups() { ImGui::ClosePopupToLevel(0, true); }

}  // namespace gridwright::editor::compat
