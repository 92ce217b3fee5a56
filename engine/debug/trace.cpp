#include "engine/debug/trace.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "engine/base/json.hpp"
#include "engine/base/text.hpp"
#include "engine/debug/causal_tree.hpp"
#include "engine/debug/replay.hpp"
#include "engine/debug/rule_text.hpp"
#include "engine/debug/why.hpp"
#include "engine/language/program.hpp"

namespace gridwright {
namespace {

TraceLine line_of(const Labels& labels, int turn, const Journal& journal, const Change& change) {
  const State& state = labels.state();
  TraceLine line{turn, change.system, entity_name(state, change.entity), labels(change.entity), "", {}, {}};
  line.subject = change.entity;
  line.is_made = change.kind == Change::Kind::created;
  if (change.schema == nullptr) return line;
  line.component = change.schema->name;
  line.before = row_value(state, *change.schema, journal.before(change));
  line.after = row_value(state, *change.schema, journal.after(change));
  return line;
}

/// The entities that some changes make or destroy, which then stand for the components that come or go with them.
class WholeEntities {
 public:
  WholeEntities() = default;
  explicit WholeEntities(std::span<const Change> changes) {
    for (const Change& change : changes) {
      if (change.schema == nullptr) positions_[key_of(change)] = nullptr;
    }
    for (const Change& change : changes) {
      if (covers(change) && change.schema->id == component_id<Position>) positions_[key_of(change)] = &change;
    }
  }

  /// Whether the change has a line.
  bool shows(const Change& change) const {
    return change.schema == nullptr ? positions_.contains(key_of(change)) : !covers(change);
  }

  TraceLine line(const Labels& labels, int turn, const Journal& journal, const Change& change) const {
    const Change* position = change.schema == nullptr ? positions_.at(key_of(change)) : nullptr;
    if (position == nullptr) return line_of(labels, turn, journal, change);
    TraceLine whole = line_of(labels, turn, journal, *position);
    whole.component.clear();
    whole.is_made = change.kind == Change::Kind::created;
    return whole;
  }

 private:
  using Key = std::tuple<std::uint32_t, std::uint32_t, bool>;

  static Key key_of(const Change& change) {
    return {change.entity.index, change.entity.version,
            change.kind == Change::Kind::created || change.kind == Change::Kind::added};
  }
  bool covers(const Change& change) const {
    return change.schema != nullptr && change.kind != Change::Kind::changed && positions_.contains(key_of(change));
  }

  std::map<Key, const Change*> positions_;
};

bool lists(const std::vector<std::string>& names, std::string_view name) {
  return std::ranges::find(names, name) != names.end();
}

bool lists_entity(const std::vector<std::string>& names, const Labels& labels, Entity entity) {
  const Origin origin = labels.state().origin(entity);
  return lists(names, origin.id.text()) || lists(names, labels.kind(entity).text()) ||
         lists(names, std::to_string(origin.order)) || lists(names, labels(entity));
}

bool passes(const TraceFilter& filter, const Labels& labels, const Change& change) {
  return (filter.components.empty() || lists(filter.components, change.schema->name)) &&
         (filter.systems.empty() || lists(filter.systems, change.system.text())) &&
         (filter.entities.empty() || lists_entity(filter.entities, labels, change.entity));
}

TracedConsequence traced(const TurnRecord& record, const CausalTree& tree, const SystemRun& run) {
  const std::optional<std::size_t> cause = record.consequences[run.consequence].cause;
  const CausalEvent& node = tree.nodes[tree.of_consequence[run.consequence]];
  return {run.wave, run.consequence + 1, cause ? std::optional(*cause + 1) : std::nullopt, node.depth,
          node.text + ", because " + tree.nodes[node.cause.value_or(0)].text};
}

void add_kinds_made(const Recording& recording, std::size_t branch, std::set<std::string_view>& kinds) {
  for (Replay replay(recording, branch); replay.next();) {
    const Labels labels(replay.state(), replay.record().journal);
    for (const Change& change : replay.record().journal.changes()) {
      if (change.kind == Change::Kind::created) kinds.insert(labels.kind(change.entity).text());
    }
  }
}

Result<Done> check_entities(const Recording& recording, std::size_t branch, const std::vector<std::string>& names) {
  if (names.empty()) return Done{};
  const State& start = recording.start();
  std::set<std::string_view> valid{"game"};
  add_kinds_made(recording, branch, valid);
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

Result<Done> check_filter(const Recording& recording, std::size_t branch, const TraceFilter& filter) {
  for (const std::string& name : filter.components) {
    if (const auto found = find_component(recording.components(), name); !found) return found.error();
  }
  for (const std::string& name : filter.systems) {
    if (Result<Done> known = check_system(recording, name); !known) return known;
  }
  return check_entities(recording, branch, filter.entities);
}

}  // namespace

Value TraceLine::to_value() const {
  if (!fault.empty()) {
    Value value = Value::object({{"turn", turn}, {is_cancelled ? "cancelled" : "fault", fault}});
    if (line != 0) value.set("line", line);
    return value;
  }
  Value value = Value::object({{"turn", turn},
                               {"system", system.text()},
                               {"entity", entity},
                               {"component", component},
                               {"before", before},
                               {"after", after}});
  if (line != 0) value.set("line", line);
  if (!consequence) return value;
  value.set("wave", consequence->wave);
  value.set("consequence", consequence->number);
  value.set("cause", consequence->cause ? Value(*consequence->cause) : Value());
  return value;
}

std::string TraceLine::text() const {
  if (!fault.empty()) return fault;
  const auto place = [](const Value& row) {
    return row.is_null() ? "off the board" : fmt::format("({}, {})", to_json(row["x"]), to_json(row["y"]));
  };
  if (component.empty()) {
    const Value& where = is_made ? after : before;
    return label + (is_made ? " is made" : " is destroyed") + (where.is_null() ? "" : " at " + place(where));
  }
  if (component == schema_of<Position>().name)
    return fmt::format("{} position: {} -> {}", label, place(before), place(after));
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

std::vector<TraceLine> trace_lines(const Labels& labels, int turn, const Events& events, std::size_t most) {
  std::vector<TraceLine> lines;
  const WholeEntities whole(events.changes);
  for (const Change& change : events.changes) {
    if (lines.size() < most && whole.shows(change)) lines.push_back(whole.line(labels, turn, *events.journal, change));
  }
  return lines;
}

Result<Done> trace(const Recording& recording, std::size_t branch, const TraceFilter& filter,
                   const std::function<void(Action, const TraceLine&)>& visit, const std::function<bool()>& must_stop) {
  if (Result<Done> checked = check_filter(recording, branch, filter); !checked) return checked;
  const bool joins = filter.joins_components && filter.components.empty();
  Replay replay(recording, branch);
  do {
    const TurnRecord& record = replay.record();
    const Action action = record.action.value_or(Action::wait);
    if (record.fault != nullptr) {
      TraceLine line;
      line.turn = replay.turn();
      line.fault = failure_text(replay.state(), record);
      line.line = record.fault_line;
      line.is_cancelled = record.is_cancelled;
      visit(action, line);
    }
    if (record.journal.empty()) continue;
    const Labels labels(replay.state(), record.journal);
    const CausalTree tree = record.consequences.empty() ? CausalTree{} : causal_tree(record, labels);
    for (std::size_t run = 0; run < record.runs.size(); ++run) {
      const std::span<const Change> changes = record.events(run).changes;
      const WholeEntities whole = joins ? WholeEntities(changes) : WholeEntities();
      for (const Change& change : changes) {
        if (!whole.shows(change) || !passes(filter, labels, change)) continue;
        TraceLine line = whole.line(labels, replay.turn(), record.journal, change);
        line.line = record.runs[match_behind(record, run, change).value_or(run)].line;
        if (record.runs[run].wave != 0) line.consequence = traced(record, tree, record.runs[run]);
        visit(action, line);
      }
    }
  } while (!(must_stop && must_stop()) && replay.next());
  return Done{};
}

std::vector<std::string> system_names(const Recording& recording) {
  const Setup& setup = recording.start().setup();
  const auto rules = setup.own_rules ? setup.own_rules : rules_for(recording.level(), recording.catalog());
  std::vector<std::string> names;
  for (std::size_t phase = 0; phase < kPhaseCount; ++phase) {
    for (const Placement& placement : rules->placements(static_cast<Phase>(phase))) {
      if (!lists(names, placement.system)) names.push_back(placement.system);
    }
  }
  if (setup.program) {
    for (const language::Rule& rule : setup.program->rules) names.push_back(rule.system.text());
  }
  names.push_back(what_if_system().text());
  return names;
}

Result<Done> check_system(const Recording& recording, std::string_view name) {
  const std::vector<std::string> names = system_names(recording);
  if (lists(names, name)) return Done{};
  return Error{"", "", unknown_name("system", name, names)};
}

}  // namespace gridwright
