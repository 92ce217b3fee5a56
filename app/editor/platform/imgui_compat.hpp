#pragma once

// Everything that differs between versions of Dear ImGui belongs in this header. It is written for 1.86.

#include <SDL.h>
#include <backends/imgui_impl_opengl3.h>
#include <backends/imgui_impl_sdl.h>
#include <imgui.h>

#include <array>
#include <cstdint>

namespace gridwright::editor::compat {

inline ImTextureID texture_id(unsigned gl_name) {
  return reinterpret_cast<ImTextureID>(static_cast<std::uintptr_t>(gl_name));
}

inline bool key_pressed(ImGuiKey key) { return ImGui::IsKeyPressed(ImGui::GetKeyIndex(key)); }

/// The backend reads the pointer as it is now, which may be several clicks ahead of the events handled so far.
inline void set_input(ImVec2 pointer, const std::array<bool, 3>& buttons, unsigned modifiers) {
  ImGuiIO& io = ImGui::GetIO();
  io.MousePos = pointer;
  for (std::size_t i = 0; i < buttons.size(); ++i) io.MouseDown[i] = buttons[i];
  io.KeyCtrl = (modifiers & KMOD_CTRL) != 0;
  io.KeyShift = (modifiers & KMOD_SHIFT) != 0;
  io.KeyAlt = (modifiers & KMOD_LALT) != 0;
}

/// Without keyboard navigation, ImGui does not close a menu on Escape.
void close_popups();

inline void upload_fonts() {
  ImGui_ImplOpenGL3_DestroyFontsTexture();
  ImGui_ImplOpenGL3_CreateFontsTexture();
}

}  // namespace gridwright::editor::compat
