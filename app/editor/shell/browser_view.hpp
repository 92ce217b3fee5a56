#pragma once

#include "app/editor/ui/thumbnails.hpp"

namespace gridwright::editor {

/// The browser's levels as cards, each with a thumbnail and its verdict.
class BrowserView {
 public:
  void draw(Ui& ui);

 private:
  void draw_card(Ui& ui, std::size_t index, ImVec2 size);

  Thumbnails thumbnails_;
};

}  // namespace gridwright::editor
