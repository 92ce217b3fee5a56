#pragma once

#include <optional>

#include "app/editor/workspace/scene.hpp"

namespace gridwright::editor {

/// A whole board as one small picture, for the minimap, thumbnails and the canvas when cells are tiny. An update
/// redraws only what is near the cells that differ. On a very large board, terrain has no edges and no variants.
class Overview {
 public:
  /// Cells get as many pixels as fit within `longest_side`, from 1 to `most_cell_pixels`.
  Overview(int longest_side, int most_cell_pixels) : longest_side_(longest_side), most_cell_pixels_(most_cell_pixels) {}

  /// `board` is shown in place of the level's. Returns the pixels that were redrawn.
  std::optional<Box> update(const Level& level, const Board& board, Scene& scene);
  const Image& image() const { return image_; }
  /// The cells that the image shows: the board, and what its sprites overhang.
  Box frame() const { return frame_; }
  static Box frame_of(const Level& level, Scene& scene);

 private:
  class Redrawing;

  int longest_side_;
  int most_cell_pixels_;
  Board board_;
  std::vector<DecorationLayer> decoration_;
  std::uint64_t art_revision_ = 0;
  Box frame_;
  int reach_ = 0;  ///< How far from its cell anything that has been drawn reaches.
  Image image_;
};

}  // namespace gridwright::editor
