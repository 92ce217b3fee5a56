#include "app/cli/diff_report.hpp"

#include <fmt/core.h>

#include <array>
#include <map>

#include "app/cli/tasks.hpp"
#include "engine/analysis/budget.hpp"
#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/publish/known_win.hpp"

namespace gridwright::cli {
namespace {

using Kind = LevelChange::Kind;

std::string_view kind_name(Kind kind) {
  constexpr std::array<std::string_view, 5> kNames{"setting", "removed", "added", "moved", "changed"};
  return kNames.at(static_cast<std::size_t>(kind));
}

std::string_view status_of(const Comparison& comparison) {
  if (comparison.before.level == nullptr) return "added";
  if (comparison.after.level == nullptr) return "removed";
  if (comparison.is_affected) return "affected";
  return comparison.changes.empty() ? "unchanged" : "changed";
}

/// As in a file, which keeps a list of cells readable.
std::string place_text(Cell cell) { return to_json(cell_value(cell)); }

std::string changed_value_text(const Value& value) {
  constexpr std::size_t kLongest = 100;
  if (value.is_null()) return "none";
  std::vector<std::string> held;
  for (const Value& item : value.items()) {
    if (const Value& name = item["components"]["appearance"]["name"]; name.is_text()) held.push_back(name.text());
  }
  const std::string text = held.empty() ? to_json(value) : "[" + join(held, ", ") + "]";
  return text.size() <= kLongest ? text : text.substr(0, kLongest) + "...";
}

std::string field_text(const LevelChange& change) {
  if (change.kind == Kind::setting && change.field == "solution") {
    const auto length = [](const Value& list) {
      return list.is_null() ? "none" : counted(std::ssize(list.items()), "action");
    };
    return fmt::format("stored solution {} -> {}", length(change.before), length(change.after));
  }
  if (change.kind == Kind::setting && change.field.starts_with("image ")) return change.field;
  if (change.kind == Kind::changed && change.before.is_object() && change.after.is_null())
    return "loses " + change.field;
  if (change.kind == Kind::changed && change.after.is_object() && change.before.is_null())
    return "gains " + change.field + (change.after.members().empty() ? "" : " " + changed_value_text(change.after));
  return fmt::format("{}{} {} -> {}", change.field == "minimum" ? "stored " : "", change.field,
                     changed_value_text(change.before), changed_value_text(change.after));
}

/// One line for the same change to many pieces.
struct Line {
  std::string opening;
  std::vector<std::string> cells;
  std::string ending;

  std::string text() const {
    constexpr std::size_t kMostCells = 12;
    if (cells.size() <= kMostCells) return opening + join(cells, ", ") + ending;
    return fmt::format("{}{} and {} more{}", opening, join({cells.begin(), cells.begin() + kMostCells}, ", "),
                       cells.size() - kMostCells, ending);
  }
};

bool is_of_rules(const LevelChange& change) { return change.line_before + change.line_after > 0; }

std::string rule_change_text(const LevelChange& change) {
  if (change.line_before == 0) return fmt::format("added rules line {}: {}", change.line_after, change.after.text());
  if (change.line_after == 0) return fmt::format("removed rules line {}: {}", change.line_before, change.before.text());
  // Quoted, since rules have arrows of their own.
  return fmt::format("changed rules line {}: {} to {}", change.line_after, to_json(change.before),
                     to_json(change.after));
}

Line line_of(const LevelChange& change) {
  if (is_of_rules(change)) return {rule_change_text(change), {}, ""};
  if (change.kind == Kind::setting) return {"changed " + field_text(change), {}, ""};
  const std::string subject =
      fmt::format("{} {}{}", kind_name(change.kind), change.piece.empty() ? "entity" : change.piece,
                  change.id.empty() ? "" : " " + to_json(change.id));
  if (change.kind == Kind::moved)
    return {fmt::format("{} from {} to {}", subject, place_text(*change.from), place_text(*change.to)), {}, ""};
  return {subject + " at ",
          {place_text(change.to ? *change.to : *change.from)},
          change.kind == Kind::changed ? ": " + field_text(change) : ""};
}

Value change_value(const LevelChange& change) {
  Value value = Value::object({{"change", kind_name(change.kind)}});
  if (change.kind != Kind::setting) {
    value.set("piece", change.piece);
    if (!change.id.empty()) value.set("id", change.id);
    if (change.kind == Kind::moved) value.set("from", cell_value(*change.from));
    value.set(change.kind == Kind::moved ? "to" : "at", cell_value(change.to ? *change.to : *change.from));
  }
  if (change.kind != Kind::setting && change.kind != Kind::changed) return value;
  value.set("field", change.field);
  value.set("before", change.before);
  value.set("after", change.after);
  if (!is_of_rules(change)) return value;
  value.set("line_before", change.line_before > 0 ? Value(change.line_before) : Value());
  value.set("line_after", change.line_after > 0 ? Value(change.line_after) : Value());
  return value;
}

Value version_value(const Version& version) {
  if (version.level == nullptr) return {};
  const bool is_solved = version.solution && version.solution->verdict == Verdict::solved;
  Value value = Value::object({{"verdict", version.solution ? verdict_name(version.solution->verdict) : "invalid"},
                               {"minimum", is_solved ? Value(version.solution->minimum()) : Value()}});
  if (version.solution && version.solution->verdict == Verdict::unknown)
    value.set("best_found", best_found_value(version.solution->best_found, version.actions));
  if (version.solution && means_no_minimum(version.solution->limit)) value.set("reason", version.solution->reason);
  return value;
}

/// A line end, and an indented line, for each.
std::string changes_text(const std::vector<LevelChange>& changes) {
  std::vector<Line> lines;
  std::map<std::pair<std::string, std::string>, std::size_t> places;
  for (const LevelChange& change : changes) {
    Line line = line_of(change);
    const auto [place, is_new] = places.try_emplace({line.opening, line.ending}, lines.size());
    if (is_new || line.cells.empty()) {
      lines.push_back(std::move(line));
    } else {
      lines[place->second].cells.push_back(line.cells.front());
    }
  }
  std::string text;
  for (const Line& line : lines) text += "\n  " + printable(line.text());
  return text;
}

Value changes_value(const std::vector<LevelChange>& changes) {
  Value::List values;
  for (const LevelChange& change : changes) values.push_back(change_value(change));
  return Value::list(std::move(values));
}

}  // namespace

std::string Version::minimum_text() const {
  if (level == nullptr) return "none";
  if (!solution) return "invalid";
  if (solution->verdict == Verdict::solved) return std::to_string(solution->minimum());
  if (means_no_minimum(solution->limit)) return "none";
  if (solution->is_solvable()) return "solvable, " + bounds_text(*solution);
  return solution->verdict == Verdict::unsolvable ? "unsolvable"
                                                  : fmt::format("unknown (at least {})", solution->lower_bound);
}

bool Comparison::has_other_result() const {
  const bool is_unknown = after.solution && after.solution->verdict == Verdict::unknown;
  return loses_solution || is_unknown || before.minimum_text() != after.minimum_text();
}

std::string project_text(const std::vector<LevelChange>& changes, const std::string& name) {
  return name + (changes.empty() ? ": unchanged" : ": changed") + changes_text(changes);
}

std::string project_json(const std::vector<LevelChange>& changes) {
  return to_json(Value::object({{"name", "project"},
                                {"status", "project"},
                                {"before", {}},
                                {"after", {}},
                                {"changes", changes_value(changes)}}));
}

std::string affected_text(const std::vector<std::string>& names) {
  return printable(Line{counted(std::ssize(names), "level") + " affected, with the same minimum: ", names, ""}.text());
}

std::string order_text(const OrderChange& order) {
  std::string text = "order: changed";
  for (const auto& [name, from, to] : order.moves) {
    text += "\n  " + printable(from == 0 ? fmt::format("added {} at place {}", name, to)
                               : to == 0 ? fmt::format("removed {} from place {}", name, from)
                                         : fmt::format("moved {} from place {} to {}", name, from, to));
  }
  return text;
}

std::string order_json(const OrderChange& order) {
  const auto list = [](const std::vector<std::string>& names) {
    return Value::list(Value::List(names.begin(), names.end()));
  };
  const auto place = [](std::size_t number) { return number == 0 ? Value() : Value(number); };
  Value::List moves;
  for (const auto& [name, from, to] : order.moves)
    moves.push_back(Value::object({{"level", name}, {"from", place(from)}, {"to", place(to)}}));
  const Value change = Value::object(
      {{"change", "setting"}, {"field", "order"}, {"before", list(order.before)}, {"after", list(order.after)}});
  return to_json(Value::object({{"name", "order"},
                                {"status", "reordered"},
                                {"before", {}},
                                {"after", {}},
                                {"changes", Value::list({change})},
                                {"moves", Value::list(std::move(moves))}}));
}

std::string diff_text(const Comparison& comparison) {
  std::string text =
      fmt::format("{}: {}{}", printable(comparison.name), status_of(comparison), changes_text(comparison.changes));
  if (comparison.loses_solution) text += "\n  its stored solution no longer wins";
  text += fmt::format("\n  minimum: {} -> {}", comparison.before.minimum_text(), comparison.after.minimum_text());
  for (const Version* version : {&comparison.after, &comparison.before}) {
    if (version->solution && means_no_minimum(version->solution->limit))
      return fmt::format("{} ({})", text, printable(version->solution->reason));
  }
  return text;
}

std::string diff_json(const Comparison& comparison) {
  Value line = Value::object({{"name", comparison.name},
                              {"status", status_of(comparison)},
                              {"before", version_value(comparison.before)},
                              {"after", version_value(comparison.after)},
                              {"changes", changes_value(comparison.changes)}});
  if (comparison.is_affected) line.set("loses_solution", comparison.loses_solution);
  return to_json(line);
}

}  // namespace gridwright::cli
