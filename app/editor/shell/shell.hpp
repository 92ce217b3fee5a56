#pragma once

#include "app/editor/canvas/canvas.hpp"
#include "app/editor/dialogs/dialog_view.hpp"
#include "app/editor/project/project_view.hpp"
#include "app/editor/shell/browser_view.hpp"
#include "app/editor/shell/docks.hpp"
#include "app/editor/shell/start_screen.hpp"

namespace gridwright::editor {

/// The whole window's contents.
class Shell {
 public:
  /// Between ImGui's new frame and its rendering.
  void draw(Ui& ui);

 private:
  void draw_middle(Ui& ui, ImVec2 first, ImVec2 last);
  void draw_tabs(Ui& ui);

  Docks docks_;
  Canvas canvas_;
  BrowserView browser_;
  ProjectView project_;
  StartScreen start_screen_;
  DialogView dialogs_;
};

}  // namespace gridwright::editor
