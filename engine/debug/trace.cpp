#include "engine/debug/trace.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/debug/replay.hpp"
#include "engine/level/from_state.hpp"

namespace gridwright {
namespace {

TraceLine line_of(const State& state, int turn, const Journal& journal, const Change& change) {
  return {turn,
          change.system,
          entity_name(state, change.entity),
          entity_label(state, change.entity),
          change.schema->name,
          row_value(state, *change.schema, journal.before(change)),
          row_value(state, *change.schema, journal.after(change))};
}

bool lists(const std::vector<std::string>& names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

bool lists_entity(const std::vector<std::string>& names, const State& state, Entity entity) {
  const Origin origin = state.origin(entity);
  return lists(names, origin.id.text()) || lists(names, origin.prefab.text()) ||
         lists(names, std::to_string(origin.order)) || lists(names, entity_label(state, entity));
}

Result<Done> check_entities(const State& start, const std::vector<std::string>& names) {
  if (names.empty()) return Done{};
  std::set<std::string_view> valid{"game"};
  for (const auto* origins : {&start.setup().live_origins, &start.setup().scenery_origins}) {
    for (const Origin& origin : *origins) valid.insert({origin.id.text(), origin.prefab.text()});
  }
  valid.erase("");
  for (const std::string& name : names) {
    // Any number may turn up, since entities can be made during the game.
    const bool is_number =
        !name.empty() && name.find_first_not_of("0123456789", name.rfind('#') + 1) == std::string::npos;
    if (!is_number && !valid.contains(name))
      return Error{"", "", unknown_name("entity", name, {valid.begin(), valid.end()})};
  }
  return Done{};
}

Result<Done> check_filter(const Recording& recording, const TraceFilter& filter) {
  for (const std::string& name : filter.components) {
    if (const auto found = find_component(recording.components(), name); !found) return found.error();
  }
  for (const std::string& name : filter.systems) {
    if (Result<Done> known = check_system(recording.catalog(), name); !known) return known;
  }
  return check_entities(recording.start(), filter.entities);
}

}  // namespace

Value TraceLine::to_value() const {
  return Value::object({{"turn", turn},
                        {"system", system.text()},
                        {"entity", entity},
                        {"component", component},
                        {"before", before},
                        {"after", after}});
}

std::string TraceLine::text() const {
  if (component == schema_of<Position>().name) {
    const auto place = [](const Value& row) {
      return row.is_null() ? "off the board" : fmt::format("({}, {})", to_json(row["x"]), to_json(row["y"]));
    };
    return fmt::format("{} position: {} -> {}", label, place(before), place(after));
  }
  if (before.is_null()) {
    return fmt::format("{} gains {}{}", label, component, after.members().empty() ? "" : ": " + value_text(after));
  }
  if (after.is_null()) return fmt::format("{} loses {}", label, component);
  std::vector<std::string> fields;
  for (const auto& [name, value] : after.members()) {
    if (value != before[name])
      fields.push_back(fmt::format("{}.{}: {} -> {}", component, name, to_json(before[name]), to_json(value)));
  }
  return (label == component ? "" : label + " ") + join(fields, ", ");
}

std::vector<TraceLine> trace_lines(const State& state, int turn, const Events& events) {
  std::vector<TraceLine> lines;
  for (const Change& change : events.changes) {
    if (change.schema != nullptr) lines.push_back(line_of(state, turn, *events.journal, change));
  }
  return lines;
}

Result<Done> trace(const Recording& recording, std::size_t branch, const TraceFilter& filter,
                   const std::function<void(Action, const TraceLine&)>& visit) {
  if (Result<Done> checked = check_filter(recording, filter); !checked) return checked;
  Replay replay(recording, branch);
  do {
    const TurnRecord& record = replay.record();
    for (const Change& change : record.journal.changes()) {
      if (change.schema == nullptr) continue;
      if (!filter.components.empty() && !lists(filter.components, change.schema->name)) continue;
      if (!filter.systems.empty() && !lists(filter.systems, change.system.text())) continue;
      if (!filter.entities.empty() && !lists_entity(filter.entities, replay.state(), change.entity)) continue;
      visit(record.action.value_or(Action::wait), line_of(replay.state(), replay.turn(), record.journal, change));
    }
  } while (replay.next());
  return Done{};
}

std::vector<std::string> system_names(const Catalog& catalog) {
  std::vector<std::string> names;
  for (std::size_t phase = 0; phase < kPhaseCount; ++phase) {
    for (const Placement& placement : catalog.rules.placements(static_cast<Phase>(phase))) {
      if (!lists(names, placement.system)) names.push_back(placement.system);
    }
  }
  names.push_back(what_if_system().text());
  return names;
}

Result<Done> check_system(const Catalog& catalog, std::string_view name) {
  const std::vector<std::string> names = system_names(catalog);
  if (lists(names, name)) return Done{};
  return Error{"", "", unknown_name("system", name, names)};
}

}  // namespace gridwright
