#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "engine/base/text.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/formats/other_formats.hpp"
#include "engine/level/resolver.hpp"

namespace gridwright {
namespace {

using Rows = std::vector<std::string>;

char& symbol_at(Rows& rows, Cell cell) {
  return rows.at(static_cast<std::size_t>(cell.y)).at(static_cast<std::size_t>(cell.x));
}

/// The one of Sokoban's five pieces that plays most like this. Empty if none does.
std::string role_of(const Piece& piece) {
  if (piece.find("agent") != nullptr) return "agent";
  if (piece.find("pushable") != nullptr) return "box";
  if (piece.find("blocking") != nullptr) return "wall";
  if (piece.find("exit") != nullptr) return "exit";
  return piece.find("cost") != nullptr ? "floor" : "";
}

/// Counts, by phrase, what the symbol does not say.
char symbol_for(const std::vector<Piece>& pieces, const Resolver& built_ins, std::map<std::string, int>& lost) {
  std::map<std::string, int> roles;
  for (Piece piece : pieces) {
    const std::string role = role_of(piece);
    const std::string name = piece.prefab.empty() ? "entity" : piece.prefab;
    if (role.empty() || roles[role]++ > 0) {
      ++lost[name];
      continue;
    }
    piece.prefab = role;
    if (!built_ins.shorten(piece).components.members().empty())
      ++lost[fmt::format("{}, written as a plain {}", name, role)];
  }
  const bool on_goal = roles.contains("exit");
  const std::size_t bodies = roles.count("agent") + roles.count("box") + roles.count("wall");
  if (bodies > 1 || (on_goal && roles.contains("wall"))) ++lost["pieces that share a cell"];
  if (roles.contains("agent")) return on_goal ? '+' : '@';
  if (roles.contains("wall")) return '#';
  if (roles.contains("box")) return on_goal ? '*' : '$';
  return on_goal ? '.' : ' ';
}

/// Whether the player is walled in, and each row has the ends that tell it from a note.
bool is_enclosed(Rows rows, Size size, std::vector<Cell> open) {
  const auto is_row = [](const std::string& row) {
    const std::string_view cells = trim(row);
    const auto is_edge = [](char symbol) { return symbol == '#' || symbol == '*'; };
    return !cells.empty() && is_edge(cells.front()) && is_edge(cells.back());
  };
  if (!std::ranges::all_of(rows, is_row)) return false;
  while (!open.empty()) {
    const Cell cell = open.back();
    open.pop_back();
    if (!size.contains(cell)) return false;
    if (std::exchange(symbol_at(rows, cell), '#') == '#') continue;
    for (const Offset step : kDirections) open.push_back(cell + step);
  }
  return true;
}

/// The actions as LURD. Empty unless they win by Sokoban's rules.
std::string moves_text(Rows rows, Cell player, const std::vector<Action>& actions) {
  const auto is_box = [&](Cell cell) { return symbol_at(rows, cell) == '$' || symbol_at(rows, cell) == '*'; };
  const auto is_goal = [&](Cell cell) {
    return std::string_view(".+*").find(symbol_at(rows, cell)) != std::string_view::npos;
  };
  std::string letters;
  for (const Action action : actions) {
    if (!is_direction(action)) return "";
    const auto direction = static_cast<std::size_t>(action);
    player = player + kDirections.at(direction);
    if (symbol_at(rows, player) == '#') return "";
    letters += std::string_view(is_box(player) ? "UDLR" : "udlr")[direction];
    if (!is_box(player)) continue;
    const Cell beyond = player + kDirections.at(direction);
    if (symbol_at(rows, beyond) == '#' || is_box(beyond)) return "";
    symbol_at(rows, beyond) = is_goal(beyond) ? '*' : '$';
    symbol_at(rows, player) = is_goal(player) ? '.' : ' ';
  }
  return std::ranges::any_of(rows, [](const std::string& row) { return row.find('$') != std::string::npos; }) ? ""
                                                                                                              : letters;
}

bool has_author(const Level& level) {
  return level.message.starts_with("By ") && level.message.find('\n') == std::string::npos;
}

void list_lost_settings(const Level& level, const Catalog& catalog, Losses& losses) {
  if (level.objective.name != "push")
    losses.push_back("the objective " + level.objective.name + ", which becomes push");
  Level bare = level;
  bare.board = Board({1, 1});
  if (has_author(level)) bare.message.clear();
  const auto carried = split("format version width height name objective solution legend map entities", ' ');
  const Value settings = level_to_value(bare, catalog);
  std::vector<std::string> keys;
  for (const Value::Member& setting : settings.members()) {
    if (std::ranges::count(carried, setting.key) == 0) keys.push_back(setting.key);
  }
  if (!keys.empty()) losses.push_back("the level's " + join(keys, ", "));
  if (!level.off_board.empty()) losses.push_back(counted(std::ssize(level.off_board), "piece") + " off the board");
}

}  // namespace

SokobanText write_sokoban(const Level& level, const Catalog& catalog) {
  const Resolver resolver(level, catalog);
  const Resolver built_ins(Level{}, catalog);
  const Size size = level.size();
  Rows rows(static_cast<std::size_t>(size.height), std::string(static_cast<std::size_t>(size.width), ' '));
  std::map<std::string, int> lost;
  std::vector<Cell> players;
  level.board.each_stack([&](Cell cell, const Stack& stack) {
    const char symbol = symbol_at(rows, cell) = symbol_for(resolver.resolve(stack), built_ins, lost);
    if (symbol == '@' || symbol == '+') players.push_back(cell);
    if (std::ranges::any_of(stack, [](const EntitySpec& spec) { return !spec.id.empty(); })) ++lost["ids"];
  });
  SokobanText result;
  for (const auto& [phrase, count] : lost) result.losses.push_back(fmt::format("{} ({})", phrase, count));
  list_lost_settings(level, catalog, result.losses);

  if (!is_enclosed(rows, size, players)) {
    for (std::string& row : rows) row = fmt::format("#{}#", row);
    const std::string wall(rows.front().size(), '#');
    rows.insert(rows.begin(), wall);
    rows.push_back(wall);
    for (Cell& player : players) player = player + Offset{1, 1};
    result.losses.emplace_back("the open edge, which becomes a wall round the board");
  }
  for (const std::string& row : rows) result.text += row.substr(0, row.find_last_not_of(' ') + 1) + '\n';
  if (!level.name.empty()) result.text += "Title: " + printable(level.name) + '\n';
  if (has_author(level)) result.text += "Author: " + printable(level.message.substr(3)) + '\n';
  if (level.solution && !level.solution->empty()) {
    const std::string moves = players.empty() ? "" : moves_text(rows, players.front(), *level.solution);
    if (moves.empty()) result.losses.emplace_back("the stored solution, which does not win by Sokoban's rules");
    if (!moves.empty()) result.text += "\nSolution\n" + moves + '\n';
  }
  result.text += '\n';
  return result;
}

}  // namespace gridwright
