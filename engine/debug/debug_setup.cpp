#include "engine/debug/debug_setup.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "engine/base/json.hpp"
#include "engine/base/spelling.hpp"
#include "engine/base/text.hpp"
#include "engine/language/syntax.hpp"

namespace gridwright {
namespace {

/// In the order of Breakpoint::Kind.
const std::vector<std::string>& breakpoint_kind_names() {
  static const std::vector<std::string> names{"field_changes", "condition", "enters_cell", "made",      "removed",
                                              "system_writes", "win",       "loss",        "rule_fires"};
  return names;
}

/// An entity that is made during the game has no name, but gets the same handle in every replay.
Value probe_value(const Probe& probe, const State& start, Value value) {
  const Entity entity = probe.entity;
  if (entity) {
    value.set("entity", start.world().alive(entity)
                            ? entity_name(start, entity)
                            : Value::object({{"slot", entity.index}, {"version", entity.version}}));
  }
  if (!probe.component.empty()) value.set("component", probe.component);
  if (!probe.field.empty()) value.set("field", probe.field);
  return value;
}

Error wrong_member(const Value& object, const std::string& path, std::string_view key, std::string_view wanted) {
  return {"", pointer_to(path, key), fmt::format("must be {}, not {}", wanted, excerpt(object[key]))};
}

Entity saved_entity(const Value& name, const State& start) {
  if (!name.is_object()) return entity_named(start, name);
  const std::int64_t slot = name["slot"].integer().value_or(-1);
  const std::int64_t version = name["version"].integer().value_or(-1);
  if (slot < 0 || slot >= Entity::kNoIndex || version < 1 || version > std::numeric_limits<std::uint32_t>::max())
    return {};
  return {static_cast<std::uint32_t>(slot), static_cast<std::uint32_t>(version)};
}

Result<Probe> read_probe(const Value& value, const State& start, const std::string& path) {
  if (!value.is_object()) return Error{"", path, "must be an object, not " + excerpt(value)};
  for (const char* key : {"component", "field", "text"}) {
    if (!value[key].is_null() && !value[key].is_text()) return wrong_member(value, path, key, "text");
  }
  const Entity entity = value["entity"].is_null() ? Entity{} : saved_entity(value["entity"], start);
  if (!entity && !value["entity"].is_null()) return wrong_member(value, path, "entity", "an entity's id or number");
  return Probe{entity, value["component"].text(), value["field"].text()};
}

Result<Probe> read_watch(const Value& value, const State& start, const std::string& path) {
  if (const auto unknown = unknown_key(value, path, {"entity", "component", "field"})) return *unknown;
  Result<Probe> probe = read_probe(value, start, path);
  if (probe && !probe->entity) return wrong_member(value, path, "entity", "an entity's id or number");
  return probe;
}

Result<Breakpoint> read_breakpoint(const Value& value, const State& start, const std::string& path) {
  if (const auto unknown =
          unknown_key(value, path, {"when", "entity", "component", "field", "text", "at", "line", "enabled"}))
    return *unknown;
  const Result<Probe> probe = read_probe(value, start, path);
  if (!probe) return probe.error();
  const std::vector<std::string>& kinds = breakpoint_kind_names();
  const auto kind = std::ranges::find(kinds, value["when"].text());
  if (kind == kinds.end()) return Error{"", path + "/when", unknown_name("breakpoint", value["when"].text(), kinds)};
  if (!value["enabled"].is_null() && !value["enabled"].is_bool())
    return wrong_member(value, path, "enabled", "true or false");
  Breakpoint breakpoint{static_cast<Breakpoint::Kind>(kind - kinds.begin()), *probe, value["text"].text()};
  breakpoint.enabled = value["enabled"].is_null() || value["enabled"].flag();
  if (breakpoint.kind == Breakpoint::Kind::rule_fires) {
    const std::int64_t line = value["line"].integer().value_or(0);
    if (line < 1 || line > std::int64_t{language::kMostLines})
      return wrong_member(value, path, "line", fmt::format("a line from 1 to {}", language::kMostLines));
    breakpoint.line = static_cast<int>(line);
  }
  if (breakpoint.kind != Breakpoint::Kind::enters_cell) return breakpoint;

  const Value::List& at = value["at"].items();
  const auto is_coordinate = [](const Value& each) { return each.integer() >= 0 && each.integer() < kLargestSide; };
  if (at.size() != 2 || !std::ranges::all_of(at, is_coordinate)) return wrong_member(value, path, "at", "[x, y]");
  breakpoint.cell = {static_cast<int>(*at[0].integer()), static_cast<int>(*at[1].integer())};
  return breakpoint;
}

template <class Item>
Result<std::vector<Item>> read_each(const Value& document, std::string_view key, const State& start,
                                    Result<Item> (*read)(const Value&, const State&, const std::string&)) {
  const Value& list = document[key];
  if ((!list.is_null() && !list.is_list()) || list.items().size() > kMostSavedBreakpoints)
    return wrong_member(document, "", key, fmt::format("a list of at most {}", kMostSavedBreakpoints));
  std::vector<Item> items;
  for (const Value& value : list.items()) {
    Result<Item> item = read(value, start, pointer_to(pointer_to("", key), items.size()));
    if (!item) return item.error();
    items.push_back(*std::move(item));
  }
  return items;
}

}  // namespace

void write_debug_setup(const DebugSetup& setup, const State& start, Value& document) {
  Value::List breakpoints;
  for (const Breakpoint& each : setup.breakpoints) {
    const std::string& kind = breakpoint_kind_names().at(static_cast<std::size_t>(each.kind));
    Value& value = breakpoints.emplace_back(probe_value(each.probe, start, Value::object({{"when", kind}})));
    if (!each.text.empty()) value.set("text", each.text);
    if (each.kind == Breakpoint::Kind::enters_cell) value.set("at", Value::list({each.cell.x, each.cell.y}));
    if (each.kind == Breakpoint::Kind::rule_fires) value.set("line", each.line);
    if (!each.enabled) value.set("enabled", false);
  }
  Value::List watches;
  for (const Probe& probe : setup.watches) watches.push_back(probe_value(probe, start, Value::object()));
  if (!breakpoints.empty()) document.set("breakpoints", Value::list(std::move(breakpoints)));
  if (!watches.empty()) document.set("watches", Value::list(std::move(watches)));
}

Result<DebugSetup> read_debug_setup(const Value& document, const State& start) {
  Result<std::vector<Breakpoint>> breakpoints = read_each(document, "breakpoints", start, read_breakpoint);
  if (!breakpoints) return breakpoints.error();
  Result<std::vector<Probe>> watches = read_each(document, "watches", start, read_watch);
  if (!watches) return watches.error();
  return DebugSetup{*std::move(breakpoints), *std::move(watches)};
}

}  // namespace gridwright
