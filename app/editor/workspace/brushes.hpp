#pragma once

#include <string>
#include <vector>

#include "engine/level/resolver.hpp"
#include "engine/level/traits.hpp"

namespace gridwright::editor {

struct Brush {
  std::string name;
  EntitySpec spec;
  Shelf shelf;  ///< It follows from the components.
};

/// The palette: every prefab, and the catalog's other brushes. The digit keys choose the first ten.
std::vector<Brush> palette_brushes(const Resolver& resolver);
/// Those that the brushes are on, in the order shown, page by page.
std::vector<Shelf> shelves_of(const std::vector<Brush>& brushes);

}  // namespace gridwright::editor
