#pragma once

#include "app/editor/ui/thumbnails.hpp"

namespace gridwright::editor {

/// What fills the window while nothing is open.
class StartScreen {
 public:
  void draw(Ui& ui);

 private:
  void draw_recent(Ui& ui);
  void draw_example_game(Ui& ui);
  void draw_campaign(Ui& ui);
  void draw_card(Ui& ui, std::size_t place, ImVec2 size);

  std::map<std::string, std::string> project_names_;  ///< By recent path. Empty for what is no project.
  Thumbnails example_picture_;
  Thumbnails thumbnails_;
  std::size_t pictures_shown_ = 0;  ///< A few more in each frame, so that the window does not wait for them all.
};

}  // namespace gridwright::editor
