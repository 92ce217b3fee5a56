#include "engine/rules/settling.hpp"

#include <algorithm>

#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

void settle_consequences(Turn& turn) { turn.settle(); }

}  // namespace

void Turn::wake(const Consequence& consequence) {
  const Size size = world().size();
  const std::uint32_t cell = size.contains(consequence.cell) ? size.number(consequence.cell) : size.area();
  const std::uint32_t order = consequence.subject ? state_->order(consequence.subject) : 0;
  settling_.found.push_back(
      {.kind = settling_.watcher, .key = {consequence.rank, cell, order}, .consequence = consequence});
}

Offset Turn::heading(Entity entity) const {
  if (!state_->lifecycle().settles()) return {};
  const auto last = std::find_if(settling_.shifts.rbegin(), settling_.shifts.rend(),
                                 [&](const Shift& shift) { return shift.entity == entity; });
  return last != settling_.shifts.rend() ? last->direction : Offset{};
}

void Turn::watch() {
  settling_.found.clear();
  const std::vector<System>& systems = state_->lifecycle().systems(Phase::settle);
  for (settling_.watcher = 0; settling_.watcher < systems.size(); ++settling_.watcher) {
    systems[settling_.watcher].watch(*this);
  }
  settling_.shifts.clear();
}

void Turn::arrive_if_moved() {
  if (moved_.empty() || is_decided()) return;
  const Submove interrupted = submove_;
  const Position* position = agent_position();
  const Cell cell = position != nullptr ? *position : Position{};
  const Cell before = previous(agent_, cell);
  const Offset direction = heading(agent_) != Offset{} ? heading(agent_) : direction_between(before, cell);
  submove_ = {before, cell, direction, before != cell, before == cell};
  arrive();
  submove_ = interrupted;
}

void Turn::resolve(const Settlement<Settling::Job>::Step& step) {
  if (is_decided()) return;
  const auto& system = state_->lifecycle().scheduler(Phase::settle).entries()[step.job.kind];
  settling_.current = step.job.consequence;
  if (Journal* journal = world().journal()) journal->set_system(system.name);
  if (observer_ != nullptr) {
    observer_->phase_started(Phase::settle);
    observer_->consequence_started(step.job.consequence, {step.step, step.wave, step.parent});
    observer_->system_started(system.name);
  }
  system.run(*this, tick_);
  if (observer_ != nullptr) observer_->system_finished(system.name);
  arrive_if_moved();
  // Whatever is out of date now, and was not before, is this consequence's doing.
  watch();
  for (const Settling::Job& job : settling_.found) settling_.settlement.enqueue(job);
}

void Turn::settle() {
  if (settling_.active || is_decided()) return;
  settling_.active = true;
  Journal* journal = world().journal();
  const Symbol caller = journal != nullptr ? journal->system() : Symbol();
  const Phase phase = phase_;
  if (observer_ != nullptr) observer_->settling_started();
  arrive_if_moved();
  watch();
  if (!settling_.found.empty() &&
      !settling_.settlement.run(settling_.found, kMostConsequences, [this](const auto& step) { resolve(step); })) {
    fail("its consequences never settle");
  }
  phase_ = phase;
  if (observer_ != nullptr) observer_->settling_finished(phase);
  if (journal != nullptr) journal->set_system(caller);
  settling_.active = false;
}

void add_settling(Ruleset& rules) {
  rules.add_system({.name = std::string(kSettleSystem),
                    .help = "Works out the consequences of what has just happened, wave by wave.",
                    .run = system_function<settle_consequences>,
                    .promises = {.contained = true, .settled = true, .local = true},
                    .outline = outlines_nothing});
}

}  // namespace gridwright
