#pragma once

#include <array>
#include <string>
#include <vector>

#include "engine/level/resolver.hpp"

namespace gridwright::editor {

/// A heading of the palette, on one of its pages.
struct Shelf {
  std::string_view page;
  std::string_view name;

  bool operator==(const Shelf&) const = default;
};

/// In the order shown.
inline constexpr std::array<Shelf, 8> kShelves{{{"Basics", "Terrain"},
                                                {"Basics", "Actors"},
                                                {"Basics", "Items"},
                                                {"Motion", "Ground"},
                                                {"Motion", "Movers"},
                                                {"Machines", "Signals"},
                                                {"Machines", "Lasers, shots and bombs"},
                                                {"Machines", "Counters"}}};

struct Brush {
  std::string name;
  EntitySpec spec;
  Shelf shelf;  ///< It follows from the components.
};

/// The palette: every prefab, and a patrol and a chaser. The digit keys choose the first ten.
std::vector<Brush> palette_brushes(const Resolver& resolver);

}  // namespace gridwright::editor
