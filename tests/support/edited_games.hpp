#pragma once

#include <random>

#include "engine/interchange/puzzlescript/game_writer.hpp"

namespace gridwright::testing {

/// A game's maps as they are.
inline std::vector<puzzlescript::EditedMap> maps_of(const puzzlescript::Game& game) {
  std::vector<puzzlescript::EditedMap> maps;
  maps.reserve(game.levels.size());
  for (const Level& level : game.levels) maps.push_back({level, maps.size()});
  return maps;
}

/// What was at (0, 0) is then at `corner`. The new cells are empty.
inline Board shifted(const Board& board, Size size, Cell corner) {
  Board made(size);
  board.each_stack([&](Cell cell, const Stack& stack) {
    if (const Cell to{cell.x + corner.x, cell.y + corner.y}; size.contains(to)) made.set(to, stack);
  });
  return made;
}

/// One edit that a game can always hold: of a cell, a map's size or messages, or the list of maps.
inline void edit_at_random(std::vector<puzzlescript::EditedMap>& maps, std::mt19937& random) {
  const auto below = [&](auto count) { return static_cast<decltype(count)>(random() % static_cast<unsigned>(count)); };
  const std::size_t index = below(maps.size());
  Level& level = maps[index].level;
  const Size size = level.size();
  switch (below(8)) {
    case 0: std::swap(maps[index], maps[below(maps.size())]); break;
    case 1: maps.insert(maps.begin() + below(std::ssize(maps) + 1), {level}); break;
    case 2:
      if (maps.size() > 1) maps.erase(maps.begin() + static_cast<std::ptrdiff_t>(index));
      break;
    case 3: level.message = std::array{"", "One (", "Two\nlines )"}.at(below(3U)); break;
    case 4: {
      const Size other{std::max(1, size.width + below(3) - 1), std::max(1, size.height + below(3) - 1)};
      level.board = shifted(level.board, other, {below(3) - 1, below(3) - 1});
      break;
    }
    default: {
      const Stack stack = below(4) == 0 ? Stack() : level.board.at(size.cell(below(size.area())));
      const Cell cell = below(3) == 0 ? Cell{} : size.cell(below(size.area()));
      level.board.set(cell, stack.size() > 1 && below(2) == 0 ? Stack({stack.specs().back()}) : stack);
    }
  }
}

}  // namespace gridwright::testing
