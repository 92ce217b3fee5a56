#pragma once

#include <string>
#include <vector>

#include "app/editor/model/layers.hpp"
#include "engine/level/resolver.hpp"

namespace gridwright::editor {

struct Brush {
  std::string name;
  EntitySpec spec;
  Layer layer = Layer::items;
};

/// The palette: every prefab, and a patrol and a chaser. The digit keys choose the first ten.
std::vector<Brush> palette_brushes(const Resolver& resolver);

}  // namespace gridwright::editor
