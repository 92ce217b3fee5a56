#include "app/editor/platform/input.hpp"

#include <algorithm>
#include <utility>

namespace gridwright::editor {
namespace {

std::string key_name(const SDL_Keysym& key) {
  if (key.scancode >= SDL_SCANCODE_LCTRL && key.scancode <= SDL_SCANCODE_RGUI) return "";
  if (key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_0) return SDL_GetScancodeName(key.scancode);
  // On a Cyrillic or Greek layout no key has a Latin letter, so the key's place stands in for it.
  const bool is_foreign = key.sym > 0x24F && (key.sym & SDLK_SCANCODE_MASK) == 0;
  if (is_foreign && key.scancode >= SDL_SCANCODE_A && key.scancode <= SDL_SCANCODE_Z)
    return SDL_GetScancodeName(key.scancode);
  if (key.sym == SDLK_RETURN || key.sym == SDLK_KP_ENTER) return "Enter";
  if (key.sym == SDLK_KP_PLUS) return "+";
  if (key.sym == SDLK_KP_MINUS) return "-";
  return SDL_GetKeyName(key.sym);
}

bool is_motion(const SDL_Event& event) { return event.type == SDL_MOUSEMOTION; }

}  // namespace

std::string chord_of(const SDL_Keysym& key) {
  const std::string name = key_name(key);
  if (name.empty()) return "";
  const auto held = [&](unsigned mask, const char* prefix) { return std::string((key.mod & mask) != 0 ? prefix : ""); };
  return held(KMOD_CTRL, "Ctrl+") + held(KMOD_LALT, "Alt+") + held(KMOD_SHIFT, "Shift+") + name;
}

bool Input::wait(int milliseconds) {
  SDL_Event event;
  if (waiting_.empty() && milliseconds > 0 && SDL_WaitEventTimeout(&event, milliseconds) != 0)
    waiting_.push_back(event);
  while (SDL_PollEvent(&event) != 0) waiting_.push_back(event);
  return !waiting_.empty();
}

void Input::feed(const Handlers& handlers) {
  wheel_ = {};
  bool moved = false;
  while (!waiting_.empty()) {
    const SDL_Event event = waiting_.front();
    // ImGui must see the pointer arrive before it sees what is done there.
    if (moved && (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP || event.type == SDL_KEYDOWN))
      return;
    waiting_.pop_front();
    moved = moved || is_motion(event);
    if (handle(event, handlers)) return;
  }
}

bool Input::handle(const SDL_Event& event, const Handlers& handlers) {
  switch (event.type) {
    case SDL_QUIT: handlers.close_asked(); return true;
    case SDL_DROPFILE:
      handlers.file_dropped(event.drop.file);
      SDL_free(event.drop.file);
      return true;
    case SDL_MOUSEMOTION:
      pointer_ = {static_cast<float>(event.motion.x), static_cast<float>(event.motion.y)};
      return false;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: {
      constexpr std::array<int, 3> kButtons{SDL_BUTTON_LEFT, SDL_BUTTON_RIGHT, SDL_BUTTON_MIDDLE};
      const auto index = static_cast<std::size_t>(std::ranges::find(kButtons, event.button.button) - kButtons.begin());
      if (index < buttons_.size()) buttons_[index] = event.type == SDL_MOUSEBUTTONDOWN;
      pointer_ = {static_cast<float>(event.button.x), static_cast<float>(event.button.y)};
      return true;
    }
    case SDL_MOUSEWHEEL: wheel_ = {wheel_.x + event.wheel.preciseX, wheel_.y + event.wheel.preciseY}; break;
    case SDL_KEYDOWN:
    case SDL_KEYUP: return handle_key(event, handlers);
    case SDL_TEXTINPUT:
      if (key_was_used_) return false;
      break;
    case SDL_WINDOWEVENT:
      if (event.window.event == SDL_WINDOWEVENT_LEAVE && !buttons_[0] && !buttons_[1] && !buttons_[2])
        pointer_ = {-1e6F, -1e6F};
      if (event.window.event == SDL_WINDOWEVENT_FOCUS_LOST) {
        modifiers_ = 0;
        space_held_ = false;
      }
      break;
    default: break;
  }
  ImGui_ImplSDL2_ProcessEvent(&event);
  return event.type == SDL_TEXTINPUT && (waiting_.empty() || waiting_.front().type != SDL_KEYUP);
}

bool Input::handle_key(const SDL_Event& event, const Handlers& handlers) {
  const bool is_down = event.type == SDL_KEYDOWN;
  const bool modifiers_changed = std::exchange(modifiers_, event.key.keysym.mod) != event.key.keysym.mod;
  if (event.key.keysym.sym == SDLK_SPACE) space_held_ = is_down;
  const std::string chord = chord_of(event.key.keysym);
  if (is_down) key_was_used_ = !chord.empty() && handlers.key(chord, event.key.repeat != 0);
  if (is_down && key_was_used_) return true;
  // A key that types a character needs no frame of its own, which keeps fast typing from falling behind.
  const bool types = is_down && !waiting_.empty() && waiting_.front().type == SDL_TEXTINPUT;
  if (!types) ImGui_ImplSDL2_ProcessEvent(&event);
  const bool is_editing_key = chord.size() > 1 && !chord.starts_with("Shift+");
  return !types && (is_down || modifiers_changed || is_editing_key);
}

}  // namespace gridwright::editor
