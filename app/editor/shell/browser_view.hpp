#pragma once

#include <map>

#include "app/editor/ui/ui.hpp"

namespace gridwright::editor {

/// The browser's levels as cards, each with a thumbnail and its verdict.
class BrowserView {
 public:
  void draw(Ui& ui);

 private:
  void draw_card(Ui& ui, std::size_t index, ImVec2 size);
  const Texture& thumbnail(Ui& ui, const Browser::Entry& entry, int side);

  std::map<std::uint64_t, Texture> thumbnails_;  ///< By entry.
  std::pair<std::uint64_t, float> drawn_with_;   ///< The textures' revision and the scale.
};

}  // namespace gridwright::editor
