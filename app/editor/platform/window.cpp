#include "app/editor/platform/window.hpp"

#include <SDL_opengl.h>

#include <algorithm>

#include "app/editor/platform/desktop.hpp"
#include "app/editor/platform/input.hpp"

namespace gridwright::editor {
namespace {

constexpr Size kUsualSize{1440, 900};
constexpr Size kLeastSize{800, 520};

Size screen_size() {
  SDL_Rect bounds{0, 0, kUsualSize.width, kUsualSize.height};
  SDL_GetDisplayUsableBounds(0, &bounds);
  return {bounds.w, bounds.h};
}

Error failure(const std::string& what) { return {"", "", what + ": " + SDL_GetError()}; }

}  // namespace

Result<std::unique_ptr<Window>> Window::open(Size size) {
  // A signal then ends the editor at once, and what was unsaved is in the recovery files.
  SDL_SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
  SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
  SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
  // Or Windows would hide the list from which Chinese and Japanese are typed.
  SDL_SetHint(SDL_HINT_IME_SHOW_UI, "1");
  if (SDL_Init(SDL_INIT_VIDEO) != 0) return failure("cannot open a display");
  std::unique_ptr<Window> opened(new Window());
  // SDL falls back on a driver that shows nothing, where the editor would seem to hang.
  const std::string driver = SDL_GetCurrentVideoDriver();
  if ((driver == "offscreen" || driver == "dummy") && SDL_getenv("SDL_VIDEODRIVER") == nullptr) {
    return Error{"", "", "there is no display; the gridwright command works without one"};
  }

  SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
  SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 2);
  SDL_GL_SetAttribute(SDL_GL_DEPTH_SIZE, 0);
  const auto scaled = [](int length) { return static_cast<int>(length * natural_scale()); };
  if (size.area() == 0) size = {scaled(kUsualSize.width), scaled(kUsualSize.height)};
  const Size screen = screen_size();
  opened->window_ =
      SDL_CreateWindow("Gridwright", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, std::min(size.width, screen.width),
                       std::min(size.height, screen.height), SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
  if (opened->window_ == nullptr) return failure("cannot open a window");
  fit_to_display(opened->window_);
  SDL_SetWindowMinimumSize(opened->window_, kLeastSize.width, kLeastSize.height);
  opened->context_ = SDL_GL_CreateContext(opened->window_);
  if (opened->context_ == nullptr) return failure("cannot start OpenGL 3.2");
  SDL_GL_SetSwapInterval(1);

  ImGui::CreateContext();
  ImGuiIO& io = ImGui::GetIO();
  io.IniFilename = nullptr;
  io.ConfigDragClickToInputText = true;
  io.ConfigInputTextCursorBlink = false;  // Blinking would need frames while idle.
  ImGui_ImplSDL2_InitForOpenGL(opened->window_, opened->context_);
  ImGui_ImplOpenGL3_Init("#version 150");
  compat::configure();
  ImGui_ImplOpenGL3_NewFrame();
  return opened;
}

Window::~Window() {
  if (context_ != nullptr) {
    ImGui_ImplOpenGL3_Shutdown();
    ImGui_ImplSDL2_Shutdown();
    ImGui::DestroyContext();
    SDL_GL_DeleteContext(context_);
  }
  if (window_ != nullptr) SDL_DestroyWindow(window_);
  SDL_Quit();
}

Size Window::size() const {
  Size size;
  SDL_GetWindowSize(window_, &size.width, &size.height);
  return size;
}

double Window::natural_scale() {
  SDL_Window* window = SDL_GL_GetCurrentWindow();
  return display_scale(window != nullptr ? SDL_GetWindowDisplayIndex(window) : 0);
}

void Window::set_title(const std::string& title) {
  if (std::exchange(title_, title) != title) SDL_SetWindowTitle(window_, title.c_str());
}

void Window::set_icon(Image icon) {
  SDL_Surface* surface = SDL_CreateRGBSurfaceWithFormatFrom(icon.pixels.data(), icon.size.width, icon.size.height, 32,
                                                            icon.size.width * 4, SDL_PIXELFORMAT_RGBA32);
  SDL_SetWindowIcon(window_, surface);
  SDL_FreeSurface(surface);
}

void Window::begin_frame(const Input& input) {
  ImGui_ImplOpenGL3_NewFrame();
  ImGui_ImplSDL2_NewFrame();
  input.apply();
  compat::new_frame();
}

void Window::render() const {
  const ImVec4 background = ImGui::GetStyleColorVec4(ImGuiCol_WindowBg);
  glViewport(0, 0, size().width, size().height);
  glClearColor(background.x, background.y, background.z, 1);
  glClear(GL_COLOR_BUFFER_BIT);
  ImGui_ImplOpenGL3_RenderDrawData(ImGui::GetDrawData());
}

Image Window::capture() const {
  Image image(size());
  for (int y = 0; y < image.size.height; ++y) {
    glReadPixels(0, image.size.height - 1 - y, image.size.width, 1, GL_RGBA, GL_UNSIGNED_BYTE, &image.at({0, y}));
  }
  for (Rgba& pixel : image.pixels) pixel.alpha = 255;
  return image;
}

void Window::present() const { SDL_GL_SwapWindow(window_); }

void Window::wake() {
  SDL_Event event{};
  event.type = SDL_USEREVENT;
  SDL_PushEvent(&event);
}

std::string Window::read_clipboard() {
  const std::unique_ptr<char, void (*)(void*)> text(SDL_GetClipboardText(), SDL_free);
  return text ? text.get() : "";
}

void Window::write_clipboard(const std::string& text) { SDL_SetClipboardText(text.c_str()); }

}  // namespace gridwright::editor
