#include "app/editor/model/resizing.hpp"

#include <cmath>

#include "app/editor/model/game_maps.hpp"
#include "app/editor/model/selection_edits.hpp"

namespace gridwright::editor {
namespace {

/// The board's cell that the middle of a layer's cell is on.
Cell cell_under(const DecorationLayer& layer, Cell cell) {
  return {static_cast<int>(std::floor(layer.offset.x + (cell.x + 0.5) * layer.step.x)),
          static_cast<int>(std::floor(layer.offset.y + (cell.y + 0.5) * layer.step.y))};
}

/// Tiles go with the cells that they are on. A layer with another grid than the board's is shifted as a whole.
void resize_layer(DecorationLayer& layer, Size old, Size size, Offset shift) {
  const bool is_backdrop = layer.repeats_x || layer.repeats_y;
  const bool moves_tiles = layer.step == Vec2{1, 1} && !is_backdrop;
  TileGrid kept;
  layer.tiles.each([&](Cell cell, Tile tile) {
    const Cell under = cell_under(layer, cell);
    if (is_backdrop || !old.contains(under) || size.contains(under + shift))
      kept.set(moves_tiles ? cell + shift : cell, tile);
  });
  layer.tiles = std::move(kept);
  if (!moves_tiles) layer.offset = layer.offset + Vec2{static_cast<double>(shift.x), static_cast<double>(shift.y)};
}

}  // namespace

void resize(Level& level, Size size, Offset shift, const Stack& bare) {
  const Board old = std::exchange(level.board, Board(size));
  level.board.fill(bare);
  for (DecorationLayer& layer : level.decoration) resize_layer(layer, old.size(), size, shift);
  for (const Cell cell :
       box_cells({Cell{} + shift, Cell{old.size().width - 1, old.size().height - 1} + shift}, size, true)) {
    level.board.set(cell, old.at(cell + -shift));
  }
  for (PlacedSpec& stray : level.off_board) {
    stray.at = stray.at + shift;
    if (size.contains(stray.at)) level.board.add(stray.at, stray.spec);
  }
  std::erase_if(level.off_board, [&](const PlacedSpec& stray) { return size.contains(stray.at); });
}

Selection cut_by(const Document& document, const ResizePlan& plan) {
  const Offset shift = plan.shift(document.level().size());
  Selection cut = select_where(document, {}, std::not_fn(is_ground));
  std::erase_if(cut, [&](Spot spot) { return plan.size.contains(spot.cell + shift); });
  return cut;
}

void resize(Document& document, const ResizePlan& plan) {
  document.edit("Resize", [&](Draft& draft) {
    const Offset shift = plan.shift(draft.level.size());
    resize(draft.level, plan.size, shift, bare_cell(document));
    for (Spot& spot : draft.selection) spot.cell = spot.cell + shift;
  });
}

std::optional<Box> content_box(const Document& document) {
  const Stack floor = bare_cell(document);
  std::optional<Box> box;
  document.level().board.each_stack([&](Cell cell, const Stack& stack) {
    if (stack != floor) box = box.value_or(Box{cell, cell}).including(cell);
  });
  for (const DecorationLayer& layer : document.level().decoration) {
    if (layer.repeats_x || layer.repeats_y) continue;
    layer.tiles.each([&](Cell cell, Tile /*tile*/) {
      const Cell under = cell_under(layer, cell);
      if (document.level().size().contains(under)) box = box.value_or(Box{under, under}).including(under);
    });
  }
  return box;
}

void crop_to_content(Document& document) {
  const std::optional<Box> box = content_box(document);
  if (!box) return;
  document.edit("Crop to content", [&](Draft& draft) {
    resize(draft.level, box->size(), Cell{} - box->first);
    draft.selection.clear();
  });
}

}  // namespace gridwright::editor
