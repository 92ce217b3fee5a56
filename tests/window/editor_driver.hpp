#pragma once

#include <memory>
#include <string>
#include <vector>

#include "engine/base/value.hpp"
#include "engine/level/level.hpp"
#include "tests/support/process.hpp"

namespace gridwright::testing {

/// The real editor on an X server of its own, worked by xdotool. Every call returns once the editor has handled it.
/// Controls are found by the names that `Ui::mark` gives them. Whatever goes wrong throws, which fails the test.
class EditorDriver {
 public:
  static constexpr int kLeft = 1;
  static constexpr int kMiddle = 2;
  static constexpr int kRight = 3;
  static constexpr int kWheelUp = 4;

  /// Also after `kill`, with the same settings and recovery files.
  void start(const std::vector<std::string>& arguments = {});
  void kill();
  /// For an editor that has been told to quit. Returns its exit status.
  int wait_for_exit();

  /// xdotool's key names, separated by spaces: "ctrl+s", "Right Right".
  void keys(const std::string& names);
  void type(const std::string& text);
  void point_at(const std::string& control);
  void click(const std::string& control, int button = kLeft);
  /// `held` is a key to hold down meanwhile.
  void click(Cell cell, int button = kLeft, const std::string& held = "");
  void drag(Cell from, Cell to, int button = kLeft, const std::string& held = "");
  /// In cells, to any fraction.
  void drag(Vec2 from, Vec2 to, int button = kLeft, const std::string& held = "");
  void drag(const std::string& from_control, const std::string& to_control);
  /// In a sheet's picture, by its pixels.
  void drag_in(const std::string& view, Vec2 from, Vec2 to);
  /// Clicks a field, replaces its text and presses Enter.
  void fill(const std::string& control, const std::string& text);
  /// Runs xdotool and does not wait for the editor.
  void xdotool(const std::vector<std::string>& arguments) const;

  /// Gives the X server a keyboard layout, with setxkbmap's arguments.
  void set_layout(const std::vector<std::string>& arguments) const;

  /// What the editor last reported: see Application::write_report.
  const Value& report() const { return report_; }
  bool has(const std::string& control) const { return report_["controls"].find(control) != nullptr; }
  /// For what the background works out, such as the verdict.
  void wait_for(const std::string& key, const Value& value);

  /// Saves the level that is showing as a new file in `folder`, through the dialog, and reads it back.
  Level save_and_load();

  TemporaryFolder folder;
  bool offers_guide = false;
  std::vector<std::string> program{built_path("gridwright-editor")};

 private:
  using Words = std::vector<std::string>;

  Words move_to(const std::string& control) const;
  Words move_to(Vec2 point, const std::string& view = "board") const;
  void gesture(const Words& from, const Words& to, int button, const std::string& held);
  void perform(const Words& arguments);
  void read_report();

  VirtualDisplay display_;
  std::unique_ptr<Process> editor_;
  Value report_;
  int pings_ = 0;
  int saves_ = 0;
};

}  // namespace gridwright::testing
