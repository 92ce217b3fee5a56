#include "engine/generate/maze.hpp"

#include <algorithm>

#include "engine/analysis/layout.hpp"

namespace gridwright {
namespace {

class Maze {
 public:
  Maze(Size size, const std::vector<Cell>& area, Mulberry32& random)
      : size_(size), cells_(size.area(), Ground::outside), random_(&random) {
    for (const Cell cell : area) set(cell, Ground::rock);
  }

  bool is_rock(Cell cell) const { return at(cell) == Ground::rock; }
  bool is_outside(Cell cell) const { return at(cell) == Ground::outside; }

  /// A depth-first walk over every second cell.
  void carve_from(Cell first) {
    set(first, Ground::passage);
    for (std::vector<Cell> path{first}; !path.empty();) {
      const Cell here = path.back();
      std::vector<Offset> ways(kDirections.begin(), kDirections.end());
      std::erase_if(ways, [&](Offset way) { return !is_rock(here + way) || !is_rock(here + way + way); });
      if (ways.empty()) {
        path.pop_back();
        continue;
      }
      const Offset way = any_of(ways);
      set(here + way, Ground::passage);
      set(here + way + way, Ground::passage);
      path.push_back(here + way + way);
    }
  }

  /// Digs from a region outside to the nearest passage, unless one touches it already.
  void let_in(const std::vector<Cell>& region) {
    std::vector<Cell> doors;
    for (const Cell cell : region) {
      if (touches_passage(cell)) return;
      for (const Offset way : kDirections) {
        if (is_rock(cell + way)) doors.push_back(cell + way);
      }
    }
    if (doors.empty()) return;
    const std::vector<Cell> rock = flood(size_, {any_of(doors)}, [this](Cell cell) { return is_rock(cell); });
    // Back towards the door: a cell's first neighbour in the flood is the one that it was reached from.
    auto cell = std::ranges::find_if(rock, [this](Cell each) { return touches_passage(each); });
    while (cell != rock.end()) {
      set(*cell, Ground::passage);
      if (cell == rock.begin()) break;
      cell = std::ranges::find_if(
          rock, [here = *cell](Cell each) { return each + direction_between(each, here) == here && each != here; });
    }
  }

 private:
  enum class Ground : std::uint8_t { outside, rock, passage };

  Ground at(Cell cell) const { return size_.contains(cell) ? cells_[size_.number(cell)] : Ground::outside; }
  void set(Cell cell, Ground ground) { cells_[size_.number(cell)] = ground; }
  bool touches_passage(Cell cell) const {
    return std::ranges::any_of(kDirections, [&](Offset way) { return at(cell + way) == Ground::passage; });
  }
  template <class T>
  T any_of(const std::vector<T>& items) {
    return items[random_->below(static_cast<std::uint32_t>(items.size()))];
  }

  Size size_;
  std::vector<Ground> cells_;
  Mulberry32* random_;
};

}  // namespace

std::vector<Cell> maze_walls(Size size, const std::vector<Cell>& area, const std::function<bool(Cell)>& is_open,
                             Mulberry32& random) {
  Maze maze(size, area, random);
  for (const Cell cell : area) {
    const Offset from_first = cell - area.front();
    if (from_first.x % 2 == 0 && from_first.y % 2 == 0 && maze.is_rock(cell)) maze.carve_from(cell);
  }

  std::vector<bool> seen(size.area());
  const auto is_new_ground = [&](Cell cell) {
    return size.contains(cell) && !seen[size.number(cell)] && maze.is_outside(cell) && is_open(cell);
  };
  for (const Cell cell : area) {
    for (const Offset way : kDirections) {
      if (!is_new_ground(cell + way)) continue;
      const std::vector<Cell> region = flood(size, {cell + way}, is_new_ground);
      for (const Cell each : region) seen[size.number(each)] = true;
      maze.let_in(region);
    }
  }

  std::vector<Cell> walls = area;
  std::erase_if(walls, [&](Cell cell) { return !maze.is_rock(cell); });
  return walls;
}

}  // namespace gridwright
