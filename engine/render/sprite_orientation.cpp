#include "engine/render/sprite_orientation.hpp"

#include <algorithm>

#include "engine/level/traits.hpp"
#include "engine/rules/collision.hpp"

namespace gridwright {

std::optional<Offset> facing_of(const Piece& piece) {
  for (const Piece::Component& component : piece.components) {
    const Field* field = component.schema->find("facing");
    if (field == nullptr || field->type != FieldType::choice) continue;
    const auto name = std::ranges::find(kFacingNames, piece.value(component, *field).text());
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

Affine sprite_place(Size pixels, Size cell, Size span, std::optional<Vec2> pivot, Offset shift) {
  const Vec2 size{1.0 * pixels.width, 1.0 * pixels.height};
  // The pixels across and down all the cells covered. A sprite that was not drawn for them is stretched to them.
  Vec2 whole{1.0 * cell.width, 1.0 * cell.height};
  if (cell.area() == 0) {
    whole = {size.x, size.x == size.y ? size.y : size.x * span.height / span.width};
  } else if (size.x >= whole.x * span.width && size.y >= whole.y * span.height) {
    whole = {whole.x * span.width, whole.y * span.height};
  }
  const Vec2 foot = pivot.value_or(Vec2{size.x / 2, size.y});
  return {
      {(shift.x - foot.x) / whole.x, 0.5 + (shift.y - foot.y) / whole.y}, {size.x / whole.x, 0}, {0, size.y / whole.y}};
}

}  // namespace gridwright
