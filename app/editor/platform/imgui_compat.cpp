#include "app/editor/platform/imgui_compat.hpp"

#include <SDL_opengl.h>
#include <imgui_internal.h>

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <map>
#include <utility>
#include <vector>

#include "app/editor/platform/imgui_text.hpp"
#include "app/editor/platform/system_fonts.hpp"
#include "app/editor/platform/window.hpp"

namespace gridwright::editor::compat {
namespace {

/// ImGui's size is that of a line, of which the letters' own square is about this much.
constexpr float kEmShare = 0.9F;

std::optional<GlyphImage> glyph_for(ImWchar code, float font_size) {
  return system_glyph(from_imgui_text(code), static_cast<int>(std::lround(font_size * kEmShare)));
}

const char* clipboard_for_field() {
  static std::string text;
  text = to_imgui_text(Window::read_clipboard());
  return text.c_str();
}

}  // namespace

void close_popups() { ImGui::ClosePopupToLevel(0, true); }

void close_inner_popups() { ImGui::ClosePopupToLevel(ImGui::GetCurrentContext()->BeginPopupStack.Size, true); }

float wrap_width() {
  const ImGuiWindow& window = *ImGui::GetCurrentWindowRead();
  return ImGui::CalcWrapWidthForPos(window.DC.CursorPos, window.DC.TextWrapPos);
}

ImGuiID active_control() { return ImGui::GetActiveID(); }

std::string take_typed_text() {
  ImVector<ImWchar>& queue = ImGui::GetIO().InputQueueCharacters;
  std::u32string typed;
  for (const ImWchar code : queue) {
    if (code >= ' ' && code != 0x7F) typed += from_imgui_text(code);
  }
  queue.resize(0);
  return utf8_of(typed);
}

#if GRIDWRIGHT_NEW_IMGUI

namespace {

/// The backend's sampler would override each texture's own filters: mipmaps for sprites, and hard cells for overviews.
void unbind_sampler(const ImDrawList* /*list*/, const ImDrawCmd* /*command*/) {
  static const auto bind = SDL_GL_ExtensionSupported("GL_ARB_sampler_objects") == SDL_TRUE
                               ? reinterpret_cast<PFNGLBINDSAMPLERPROC>(SDL_GL_GetProcAddress("glBindSampler"))
                               : nullptr;
  if (bind != nullptr) bind(0, 0);
}

bool load_system_glyph(ImFontAtlas* atlas, ImFontConfig* source, ImFontBaked* baked, void* /*data*/, ImWchar code,
                       ImFontGlyph* loaded, float* advance_only) {
  const std::optional<GlyphImage> glyph = glyph_for(code, baked->Size);
  if (!glyph) return false;
  if (advance_only != nullptr) {
    *advance_only = glyph->advance;
    return true;
  }
  loaded->Codepoint = code;
  loaded->AdvanceX = glyph->advance;
  const Size size = glyph->image.size;
  if (size.area() == 0) return true;
  loaded->PackId = ImFontAtlasPackAddRect(atlas, size.width, size.height);
  if (loaded->PackId == ImFontAtlasRectId_Invalid) return false;
  loaded->X0 = static_cast<float>(glyph->corner.x);
  loaded->Y0 = static_cast<float>(glyph->corner.y) + std::round(baked->Ascent);
  loaded->X1 = loaded->X0 + static_cast<float>(size.width);
  loaded->Y1 = loaded->Y0 + static_cast<float>(size.height);
  loaded->Visible = 1;
  loaded->Colored = glyph->is_coloured;
  ImFontAtlasBakedSetFontGlyphBitmap(atlas, baked, source, loaded, ImFontAtlasPackGetRect(atlas, loaded->PackId),
                                     reinterpret_cast<const unsigned char*>(glyph->image.pixels.data()),
                                     ImTextureFormat_RGBA32, size.width * 4);
  return true;
}

}  // namespace

void configure() {
  ImGuiIO& io = ImGui::GetIO();
  // Input already spreads events over frames, and what `set_input` adds must count in the frame that it is for.
  io.ConfigInputTrickleEventQueue = false;
  // Notes for programmers go to the terminal, and never over a designer's work.
  io.ConfigErrorRecoveryEnableAssert = false;
  io.ConfigErrorRecoveryEnableTooltip = false;
  io.ConfigDebugHighlightIdConflicts = false;
  ImGuiPlatformIO& platform = ImGui::GetPlatformIO();
  platform.Platform_GetClipboardTextFn = [](ImGuiContext* /*context*/) { return clipboard_for_field(); };
  platform.Platform_SetClipboardTextFn = [](ImGuiContext* /*context*/, const char* text) {
    Window::write_clipboard(from_imgui_text(text));
  };
}

int push_blank_field() {
  for (const ImGuiCol colour : {ImGuiCol_Text, ImGuiCol_TextSelectedBg, ImGuiCol_InputTextCursor})
    ImGui::PushStyleColor(colour, 0U);
  return 3;
}

void new_frame() {
  ImGui::NewFrame();
  ImGui::GetBackgroundDrawList()->AddCallback(unbind_sampler, nullptr);
}

void set_input(ImVec2 pointer, const std::array<bool, 3>& buttons, unsigned modifiers) {
  ImGuiIO& io = ImGui::GetIO();
  io.AddMousePosEvent(pointer.x, pointer.y);
  for (std::size_t i = 0; i < buttons.size(); ++i) io.AddMouseButtonEvent(static_cast<int>(i), buttons[i]);
  io.AddKeyEvent(ImGuiMod_Ctrl, (modifiers & KMOD_CTRL) != 0);
  io.AddKeyEvent(ImGuiMod_Shift, (modifiers & KMOD_SHIFT) != 0);
  io.AddKeyEvent(ImGuiMod_Alt, (modifiers & KMOD_LALT) != 0);
}

void want_text_input(ImVec2 caret, float line_height) {
  ImGuiPlatformImeData& method = ImGui::GetCurrentContext()->PlatformImeData;
  method.WantVisible = true;
  method.WantTextInput = true;
  method.InputPos = caret;
  method.InputLineHeight = line_height;
  method.ViewportId = ImGui::GetMainViewport()->ID;
}

bool key_pressed(ImGuiKey key) { return ImGui::IsKeyPressed(key); }

void begin_padded_child(const char* name) { ImGui::BeginChild(name, {}, ImGuiChildFlags_AlwaysUseWindowPadding); }

ImTextureID texture_id(unsigned gl_name) { return gl_name; }

void exclude_glyphs(ImFontConfig& config, const ImWchar* ranges) { config.GlyphExcludeRanges = ranges; }

float font_size(const ImFont& font) { return font.LegacySize; }

void add_system_glyphs(ImFont& font) {
  static ImFontLoader loader;
  loader.Name = "system";
  loader.FontSrcContainsGlyph = [](ImFontAtlas* /*atlas*/, ImFontConfig* source, ImWchar code) {
    return glyph_for(code, source->SizePixels).has_value();
  };
  loader.FontBakedLoadGlyph = load_system_glyph;
  ImFontConfig config;
  config.MergeMode = true;
  config.SizePixels = font_size(font);
  config.FontLoader = &loader;
  ImGui::GetIO().Fonts->AddFont(&config);
}

// Glyphs are loaded and uploaded as they are first drawn.
void upload_fonts() {}
void need_glyphs(std::string_view /*text*/) {}
bool lacks_glyphs() { return false; }

void derive_colours(ImGuiStyle& style) {
  style.Colors[ImGuiCol_InputTextCursor] = style.Colors[ImGuiCol_Text];
#if IMGUI_VERSION_NUM >= 19230
  style.Colors[ImGuiCol_UnsavedMarker] = style.Colors[ImGuiCol_Text];
#endif
#if IMGUI_VERSION_NUM >= 19280
  style.Colors[ImGuiCol_CheckboxSelectedBg] = style.Colors[ImGuiCol_FrameBg];
#endif
}

#else

namespace {

/// Past this many, the glyphs that are no longer on show make room.
constexpr std::size_t kMostKeptGlyphs = 1500;
constexpr int kAtlasWidth = 4096;

/// This version cannot add to its atlas, which is therefore built again with the glyphs that text has asked for.
struct SystemGlyphs {
  std::map<ImWchar, int> last_drawn;  ///< The frame in which each was.
  bool is_stale = false;
  std::vector<std::pair<int, GlyphImage> > to_upload;  ///< Each with its rectangle in the atlas.
};

SystemGlyphs& system_glyphs() {
  static SystemGlyphs glyphs;
  return glyphs;
}

}  // namespace

void configure() {
  system_glyphs() = {};
  ImGuiIO& io = ImGui::GetIO();
  io.GetClipboardTextFn = [](void* /*data*/) { return clipboard_for_field(); };
  io.SetClipboardTextFn = [](void* /*data*/, const char* text) { Window::write_clipboard(from_imgui_text(text)); };
}

int push_blank_field() {
  for (const ImGuiCol colour : {ImGuiCol_Text, ImGuiCol_TextSelectedBg}) ImGui::PushStyleColor(colour, 0U);
  return 2;
}

void new_frame() {
  ImGui::NewFrame();
  // This version keeps a field's undo steps for when it is entered again. If its text has changed by then, undoing
  // them writes outside the text.
  ImGuiContext& context = *ImGui::GetCurrentContext();
  if (context.ActiveId == context.InputTextState.ID) return;
  auto& steps = context.InputTextState.Stb.undostate;
  steps.undo_point = 0;
  steps.undo_char_point = 0;
  steps.redo_point = STB_TEXTEDIT_UNDOSTATECOUNT;
  steps.redo_char_point = STB_TEXTEDIT_UNDOCHARCOUNT;
}

void set_input(ImVec2 pointer, const std::array<bool, 3>& buttons, unsigned modifiers) {
  ImGuiIO& io = ImGui::GetIO();
  io.MousePos = pointer;
  for (std::size_t i = 0; i < buttons.size(); ++i) io.MouseDown[i] = buttons[i];
  io.KeyCtrl = (modifiers & KMOD_CTRL) != 0;
  io.KeyShift = (modifiers & KMOD_SHIFT) != 0;
  io.KeyAlt = (modifiers & KMOD_LALT) != 0;
}

void want_text_input(ImVec2 caret, float /*line_height*/) {
  ImGuiContext& context = *ImGui::GetCurrentContext();
  context.WantTextInputNextFrame = 1;
  context.PlatformImePos = caret;
}

bool key_pressed(ImGuiKey key) { return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key)); }

void begin_padded_child(const char* name) {
  ImGui::BeginChild(name, {}, false, ImGuiWindowFlags_AlwaysUseWindowPadding);
}

ImTextureID texture_id(unsigned gl_name) { return reinterpret_cast<ImTextureID>(static_cast<std::uintptr_t>(gl_name)); }

// A font draws only the ranges that it was loaded with.
void exclude_glyphs(ImFontConfig& /*config*/, const ImWchar* /*ranges*/) {}

float font_size(const ImFont& font) { return font.FontSize; }

void need_glyphs(std::string_view text) {
  SystemGlyphs& glyphs = system_glyphs();
  const ImFont& font = *ImGui::GetIO().Fonts->Fonts.front();
  for (const char32_t character : code_points(text)) {
    const auto code = static_cast<ImWchar>(character);
    if (code < 0x80 || (!glyphs.last_drawn.contains(code) && font.FindGlyphNoFallback(code) != nullptr)) continue;
    glyphs.is_stale |= glyphs.last_drawn.insert_or_assign(code, ImGui::GetFrameCount()).second;
  }
}

bool lacks_glyphs() { return system_glyphs().is_stale; }

void add_system_glyphs(ImFont& font) {
  SystemGlyphs& glyphs = system_glyphs();
  if (glyphs.last_drawn.size() > kMostKeptGlyphs)
    std::erase_if(glyphs.last_drawn, [](const auto& entry) { return entry.second < ImGui::GetFrameCount(); });
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  // ImGui reckons the width from its own glyphs alone.
  atlas.TexDesiredWidth = glyphs.last_drawn.size() > kMostKeptGlyphs / 4 ? kAtlasWidth : 0;
  const auto own = std::ranges::find(atlas.ConfigData, &font, &ImFontConfig::DstFont);
  for (const auto& [code, frame] : glyphs.last_drawn) {
    std::optional<GlyphImage> glyph = glyph_for(code, own->SizePixels);
    if (!glyph) continue;
    if (glyph->image.size.area() == 0) glyph->image = Image({1, 1});
    // A clear border keeps neighbours from bleeding in when text is scaled.
    const int rectangle = atlas.AddCustomRectFontGlyph(
        &font, code, glyph->image.size.width + 1, glyph->image.size.height + 1, glyph->advance,
        {static_cast<float>(glyph->corner.x), static_cast<float>(glyph->corner.y)});
    glyphs.to_upload.emplace_back(rectangle, *std::move(glyph));
  }
}

void upload_fonts() {
  ImFontAtlas& atlas = *ImGui::GetIO().Fonts;
  unsigned char* pixels = nullptr;
  Size size;
  atlas.GetTexDataAsRGBA32(&pixels, &size.width, &size.height);
  for (const auto& [rectangle, glyph] : std::exchange(system_glyphs().to_upload, {})) {
    const ImFontAtlasCustomRect& place = *atlas.GetCustomRectByIndex(rectangle);
    if (!place.IsPacked()) continue;
    for (unsigned i = 0; i < glyph.image.size.area(); ++i) {
      const Cell pixel = glyph.image.size.cell(i) + Offset{place.X, place.Y};
      std::memcpy(pixels + std::size_t{4} * size.number(pixel), &glyph.image.pixels[i], 4);
    }
    // The font's baseline is known only now that it is built.
    ImFont& font = *place.Font;
    ImFontGlyph& built = font.Glyphs[font.IndexLookup[static_cast<int>(place.GlyphID)]];
    built.Y0 += std::round(font.Ascent);
    built.Y1 += std::round(font.Ascent);
    built.Colored = glyph.is_coloured;
  }
  system_glyphs().is_stale = false;
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
}

void derive_colours(ImGuiStyle& /*style*/) {}

#endif

}  // namespace gridwright::editor::compat
