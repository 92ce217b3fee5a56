#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "app/editor/model/document.hpp"
#include "app/editor/model/layers.hpp"
#include "app/editor/model/shapes.hpp"
#include "app/editor/model/tile_stamp.hpp"
#include "engine/render/texture_map.hpp"

namespace gridwright::editor {

struct Pointer {
  Vec2 point;  ///< In cells. It may be off the board.
  bool shift = false;
  bool ctrl = false;
  bool alt = false;

  Cell cell() const;
  bool operator==(const Pointer&) const = default;
};

enum class Button { left, right };

/// A press and what has followed it. Hovering is shown as a left press that has not moved.
struct Gesture {
  Pointer start;
  Pointer previous;
  Pointer now;
  Button button = Button::left;
  double reach = 0.2;  ///< How near the pointer must be to a handle, in cells.
};

/// What is painted into a level's decoration.
struct TileBrush {
  TileStamp stamp{};
  std::size_t layer = 0;   ///< See `layer_within`.
  bool is_random = false;  ///< Each cell gets any one of the stamp's tiles.
  /// Those of the stamp, with full paths, for a level that lacks them.
  std::vector<Sheet> sheets{};
};

struct ToolOptions {
  EntitySpec brush = EntitySpec::of("wall");
  bool mirror_left_right = false;
  bool mirror_top_bottom = false;
  Layers layers;
  std::optional<Level> stamp;  ///< What is being pasted.
  bool paints_tiles = false;   ///< In place of pieces.
  TileBrush tiles;
};

/// What a gesture would do if it ended now. The preview is drawn from the very result that release commits.
struct Outcome {
  enum class Kind { paints, erases, marks };

  std::string label{};
  Kind kind = Kind::marks;
  std::vector<Cell> cells{};
  std::optional<Level> level{};
  std::optional<Selection> selection{};
  std::optional<EntitySpec> brush{};
  std::optional<std::pair<Cell, Cell>> arrow{};
  std::string hint{};                      ///< Shown beside the pointer.
  std::optional<DecorationLayer> tiles{};  ///< Only those that it lays.
  std::optional<TileBrush> tile_brush{};
};

struct ToolContext {
  const Document& document;
  const ToolOptions& options;
  /// For a tool that leaves a stroke, the level with the stroke so far. Otherwise the document's.
  const Level& so_far;
};

struct Tool {
  std::string id;
  std::string name;
  std::string help;
  std::string shortcut;
  std::string icon;
  Outcome (*apply)(const ToolContext&, const Gesture&) = nullptr;
  bool leaves_stroke = false;
  bool follows_point = false;  ///< Whether movement within a cell matters.
  bool uses_brush = false;
};

/// In the order of the toolbar.
const std::vector<Tool>& all_tools();
const Tool& find_tool(std::string_view id);

/// Paints the brush on cells and their mirror images or, with the right button, erases there. With Shift, painting
/// displaces nothing and erasing takes everything.
Outcome paint_cells(const ToolContext& context, const Gesture& gesture, std::span<const Cell> cells,
                    const std::string& label);

Tool brush_tool();
Tool eraser_tool();
Tool line_tool();
Tool rectangle_tool();
Tool outline_tool();
Tool fill_tool();
Tool picker_tool();
Tool select_tool();
Tool same_kind_tool();
Tool link_tool();
Tool vertex_tool();
/// Not on the toolbar: it is in hand while there is a stamp.
Tool stamp_tool();

/// Where the vertices of a piece's shape are on the board.
std::vector<Vec2> vertex_handles(const Piece& piece, Cell cell);

}  // namespace gridwright::editor
