#pragma once

#include <functional>
#include <optional>
#include <unordered_map>

#include "app/editor/model/shapes.hpp"
#include "app/editor/workspace/scene.hpp"

namespace gridwright::editor {

/// A whole board as one small picture, for the minimap, thumbnails and the canvas when cells are tiny. An update
/// redraws only the cells that differ.
class Overview {
 public:
  using ArtOf = std::function<const CellArt&(const Stack&)>;

  /// Cells get as many pixels as fit within `longest_side`, from 1 to `most_cell_pixels`.
  Overview(int longest_side, int most_cell_pixels) : longest_side_(longest_side), most_cell_pixels_(most_cell_pixels) {}

  /// `art_revision` changes when stacks look different. Returns the pixels that were redrawn.
  std::optional<Box> update(const Board& board, std::uint64_t art_revision, const ArtOf& art_of);
  const Image& image() const { return image_; }

 private:
  int longest_side_;
  int most_cell_pixels_;
  Board board_;
  std::uint64_t art_revision_ = 0;
  Image image_;
  std::vector<Box> wide_;  ///< What the pieces that cover several cells do.
};

}  // namespace gridwright::editor
