#include "app/editor/model/resizing.hpp"

#include "app/editor/model/selection_edits.hpp"

namespace gridwright::editor {

void resize(Level& level, Size size, Offset shift) {
  const Board old = std::exchange(level.board, make_level(size).board);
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
    resize(draft.level, plan.size, shift);
    for (Spot& spot : draft.selection) spot.cell = spot.cell + shift;
  });
}

std::optional<Box> content_box(const Document& document) {
  const Stack floor({EntitySpec::of("floor")});
  std::optional<Box> box;
  document.level().board.each_stack([&](Cell cell, const Stack& stack) {
    if (stack != floor) box = box.value_or(Box{cell, cell}).including(cell);
  });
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
