#pragma once

#include "app/editor/ui/board_view.hpp"
#include "app/editor/workspace/overview.hpp"
#include "engine/debug/screen_history.hpp"

namespace gridwright::editor {

/// Below this many pixels a cell, the board is drawn as one picture and per-cell overlays are left out.
inline constexpr float kLeastDetailedZoom = 12;

/// An Overview that is kept on the graphics card.
class OverviewTexture {
 public:
  OverviewTexture(int longest_side, int most_cell_pixels) : overview_(longest_side, most_cell_pixels) {}

  /// `board` is shown in place of the level's.
  void draw(const BoardView& view, const Level& level, const Board& board, Scene& scene);

 private:
  Overview overview_;
  Texture texture_;
};

/// The level that is showing: draws it, and turns the pointer into panning, zooming and the use of tools.
class Canvas {
 public:
  /// Fills what is left of the current window.
  void draw(Ui& ui);

 private:
  /// Cells in reading order, kept until their source changes.
  struct SortedCells {
    std::uint64_t revision = 0;
    std::vector<Cell> cells;
  };

  static void steer(Ui& ui, ImVec2 first, ImVec2 size, bool is_hovered, bool is_panning);
  void use_tool(Ui& ui, const BoardView& view, bool is_hovered) const;
  void draw_board(Ui& ui, const BoardView& view, const Level& level);
  /// The board and all that lies on it, within `screen` if there is one.
  void draw_scene(Ui& ui, const BoardView& view, const Level& level, std::optional<Screen> screen);
  void draw_selection(Ui& ui, const BoardView& view);
  void draw_preview(Ui& ui, const BoardView& view);
  void draw_minimap(Ui& ui, const BoardView& view, const Level& level);
  static std::optional<std::pair<ImVec2, ImVec2>> minimap_place(const Ui& ui, const BoardView& view, Size board);

  OverviewTexture picture_{2048, 8};
  OverviewTexture miniature_{256, 4};
  ScreenHistory screens_;
  SortedCells selected_;
  SortedCells previewed_;
  bool is_panning_ = false;
  bool is_in_minimap_ = false;
};

/// The cells of an entity that is on the board.
Box covered_by(const World& world, Entity entity);
/// The art of a cell as it is shown: of the game if one is being played, else of `level`. Call after `draw_board`.
const CellArt& shown_art(Ui& ui, const Level& level, Cell cell);
/// The level's board with its machines settled, once the review has caught up with it.
const Board& shown_board(const Ui& ui, const Level& level);

/// Those that the settings have on.
void draw_overlays(Ui& ui, const BoardView& view, const Level& level);
/// On the whole board: the lines between a `flickscreen`'s screens, and the screen that a player would see.
void draw_screens(Ui& ui, const BoardView& view, const Level& level, std::optional<Screen> current);
void draw_resize_preview(Ui& ui, const BoardView& view, const ResizePlan& plan);
/// Everything that play adds: the marked entity, the figures along the top, and the result. Handles clicks too.
void draw_play(Ui& ui, const BoardView& view, bool is_hovered);
/// The counters and what is carried, along the top of the board. Returns where they end.
float draw_figures(Ui& ui, const BoardView& view);
/// Inside a turn: the cells of the rule that has just fired or is about to, and the intents. Says whether one has.
bool draw_rule_marks(Ui& ui, const BoardView& view, const Timeline& timeline);
/// The card that says how a game ended, and what to do next.
void draw_ending(Ui& ui, const BoardView& view, const Timeline& timeline);

}  // namespace gridwright::editor
