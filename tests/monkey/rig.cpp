#include "tests/monkey/rig.hpp"

#include <SDL.h>
#include <fmt/format.h>
#include <imgui_internal.h>

#include <filesystem>

#include "app/editor/workspace/file_actions.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "tests/monkey/guarded_memory.hpp"
#include "tests/monkey/sandbox.hpp"
#include "tests/support/cases.hpp"

namespace gridwright::testing {
namespace {

constexpr float kFrameSeconds = 1.0F / 30;

SDL_Event event_of(std::uint32_t type) {
  SDL_Event event{};
  event.type = type;
  // Every kind of event that has a window keeps it in the same place.
  if (type != SDL_DROPFILE) event.window.windowID = SDL_GetWindowID(SDL_GL_GetCurrentWindow());
  return event;
}

void push_key(SDL_Keycode code, unsigned modifiers, bool is_down, bool is_repeat = false) {
  SDL_Event event = event_of(is_down ? SDL_KEYDOWN : SDL_KEYUP);
  event.key.repeat = is_repeat ? 1 : 0;
  event.key.keysym.sym = code;
  event.key.keysym.scancode = SDL_GetScancodeFromKey(code);
  event.key.keysym.mod = static_cast<std::uint16_t>(modifiers);
  SDL_PushEvent(&event);
}

/// Takes them off the front of a chord.
unsigned take_modifiers(std::string& chord) {
  unsigned modifiers = 0;
  for (const auto& [prefix, bit] :
       {std::pair("Ctrl+", KMOD_LCTRL), std::pair("Alt+", KMOD_LALT), std::pair("Shift+", KMOD_LSHIFT)}) {
    if (!chord.starts_with(prefix)) continue;
    chord.erase(0, std::string_view(prefix).size());
    modifiers |= static_cast<unsigned>(bit);
  }
  return modifiers;
}

}  // namespace

Rig::Rig() {
  setenv("SDL_VIDEODRIVER", "offscreen", 1);
  setenv("LP_NUM_THREADS", "0", 1);
  guard_imgui_memory();
  window_ = must(editor::Window::open(kUsualSize));
  // A tiling window manager takes no notice of the least size.
  SDL_SetWindowMinimumSize(SDL_GL_GetCurrentWindow(), 1, 1);
  SDL_SetWindowSize(SDL_GL_GetCurrentWindow(), kUsualSize.width, kUsualSize.height);
  ImGuiContextHook clock;
  clock.Type = ImGuiContextHookType_NewFramePre;
  clock.Callback = [](ImGuiContext* context, ImGuiContextHook* /*hook*/) { context->IO.DeltaTime = kFrameSeconds; };
  ImGui::AddContextHook(ImGui::GetCurrentContext(), &clock);
  start();
}

Rig::~Rig() {
  application_.reset();
  editor_.reset();
  // Before the window goes, as the graphics driver loses memory of its own when it is unloaded.
  Sandbox::check_for_leaks();
}

void Rig::start() {
  const std::string home = std::filesystem::current_path();
  editor_.emplace(editor::Host{home + "/.config", home + "/.state", editor::Window::read_clipboard,
                               editor::Window::write_clipboard},
                  standard_catalog());
  application_.emplace(*window_, *editor_);
  editor::offer_recovery(*editor_);
  idle(3);
}

void Rig::restart() {
  Sandbox::note("restart");
  editor_->shut_down();
  if (ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup)) editor::compat::close_popups();
  ImGui::ClearActiveID();
  application_.reset();
  editor_.reset();
  start();
}

bool Rig::frame() { return application_->step(now_ += static_cast<double>(kFrameSeconds)); }

void Rig::idle(int frames) {
  for (int i = 0; i < frames; ++i) frame();
}

void Rig::settle() {
  for (int i = 0; i < 3; ++i) {
    editor_->settle();
    frame();
  }
}

void Rig::finish_input(const std::string& description) {
  Sandbox::note(fmt::format("{} {}", ++inputs_, printable(description)));
  while (frame()) {
  }
}

void Rig::point(ImVec2 place) {
  pointer_ = place;
  SDL_Event event = event_of(SDL_MOUSEMOTION);
  event.motion.x = static_cast<int>(place.x);
  event.motion.y = static_cast<int>(place.y);
  SDL_PushEvent(&event);
  finish_input(fmt::format("point {} {}", event.motion.x, event.motion.y));
}

void Rig::push_button(Button button, bool is_down) {
  SDL_Event event = event_of(is_down ? SDL_MOUSEBUTTONDOWN : SDL_MOUSEBUTTONUP);
  event.button.button = static_cast<std::uint8_t>(button);
  event.button.x = static_cast<int>(pointer_.x);
  event.button.y = static_cast<int>(pointer_.y);
  SDL_PushEvent(&event);
  finish_input(fmt::format("{} button {}", is_down ? "press" : "release", static_cast<int>(button)));
}

void Rig::press(Button button) { push_button(button, true); }
void Rig::release(Button button) { push_button(button, false); }

void Rig::wheel(float across, float down) {
  SDL_Event event = event_of(SDL_MOUSEWHEEL);
  event.wheel.x = static_cast<int>(event.wheel.preciseX = across);
  event.wheel.y = static_cast<int>(event.wheel.preciseY = -down);
  SDL_PushEvent(&event);
  finish_input(fmt::format("wheel {} {}", across, down));
}

void Rig::key(const std::string& chord, bool is_repeat) {
  std::string name = chord;
  const unsigned modifiers = take_modifiers(name) | held_;
  const SDL_Keycode code = name == "Enter" ? SDL_Keycode{SDLK_RETURN} : SDL_GetKeyFromName(name.c_str());
  push_key(code, modifiers, true, is_repeat);
  push_key(code, held_, false);
  finish_input((is_repeat ? "repeat " : "key ") + chord);
}

void Rig::hold(const std::string& keys) {
  std::string rest = keys;
  held_ = take_modifiers(rest);
  push_key(SDLK_LSHIFT, held_, (held_ & KMOD_LSHIFT) != 0);
  const bool holds_space = rest == "Space";
  if (std::exchange(is_space_held_, holds_space) != holds_space) push_key(SDLK_SPACE, held_, holds_space);
  finish_input("hold " + keys);
}

void Rig::type(const std::string& text) {
  // As an input method sends it: a key with no name, and then pieces of whole characters.
  push_key(SDLK_UNKNOWN, 0, true);
  for (std::string_view rest = text; !rest.empty();) {
    std::size_t length = std::min<std::size_t>(rest.size(), SDL_TEXTINPUTEVENT_TEXT_SIZE - 1);
    while (length < rest.size() && (static_cast<unsigned char>(rest[length]) & 0xC0U) == 0x80U) --length;
    SDL_Event event = event_of(SDL_TEXTINPUT);
    rest.copy(event.text.text, length);
    SDL_PushEvent(&event);
    rest.remove_prefix(length);
  }
  push_key(SDLK_UNKNOWN, 0, false);
  finish_input("type " + text);
}

void Rig::resize(Size size) {
  SDL_SetWindowSize(SDL_GL_GetCurrentWindow(), size.width, size.height);
  finish_input(fmt::format("resize {} {}", size.width, size.height));
}

void Rig::drop(const std::string& path) {
  SDL_Event event = event_of(SDL_DROPFILE);
  event.drop.file = SDL_strdup(path.c_str());
  SDL_PushEvent(&event);
  finish_input("drop " + path);
}

void Rig::lose_focus() {
  for (const SDL_WindowEventID kind :
       {SDL_WINDOWEVENT_LEAVE, SDL_WINDOWEVENT_FOCUS_LOST, SDL_WINDOWEVENT_FOCUS_GAINED}) {
    SDL_Event event = event_of(SDL_WINDOWEVENT);
    event.window.event = static_cast<std::uint8_t>(kind);
    SDL_PushEvent(&event);
  }
  finish_input("lose focus");
}

void Rig::close_window() {
  SDL_Event event = event_of(SDL_QUIT);
  SDL_PushEvent(&event);
  finish_input("close the window");
}

void Rig::click(ImVec2 place, Button button) {
  point(place);
  press(button);
  release(button);
}

void Rig::click(const std::string& control, Button button) {
  const Value* found = report()["controls"].find(control);
  if (found == nullptr) throw std::runtime_error("no control " + control + " among " + to_json(report()["controls"]));
  click(place_of(*found), button);
  idle(3);
}

ImVec2 Rig::place_of(const Value& control) {
  return {static_cast<float>(control.items()[0].number()), static_cast<float>(control.items()[1].number())};
}

ImVec2 Rig::place_of(Vec2 point_on_board) const {
  const Value& board = report()["board"];
  const Vec2 pixels = point_on_board * board.items().at(2).number();
  return place_of(board) + ImVec2(static_cast<float>(pixels.x), static_cast<float>(pixels.y));
}

}  // namespace gridwright::testing
