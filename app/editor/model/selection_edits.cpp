#include "app/editor/model/selection_edits.hpp"

#include <algorithm>

#include "app/editor/model/fragment.hpp"
#include "engine/base/text.hpp"

namespace gridwright::editor {
namespace {

bool matches(const Piece& piece, const std::string& text, FindBy by) {
  const auto has_text = [&](FindBy kind, const std::string& name) {
    return (by == FindBy::anything || by == kind) && !name.empty() && contains_ignoring_case(name, text);
  };
  return has_text(FindBy::prefab, piece.prefab) || has_text(FindBy::id, piece.id) ||
         std::ranges::any_of(
             piece.components,
             [&](const Piece::Component& each) { return has_text(FindBy::component, each.schema->name); }) ||
         std::ranges::any_of(piece.held, [&](const Piece::Holding& each) { return matches(each.piece, text, by); });
}

}  // namespace

Selection editable_part(const Document& document, const Selection& selection, const Layers& layers) {
  Selection spots = selection;
  std::erase_if(spots, [&](Spot spot) { return !layers.can_edit(document.piece(spot)); });
  return spots;
}

void shift_entities(const Document& document, Draft& draft, const Selection& selection, Offset offset, bool duplicate,
                    const Layers& layers) {
  const Selection spots = editable_part(document, selection, layers);
  if (spots.empty()) return;
  const Box box = bounds_of(spots);
  const Cell corner = corner_within(box.first + offset, box.size(), draft.level.size());
  draft.selection = spots;
  if (corner == box.first) return;
  if (!duplicate) remove_entities(document, draft, spots);
  place_fragment(document, draft, copy_fragment(document, spots), corner,
                 duplicate ? Arrival::duplicated : Arrival::moved, layers);
}

void move_selection(Document& document, Offset offset, const Layers& layers) {
  document.edit("Move",
                [&](Draft& draft) { shift_entities(document, draft, document.selection(), offset, false, layers); });
}

void duplicate_selection(Document& document, const Layers& layers) {
  if (document.selection().empty()) return;
  const Box box = bounds_of(document.selection());
  const auto [width, height] = box.size();
  const std::array<Offset, 4> beside{{{width, 0}, {0, height}, {-width, 0}, {0, -height}}};
  const Size board = document.level().size();
  const auto* fits = std::ranges::find_if(
      beside, [&](Offset offset) { return board.contains(box.first + offset) && board.contains(box.last + offset); });
  const Offset offset = fits != beside.end() ? *fits : Offset{1, 1};
  document.edit("Duplicate",
                [&](Draft& draft) { shift_entities(document, draft, document.selection(), offset, true, layers); });
}

void delete_selection(Document& document, const Layers& layers) {
  document.edit("Delete", [&](Draft& draft) {
    remove_entities(document, draft, editable_part(document, document.selection(), layers));
  });
}

bool reorient_selection(Document& document, Orientation orientation, const std::string& label, const Layers& layers) {
  const Selection spots = editable_part(document, document.selection(), layers);
  if (spots.empty()) return true;
  const Box box = bounds_of(spots);
  const Level fragment = reoriented(copy_fragment(document, spots), orientation, document.resolver().catalog());
  const Size size = fragment.size();
  const Size board = document.level().size();
  if (size.width > board.width || size.height > board.height) return false;
  const Offset centring{(box.size().width - size.width) / 2, (box.size().height - size.height) / 2};
  document.edit(label, [&](Draft& draft) {
    remove_entities(document, draft, spots);
    place_fragment(document, draft, fragment, corner_within(box.first + centring, size, board), Arrival::moved, layers);
  });
  return true;
}

Selection select_where(const Document& document, const Layers& layers,
                       const std::function<bool(const Piece&)>& wanted) {
  Selection found;
  std::unordered_map<const void*, std::vector<std::size_t>> by_stack;
  document.level().board.each_stack([&](Cell cell, const Stack& stack) {
    const auto [entry, is_new] = by_stack.try_emplace(stack.identity());
    for (std::size_t i = 0; is_new && i < stack.size(); ++i) {
      const Piece& piece = document.piece({cell, i});
      if (layers.can_edit(piece) && wanted(piece)) entry->second.push_back(i);
    }
    for (const std::size_t index : entry->second) found.push_back({cell, index});
  });
  return found;
}

Selection find_entities(const Document& document, const std::string& text, FindBy by) {
  return select_where(document, {}, [&](const Piece& piece) { return matches(piece, text, by); });
}

}  // namespace gridwright::editor
