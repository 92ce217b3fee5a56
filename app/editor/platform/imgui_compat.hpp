#pragma once

// Everything that differs between Dear ImGui 1.86 and 1.92 belongs in this header and its source.

#include <SDL.h>
#include <imgui.h>

#include <array>
#include <string>
#include <string_view>

#if IMGUI_VERSION_NUM >= 19200
#define GRIDWRIGHT_NEW_IMGUI 1
#elif IMGUI_VERSION_NUM >= 18600 && IMGUI_VERSION_NUM < 18700
#define GRIDWRIGHT_NEW_IMGUI 0
#else
#error "The editor needs Dear ImGui 1.86, or 1.92 or later. -DGRIDWRIGHT_EDITOR=OFF builds the rest without it."
#endif

#if !GRIDWRIGHT_NEW_IMGUI
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>
#elif __has_include(<imgui_impl_sdl2.h>)
#include <imgui_impl_opengl3.h>
#include <imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl2.h>
#endif

namespace gridwright::editor::compat {

#if GRIDWRIGHT_NEW_IMGUI
inline constexpr ImGuiKey kKeypadEnter = ImGuiKey_KeypadEnter;
inline constexpr ImGuiTreeNodeFlags kAllowOverlap = ImGuiTreeNodeFlags_AllowOverlap;
#else
inline constexpr ImGuiKey kKeypadEnter = ImGuiKey_KeyPadEnter;
inline constexpr ImGuiTreeNodeFlags kAllowOverlap = ImGuiTreeNodeFlags_AllowItemOverlap;
#endif

/// Call once the context and the backends are made.
void configure();
/// In place of ImGui::NewFrame.
void new_frame();

/// The backend reads the pointer as it is now, which may be several clicks ahead of the events handled so far.
void set_input(ImVec2 pointer, const std::array<bool, 3>& buttons, unsigned modifiers);
bool key_pressed(ImGuiKey key);
/// Without keyboard navigation, ImGui does not close a menu on Escape.
void close_popups();
/// Those that were opened from the popup being drawn.
void close_inner_popups();
/// The id of the control that is held or typed in, or 0.
ImGuiID active_control();
/// For a text editor of our own: says in each frame that it has the keyboard, and where an input method should appear.
void want_text_input(ImVec2 caret, float line_height);
/// The characters that were typed for this frame, as UTF-8.
std::string take_typed_text();
/// Of text drawn at the cursor. 0 if it is not wrapped.
float wrap_width();
/// Hides the text, the cursor and the selection of fields. Returns how many colours to pop.
int push_blank_field();

/// A child window that fills the room left, with padding but no border.
void begin_padded_child(const char* name);

ImTextureID texture_id(unsigned gl_name);

/// Keeps a font from drawing these characters, even though they are not in the ranges that it was loaded with.
void exclude_glyphs(ImFontConfig& config, const ImWchar* ranges);
/// The size that it was loaded at.
float font_size(const ImFont& font);
/// Lets the font that was added last take the glyphs that it lacks from the system's fonts.
void add_system_glyphs(ImFont& font);
void upload_fonts();
/// Says that this text is about to be drawn.
void need_glyphs(std::string_view text);
/// Whether the fonts must be loaded again, between frames, for some text to get its glyphs.
bool lacks_glyphs();
/// Colours the parts that 1.86 does not have like their nearest relatives.
void derive_colours(ImGuiStyle& style);

}  // namespace gridwright::editor::compat
