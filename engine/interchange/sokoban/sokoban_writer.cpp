#include <fmt/core.h>

#include <algorithm>
#include <map>

#include "engine/base/text.hpp"
#include "engine/formats/level_json.hpp"
#include "engine/interchange/other_formats.hpp"
#include "engine/interchange/sokoban/sokoban_board.hpp"
#include "engine/interchange/sokoban/sokoban_lines.hpp"
#include "engine/interchange/sokoban/sokoban_notes.hpp"
#include "engine/level/own_rules.hpp"
#include "engine/level/resolver.hpp"
#include "engine/level/traits.hpp"
#include "engine/rules/basics.hpp"

namespace gridwright {
namespace {

using sokoban::Rows;
using sokoban::symbol_at;

bool is_sokoban_decoration(std::string_view prefab) {
  return prefab == sokoban::kBoxDecoration || prefab == sokoban::kGoalDecoration;
}

/// The one of Sokoban's five pieces that plays most like this. Empty if none does.
std::string role_of(const Piece& piece) {
  if (piece.has<Agent>()) return "agent";
  if (piece.has<Pushable>()) return "box";
  if (piece.has<Blocking>()) return "wall";
  if (piece.has<Exit>()) return "exit";
  return is_placed_as(piece, Placing::floor) ? "floor" : "";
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

/// A box or goal that was imported as decoration.
struct Decoration {
  Cell cell;
  char symbol;
};

/// Takes the decoration out of a cell that has nothing else, and gives its symbol. A space if there is none.
char take_decoration(std::vector<Piece>& pieces) {
  const auto has = [&](std::string_view prefab) { return std::ranges::count(pieces, prefab, &Piece::prefab) > 0; };
  const auto is_bare = [](const Piece& piece) { return is_sokoban_decoration(piece.prefab) && role_of(piece).empty(); };
  if (pieces.empty() || !std::ranges::all_of(pieces, is_bare)) return ' ';
  const char box = has(sokoban::kGoalDecoration) ? '*' : '$';
  const char symbol = has(sokoban::kBoxDecoration) ? box : '.';
  pieces.clear();
  return symbol;
}

Rows with_decorations(Rows rows, const std::vector<Decoration>& decorations) {
  for (const Decoration& decoration : decorations) symbol_at(rows, decoration.cell) = decoration.symbol;
  return rows;
}

/// Whether the player is walled in, and each row has the ends that tell it from a note.
bool is_enclosed(Rows rows, const std::vector<Decoration>& decorations) {
  if (!sokoban::is_walled_in(rows)) return false;
  for (const Decoration& decoration : decorations) symbol_at(rows, decoration.cell) = '*';
  return std::ranges::all_of(rows, [](const std::string& row) {
    const std::string_view cells = trim(row);
    const auto is_edge = [](char symbol) { return symbol == '#' || symbol == '*'; };
    return !cells.empty() && is_edge(cells.front()) && is_edge(cells.back());
  });
}

/// Leaves out the decoration that would be read as part of the puzzle.
void drop_playable(std::vector<Decoration>& decorations, const Rows& rows, Losses& losses) {
  if (decorations.empty()) return;
  const Size size = sokoban::size_of(rows);
  std::vector<bool> is_decoration(size.area());
  for (const Cell cell : sokoban::decoration_of(with_decorations(rows, decorations), sokoban::zones_of(rows)))
    is_decoration[size.number(cell)] = true;
  const auto dropped =
      std::erase_if(decorations, [&](const Decoration& each) { return !is_decoration[size.number(each.cell)]; });
  if (dropped > 0) losses.push_back(fmt::format("decoration that would be read as boxes or goals ({})", dropped));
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
  return sokoban::starts_solved(rows) && letters != lower_case(letters) ? letters : "";
}

bool has_author(const Level& level) {
  return level.message.starts_with("By ") && level.message.find('\n') == std::string::npos;
}

/// Whether a reader would take the name, on a line of its own, for a title and nothing else.
bool can_be_title_line(const std::string& name) {
  return name.find_first_not_of("-=~_ ") != std::string::npos && name.find_first_of(";:><{") != 0 &&
         !sokoban::board_rows(name, true) && !sokoban::is_move_line(name) &&
         sokoban::Note(name).key == sokoban::Note::Key::none;
}

std::string board_with_labels(const Rows& rows, const Level& level) {
  const std::string name(trim(printable(level.name)));
  const std::string author = has_author(level) ? printable(level.message.substr(3)) : "";
  std::string text = can_be_title_line(name) ? name + "\n\n" : "";
  const bool needs_fields = !author.empty() || (text.empty() && !name.empty());
  for (const std::string& row : rows) text += row.substr(0, row.find_last_not_of(' ') + 1) + '\n';
  // Always both, since by the SOK format's rule a lone line here would be the title of the next board.
  if (needs_fields) text += fmt::format("{}\n{}\n", trim("Title: " + name), trim("Author: " + author));
  return text;
}

/// Where Sokoban's own rules would play the board otherwise than the level does.
void list_changed_rules(const Level& level, const Rows& rows, Losses& losses) {
  if (level.objective.name == "push" && sokoban::starts_solved(rows) && !level.objective.parameters["must_push"].flag())
    losses.emplace_back("a win with no push, as Sokoban demands one of a board that starts solved");
  if (level.objective.parameters["lost_box"].flag())
    losses.emplace_back("the lost box, for which every goal has to be covered");
  if (!sokoban::decoration_of(rows, sokoban::zones_of(rows)).empty())
    losses.emplace_back("boxes and goals outside the player's walls, which become decoration");
}

void list_lost_settings(const Level& level, const Catalog& catalog, Losses& losses) {
  if (level.objective.name != "push")
    losses.push_back("the objective " + level.objective.name + ", which becomes push");
  Level bare = level;
  bare.board = Board({1, 1});
  std::erase_if(bare.prefabs, [](const Prefab& prefab) { return is_sokoban_decoration(prefab.name); });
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

Result<Done> check_fits_sokoban(const Level& level, const Catalog& catalog) {
  if (level.rules.empty() || program_of(level, Resolver(level, catalog)) == nullptr) return Done{};
  return Error{"", "",
               "the level has rules of its own, which Sokoban text cannot hold; a Tiled map or a level file can"};
}

SokobanText write_sokoban(const Level& level, const Catalog& catalog) {
  const Resolver resolver(level, catalog);
  const Resolver built_ins(Level{}, catalog);
  const Size size = level.size();
  Rows rows(static_cast<std::size_t>(size.height), std::string(static_cast<std::size_t>(size.width), ' '));
  std::map<std::string, int> lost;
  std::vector<Cell> players;
  std::vector<Decoration> decorations;
  level.board.each_stack([&](Cell cell, const Stack& stack) {
    std::vector<Piece> pieces = resolver.resolve(stack);
    if (const char decoration = take_decoration(pieces); decoration != ' ') decorations.push_back({cell, decoration});
    const char symbol = symbol_at(rows, cell) = symbol_for(pieces, built_ins, lost);
    if (symbol == '@' || symbol == '+') players.push_back(cell);
    if (std::ranges::any_of(stack, [](const EntitySpec& spec) { return !spec.id.empty(); })) ++lost["ids"];
  });
  SokobanText result;
  for (const auto& [phrase, count] : lost) result.losses.push_back(fmt::format("{} ({})", phrase, count));
  list_lost_settings(level, catalog, result.losses);

  if (!is_enclosed(rows, decorations)) {
    for (std::string& row : rows) row = fmt::format("#{}#", row);
    const std::string wall(rows.front().size(), '#');
    rows.insert(rows.begin(), wall);
    rows.push_back(wall);
    for (Cell& player : players) player = player + Offset{1, 1};
    for (Decoration& decoration : decorations) decoration.cell = decoration.cell + Offset{1, 1};
    result.losses.emplace_back("the open edge, which becomes a wall round the board");
  }
  drop_playable(decorations, rows, result.losses);
  list_changed_rules(level, rows, result.losses);
  result.text = board_with_labels(with_decorations(rows, decorations), level);
  if (level.solution && !level.solution->empty()) {
    const std::string moves = players.empty() ? "" : moves_text(rows, players.front(), *level.solution);
    if (moves.empty()) result.losses.emplace_back("the stored solution, which does not win by Sokoban's rules");
    if (!moves.empty()) result.text += "\nSolution\n" + moves + '\n';
  }
  result.text += '\n';
  return result;
}

}  // namespace gridwright
