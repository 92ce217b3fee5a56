#include "app/editor/model/rule_painting.hpp"

#include <algorithm>

#include "app/editor/model/game_maps.hpp"
#include "app/editor/model/rule_names.hpp"
#include "app/editor/model/shapes.hpp"
#include "engine/base/text.hpp"
#include "engine/language/program.hpp"

namespace gridwright::editor {
namespace {

std::string painted_modifier(PaintedMark mark, const std::string& action) {
  switch (mark) {
    case PaintedMark::none: return "";
    case PaintedMark::absent: return "no ";
    case PaintedMark::stationary: return "stationary ";
    case PaintedMark::forward: return "> ";
    case PaintedMark::back: return "< ";
    case PaintedMark::to_left: return "^ ";
    case PaintedMark::to_right: return "v ";
    case PaintedMark::action: return action + " ";
  }
  return "";
}

std::string painted_bracket(const RulePainting& painting, const std::vector<PaintedCell>& row,
                            const ActionTable& actions, bool is_puzzlescript) {
  std::vector<std::string> cells;
  for (const PaintedCell& cell : row) {
    std::string& terms = cells.emplace_back(" ");
    for (const PaintedPiece& piece : cell)
      terms += painted_modifier(painting.mark_in_force(piece), piece.action) +
               (is_puzzlescript ? piece.name : spelled_as_term(piece.name, actions)) + " ";
  }
  return "[" + join(cells, "|") + "]";
}

bool rows_differ(const RulePainting& painting) {
  const auto same_piece = [&](const PaintedPiece& a, const PaintedPiece& b) {
    return painting.is_late ? a.name == b.name && painting.mark_in_force(a) == painting.mark_in_force(b) : a == b;
  };
  return !std::ranges::equal(painting.before, painting.after, [&](const PaintedCell& a, const PaintedCell& b) {
    return std::ranges::is_permutation(a, b, same_piece);
  });
}

/// Empty unless the selection lies in a short row or column.
std::vector<PaintedCell> selected_row(const Document& document) {
  if (document.selection().empty()) return {};
  const Cell first = document.selection().front().cell;
  const Stack bare = bare_cell(document);
  std::vector<PaintedCell> row;
  Box bounds{first, first};
  for (const Spot spot : document.selection()) {
    bounds = bounds.including(spot.cell);
    const auto steps = static_cast<std::size_t>(spot.cell.x - first.x + spot.cell.y - first.y);
    const bool is_straight = bounds.first.x == bounds.last.x || bounds.first.y == bounds.last.y;
    if (!is_straight || steps >= RulePainting::kMostCells) return {};
    row.resize(steps + 1);
    const std::string& prefab = document.spec(spot).prefab;
    if (prefab.empty() || prefab == bare[0].prefab || row.back().size() == RulePainting::kMostInACell) continue;
    if (std::ranges::count(row.back(), prefab, &PaintedPiece::name) == 0) row.back().push_back({prefab});
  }
  return row;
}

}  // namespace

bool RulePainting::is_idle() const { return commands.empty() && trim(message).empty() && !rows_differ(*this); }

bool RulePainting::is_taken_back() const {
  return std::ranges::count(commands, "cancel") + std::ranges::count(commands, "restart") > 0;
}

PaintedMark arrow_mark(Facing arrow, Facing row) {
  const Offset along = offset_of(row);
  const Offset way = offset_of(arrow);
  if (way == along) return PaintedMark::forward;
  if (way == Offset{along.y, -along.x}) return PaintedMark::to_left;
  return way == Offset{-along.y, along.x} ? PaintedMark::to_right : PaintedMark::back;
}

std::optional<Facing> arrow_of(PaintedMark mark, Facing row) {
  for (const Offset way : kDirections) {
    if (arrow_mark(facing_along(way), row) == mark) return facing_along(way);
  }
  return std::nullopt;
}

std::string player_name(const Document& document) {
  const language::Script& script = document.program().script;
  if (!script.game) return "agent";
  const auto group =
      std::ranges::find_if(script.definitions, [](const auto& each) { return lower_case(each.name.text) == "player"; });
  return group != script.definitions.end() ? group->name.text : "player";
}

RulePainting first_painting(const Document& document) {
  std::vector<PaintedCell> row = selected_row(document);
  if (std::ranges::all_of(row, &PaintedCell::empty))
    row = {PaintedCell{{player_name(document), PaintedMark::forward}}, PaintedCell{}};
  return {row, row};
}

std::string painted_line(const RulePainting& painting, const ActionTable& actions, bool is_puzzlescript) {
  std::vector<std::string> words;
  if (painting.is_late) words.emplace_back("late");
  if (painting.direction) words.emplace_back(action_name(static_cast<Action>(*painting.direction)));
  words.push_back(painted_bracket(painting, painting.before, actions, is_puzzlescript));
  words.emplace_back("->");
  if (painting.is_idle() || (rows_differ(painting) && !painting.is_taken_back()))
    words.push_back(painted_bracket(painting, painting.after, actions, is_puzzlescript));
  words.insert(words.end(), painting.commands.begin(), painting.commands.end());
  if (!trim(painting.message).empty()) words.push_back("message " + printable(trim(painting.message)));
  return join(words, " ");
}

}  // namespace gridwright::editor
