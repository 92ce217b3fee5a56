#include "app/editor/tools/tile_tools.hpp"

#include <algorithm>
#include <cstdlib>

#include "app/editor/model/decorating.hpp"

namespace gridwright::editor {
namespace {

constexpr int kLongestStamp = 256;

const DecorationLayer& painted_layer(const Level& level, const TileBrush& brush) {
  static const DecorationLayer first;
  return level.decoration.empty() ? first : level.decoration[layer_within(level, brush.layer)];
}

Cell cell_in_layer(const DecorationLayer& layer, const Pointer& pointer) {
  const Vec2 point = pointer.point - layer.offset;
  return Pointer{{point.x / layer.step.x, point.y / layer.step.y}}.cell();
}

/// Lays tiles, or erases them, in the layer being painted and in the mirror images of their cells.
class TileStroke {
 public:
  TileStroke(const ToolContext& context, const Gesture& gesture)
      : start(tile_cell(context.so_far, context.options.tiles, gesture.start)),
        previous(tile_cell(context.so_far, context.options.tiles, gesture.previous)),
        now(tile_cell(context.so_far, context.options.tiles, gesture.now)),
        layer(painted_layer(context.so_far, context.options.tiles)),
        extent(layer_extent(layer, context.so_far.size())),
        context_(&context),
        brush_(&context.options.tiles),
        erases_(gesture.button == Button::right),
        laid_(layer) {
    laid_.tiles = {};
    for (const Tile tile : brush_->stamp.tiles) {
      if (brush_->is_random && !tile.empty()) choices_.push_back(tile);
    }
  }

  /// Of what one click lays.
  Size stamp_size() const {
    return erases_ || brush_->is_random || brush_->stamp.empty() ? Size{1, 1} : brush_->stamp.size;
  }

  /// The whole stamp, with its middle on a cell.
  void stamp(Cell middle) {
    const Size size = stamp_size();
    const Cell corner = middle + Offset{-(size.width - 1) / 2, -(size.height - 1) / 2};
    for (unsigned i = 0; i < size.area(); ++i) lay(corner + (size.cell(i) - Cell{}), corner);
  }

  /// One cell of the pattern that the stamp makes from `corner`.
  void lay(Cell cell, Cell corner) {
    const Tile tile = erases_ ? Tile{} : tile_for(cell, corner);
    if (!erases_ && tile.empty()) return;
    const ToolOptions& options = context_->options;
    const Cell opposite{extent.width - 1 - cell.x, extent.height - 1 - cell.y};
    if (options.mirror_left_right && options.mirror_top_bottom) put(opposite, reoriented(tile, {kLeft, kUp}));
    if (options.mirror_left_right) put({opposite.x, cell.y}, reoriented(tile, kFlipHorizontal));
    if (options.mirror_top_bottom) put({cell.x, opposite.y}, reoriented(tile, kFlipVertical));
    put(cell, tile);
  }

  Outcome finish(const std::string& verb) {
    Outcome outcome{erases_ ? "Erase tiles" : verb + " tiles", erases_ ? Outcome::Kind::erases : Outcome::Kind::paints};
    if (!layer.is_visible) return {.hint = layer.name + " is hidden"};
    if (!erases_ && brush_->stamp.empty()) return {.hint = "Take tiles from a sheet in the Tiles panel"};
    for (const Sheet& sheet : brush_->sheets) {
      if (!erases_ && context_->so_far.membership && art_with_sheet(context_->so_far, sheet.name) == nullptr)
        return {.hint = "This project has no sheet named " + sheet.name};
    }
    outcome.hint = layer.name.empty() ? "Tiles" : "Tiles: " + layer.name;
    if (layer.offset == Vec2{} && layer.step == Vec2{1, 1}) outcome.cells = std::move(cells_);
    if (!has_changed_) return outcome;
    Level& level = outcome.level.emplace(context_->so_far);
    if (level.decoration.empty()) add_decoration_layer(level, 0);
    level.decoration[layer_within(level, brush_->layer)].tiles = layer.tiles;
    if (erases_) return outcome;
    // With no project to keep its art, a level must carry it.
    for (const Sheet& sheet : brush_->sheets) {
      if (!level.membership) keep_sheet(level, sheet);
    }
    outcome.tiles = std::move(laid_);
    return outcome;
  }

  const Cell start;
  const Cell previous;
  const Cell now;
  DecorationLayer layer;
  const Size extent;

 private:
  Tile tile_for(Cell cell, Cell corner) const {
    if (choices_.empty()) return brush_->stamp.at(cell - corner);
    // By the cell and the revision, so that the preview is what a click lays, and the next stroke differs.
    std::uint64_t mixed = context_->document.revision();
    for (const int part : {cell.x, cell.y, 0}) {
      mixed = (mixed + static_cast<std::uint32_t>(part)) * 0x9e3779b97f4a7c15ULL;
      mixed ^= mixed >> 29U;
    }
    return choices_[mixed % choices_.size()];
  }

  void put(Cell cell, Tile tile) {
    // An import may have left tiles off the board, which can still be erased.
    if (!extent.contains(cell) && !erases_) return;
    if (extent.contains(cell)) cells_.push_back(cell);
    if (!erases_) laid_.tiles.set(cell, tile);
    if (layer.tiles.at(cell) == tile) return;
    layer.tiles.set(cell, tile);
    has_changed_ = true;
  }

  const ToolContext* context_;
  const TileBrush* brush_;
  bool erases_;
  DecorationLayer laid_;
  std::vector<Tile> choices_;
  std::vector<Cell> cells_;
  bool has_changed_ = false;
};

Outcome brush_tiles(const ToolContext& context, const Gesture& gesture) {
  TileStroke stroke(context, gesture);
  // A drag lays whole stamps side by side, where one on each cell would smear.
  const Size size = stroke.stamp_size();
  const auto snapped = [](int from, int to, int length) {
    const int moved = to - from + (length - 1) / 2;
    return from + (moved - (moved % length + length) % length);
  };
  std::optional<Cell> last;
  for (const Cell cell : line_cells(stroke.previous, stroke.now)) {
    const Cell middle{snapped(stroke.start.x, cell.x, size.width), snapped(stroke.start.y, cell.y, size.height)};
    if (std::exchange(last, middle) != middle) stroke.stamp(middle);
  }
  return stroke.finish("Paint");
}

Outcome erase_tiles(const ToolContext& context, const Gesture& gesture) {
  Gesture erasing = gesture;
  erasing.button = Button::right;
  return brush_tiles(context, erasing);
}

Outcome line_of_tiles(const ToolContext& context, const Gesture& gesture) {
  TileStroke stroke(context, gesture);
  const Size size = stroke.stamp_size();
  std::optional<Cell> last;
  for (const Cell cell : line_cells(stroke.start, stroke.now)) {
    if (last && std::abs(cell.x - last->x) < size.width && std::abs(cell.y - last->y) < size.height) continue;
    stroke.stamp(cell);
    last = cell;
  }
  return stroke.finish("Line of");
}

template <bool kFilled>
Outcome rectangle_of_tiles(const ToolContext& context, const Gesture& gesture) {
  TileStroke stroke(context, gesture);
  const Box box = Box::between(stroke.start, stroke.now);
  for (const Cell cell : box_cells(box, stroke.extent, kFilled)) stroke.lay(cell, box.first);
  return stroke.finish(kFilled ? "Rectangle of" : "Outline of");
}

Outcome fill_tiles(const ToolContext& context, const Gesture& gesture) {
  TileStroke stroke(context, gesture);
  const Tile wanted = stroke.layer.tiles.at(stroke.now);
  const auto is_alike = [&](Cell cell) { return stroke.layer.tiles.at(cell) == wanted; };
  for (const Cell cell : flooded_cells(stroke.now, stroke.extent, is_alike)) stroke.lay(cell, {});
  return stroke.finish("Fill with");
}

/// From the layer being painted or, where that is bare, from the top one that is not.
Outcome pick_tiles(const ToolContext& context, const Gesture& gesture) {
  const Level& level = context.so_far;
  if (level.decoration.empty()) return {.hint = "No tiles to pick"};
  std::vector<std::size_t> order = drawing_order(level);
  order.push_back(layer_within(level, context.options.tiles.layer));
  std::ranges::reverse(order);
  for (const std::size_t number : order) {
    const DecorationLayer& layer = level.decoration[number];
    if (!layer.is_visible) continue;
    const Cell from = cell_in_layer(layer, gesture.start);
    const Offset drag = cell_in_layer(layer, gesture.now) - from;
    const Box box = Box::between(from, from + Offset{std::clamp(drag.x, 1 - kLongestStamp, kLongestStamp - 1),
                                                     std::clamp(drag.y, 1 - kLongestStamp, kLongestStamp - 1)});
    TileBrush brush{TileStamp::cut_from(layer.tiles, box), number, context.options.tiles.is_random};
    if (brush.stamp.empty()) continue;
    for (const Tile tile : brush.stamp.tiles) {
      const std::string& name = tile.sheet.text();
      const TextureMap* art = art_with_sheet(level, name);
      if (art != nullptr && std::ranges::count(brush.sheets, name, &Sheet::name) == 0)
        brush.sheets.push_back(portable(*art, *art->find_sheet(name)));
    }
    return {.cells = box_cells(Box::between(gesture.start.cell(), gesture.now.cell()), level.size(), true),
            .hint = "Pick from " + layer.name,
            .tile_brush = std::move(brush)};
  }
  return {.hint = "No tiles to pick"};
}

}  // namespace

const Tool* find_tile_tool(std::string_view id) {
  const auto like = [](const char* tool_id, const char* name, decltype(Tool::apply) apply, const char* help) {
    Tool tool = find_tool(tool_id);
    tool.name = name;
    tool.help = help;
    tool.apply = apply;
    return tool;
  };
  static const std::vector<Tool> tools{
      like("brush", "Tile brush", brush_tiles, "Left paints tiles and right erases. Alt+drag picks. X, Y and Z turn."),
      like("eraser", "Tile eraser", erase_tiles, "Takes tiles from the chosen layer, and leaves the pieces."),
      like("line", "Line of tiles", line_of_tiles, "Drag to paint a straight line. The right button erases one."),
      like("rectangle", "Rectangle of tiles", rectangle_of_tiles<true>,
           "Drag to repeat the stamp in a rectangle. The right button erases one."),
      like("outline", "Outline of tiles", rectangle_of_tiles<false>, "Drag to paint the edge of a rectangle."),
      like("fill", "Fill with tiles", fill_tiles, "Paints all connected cells that have the same tile, or none."),
      like("picker", "Tile picker", pick_tiles, "Click or drag to take tiles from the board as the stamp."),
  };
  const auto found = std::ranges::find(tools, id, &Tool::id);
  return found != tools.end() ? &*found : nullptr;
}

Cell tile_cell(const Level& level, const TileBrush& brush, const Pointer& pointer) {
  return cell_in_layer(painted_layer(level, brush), pointer);
}

}  // namespace gridwright::editor
