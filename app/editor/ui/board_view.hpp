#pragma once

#include <bit>
#include <string>

#include "app/editor/ui/ui.hpp"

namespace gridwright::editor {

/// Draws in cells onto an ImGui draw list.
struct BoardView {
  ImDrawList* list = nullptr;
  SpriteAtlas* atlas = nullptr;
  ImVec2 origin;   ///< Where the board's top left corner is on the screen.
  float zoom = 1;  ///< Pixels a cell.

  ImVec2 at(Vec2 point) const {
    return {origin.x + static_cast<float>(point.x) * zoom, origin.y + static_cast<float>(point.y) * zoom};
  }
  ImVec2 corner(Cell cell) const { return at({static_cast<double>(cell.x), static_cast<double>(cell.y)}); }
  ImVec2 centre(Cell cell) const { return at({cell.x + 0.5, cell.y + 0.5}); }
  Vec2 point(ImVec2 screen) const { return {(screen.x - origin.x) / zoom, (screen.y - origin.y) / zoom}; }
  /// The cells of a board within the draw list's clipping. `last` is before `first` if there are none.
  Box visible(Size board) const;

  /// `shift` is in cells.
  void draw(const DrawItem& item, Cell cell, float opacity = 1, Vec2 shift = {}) const;
  void draw(const DrawList& items, Cell cell, float opacity = 1) const;
  void fill(Box box, ImU32 colour) const {
    list->AddRectFilled(corner(box.first), corner(box.last + Offset{1, 1}), colour);
  }
  void frame(Box box, ImU32 colour, float thickness) const;
  /// Tints cells, given in reading order, and draws a line round them.
  void highlight(const std::vector<Cell>& cells, Size board, ImU32 tint, ImU32 line, float thickness) const;
  /// From centre to centre, stopping `inset` cells short of each, with a dark edge so that it shows on anything.
  void arrow(ImVec2 from, ImVec2 to, ImU32 colour, float thickness, float inset, bool dashed = false) const;
  /// Text on a dark plate. `anchor` says which part of it is at `place`: (0.5, 0.5) is its middle.
  void label(ImVec2 place, const std::string& words, ImU32 colour, ImVec2 anchor = {0.5F, 0.5F}) const;
};

inline ImU32 to_imgui(Rgba colour) { return IM_COL32(colour.red, colour.green, colour.blue, colour.alpha); }
inline Rgba from_imgui(ImVec4 colour) { return std::bit_cast<Rgba>(ImGui::ColorConvertFloat4ToU32(colour)); }

}  // namespace gridwright::editor
