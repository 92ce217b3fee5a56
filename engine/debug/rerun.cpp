#include "engine/debug/rerun.hpp"

#include <algorithm>

#include "engine/base/json.hpp"
#include "engine/debug/labels.hpp"
#include "engine/debug/replay.hpp"
#include "engine/ecs/field_value.hpp"
#include "engine/language/chance.hpp"
#include "engine/language/checkpoints.hpp"
#include "engine/rules/holding.hpp"
#include "engine/rules/identity.hpp"

namespace gridwright {
namespace {

/// Keeps those of the prefab that have no id.
std::vector<Entity> lookalikes(const State& state, std::vector<Entity> entities, Symbol prefab) {
  std::erase_if(entities, [&](Entity entity) {
    const Origin origin = state.origin(entity);
    return origin.prefab != prefab || !origin.id.empty();
  });
  return entities;
}

bool same_field(const Field& a, const Word* row_a, const Field& b, const Word* row_b, EntityMatcher& matcher) {
  if (a.name != b.name || a.type != b.type) return false;
  if (a.type != FieldType::link) return read_field(a, row_a) == read_field(b, row_b);
  return matcher.of(load_field<Entity>(a, row_a)) == load_field<Entity>(b, row_b);
}

bool same_row(const Schema& a, const Word* row_a, const Schema& b, const Word* row_b, EntityMatcher& matcher) {
  if (row_a == nullptr || row_b == nullptr) return row_a == row_b;
  return std::ranges::equal(a.fields, b.fields, [&](const Field& in_a, const Field& in_b) {
    return same_field(in_a, row_a, in_b, row_b, matcher);
  });
}

bool same_writes(const Journal& old, const Journal& now, EntityMatcher& matcher) {
  return std::ranges::equal(old.changes(), now.changes(), [&](const Change& a, const Change& b) {
    if (a.kind != b.kind || a.system != b.system || matcher.of(a.entity) != b.entity) return false;
    return a.schema == nullptr ||
           (a.schema->name == b.schema->name && same_row(*a.schema, old.before(a), *b.schema, now.before(b), matcher) &&
            same_row(*a.schema, old.after(a), *b.schema, now.after(b), matcher));
  });
}

/// How many more pieces of each kind have each row after the turn than before it. Links are left out.
std::map<std::string, int> net_effect(const Replay& replay) {
  const Journal& journal = replay.record().journal;
  const Labels labels(replay.state(), journal);
  std::map<std::string, int> counts;
  for (const Change& change : journal.changes()) {
    if (change.schema == nullptr || change.schema->id == component_id<Kind> ||
        change.schema->id == component_id<language::Checkpoint> || change.schema->id == component_id<language::Draws>)
      continue;
    for (const auto& [row, count] : {std::pair(journal.before(change), -1), std::pair(journal.after(change), 1)}) {
      if (row == nullptr) continue;
      std::string key = labels.kind(change.entity).text() + "\n" + change.schema->name;
      for (const Field& field : change.schema->fields) {
        if (field.type != FieldType::link && field.type != FieldType::held)
          key += to_json(read_field(field, row)) + ",";
      }
      counts[key] += count;
    }
  }
  std::erase_if(counts, [](const auto& entry) { return entry.second == 0; });
  return counts;
}

/// Rules may reach the same board by other lines, in another order and with pieces in other slots.
bool same_turn(const Replay& old, const Replay& now, EntityMatcher& matcher) {
  if (old.state().setup().program || now.state().setup().program) return net_effect(old) == net_effect(now);
  return same_writes(old.record().journal, now.record().journal, matcher);
}

/// Entity numbers shift when a level is edited, so links that go by them are looked up again.
Edit carried_over(Edit edit, const Recording& old, Rerun& result) {
  edit.probe.entity = result.matcher.of(edit.probe.entity);
  const auto relink = [&](std::string_view field, Value& value) {
    const Result<FieldPath> path = find_path(old.components(), edit.probe.component, field);
    if (!path || path->field == nullptr || path->field->type != FieldType::link || !value.is_number()) return;
    const Entity target = result.matcher.of(entity_named(old.start(), value));
    value = target ? entity_name(result.recording.start(), target) : Value(-1);
  };
  if (!edit.probe.field.empty()) {
    relink(edit.probe.field, edit.value);
  } else {
    for (auto& [field, value] : edit.value.members()) relink(field, value);
  }
  return edit;
}

}  // namespace

Entity EntityMatcher::of(Entity entity) {
  if (!entity || entity == State::kGameEntity) return entity;
  if (!old_.world().alive(entity)) {
    // Made during the game, in a slot that was freed or comes after the level's own.
    const auto old_count = static_cast<std::uint32_t>(old_.world().live_count());
    const auto new_count = static_cast<std::uint32_t>(new_.world().live_count());
    if (entity.index >= old_count) return {entity.index - old_count + new_count, entity.version};
    const Entity first = of({entity.index, 1});
    return first ? Entity{first.index, entity.version} : first;
  }
  const auto known = found_.find(entity.index);
  return known != found_.end() ? known->second : found_.emplace(entity.index, search(entity)).first->second;
}

Entity EntityMatcher::search(Entity entity) {
  const Origin origin = old_.origin(entity);
  if (!origin.id.empty()) return new_.find(origin.id.text());
  std::vector<Entity> before;
  std::vector<Entity> after;
  if (const auto* held = old_.world().try_get<Held>(entity)) {
    before = holdings(old_.world(), held->holder, held->pocket);
    after = holdings(new_.world(), of(held->holder), held->pocket);
  } else {
    before = old_.entities_at(old_.world().cell_of(entity));
    after = new_.entities_at(old_.world().cell_of(entity));
  }
  before = lookalikes(old_, std::move(before), origin.prefab);
  after = lookalikes(new_, std::move(after), origin.prefab);
  const auto place = static_cast<std::size_t>(std::ranges::find(before, entity) - before.begin());
  if (place < after.size()) return after[place];
  return entity == old_.agent() ? new_.agent() : Entity{};
}

Result<Rerun> rerun(const Recording& old, const Level& level, std::size_t compared_branch) {
  Result<Recording> fresh = Recording::of(level, old.catalog());
  if (!fresh) return fresh.error();
  EntityMatcher matcher(old.start(), fresh->start());
  Rerun result{*std::move(fresh), std::move(matcher)};
  Recording& recording = result.recording;

  for (std::size_t index = 0; index < old.branches().size(); ++index) {
    const Branch& branch = old.branch(index);
    if (branch.starts_with_edits) {
      recording.fork_what_if({branch.parent, branch.fork});
    } else if (index > 0) {
      recording.fork({branch.parent, branch.fork});
    }
    recording.rename(index, branch.name);
    for (const Edit& edit : branch.edits) {
      if (!recording.add_edit(index, carried_over(edit, old, result))) ++result.edits_dropped;
    }
    for (const Action action : branch.actions) {
      // By name, since the edit may have changed which actions the level has.
      const Result<Action> same = recording.start().actions().parse(old.start().actions().name(action));
      result.actions_dropped += same ? 0U : 1U;
      recording.append(index, same ? *same : Action::wait);
    }
  }
  recording.bookmarks() = old.bookmarks();

  Replay before(old, compared_branch);
  Replay after(recording, compared_branch);
  do {
    if (!same_turn(before, after, result.matcher)) {
      result.first_difference = after.turn();
    }
  } while (!result.first_difference && before.next() && after.next());
  return result;
}

}  // namespace gridwright
