#include "app/editor/solving/must_use.hpp"

#include <algorithm>

#include "app/editor/model/layers.hpp"
#include "app/editor/model/specs.hpp"
#include "engine/level/design_marks.hpp"
#include "engine/rules/basics.hpp"

namespace gridwright::editor {
namespace {

Selection markable(const Document& document) {
  Selection pieces = document.selection();
  std::erase_if(pieces, [&](Spot spot) {
    const Piece& piece = document.piece(spot);
    return (layer_of(piece) == Layer::terrain || piece.has<Agent>()) && !piece.has<MustUse>();
  });
  return pieces.empty() ? document.selection() : pieces;
}

}  // namespace

bool has_must_use(const Piece& piece) {
  return piece.has<MustUse>() ||
         std::ranges::any_of(piece.held, [](const Piece::Holding& holding) { return has_must_use(holding.piece); });
}

bool is_selection_must_use(const Document& document) {
  const Selection spots = markable(document);
  return !spots.empty() && std::ranges::all_of(spots, [&](Spot spot) { return document.piece(spot).has<MustUse>(); });
}

void toggle_must_use(Document& document) {
  const bool unmarks = is_selection_must_use(document);
  const auto change = unmarks ? remove_component : add_component;
  document.edit(unmarks ? "Unmark as must-use" : "Mark as must-use", [&](Draft& draft) {
    for (const Spot spot : markable(document)) {
      edit_spec(draft.level, spot,
                [&](EntitySpec& spec) { change(spec, document.resolver().prefab(spec.prefab), schema_of<MustUse>()); });
    }
  });
}

}  // namespace gridwright::editor
