#pragma once

#include <string>

#include "engine/level/level.hpp"

namespace gridwright::testing {

/// A line for each row, with the first letter of each cell's top prefab: '#' for a wall and '.' for floor.
inline std::string top_letters(const Level& level) {
  std::string text = "\n";
  for (int y = 0; y < level.size().height; ++y) {
    for (int x = 0; x < level.size().width; ++x) {
      const Stack& stack = level.board.at({x, y});
      const std::string name = stack.empty() ? " " : stack.specs().back().prefab;
      text += name == "wall" ? '#' : name == "floor" ? '.' : name.front();
    }
    text += '\n';
  }
  return text;
}

inline const EntitySpec& top_at(const Level& level, Cell cell) { return level.board.at(cell).specs().back(); }

}  // namespace gridwright::testing
