#include "engine/play/state_bytes.hpp"

#include <algorithm>

#include "engine/rules/identity.hpp"

namespace gridwright {
namespace {

template <class T>
void append_bytes(std::string& bytes, const T& value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

}  // namespace

std::string entity_bytes(const World& world, std::size_t first_anonymous) {
  const auto tables = static_cast<ComponentId>(world.table_count());
  std::string bytes;
  for (const Entity entity : world.live_entities()) {
    append_bytes(bytes, entity.index < first_anonymous ? entity : Entity{entity.index});
    for (ComponentId id = 0; id < tables; ++id) {
      const auto* row = reinterpret_cast<const char*>(world.row(entity, id));
      if (row == nullptr || id == component_id<Game>) continue;
      append_bytes(bytes, id);
      for (const Field& field : world.schema(id)->fields) bytes.append(row + field.offset, field.size);
    }
    append_bytes(bytes, tables);
  }
  return bytes;
}

std::string future_bytes(const State& state) {
  const Setup& setup = state.setup();
  const bool promised = state.lifecycle().all_promise(&SystemPromises::contained) && setup.move.reads.declared &&
                        setup.objective.reads.declared;
  const std::size_t first_anonymous = promised ? setup.live_origins.size() : std::numeric_limits<std::size_t>::max();
  std::string bytes = setup.identities.empty() ? entity_bytes(state.world(), first_anonymous) : board_bytes(state);

  std::int64_t horizon = promised ? setup.turn_limit.value_or(0) : state.turn();
  for (const Reads* reads : {&setup.move.reads, &setup.objective.reads}) {
    if (reads->turn_horizon != nullptr) horizon = std::max(horizon, reads->turn_horizon(state));
  }
  append_bytes(bytes, std::min<std::int64_t>(state.turn(), horizon));
  append_bytes(bytes, promised ? 0 : state.score());
  append_bytes(bytes, state.status());
  return bytes;
}

bool same_writes(const Journal& first, const Journal& second) {
  return std::ranges::equal(first.changes(), second.changes(), [&](const Change& a, const Change& b) {
    if (a.entity != b.entity || a.kind != b.kind) return false;
    if (a.schema == nullptr) return true;
    return a.schema->id == b.schema->id && (!a.has_after() || a.schema->equal(first.after(a), second.after(b)));
  });
}

}  // namespace gridwright
