#pragma once

#include <optional>

#include "engine/render/image.hpp"

/// The fonts installed on this machine, read by FreeType. For the window's thread only.
namespace gridwright::editor {

struct GlyphImage {
  Image image;    ///< White, with the shape in its alpha, unless it is coloured. Empty for a space.
  Offset corner;  ///< Of the image, from the pen on the baseline.
  float advance = 0;
  bool is_coloured = false;
};

/// From the system's preferred font among those that have the character and can be read.
std::optional<GlyphImage> system_glyph(char32_t character, int em_pixels);

}  // namespace gridwright::editor
