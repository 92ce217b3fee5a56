#pragma once

#include <memory>
#include <optional>

#include "app/editor/shell/application.hpp"

namespace gridwright::testing {

/// The real editor in this process, on a window that no screen shows and a clock that only frames move. Input goes
/// through SDL's queue, and frames are built but not rasterised. It is for use in a Sandbox, whose log gets every
/// input.
class Rig {
 public:
  static constexpr Size kUsualSize{1440, 900};
  enum class Button { left = 1, middle = 2, right = 3 };

  Rig();
  Rig(const Rig&) = delete;
  Rig& operator=(const Rig&) = delete;
  ~Rig();

  editor::Editor& editor() { return *editor_; }
  /// Ends the editor, which is a crash to it unless it is quitting, and starts another on the same folders.
  void restart();

  // Each of these is one input, and returns when the editor has taken it.
  void point(ImVec2 place);
  void press(Button button);
  void release(Button button);
  void wheel(float across, float down);
  /// A stroke of a key, as the table of commands names it.
  void key(const std::string& chord, bool is_repeat = false);
  /// "Ctrl+", "Alt+" and "Shift+" in any mix, and "Space". They stay down until the next call.
  void hold(const std::string& keys);
  void type(const std::string& text);
  void resize(Size size);
  void drop(const std::string& path);
  void lose_focus();
  void close_window();

  void click(ImVec2 place, Button button = Button::left);
  /// Throws if no control has that name.
  void click(const std::string& control, Button button = Button::left);
  void idle(int frames);
  /// Waits for the background, and for the window to show the result.
  void settle();

  int inputs() const { return inputs_; }
  /// What `Ui::mark` and the others reported in the last frame.
  const Value& report() const { return application_->report(); }
  static ImVec2 place_of(const Value& control);
  ImVec2 place_of(Vec2 point_on_board) const;

 private:
  void start();
  void finish_input(const std::string& description);
  bool frame();
  void push_button(Button button, bool is_down);

  std::unique_ptr<editor::Window> window_;
  std::optional<editor::Editor> editor_;
  std::optional<editor::Application> application_;
  ImVec2 pointer_;
  unsigned held_ = 0;
  bool is_space_held_ = false;
  double now_ = 1;
  int inputs_ = 0;
};

}  // namespace gridwright::testing
