#include "app/editor/workspace/brushes.hpp"

#include <algorithm>

namespace gridwright::editor {

std::vector<Brush> palette_brushes(const Resolver& resolver) {
  std::vector<Brush> brushes;
  const Catalog& catalog = resolver.catalog();
  for (const std::string& name : resolver.prefab_names()) {
    const EntitySpec plain = EntitySpec::of(name);
    const bool is_built_in = std::ranges::count(catalog.prefabs, name, &Prefab::name) > 0;
    // As the catalog has it, whatever the level has done to it.
    const Piece* original = is_built_in ? resolver.base_of({name, plain}) : nullptr;
    const Shelf shelf = original != nullptr ? shelf_of(*original) : kLevelShelf;
    brushes.push_back({name, plain, shelf});
    for (const Prefab& brush : catalog.brushes) {
      if (brush.spec.prefab == name && resolver.prefab(brush.name) == nullptr)
        brushes.push_back({brush.name, brush.spec, shelf});
    }
  }
  return brushes;
}

std::vector<Shelf> shelves_of(const std::vector<Brush>& brushes) {
  std::vector<Shelf> found;
  for (const Brush& brush : brushes) {
    if (std::ranges::count(found, brush.shelf) == 0) found.push_back(brush.shelf);
  }
  std::ranges::stable_sort(found, {}, &Shelf::place);
  std::vector<Shelf> shelves = found;
  std::ranges::stable_sort(shelves, {},
                           [&](const Shelf& shelf) { return std::ranges::find(found, shelf.page, &Shelf::page); });
  return shelves;
}

}  // namespace gridwright::editor
