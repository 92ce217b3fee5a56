#include "engine/play/offered_actions.hpp"

#include <algorithm>
#include <set>

#include "engine/base/mutex.hpp"
#include "engine/language/program.hpp"

namespace gridwright {

bool is_on_offer(const State& state, Action action) {
  if (!state.actions().contains(action)) return false;
  const auto& program = state.setup().program;
  return state.actions()[action].is_offered ||
         (action == Action::wait && program && program->settings().realtime_interval);
}

std::span<const Action> actions_on_offer(const State& state) {
  const ActionTable& table = state.actions();
  if (table.offered().size() == table.size()) return table.all();
  std::vector<Action> actions(table.offered().begin(), table.offered().end());
  if (!table[Action::wait].is_offered && is_on_offer(state, Action::wait)) actions.push_back(Action::wait);
  // A PlayView may outlive its play.
  static Mutex mutex;
  static std::set<std::vector<Action>> lists;
  const std::lock_guard lock(mutex);
  return *lists.insert(std::move(actions)).first;
}

bool is_fair(const State& state, Action action) {
  if (is_on_offer(state, action)) return true;
  const auto& program = state.setup().program;
  return program && (action == program->undo_key || action == program->restart_key) && !program->commands.checkpoint &&
         !program->commands.restart;
}

}  // namespace gridwright
