#include "tests/support/naive_search.hpp"

#include <algorithm>
#include <deque>
#include <unordered_set>

#include "engine/rules/objectives.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright::testing {
namespace {

template <class T>
void append_bytes(std::string& bytes, const T& value) {
  bytes.append(reinterpret_cast<const char*>(&value), sizeof value);
}

int last_turn_that_matters(const Setup& setup) {
  if (setup.turn_limit) return *setup.turn_limit;
  return setup.objective.name == "survive_exit" ? from_row<SurviveExit>(setup.objective_parameters.data()).turns : 0;
}

}  // namespace

std::string entity_bytes(const World& world) {
  const auto tables = static_cast<ComponentId>(world.table_count());
  std::string bytes;
  for (const Entity entity : world.live_entities()) {
    if (entity == State::kGameEntity) continue;
    append_bytes(bytes, entity);
    for (ComponentId id = 0; id < tables; ++id) {
      const auto* row = reinterpret_cast<const char*>(world.row(entity, id));
      if (row == nullptr) continue;
      append_bytes(bytes, id);
      for (const Field& field : world.schema(id)->fields) bytes.append(row + field.offset, field.size);
    }
    append_bytes(bytes, tables);
  }
  return bytes;
}

NaiveResult naive_search(const State& start, std::size_t max_states) {
  const int horizon = last_turn_that_matters(start.setup());
  std::unordered_set<std::string> seen;
  std::deque<State> open{start};
  State next = start;
  for (; !open.empty(); open.pop_front()) {
    if (seen.size() > max_states) return {};
    for (const Action action : kActions) {
      next = open.front();
      step(next, action);
      if (next.status() == GameStatus::won) return {Verdict::solved, next.turn() - start.turn()};
      if (next.status() == GameStatus::lost) continue;
      std::string key = entity_bytes(next.world());
      append_bytes(key, std::min(next.turn(), horizon));
      if (seen.insert(std::move(key)).second) open.push_back(next);
    }
  }
  return {Verdict::unsolvable};
}

}  // namespace gridwright::testing
