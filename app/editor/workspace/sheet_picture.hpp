#pragma once

#include <optional>
#include <vector>

#include "engine/render/sprite_bank.hpp"
#include "engine/render/texture_map.hpp"

namespace gridwright::editor {

/// A sheet as one picture to click on: its image or, for a collection, its tiles side by side.
class SheetPicture {
 public:
  /// Returns whether the image is another than before.
  bool follow(SpriteBank& sprites, const TextureMap& map, const Sheet& sheet);

  /// Empty if there is an error.
  const Image& image() const { return image_; }
  const std::optional<Error>& error() const { return error_; }
  Size grid() const { return grid_; }

  /// The part of the image that a cell of the grid takes.
  Region region(Cell cell) const;
  /// The cell that a pixel is in, or else the nearest.
  Cell cell_near(Vec2 pixel) const;
  std::optional<int> tile_at(Cell cell) const;
  std::optional<Cell> cell_of(int tile) const;
  /// Its own size, which in a collection it may not be shown at.
  Size pixels_of(Cell cell) const;

 private:
  struct Member {
    int number = 0;
    Size pixels{};
    Size shown{};
  };

  void gather(SpriteBank& sprites, const TextureMap& map);

  Sheet sheet_;  ///< With full paths.
  Image image_;
  std::optional<Error> error_;
  Size grid_;
  Size slot_{1, 1};
  int margin_ = 0;
  int spacing_ = 0;
  std::vector<Member> members_;  ///< Of a collection, by number.
};

}  // namespace gridwright::editor
