#pragma once

#include <memory>
#include <string>

#include "app/editor/platform/input.hpp"
#include "app/editor/platform/window.hpp"
#include "app/editor/shell/shell.hpp"

namespace gridwright::editor {

/// The editor in its window. It draws only when something has happened, and sleeps otherwise.
class Application {
 public:
  /// Both must outlive it.
  Application(Window& window, Editor& editor);

  /// Until the designer quits. With `report_path`, writes where every control is and what is showing whenever it has
  /// caught up with its input, for tests that drive it from outside.
  void run(const std::string& report_path = "");
  /// Waits for the background, and returns the window as it then looks.
  Image screenshot();

  /// Builds one frame, without rendering it. Split from `render` for benchmarks.
  void build_frame();
  void render();

  /// For tests in this process: one frame of `run`, with no waiting or rendering. Returns whether input is left.
  bool step(double now);
  /// Where the controls were in that frame.
  const Value& report() const { return ui_.report; }

 private:
  bool on_key(const std::string& chord, bool is_repeat);
  bool on_key_in_field(const std::string& chord, bool is_repeat);
  /// One frame's share. Returns whether the editor has news of its own.
  bool take_input(double now);
  void answer_input();
  void act_on_requests();
  void write_report(const std::string& path);

  Window* window_;
  Editor* editor_;
  Input input_;
  Ui ui_;
  Shell shell_;
  std::pair<bool, float> look_{false, 0};  ///< The theme and the scale in force.
  std::vector<std::string> dropped_;
  bool close_asked_ = false;
  int hold_frames_ = 0;
  std::size_t dialogs_before_ = 0;      ///< Before this frame's input.
  std::optional<double> next_picture_;  ///< When an animated sprite in view goes on to its next frame.
  double last_shown_ = 0;
  int pings_ = 0;  ///< Presses of the Pause key, by which a test knows that its earlier input has been handled.
};

/// The whole editor program. A game can call it from its own main with its own catalog and style.
int run_editor(int argc, const char* const* argv, const Catalog& catalog, const Style& style = standard_style());

}  // namespace gridwright::editor
