#include <cmath>

#include "app/cli/analysis_report.hpp"
#include "app/cli/tasks.hpp"
#include "engine/base/json.hpp"
#include "engine/formats/solution_json.hpp"

namespace gridwright::cli {
namespace {

template <class Items, class Convert>
Value list_of(const Items& items, Convert convert) {
  Value list = Value::list();
  for (const auto& item : items) list.items().push_back(convert(item));
  return list;
}

Value count_value(std::uint64_t count) { return count; }

/// Four significant digits, so that a rare visit is not written as none.
Value rounded(double number) {
  if (number == std::floor(number)) return static_cast<std::int64_t>(number);
  const double scale = std::pow(10, std::min(300.0, 3 - std::floor(std::log10(number))));
  return std::max(1.0, std::round(number * scale)) / scale;
}

template <class Number, class Convert>
Value rows_of(const std::vector<Number>& by_cell, Size size, Convert convert) {
  Value rows = Value::list();
  const auto width = static_cast<std::size_t>(size.width);
  for (std::size_t first = 0; first < by_cell.size(); first += width)
    rows.items().push_back(list_of(std::span(by_cell).subspan(first, width), convert));
  return rows;
}

Value id_or_cell(const std::string& id, Cell cell) { return id.empty() ? cell_value(cell) : Value(id); }
Value piece_value(const NamedPiece& piece) { return id_or_cell(piece.id, piece.spot.cell); }

Value cheat_value(const Cheat& cheat, const ActionTable& table) {
  constexpr std::array<std::string_view, 3> kNames{"found", "none", "unknown"};
  return Value::object(
      {{cheat.line > 0 ? "line" : "piece", cheat.line > 0 ? Value(cheat.line) : id_or_cell(cheat.id, cheat.cell)},
       {"cheat", kNames.at(static_cast<std::size_t>(cheat.kind))},
       {"actions", cheat.kind == Cheat::Kind::found ? actions_value(cheat.actions, table) : Value()}});
}

Value closest_value(const ClosestState& closest, const ActionTable& table) {
  const auto text_of = [](const ClosestState::Lacking& lack) { return Value(lack.text); };
  return Value::object(
      {{"actions", actions_value(closest.actions, table)}, {"lacks", list_of(closest.lacks, text_of)}});
}

Value cut_short(const Analysis& analysis) {
  Value keys = Value::object();
  const auto note = [&](Limit limit, std::initializer_list<std::string_view> affected) {
    for (const std::string_view key : affected) {
      if (limit != Limit::none) keys.set(key, limit_name(limit));
    }
  };
  note(analysis.solution.limit, {"verdict"});
  note(analysis.shortest.limit, {"shortest_solutions", "unvisited", "visits"});
  note(analysis.census.limit, {"states", "dead_ends", "states_by_depth", "dead_ends_by_depth", "dead_ends_by_cell"});
  note(analysis.unneeded.limit, {"unneeded"});
  if (analysis.best_score) note(analysis.best_score->limit, {"best_score"});
  if (analysis.closest) note(analysis.closest->limit, {"closest"});
  for (const Cheat& cheat : analysis.cheats) note(cheat.limit, {"must_use"});
  for (const Measure& measure : analysis.measures) note(measure.limit, {measure.key});
  return keys;
}

}  // namespace

std::string no_analysis_json(const Input& input, const NoMinimum& why) {
  return to_json(Value::object({{"name", input.name()},
                                {"verdict", verdict_name(Verdict::unknown)},
                                {"minimum", {}},
                                {"cut_short", Value::object({{"verdict", limit_name(why.limit)}})},
                                {"file", input.file},
                                {"reason", why.reason}}));
}

std::string analysis_json(const Input& input, const Analysis& analysis) {
  const ActionTable& table = analysis.actions;
  const Solution& solution = analysis.solution;
  const ShortestSolutions& shortest = analysis.shortest;
  const StateCensus& census = analysis.census;
  const std::optional<BestScore>& best = analysis.best_score;
  const bool solved = solution.verdict == Verdict::solved;
  const bool has_visits = !shortest.visits.empty();
  Value measures = Value::object();
  for (const Measure& measure : analysis.measures) measures.set(measure.key, rounded(measure.value));
  return to_json(Value::object({
      {"name", input.name()},
      {"verdict", verdict_name(solution.verdict)},
      {"minimum", solved ? Value(solution.minimum()) : Value()},
      {"shortest_solutions", shortest.limit == Limit::none ? Value(shortest.count) : Value()},
      {"saturated", shortest.saturated},
      {"states", census.states},
      {"dead_ends", census.dead_ends},
      {"unneeded", list_of(analysis.unneeded.pieces, piece_value)},
      {"undecided", list_of(analysis.unneeded.undecided, piece_value)},
      {"cut_short", cut_short(analysis)},
      {"file", input.file},
      {"actions", solved ? actions_value(solution.actions, table) : Value()},
      {"lower_bound", solution.verdict == Verdict::unknown ? Value(solution.lower_bound) : Value()},
      {"best_found", best_found_value(solution.best_found, table)},
      {"best_score",
       best ? Value::object({{"score", best->score}, {"actions", actions_value(best->actions, table)}}) : Value()},
      {"closest", analysis.closest ? closest_value(*analysis.closest, table) : Value()},
      {"must_use", list_of(analysis.cheats, [&](const Cheat& cheat) { return cheat_value(cheat, table); })},
      {"rules_fired",
       analysis.lines_fired ? list_of(*analysis.lines_fired, [](int line) { return Value(line); }) : Value()},
      {"measures", measures},
      {"unvisited", has_visits ? list_of(shortest.unvisited, cell_value) : Value()},
      {"visits", has_visits ? rows_of(shortest.visits, analysis.size, rounded) : Value()},
      {"dead_ends_by_cell", rows_of(census.dead_ends_by_cell, analysis.size, count_value)},
      {"states_by_depth", list_of(census.states_by_depth, count_value)},
      {"dead_ends_by_depth", list_of(census.dead_ends_by_depth, count_value)},
  }));
}

}  // namespace gridwright::cli
