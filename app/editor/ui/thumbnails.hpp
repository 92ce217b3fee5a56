#pragma once

#include <map>

#include "app/editor/ui/ui.hpp"

namespace gridwright::editor {

/// Small pictures of levels, each made when it is first drawn.
class Thumbnails {
 public:
  /// Call before each frame's pictures. It forgets those that are stale. Each level is drawn with its own and its
  /// project's art, and those that `are_bundled` never with a game's.
  void follow(const Ui& ui, bool are_bundled = false, SharedArt atlas = {});
  /// In the middle of a plate of this size, which is the same for all. `key` tells the level from every other.
  /// Returns the corners of the board, which sprites may overhang.
  std::pair<ImVec2, ImVec2> draw(Ui& ui, std::uint64_t key, const Level& level, ImVec2 corner, ImVec2 size);

 private:
  SharedArt atlas_;  ///< Of the exported pack that the levels are in.
  struct Picture {
    Texture texture;
    Box frame{};  ///< The cells that it shows.
  };

  std::map<std::uint64_t, Picture> pictures_;
  std::pair<std::uint64_t, float> drawn_with_;  ///< The textures' revision and the scale.
  std::pair<float, float> plate_;
  bool are_bundled_ = false;
  bool is_resized_ = false;
};

}  // namespace gridwright::editor
