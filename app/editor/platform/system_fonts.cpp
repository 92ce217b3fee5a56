#include "app/editor/platform/system_fonts.hpp"

#include <freetype/freetype.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "app/editor/platform/desktop.hpp"

namespace gridwright::editor {
namespace {

/// A damaged font may claim any size.
constexpr unsigned kLargestGlyphSide = 1024;

Rgba bitmap_pixel(const FT_Bitmap& bitmap, Cell at) {
  const unsigned char* row = bitmap.buffer + static_cast<std::ptrdiff_t>(at.y) * bitmap.pitch;
  if (bitmap.pixel_mode == FT_PIXEL_MODE_GRAY) return {255, 255, 255, row[at.x]};
  if (bitmap.pixel_mode == FT_PIXEL_MODE_MONO)
    return {255, 255, 255, static_cast<std::uint8_t>((row[at.x / 8] >> (7 - at.x % 8) & 1) * 255)};
  const unsigned char* bgra = row + static_cast<std::ptrdiff_t>(at.x) * 4;
  const auto straight = [&](int i) {
    return static_cast<std::uint8_t>(std::min(255, bgra[i] * 255 / std::max<int>(1, bgra[3])));
  };
  return {straight(2), straight(1), straight(0), bgra[3]};
}

/// Returns by how much its glyphs must then be scaled, since a font of bitmaps has only some sizes. 0 if it fails.
float choose_size(FT_Face face, int em_pixels) {
  if (FT_IS_SCALABLE(face)) return FT_Set_Pixel_Sizes(face, 0, static_cast<FT_UInt>(em_pixels)) == 0 ? 1 : 0;
  if (FT_Select_Size(face, 0) != 0 || face->size->metrics.y_ppem == 0) return 0;
  return static_cast<float>(em_pixels) / static_cast<float>(face->size->metrics.y_ppem);
}

std::optional<GlyphImage> render_glyph(FT_Face face, char32_t character, int em_pixels) {
  const FT_UInt index = FT_Get_Char_Index(face, character);
  const float scale = index == 0 ? 0 : choose_size(face, em_pixels);
  if (scale == 0 || FT_Load_Glyph(face, index, FT_LOAD_RENDER | FT_LOAD_TARGET_LIGHT | FT_LOAD_COLOR) != 0)
    return std::nullopt;
  const FT_GlyphSlotRec& slot = *face->glyph;
  const FT_Bitmap& bitmap = slot.bitmap;
  const auto scaled = [&](auto length) { return static_cast<int>(std::lround(static_cast<float>(length) * scale)); };
  GlyphImage glyph{{},
                   {scaled(slot.bitmap_left), -scaled(slot.bitmap_top)},
                   static_cast<float>(slot.advance.x) / 64 * scale,
                   bitmap.pixel_mode == FT_PIXEL_MODE_BGRA};
  if (bitmap.width == 0 || bitmap.rows == 0) return glyph;
  const bool is_known =
      glyph.is_coloured || bitmap.pixel_mode == FT_PIXEL_MODE_GRAY || bitmap.pixel_mode == FT_PIXEL_MODE_MONO;
  if (!is_known || bitmap.pitch < 0 || std::max(bitmap.width, bitmap.rows) > kLargestGlyphSide) return std::nullopt;
  glyph.image = Image({static_cast<int>(bitmap.width), static_cast<int>(bitmap.rows)});
  for (unsigned i = 0; i < glyph.image.size.area(); ++i)
    glyph.image.pixels[i] = bitmap_pixel(bitmap, glyph.image.size.cell(i));
  if (scale != 1)
    glyph.image = resized(glyph.image, {std::max(1, scaled(bitmap.width)), std::max(1, scaled(bitmap.rows))});
  return glyph;
}

class SystemFonts {
 public:
  SystemFonts() {
    if (FT_Init_FreeType(&library_) == 0) fonts_ = installed_fonts();
  }
  SystemFonts(const SystemFonts&) = delete;
  SystemFonts& operator=(const SystemFonts&) = delete;
  ~SystemFonts() {
    if (library_ != nullptr) FT_Done_FreeType(library_);
  }

  std::optional<GlyphImage> glyph(char32_t character, int em_pixels) {
    for (const InstalledFont& font : fonts_) {
      if (!font.may_have(character) || face(font) == nullptr) continue;
      if (std::optional<GlyphImage> glyph = render_glyph(face(font), character, em_pixels)) return glyph;
    }
    return std::nullopt;
  }

 private:
  /// Null if it cannot be read.
  FT_Face face(const InstalledFont& font) {
    const auto [entry, is_new] = faces_.try_emplace(&font);
    if (is_new && FT_New_Face(library_, font.file.c_str(), font.index, &entry->second) != 0) entry->second = nullptr;
    return entry->second;
  }

  FT_Library library_ = nullptr;
  std::vector<InstalledFont> fonts_;
  std::map<const InstalledFont*, FT_Face> faces_;
};

}  // namespace

std::optional<GlyphImage> system_glyph(char32_t character, int em_pixels) {
  static SystemFonts fonts;
  return fonts.glyph(character, em_pixels);
}

}  // namespace gridwright::editor
