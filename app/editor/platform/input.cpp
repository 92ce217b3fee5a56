#include "app/editor/platform/input.hpp"

#include <algorithm>
#include <cctype>
#include <utility>

#include "app/editor/platform/imgui_text.hpp"

namespace gridwright::editor {
namespace {

std::string key_name(const SDL_Keysym& key, const KeyLayout& layout) {
  if (key.scancode >= SDL_SCANCODE_LCTRL && key.scancode <= SDL_SCANCODE_RGUI) return "";
  // Caps Lock and the like may have been put anywhere.
  const bool types = key.sym > ' ' && key.sym != SDLK_DELETE && (key.sym & SDLK_SCANCODE_MASK) == 0;
  if (const auto name = layout.name_at(SDL_GetScancodeName(key.scancode)); name && types) return *name;
  if (key.sym == SDLK_RETURN || key.sym == SDLK_KP_ENTER) return "Enter";
  if (key.sym == SDLK_KP_PLUS) return "+";
  if (key.sym == SDLK_KP_MINUS) return "-";
  return SDL_GetKeyName(key.sym);
}

/// The key as a US keyboard would send it, since ImGui knows Ctrl+C and the like only by those codes.
SDL_Event as_us_key(SDL_Event event, const KeyLayout& layout) {
  SDL_Keysym& key = event.key.keysym;
  if (!layout.name_at(SDL_GetScancodeName(key.scancode))) return event;
  const std::string name = key_name(key, layout);
  key.scancode = SDL_GetScancodeFromName(name.c_str());
  if (name.size() == 1) key.sym = std::tolower(name.front());
  return event;
}

bool is_motion(const SDL_Event& event) { return event.type == SDL_MOUSEMOTION; }

}  // namespace

std::string chord_of(const SDL_Keysym& key, const KeyLayout& layout) {
  const std::string name = key_name(key, layout);
  if (name.empty()) return "";
  const auto held = [&](unsigned mask, const char* prefix) { return std::string((key.mod & mask) != 0 ? prefix : ""); };
  return held(KMOD_CTRL, "Ctrl+") + held(KMOD_LALT, "Alt+") + held(KMOD_SHIFT, "Shift+") + name;
}

void Input::read_layout() {
  std::map<std::string, std::string> printed;
  for (const auto& [first, last] :
       {std::pair(SDL_SCANCODE_A, SDL_SCANCODE_0), std::pair(SDL_SCANCODE_MINUS, SDL_SCANCODE_SLASH)}) {
    for (int code = first; code <= last; ++code) {
      const auto place = static_cast<SDL_Scancode>(code);
      if (place != SDL_SCANCODE_NONUSHASH)
        printed[SDL_GetScancodeName(place)] = SDL_GetKeyName(SDL_GetKeyFromScancode(place));
    }
  }
  layout_ = KeyLayout(std::move(printed));
  knows_layout_ = true;
}

bool Input::types_at(std::size_t place) const {
  return place + 1 < waiting_.size() && waiting_[place].type == SDL_KEYDOWN &&
         (waiting_[place].key.keysym.mod & KMOD_CTRL) == 0 && waiting_[place + 1].type == SDL_TEXTINPUT;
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
  if (!knows_layout_) read_layout();
  bool moved = false;
  bool typed = false;
  while (!waiting_.empty()) {
    const SDL_Event event = waiting_.front();
    // ImGui must see the pointer arrive before it sees what is done there.
    if (moved && (event.type == SDL_MOUSEBUTTONDOWN || event.type == SDL_MOUSEBUTTONUP || event.type == SDL_KEYDOWN))
      return;
    // A field must take its text before a shortcut, a click or a request to close can act on it.
    if (typed && event.type != SDL_KEYUP && event.type != SDL_TEXTINPUT && !types_at(0)) return;
    const bool types = types_at(0);
    waiting_.pop_front();
    typed = typed || event.type == SDL_TEXTINPUT;
    moved = moved || is_motion(event);
    const bool is_key = event.type == SDL_KEYDOWN || event.type == SDL_KEYUP;
    if (is_key ? handle_key(event, types, handlers) : handle(event, handlers)) return;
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
    case SDL_KEYMAPCHANGED: read_layout(); break;
    case SDL_TEXTINPUT:
      // Outside the Latin alphabet, a letter is sent as text even with Ctrl.
      if (key_was_used_ || (modifiers_ & KMOD_CTRL) != 0) return false;
      ImGui::GetIO().AddInputCharactersUTF8(to_imgui_text(event.text.text).c_str());
      return waiting_.empty() || waiting_.front().type != SDL_KEYUP;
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
  return false;
}

bool Input::handle_key(const SDL_Event& event, bool types, const Handlers& handlers) {
  const bool is_down = event.type == SDL_KEYDOWN;
  const bool modifiers_changed = std::exchange(modifiers_, event.key.keysym.mod) != event.key.keysym.mod;
  if (event.key.keysym.sym == SDLK_SPACE) space_held_ = is_down;
  if (is_down) read_layout();  // Not every system says when it changes.
  const std::string chord = chord_of(event.key.keysym, layout_);
  if (is_down) key_was_used_ = !chord.empty() && handlers.key(chord, event.key.repeat != 0);
  if (is_down && key_was_used_) return true;
  // An input method sends text with no key before it.
  if (!is_down && (waiting_.empty() || waiting_.front().type != SDL_TEXTINPUT)) key_was_used_ = false;
  // A key that types a character needs no frame of its own, which keeps fast typing from falling behind.
  if (const SDL_Event key = as_us_key(event, layout_); !types) ImGui_ImplSDL2_ProcessEvent(&key);
  const bool is_editing_key = chord.size() > 1 && !chord.starts_with("Shift+");
  return !types && (is_down || modifiers_changed || is_editing_key);
}

}  // namespace gridwright::editor
