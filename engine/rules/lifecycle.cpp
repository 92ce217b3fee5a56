#include "engine/rules/lifecycle.hpp"

#include <algorithm>

#include "engine/rules/verdict.hpp"

namespace gridwright {

Lifecycle::Lifecycle(const Ruleset& rules, Judge judge, const Has& has) {
  for (std::size_t phase = 0; phase < kPhaseCount; ++phase) {
    for (const Placement& placement : rules.placements(static_cast<Phase>(phase))) {
      if (placement.only_with.value_or(judge) == judge) systems_[phase].push_back(*rules.find_system(placement.system));
    }
  }
  drop_unneeded(has);
}

Lifecycle Lifecycle::narrowed(const Has& has, const std::function<bool(const System&)>& keep) const {
  Lifecycle result;
  result.systems_ = systems_;
  for (std::vector<System>& phase : result.systems_) std::erase_if(phase, std::not_fn(keep));
  result.drop_unneeded(has);
  return result;
}

bool Lifecycle::all_promise(bool SystemPromises::*promise) const {
  return std::ranges::all_of(systems_, [&](const std::vector<System>& phase) {
    return std::ranges::all_of(phase, [&](const System& system) { return system.promises.*promise; });
  });
}

bool Lifecycle::is_like_waiting(Action action) const {
  if (action != Action::use_key && action != Action::pick_up) return action == Action::wait;
  return systems(action == Action::use_key ? Phase::use_key : Phase::pick_up).empty() &&
         std::ranges::none_of(systems(Phase::early), &System::tells_actions_apart);
}

void Lifecycle::drop_replaced() {
  std::vector<std::string> dropped;
  if (systems(Phase::settle).empty()) dropped.emplace_back(kSettleSystem);
  for (const std::vector<System>& phase : systems_) {
    for (const System& system : phase) dropped.insert(dropped.end(), system.replaces.begin(), system.replaces.end());
  }
  for (std::vector<System>& phase : systems_) {
    std::erase_if(phase, [&](const System& system) { return std::ranges::count(dropped, system.name) > 0; });
  }
  std::vector<System>& after = systems_[static_cast<std::size_t>(Phase::after)];
  if (!after.empty() && after.front().name == kVerdictSystem && systems(Phase::early).empty())
    after.erase(after.begin());
}

void Lifecycle::drop_unneeded(const Has& has) {
  for (std::vector<System>& phase : systems_) {
    std::erase_if(phase, [&](const System& system) {
      return !system.needs.empty() &&
             std::ranges::none_of(system.needs, [&](const Schema* need) { return has(*need); });
    });
  }
  drop_replaced();
  reads_history_ = !all_promise(&SystemPromises::forgetful);
  may_fail_ =
      !systems(Phase::settle).empty() || !systems(Phase::early).empty() || !all_promise(&SystemPromises::contained);
  for (std::size_t phase = 0; phase < kPhaseCount; ++phase) {
    if (!reads_history_) std::erase_if(systems_[phase], [](const System& system) { return system.keeps_history; });
    for (const System& system : systems_[phase])
      schedulers_[phase].add(Symbol(system.name), system.run, system.run_with_data);
  }
}

}  // namespace gridwright
