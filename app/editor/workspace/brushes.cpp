#include "app/editor/workspace/brushes.hpp"

#include <algorithm>

namespace gridwright::editor {

std::vector<Brush> palette_brushes(const Resolver& resolver) {
  std::vector<Brush> brushes;
  const auto add = [&](const std::string& name, const EntitySpec& spec) {
    brushes.push_back({name, spec, shelf_of(resolver.resolve(spec))});
  };
  for (const std::string& name : resolver.prefab_names()) {
    add(name, EntitySpec::of(name));
    for (const Prefab& brush : resolver.catalog().brushes) {
      if (brush.spec.prefab == name && resolver.prefab(brush.name) == nullptr) add(brush.name, brush.spec);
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
