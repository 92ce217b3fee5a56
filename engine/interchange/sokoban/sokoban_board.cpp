#include "engine/interchange/sokoban/sokoban_board.hpp"

#include <algorithm>
#include <array>
#include <span>
#include <utility>

namespace gridwright::sokoban {
namespace {

/// Row by row.
std::vector<Cell> cells_with(const Rows& rows, std::string_view symbols) {
  std::vector<Cell> cells;
  for (int y = 0; const std::string& row : rows) {
    for (std::size_t x = row.find_first_of(symbols); x != std::string::npos; x = row.find_first_of(symbols, x + 1))
      cells.push_back({static_cast<int>(x), y});
    ++y;
  }
  return cells;
}

/// Walks from the `open` cells through those that `enter` accepts, which must accept none twice.
/// Returns whether that leads off the board.
template <class Enter>
bool flood_board(Size size, std::vector<Cell> open, std::span<const Offset> steps, Enter enter) {
  bool leaves = false;
  while (!open.empty()) {
    const Cell cell = open.back();
    open.pop_back();
    if (!size.contains(cell)) {
      leaves = true;
    } else if (enter(cell)) {
      for (const Offset step : steps) open.push_back(cell + step);
    }
  }
  return leaves;
}

bool player_can_leave(Rows rows, std::span<const Offset> steps, std::string_view barriers) {
  return flood_board(size_of(rows), cells_with(rows, "@+"), steps, [&](Cell cell) {
    return barriers.find(std::exchange(symbol_at(rows, cell), '#')) == std::string_view::npos;
  });
}

}  // namespace

Size size_of(const Rows& rows) { return {static_cast<int>(rows.front().size()), static_cast<int>(rows.size())}; }

char& symbol_at(Rows& rows, Cell cell) {
  return rows.at(static_cast<std::size_t>(cell.y)).at(static_cast<std::size_t>(cell.x));
}

char symbol_at(const Rows& rows, Cell cell) {
  return rows.at(static_cast<std::size_t>(cell.y)).at(static_cast<std::size_t>(cell.x));
}

std::vector<Zone> zones_of(const Rows& rows) {
  const Size size = size_of(rows);
  std::vector<Zone> zones(size.area(), Zone::sealed);
  const auto fill = [&](std::vector<Cell> starts, Zone zone) {
    flood_board(size, std::move(starts), kDirections, [&](Cell cell) {
      if (symbol_at(rows, cell) == '#' || zones[size.number(cell)] != Zone::sealed) return false;
      zones[size.number(cell)] = zone;
      return true;
    });
  };
  fill(cells_with(rows, "@+"), Zone::inside);
  std::vector<Cell> edge;
  for (int x = 0; x < size.width; ++x) edge.insert(edge.end(), {Cell{x, 0}, Cell{x, size.height - 1}});
  for (int y = 0; y < size.height; ++y) edge.insert(edge.end(), {Cell{0, y}, Cell{size.width - 1, y}});
  fill(std::move(edge), Zone::outside);
  return zones;
}

bool is_walled_in(const Rows& rows) { return !player_can_leave(rows, kDirections, "#"); }

bool is_hexagonal(const Rows& rows) {
  std::array<bool, 2> has_colour{};  // As on a chessboard.
  for (std::size_t y = 0; y < rows.size(); ++y) {
    for (std::size_t x = 0; x < rows[y].size(); ++x) {
      if (rows[y][x] != ' ') has_colour.at((x + y) % 2) = true;
      if (has_colour[0] && has_colour[1]) return false;
    }
  }
  // A square board with diagonal walls can keep to one colour too, but its walls hold on squares.
  constexpr std::array<Offset, 6> kHexSteps{{{-2, 0}, {2, 0}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}}};
  return !is_walled_in(rows) && !player_can_leave(rows, kHexSteps, "#*");
}

std::vector<Cell> decoration_of(const Rows& rows, const std::vector<Zone>& zones) {
  const auto zone_at = [&zones, size = size_of(rows)](Cell cell) { return zones[size.number(cell)]; };
  const auto count = [&](Zone zone, std::string_view symbols) {
    return std::ranges::count(cells_with(rows, symbols), zone, zone_at);
  };
  const std::ptrdiff_t boxes = count(Zone::inside, "$*");
  if (boxes == 0) return {};
  // A box that is walled off is a mistake, not an ornament, if the puzzle has a goal to spare for it.
  const bool has_sealed = count(Zone::sealed, "$") > 0 && boxes == count(Zone::inside, ".+*");
  // Boxes on goals alone make no difference to play, so they stay what they are.
  const bool has_outside = count(Zone::outside, "$.") > 0;
  std::vector<Cell> cells = cells_with(rows, "$.*");
  std::erase_if(cells, [&](Cell cell) {
    return !(zone_at(cell) == Zone::outside ? has_outside : zone_at(cell) == Zone::sealed && has_sealed);
  });
  return cells;
}

bool starts_solved(const Rows& rows) { return cells_with(rows, "$").empty() && !cells_with(rows, "*").empty(); }

}  // namespace gridwright::sokoban
