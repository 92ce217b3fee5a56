#pragma once

#include <optional>

#include "app/editor/model/document.hpp"
#include "app/editor/model/shapes.hpp"

namespace gridwright::editor {

/// A resize that is being chosen.
struct ResizePlan {
  Size size;
  Offset anchor;  ///< 0 keeps the left or top edge, 1 the middle, 2 the right or bottom edge.

  /// How far the old content moves.
  Offset shift(Size old_size) const {
    return {(size.width - old_size.width) * anchor.x / 2, (size.height - old_size.height) * anchor.y / 2};
  }
};

/// New cells get floor. Entities that were off the board come onto it if they now can.
void resize(Level& level, Size size, Offset shift, const Stack& bare = Stack({EntitySpec::of("floor")}));

/// The entities, other than ground, that a resize would cut off.
Selection cut_by(const Document& document, const ResizePlan& plan);
void resize(Document& document, const ResizePlan& plan);

/// The box round everything that is not plain floor, if there is anything.
std::optional<Box> content_box(const Document& document);
void crop_to_content(Document& document);

}  // namespace gridwright::editor
