#pragma once

#include <functional>
#include <string>
#include <vector>

#include "app/editor/commands/command.hpp"
#include "app/editor/ui/command_controls.hpp"

namespace gridwright::editor {

enum class Dock { left, left_lower, right, right_lower, bottom, rules };

/// A tab in one of the docks round the canvas. It is drawn only while a level is showing.
struct Panel {
  std::string name;
  Dock dock = Dock::right;
  Scope scope = Scope::level;
  Tip help;  ///< Of its tab.
  /// Whatever it must remember between frames, it captures.
  std::function<void(Ui&)> draw;
  /// Added to its tab's label.
  std::function<std::string(const Ui&)> badge{};
  /// Draws controls after the tabs, while it is the open one.
  std::function<void(Ui&)> header{};
  /// Runs when its tab is clicked.
  std::function<void(Editor&)> opened{};
  bool takes_column = false;  ///< While it is open, the dock under its own gives way.
  bool is_for_games = true;   ///< False if all that it edits is beyond a PuzzleScript game.
};

Panel palette_panel();
Panel decoration_panel();
Panel find_panel();
Panel view_panel();
Panel inspector_panel();
Panel level_panel();
Panel play_panel();
Panel solver_panel();
Panel analysis_panel();
Panel suggestions_panel();
Panel problems_panel();
Panel history_panel();
Panel components_panel();
Panel textures_panel();
Panel groups_panel();
Panel last_play_panel();
Panel timeline_panel();
Panel lifecycle_panel();
Panel tables_panel();
Panel entity_panel();
Panel compare_panel();
Panel why_panel();
Panel causes_panel();
Panel breakpoints_panel();
Panel watch_panel();

}  // namespace gridwright::editor
