#include "engine/render/sprite_orientation.hpp"

#include <algorithm>

#include "engine/level/traits.hpp"
#include "engine/rules/collision.hpp"

namespace gridwright {

std::optional<Offset> facing_of(const Piece& piece) {
  for (const Piece::Component& component : piece.components) {
    const Field* field = component.schema->find("facing");
    if (field == nullptr || field->type != FieldType::choice) continue;
    const auto* name = std::ranges::find(kFacingNames, piece.value(component, *field).text());
    if (name != kFacingNames.end()) return kDirections.at(static_cast<std::size_t>(name - kFacingNames.begin()));
  }
  return std::nullopt;
}

Orientation sprite_orientation(const Piece& piece) {
  if (const Traits* traits = find_traits(piece, &Traits::orientation)) return traits->orientation(piece);
  const Offset ahead = facing_of(piece).value_or(kRight);
  // Half a turn would stand it on its head.
  return ahead == kLeft ? kFlipHorizontal : Orientation{ahead, kClockwise(ahead)};
}

Size span_of(const Piece& piece) {
  const Footprint footprint = piece.get<Footprint>().value_or(Footprint{1, 1});
  return {footprint.width, footprint.height};
}

}  // namespace gridwright
