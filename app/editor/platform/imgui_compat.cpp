#include "app/editor/platform/imgui_compat.hpp"

#include <SDL_opengl.h>
#include <imgui_internal.h>

#include <cstdint>

namespace gridwright::editor::compat {

void close_popups() { ImGui::ClosePopupToLevel(0, true); }

#if GRIDWRIGHT_NEW_IMGUI

namespace {

/// The backend's sampler would override each texture's own filters: mipmaps for sprites, and hard cells for overviews.
void unbind_sampler(const ImDrawList* /*list*/, const ImDrawCmd* /*command*/) {
  static const auto bind = SDL_GL_ExtensionSupported("GL_ARB_sampler_objects") == SDL_TRUE
                               ? reinterpret_cast<PFNGLBINDSAMPLERPROC>(SDL_GL_GetProcAddress("glBindSampler"))
                               : nullptr;
  if (bind != nullptr) bind(0, 0);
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

bool key_pressed(ImGuiKey key) { return ImGui::IsKeyPressed(key); }

void begin_padded_child(const char* name) { ImGui::BeginChild(name, {}, ImGuiChildFlags_AlwaysUseWindowPadding); }

ImTextureID texture_id(unsigned gl_name) { return gl_name; }

void exclude_glyphs(ImFontConfig& config, const ImWchar* ranges) { config.GlyphExcludeRanges = ranges; }

float font_size(const ImFont& font) { return font.LegacySize; }

// Glyphs are uploaded as they are first drawn.
void upload_fonts() {}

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

void configure() {}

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

bool key_pressed(ImGuiKey key) { return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key)); }

void begin_padded_child(const char* name) {
  ImGui::BeginChild(name, {}, false, ImGuiWindowFlags_AlwaysUseWindowPadding);
}

ImTextureID texture_id(unsigned gl_name) { return reinterpret_cast<ImTextureID>(static_cast<std::uintptr_t>(gl_name)); }

// A font draws only the ranges that it was loaded with.
void exclude_glyphs(ImFontConfig& /*config*/, const ImWchar* /*ranges*/) {}

float font_size(const ImFont& font) { return font.FontSize; }

void upload_fonts() {
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
}

void derive_colours(ImGuiStyle& /*style*/) {}

#endif

}  // namespace gridwright::editor::compat
