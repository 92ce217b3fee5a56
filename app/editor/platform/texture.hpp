#pragma once

#include <imgui.h>

#include <array>
#include <deque>
#include <unordered_map>

#include "app/editor/model/shapes.hpp"
#include "engine/render/sprite_bank.hpp"

namespace gridwright::editor {

/// An image on the graphics card. It must go before the window does.
class Texture {
 public:
  Texture() = default;
  Texture(const Texture&) = delete;
  Texture& operator=(const Texture&) = delete;
  ~Texture();

  /// With `smaller_copies`, each half the size of the last, it stays smooth when drawn small. Drawn large, its pixels
  /// are squares unless `is_smooth`.
  void allocate(Size size, int smaller_copies = 0, bool is_smooth = false);
  void write(const Image& image, Cell corner = {}, int copy = 0) const;
  /// Shows the image, of which only `changed` differs from the last if the size is the same.
  void show(const Image& image, Box changed);
  void show(const Image& image) { show(image, {{}, {image.size.width - 1, image.size.height - 1}}); }

  ImTextureID id() const;
  Size size() const { return size_; }

 private:
  unsigned name_ = 0;
  Size size_;
};

/// Sprites packed into a few textures, so that a board is drawn in a few calls.
class SpriteAtlas {
 public:
  struct Place {
    ImTextureID texture = {};
    ImVec2 first;
    ImVec2 last;
  };

  /// At its own size. Unless `is_smooth`, it is enlarged as pixel art.
  const Place& find(const Sprite& sprite, bool is_smooth = false);
  /// Call between frames. Starts afresh once many sprites have come and gone.
  void tidy();

 private:
  /// Pages that are filled row by row.
  struct Pages {
    std::deque<Texture> textures;
    std::deque<Texture> whole;  ///< One for each sprite that is too large to share a page.
    std::unordered_map<Sprite, Place> places;
    Cell next;
    int row_height = 0;
  };

  static Place add(Pages& pages, const Image& sprite, bool is_smooth);

  std::array<Pages, 2> pages_;  ///< Crisp, then smooth.
};

}  // namespace gridwright::editor
