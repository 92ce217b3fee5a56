#pragma once

#include <string>
#include <vector>

#include "engine/level/resolver.hpp"
#include "engine/level/traits.hpp"

namespace gridwright::editor {

/// The game's own pieces stand above the pages of built-in ones.
inline constexpr std::string_view kGamePage = "Game";
inline constexpr Shelf kProjectShelf{kGamePage, "This project", -3};
inline constexpr Shelf kLevelShelf{kGamePage, "This level", -2};
inline constexpr Shelf kObjectShelf{kGamePage, "Objects", -3};
inline constexpr int kMechanicShelfPlace = -1;

struct Brush {
  std::string name;
  EntitySpec spec;
  Shelf shelf;  ///< No edit to a prefab changes it.
  bool is_hidden = false;

  bool is_built_in() const { return shelf.page != kGamePage; }
};

/// The catalog's prefabs and other brushes, then the level's prefabs.
std::vector<Brush> palette_brushes(const Resolver& resolver);
/// Those that the brushes are on, in the order shown, page by page.
std::vector<Shelf> shelves_of(const std::vector<Brush>& brushes);

}  // namespace gridwright::editor
