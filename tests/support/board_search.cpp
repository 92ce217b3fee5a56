#include "tests/support/board_search.hpp"

#include <algorithm>
#include <deque>
#include <unordered_set>

#include "engine/ecs/field_value.hpp"
#include "engine/pieces/goals/objectives.hpp"

namespace gridwright::testing {
namespace {

/// A link is written as the place of its target among `all`.
std::string piece_bytes(const State& state, Entity entity, const std::vector<Entity>& all) {
  const World& world = state.world();
  std::string bytes = state.origin(entity).id.text();
  for (ComponentId id = 0; id < static_cast<ComponentId>(world.table_count()); ++id) {
    const Word* row = world.row(entity, id);
    if (row == nullptr || id == component_id<Game> || id == component_id<Order>) continue;
    bytes += ' ' + std::to_string(id) + ':';
    for (const Field& field : world.schema(id)->fields) {
      if (field.type == FieldType::link && !load_field<Entity>(field, row).is_scenery()) {
        bytes += std::to_string(std::ranges::find(all, load_field<Entity>(field, row)) - all.begin()) + ',';
      } else {
        bytes.append(reinterpret_cast<const char*>(row) + field.offset, field.size);
      }
    }
  }
  return bytes + '\n';
}

int turns_told_apart(const Setup& setup) {
  if (setup.turn_limit) return *setup.turn_limit;
  return setup.objective.name == "survive_exit" ? from_row<SurviveExit>(setup.objective_parameters.data()).turns : 0;
}

}  // namespace

std::string board_bytes(const State& state, EntityOrder order) {
  std::vector<Entity> all = state.world().live_entities();
  state.sort_in_entity_order(all);
  std::vector<std::string> pieces;
  pieces.reserve(all.size());
  for (const Entity entity : all) pieces.push_back(piece_bytes(state, entity, all));
  if (order == EntityOrder::ignored) std::ranges::sort(pieces);
  std::string bytes;
  for (const std::string& piece : pieces) bytes += piece;
  return bytes;
}

BoardSearch search_boards(const State& start, std::size_t most_boards, EntityOrder order) {
  if (start.status() != GameStatus::playing)
    return {start.status() == GameStatus::won ? Verdict::solved : Verdict::unsolvable};
  const int horizon = turns_told_apart(start.setup());
  const auto key = [&](const State& state) {
    return board_bytes(state, order) + std::to_string(std::min(state.turn(), horizon));
  };
  std::unordered_set<std::string> seen{key(start)};
  std::deque<State> open{start};
  State next = start;
  for (; !open.empty(); open.pop_front()) {
    if (seen.size() > most_boards) return {};
    for (const Action action : start.actions().all()) {
      next = open.front();
      const StepOutcome outcome = step(next, action);
      if (ran_to_a_bound(outcome)) return {};
      if (outcome.failed() || next.status() == GameStatus::lost) continue;
      if (next.status() == GameStatus::won) return {Verdict::solved, next.turn() - start.turn(), seen.size()};
      if (seen.insert(key(next)).second) open.push_back(next);
    }
  }
  return {Verdict::unsolvable, 0, seen.size()};
}

}  // namespace gridwright::testing
