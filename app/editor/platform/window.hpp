#pragma once

#include <memory>
#include <string>

#include "engine/base/result.hpp"
#include "engine/render/image.hpp"

struct SDL_Window;

namespace gridwright::editor {

class Input;

/// The one window, with its OpenGL and ImGui contexts.
class Window {
 public:
  /// An empty size means one that suits the screen.
  static Result<std::unique_ptr<Window>> open(Size size);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  Size size() const;
  /// The scale of text and controls that suits the screen.
  static double natural_scale();
  void set_title(const std::string& title);
  void set_icon(Image icon);

  static void begin_frame(const Input& input);
  /// After ImGui::Render.
  void render() const;
  /// What `render` drew. Call before `present`.
  Image capture() const;
  void present() const;

  /// Ends a wait for input. Safe from any thread.
  static void wake();
  static std::string read_clipboard();
  static void write_clipboard(const std::string& text);

 private:
  Window() = default;

  SDL_Window* window_ = nullptr;
  void* context_ = nullptr;
  std::string title_;
};

}  // namespace gridwright::editor
