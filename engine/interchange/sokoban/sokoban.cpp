#include "engine/interchange/sokoban/sokoban.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "engine/base/text.hpp"
#include "engine/interchange/sokoban/sokoban_board.hpp"
#include "engine/interchange/sokoban/sokoban_lines.hpp"
#include "engine/play/reducer.hpp"

namespace gridwright {
namespace {

/// Removes the indent and pads the rows to one length.
Result<Done> square_up(sokoban::Rows& rows) {
  std::size_t indent = std::string::npos;
  std::size_t end = 0;
  for (const std::string& row : rows) {
    indent = std::min(indent, row.find_first_not_of(' '));
    end = std::max(end, row.find_last_not_of(' ') + 1);
  }
  if (end == 0) return Error{"", "", "this board is empty"};
  if (end - indent > kLargestSide || rows.size() > kLargestSide)
    return Error{"", "", fmt::format("this board is larger than {0}x{0}", kLargestSide)};
  for (std::string& row : rows) {
    row.erase(0, indent);
    row.resize(end - indent, ' ');
  }
  return Done{};
}

/// Squares up the boards, and weighs a whole file before any of it is built or played.
Result<Done> prepare_puzzles(std::vector<SokobanPuzzle>& puzzles) {
  std::size_t cells = 0;
  std::size_t moves = 0;
  for (SokobanPuzzle& puzzle : puzzles) {
    if (const Result<Done> square = square_up(puzzle.rows); !square)
      return Error{"", puzzle.place, square.error().message};
    cells += sokoban::size_of(puzzle.rows).area();
    for (const std::string& list : puzzle.move_lists) moves += sokoban::count_moves(list);
    if (cells > kMostEntities) return Error{"", puzzle.place, sokoban::too_many_cells()};
    if (moves > kMostSokobanMoves)
      return Error{"", puzzle.place, fmt::format("the move lists have more than {} moves in all", kMostSokobanMoves)};
  }
  return Done{};
}

/// Empty for a board of squares. Only Hexoban can be told by its looks.
std::string_view other_tiling_of(const SokobanPuzzle& puzzle) {
  const auto says = [&](std::string_view word) { return contains_ignoring_case(puzzle.variant, word); };
  if (says("trioban") || says("triang")) return "Trioban, with triangular cells";
  if (says("octoban") || says("octagon")) return "Octoban, with octagonal cells";
  if (says("hexoban") || says("hexagon") || (!says("sokoban") && sokoban::is_hexagonal(puzzle.rows)))
    return "Hexoban, with hexagonal cells";
  return "";
}

/// Beside the usual symbols, '_' is an empty cell, and 'b', 'g' and 'B' are decoration: a box, a goal and both.
const Stack& stack_for(char symbol) {
  static const std::map<char, Stack> stacks = [] {
    const std::map<char, std::vector<std::string_view>> prefabs{
        {' ', {"floor"}},
        {'#', {"floor", "wall"}},
        {'@', {"floor", "agent"}},
        {'$', {"floor", "box"}},
        {'.', {"floor", "exit"}},
        {'+', {"floor", "exit", "agent"}},
        {'*', {"floor", "exit", "box"}},
        {'b', {sokoban::kBoxDecoration}},
        {'g', {sokoban::kGoalDecoration}},
        {'B', {sokoban::kGoalDecoration, sokoban::kBoxDecoration}}};
    std::map<char, Stack> made{{'_', Stack()}};
    for (const auto& [key, names] : prefabs) {
      std::vector<EntitySpec> specs;
      for (const std::string_view name : names) specs.push_back(EntitySpec::of(std::string(name)));
      made[key] = Stack(std::move(specs));
    }
    return made;
  }();
  return stacks.at(symbol);
}

Prefab decoration_prefab(std::string_view name, std::string_view appearance, int priority) {
  return {std::string(name),
          EntitySpec().set("appearance", "name", appearance).set("appearance", "priority", priority)};
}

Level level_of_puzzle(SokobanPuzzle& puzzle) {
  sokoban::Rows& rows = puzzle.rows;
  const Size size = sokoban::size_of(rows);
  const std::vector<sokoban::Zone> zones = sokoban::zones_of(rows);
  const std::vector<Cell> decoration = sokoban::decoration_of(rows, zones);
  for (const Cell cell : decoration) {
    char& symbol = sokoban::symbol_at(rows, cell);
    symbol = std::string_view("bgB")[std::string_view("$.*").find(symbol)];
  }
  Level level;
  level.name = puzzle.title;
  level.message = puzzle.author.empty() ? "" : "By " + puzzle.author;
  level.objective.name = "push";
  if (sokoban::starts_solved(rows)) level.objective.parameters.set("must_push", true);
  if (!decoration.empty()) {
    level.prefabs = {decoration_prefab(sokoban::kBoxDecoration, "box", 2),
                     decoration_prefab(sokoban::kGoalDecoration, "exit", 9)};
  }
  level.board = Board(size);
  for (Cell cell; cell.y < size.height; ++cell.y) {
    for (cell.x = 0; cell.x < size.width; ++cell.x) {
      const char symbol = sokoban::symbol_at(rows, cell);
      level.board.set(cell,
                      stack_for(symbol == ' ' && zones[size.number(cell)] == sokoban::Zone::outside ? '_' : symbol));
    }
  }
  return level;
}

/// The last move list turns out to be the next board's title if that has none and the list does not win.
void keep_best_solution(Level& level, std::vector<std::string>& move_lists, SokobanPuzzle* next) {
  if (move_lists.empty()) return;
  const Result<Play> start = Reducer::init(level);
  bool wins = false;
  for (const std::string& list : move_lists) {
    const auto actions = sokoban::parse_moves(list);
    wins = start && actions && wins_with(start->state, *actions);
    if (wins && (!level.solution || actions->size() < level.solution->size())) level.solution = actions;
  }
  if (wins || next == nullptr || next->moves_or_title.empty()) return;
  if (next->title.empty()) next->title = next->moves_or_title;
  if (next->title == next->moves_or_title) move_lists.pop_back();
}

/// Such as "line 3, line 12, line 20 and 4 more".
std::string some_places(std::vector<std::string> places) {
  constexpr std::size_t kMostNamed = 3;
  const std::size_t unnamed = places.size() - std::min(places.size(), kMostNamed);
  places.resize(places.size() - unnamed);
  return join(places, ", ") + (unnamed > 0 ? fmt::format(" and {} more", unnamed) : "");
}

}  // namespace

Result<std::vector<Level>> sokoban_levels(std::vector<SokobanPuzzle> puzzles, ImportReport& report) {
  if (const Result<Done> prepared = prepare_puzzles(puzzles); !prepared) return prepared.error();
  std::vector<Level> levels;
  std::map<std::string, std::vector<std::string>> places_by_note;
  for (SokobanPuzzle& puzzle : puzzles) {
    if (const std::string_view tiling = other_tiling_of(puzzle); !tiling.empty()) {
      places_by_note[fmt::format("left out, and not numbered: a board of {}", tiling)].push_back(puzzle.place);
      continue;
    }
    Level& level = levels.emplace_back(level_of_puzzle(puzzle));
    keep_best_solution(level, puzzle.move_lists, &puzzle == &puzzles.back() ? nullptr : &puzzle + 1);
    if (!level.prefabs.empty())
      places_by_note["boxes and goals outside the player's walls are kept as decoration"].push_back(puzzle.place);
    if (!level.solution && !puzzle.move_lists.empty())
      places_by_note["the board's move lists are left out, as none of them wins"].push_back(puzzle.place);
  }
  if (levels.empty() && !puzzles.empty()) {
    return Error{"", puzzles[0].place,
                 fmt::format("this board is {}, and Gridwright plays square ones only", other_tiling_of(puzzles[0]))};
  }
  for (const auto& [note, places] : places_by_note) report.notes.push_back(some_places(places) + ": " + note);
  return levels;
}

}  // namespace gridwright
