#pragma once

#include <functional>
#include <vector>

#include "app/editor/panels/panel.hpp"

namespace gridwright::editor {

/// In the order of their tabs.
std::vector<Panel> make_panels();

/// The panels in their docks, with splitters between. Sizes and open tabs are kept in the settings.
class Docks {
 public:
  /// Lays the docks out within a rectangle of the screen, and returns the corners of what is left in the middle.
  std::pair<ImVec2, ImVec2> draw(Ui& ui, ImVec2 first, ImVec2 last);

 private:
  std::vector<Panel*> panels_in(const Ui& ui, Dock dock);
  /// Asking for one of the debugger's panels opens it.
  bool is_only_playing(Ui& ui) const;
  /// The Play panel alone.
  std::pair<ImVec2, ImVec2> draw_beside_game(Ui& ui, ImVec2 first, ImVec2 last);
  void draw_dock(Ui& ui, Dock dock, ImVec2 first, ImVec2 last);
  void draw_column(Ui& ui, Dock upper, Dock lower, double& lower_height, ImVec2 first, ImVec2 last);

  std::vector<Panel> panels_ = make_panels();
};

}  // namespace gridwright::editor
