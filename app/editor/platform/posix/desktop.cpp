#include "app/editor/platform/desktop.hpp"

#include <SDL.h>
#include <fontconfig/fontconfig.h>

#include <algorithm>
#include <cmath>
#include <memory>

#include "engine/platform/file_url.hpp"

namespace gridwright::editor {

std::vector<InstalledFont> installed_fonts() {
  const std::unique_ptr<FcConfig, void (*)(FcConfig*)> config(FcInitLoadConfigAndFonts(), FcConfigDestroy);
  if (config == nullptr) return {};
  const std::shared_ptr<FcPattern> wanted(FcNameParse(reinterpret_cast<const FcChar8*>("sans-serif")),
                                          FcPatternDestroy);
  FcConfigSubstitute(config.get(), wanted.get(), FcMatchPattern);
  FcDefaultSubstitute(wanted.get());
  FcResult result{};
  // Untrimmed, so that another font can stand in for one that turns out to be unreadable.
  FcFontSet* sorted = FcFontSort(config.get(), wanted.get(), FcFalse, nullptr, &result);
  if (sorted == nullptr) return {};
  std::vector<InstalledFont> fonts;
  for (int i = 0; i < sorted->nfont; ++i) {
    FcChar8* file = nullptr;
    FcCharSet* characters = nullptr;
    if (FcPatternGetString(sorted->fonts[i], FC_FILE, 0, &file) != FcResultMatch ||
        FcPatternGetCharSet(sorted->fonts[i], FC_CHARSET, 0, &characters) != FcResultMatch)
      continue;
    InstalledFont& font = fonts.emplace_back();
    font.file = reinterpret_cast<const char*>(file);
    FcPatternGetInteger(sorted->fonts[i], FC_INDEX, 0, &font.index);
    font.may_have = [kept = std::shared_ptr<FcCharSet>(FcCharSetCopy(characters), FcCharSetDestroy)](
                        char32_t character) { return FcCharSetHasChar(kept.get(), character) != FcFalse; };
  }
  FcFontSetDestroy(sorted);
  return fonts;
}

double display_scale(int /*display*/) {
  // By the first screen's height, because X servers seldom report a true density.
  static const double scale = [] {
    SDL_Rect screen{};
    SDL_GetDisplayUsableBounds(0, &screen);
    return std::clamp(std::floor(screen.h / 940.0 * 4) / 4, 1.0, 2.5);
  }();
  return scale;
}

// The window manager does it.
void fit_to_display(SDL_Window* /*window*/) {}

Result<Done> open_in_browser(const std::string& page) {
  if (SDL_OpenURL(file_url(page).c_str()) != 0) return Error{"", "", SDL_GetError()};
  return Done{};
}

// A desktop keeps standard error in its log.
void show_start_failure(const std::string& /*message*/) {}

}  // namespace gridwright::editor
