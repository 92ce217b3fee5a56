#pragma once

#include <imgui.h>

namespace gridwright::editor {

/// The colours that have a meaning, and the fonts.
struct Theme {
  ImU32 accent = 0;
  ImU32 good = 0;
  ImU32 warning = 0;
  ImU32 bad = 0;
  ImU32 star = 0;
  ImU32 changed = 0;  ///< What differs from its prefab, or from a moment ago.
  ImU32 faint = 0;
  ImU32 canvas = 0;
  ImU32 bar = 0;
  ImU32 guide = 0;  ///< The ring round the control to use next.
  ImFont* bold = nullptr;
  ImFont* large = nullptr;
  ImFont* code = nullptr;  ///< Of one width, if there is such a font.
};

/// Sets ImGui's style and loads the fonts. Call between frames.
Theme apply_theme(bool light, float scale);

inline ImU32 with_alpha(ImU32 colour, unsigned alpha) {
  return (colour & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT;
}

}  // namespace gridwright::editor
