#include "tests/support/boards.hpp"

#include <algorithm>
#include <ostream>

#include "engine/base/json.hpp"
#include "engine/level/from_state.hpp"
#include "engine/level/pieces.hpp"
#include "engine/level/to_state.hpp"
#include "engine/rules/damage.hpp"
#include "engine/rules/turn.hpp"
#include "tests/support/cases.hpp"

namespace gridwright {

void PrintTo(Cell cell, std::ostream* out) { *out << '[' << cell.x << ", " << cell.y << ']'; }
void PrintTo(const Value& value, std::ostream* out) { *out << to_json(value); }

namespace testing {
namespace {

const Symbols& usual_symbols() {
  static const Symbols symbols = [] {
    const std::map<char, std::string> prefabs{{'#', "wall"},        {'E', "exit"},  {'$', "box"},    {'c', "coin"},
                                              {'C', "core"},        {'k', "key"},   {'D', "door"},   {'^', "spike"},
                                              {'~', "lava"},        {'b', "boots"}, {'s', "shield"}, {'g', "ghost"},
                                              {'%', "poison_cloud"}};
    Symbols made;
    for (const auto& [symbol, prefab] : prefabs) made[symbol] = {EntitySpec::of(prefab)};
    made['.'] = {};
    made['@'] = {pieces::agent().named("hero")};
    made['*'] = {pieces::exit(), pieces::box()};
    made['1'] = {pieces::portal("two").named("one")};
    made['2'] = {pieces::portal().named("two")};
    return made;
  }();
  return symbols;
}

void drop_bookkeeping(Piece& piece) {
  piece.id.clear();
  piece.links.clear();
  piece.remove(schema_of<Order>());
  for (Piece::Holding& holding : piece.held) drop_bookkeeping(holding.piece);
  std::ranges::sort(piece.held, {},
                    [](const Piece::Holding& holding) { return to_json(written_out(holding.piece).components); });
}

}  // namespace

Level board(const std::vector<std::string>& rows, const Symbols& more) {
  Level level = make_level({static_cast<int>(rows.at(0).size()), static_cast<int>(rows.size())});
  level.objective.name = "exit";
  for (Cell cell; const std::string& row : rows) {
    for (cell.x = 0; const char symbol : row) {
      for (const EntitySpec& spec : (more.contains(symbol) ? more : usual_symbols()).at(symbol)) {
        level.board.add(cell, spec);
      }
      ++cell.x;
    }
    ++cell.y;
  }
  return level;
}

std::vector<Action> actions(std::string_view letters) {
  std::vector<Action> result;
  for (const char letter : letters) result.push_back(kActions.at(std::string_view("udlrkpw").find(letter)));
  return result;
}

State play(const Level& level, std::string_view letters, const Catalog& catalog) {
  State state = must(to_state(level, catalog));
  for (const Action action : actions(letters)) step(state, action);
  return state;
}

Cell agent_cell(const State& state) { return state.world().cell_of(state.agent()); }
int agent_health(const State& state) { return state.world().get<Health>(state.agent()).health; }

std::string describe_state(const State& state) {
  std::string text = to_json(Value::list({state.turn(), state.score(), status_name(state.status())}));
  for (Cell cell; cell.y < state.world().size().height; ++cell.y) {
    for (cell.x = 0; cell.x < state.world().size().width; ++cell.x) {
      std::vector<std::string> lines;
      for (const Entity entity : state.entities_at(cell)) {
        Piece piece = piece_of(state, entity);
        drop_bookkeeping(piece);
        lines.push_back(to_json(spec_to_value(written_out(piece), &cell)));
      }
      std::ranges::sort(lines);
      for (const std::string& line : lines) text += "\n" + line;
    }
  }
  return text;
}

std::vector<std::string> problem_lines(const Problems& problems, Severity severity) {
  std::vector<std::string> lines;
  for (const Problem& problem : problems) {
    if (problem.severity == severity) lines.push_back(problem.path + ": " + problem.message);
  }
  return lines;
}

}  // namespace testing
}  // namespace gridwright
