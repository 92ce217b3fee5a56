#pragma once

#include "app/editor/ui/thumbnails.hpp"

namespace gridwright::editor {

/// What fills the window while nothing is open.
class StartScreen {
 public:
  void draw(Ui& ui);

 private:
  void draw_campaign(Ui& ui);
  void draw_card(Ui& ui, std::size_t place, ImVec2 size);

  Thumbnails thumbnails_;
  std::size_t pictures_shown_ = 0;  ///< A few more in each frame, so that the window does not wait for them all.
};

}  // namespace gridwright::editor
