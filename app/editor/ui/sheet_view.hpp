#pragma once

#include <optional>

#include "app/editor/ui/board_view.hpp"
#include "app/editor/workspace/sheet_editor.hpp"
#include "app/editor/workspace/sheet_picture.hpp"

namespace gridwright::editor {

/// A sheet with its grid, to scroll, zoom and click on. Ctrl and the wheel zoom, and the middle button pans.
class SheetView {
 public:
  /// Fills `size`. The caller then draws its marks, and calls `end`.
  void begin(Ui& ui, const char* name, const TextureMap& map, const Sheet& sheet, ImVec2 size);
  static void end() { ImGui::EndChild(); }
  /// Side by side.
  void draw_zoom_buttons(Ui& ui, const std::string& name);

  const SheetPicture& picture() const { return picture_; }
  /// Has its images, and no map that matters.
  Painter& painter() { return painter_; }

  /// The cell under the pointer. While a button is held, the nearest.
  std::optional<Cell> pointed() const { return pointed_; }
  /// Where a press began, until its button is let go.
  std::optional<Cell> pressed() const { return pressed_; }
  /// In the frame of a press, and those in which it is dragged.
  const std::optional<SheetClick>& click() const { return click_; }

  /// The top left and bottom right of some cells on the screen.
  std::pair<ImVec2, ImVec2> place_of(Box cells) const;
  /// Nothing for a tile that the sheet lacks, or that is out of sight.
  std::optional<std::pair<ImVec2, ImVec2>> place_of(int tile) const;
  void frame(const Ui& ui, Box cells, ImU32 colour) const;

 private:
  void follow_art(const Ui& ui, const TextureMap& map, const Sheet& sheet);
  void draw_picture(const Ui& ui) const;
  void steer(Ui& ui, ImVec2 first, ImVec2 room);
  void read_pointer();

  Painter painter_;
  SheetPicture picture_;
  std::shared_ptr<Texture> texture_ = std::make_shared<Texture>();
  double next_look_at_disk_ = 0;
  BoardView view_;  ///< Its cells are the image's pixels.
  float zoom_ = 1;
  bool fits_ = true;
  int zoom_steps_ = 0;  ///< Asked for, and not yet taken.
  bool is_panning_ = false;
  std::optional<Cell> pointed_;
  std::optional<Cell> pressed_;
  std::optional<SheetClick> click_;
  Button button_ = Button::left;
  std::uint64_t gesture_ = 0;
};

/// A tile's picture, as large as fits a square.
void tile_picture(Ui& ui, const Sprite& sprite, float side);

}  // namespace gridwright::editor
