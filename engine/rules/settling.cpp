#include "engine/rules/settling.hpp"

#include <algorithm>

#include "engine/rules/bodies.hpp"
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
  if (!state_->lifecycle().settles() || entity.index >= tracks_.size()) return {};
  const std::size_t last = tracks_[entity.index].last_shift;
  return last < settling_.shifts.size() && settling_.shifts[last].entity == entity ? settling_.shifts[last].direction
                                                                                   : Offset{};
}

void Turn::find_changed_cells() {
  const World& board = world();
  const Journal& journal = *board.journal();
  std::vector<Cell>& cells = settling_.changed_cells;
  // What has shrunk or been destroyed no longer says how large it was.
  Footprint former{1, 1};
  for (const Change& change : changes()) {
    if (!change.has_before() || change.schema->id != component_id<Footprint>) continue;
    const auto before = from_row<Footprint>(journal.before(change));
    former = {std::max(former.width, before.width), std::max(former.height, before.height)};
  }
  const auto add = [&](Entity entity, const Word* position) {
    if (position == nullptr) return;
    const Footprint size = footprint_of(board, entity);
    for (int y = 0; y < std::max(size.height, former.height); ++y) {
      for (int x = 0; x < std::max(size.width, former.width); ++x) {
        const Cell cell = Cell(from_row<Position>(position)) + Offset{x, y};
        if (cells.empty() || cells.back() != cell) cells.push_back(cell);
      }
    }
  };
  for (const Change& change : changes()) {
    if (change.schema == nullptr) continue;
    const bool is_move = change.schema->id == component_id<Position>;
    if (is_move) add(change.entity, journal.before(change));
    add(change.entity, is_move ? journal.after(change) : board.row(change.entity, component_id<Position>));
  }
}

void Turn::watch() {
  settling_.found.clear();
  settling_.changed_cells.clear();
  ++settling_.watches;
  const std::size_t writes = world().journal()->size();
  settling_.is_first_watch = settling_.is_first_watch || writes < settling_.writes_seen;
  if (settling_.is_first_watch) settling_.writes_seen = writes;
  if (writes > settling_.writes_seen) find_changed_cells();
  const std::vector<System>& systems = state_->lifecycle().systems(Phase::settle);
  for (settling_.watcher = 0; settling_.watcher < systems.size(); ++settling_.watcher) {
    const System& system = systems[settling_.watcher];
    system.watch != nullptr ? system.watch(*this) : system.watch_with_data(*this);
  }
  settling_.shifts.clear();
  settling_.is_first_watch = false;
  settling_.writes_seen = writes;
}

/// Makes the submove tell how something other than its own step has moved the agent.
[[gnu::noinline]] void Turn::follow_agent() {
  const Position* position = agent_position();
  const Cell cell = position != nullptr ? *position : Position{};
  const Cell before = previous(agent_, cell);
  const Offset direction = heading(agent_) != Offset{} ? heading(agent_) : direction_between(before, cell);
  submove_ = {before, cell, direction, before != cell, before == cell};
}

void Turn::arrive_if_moved() {
  if (moved_.empty() || is_decided()) return;
  const Submove interrupted = submove_;
  follow_agent();
  arrive();
  submove_ = interrupted;
}

void Turn::resolve(const ConsequenceQueue::Step& step) {
  if (is_decided()) return;
  if (step.wave >= LoopFinder::kFirstWave && &step == settling_.settlement.wave().data() &&
      settling_.loops.has_looped(step.wave, {&world(), &settling_.settlement, marks_.size(), &trail(agent_)})) {
    outcome_ = {.fault = "its consequences never settle", .loop = settling_.loops.loop()};
    return;
  }
  const auto& system = state_->lifecycle().scheduler(Phase::settle).entries()[step.job.kind];
  settling_.current = step.job.consequence;
  if (Journal* journal = world().journal()) journal->set_system(system.name);
  if (observer_ != nullptr) {
    observer_->phase_started(Phase::settle);
    observer_->consequence_started(step.job.consequence, {step.step, step.wave, step.parent});
    observer_->system_started(system.name);
  }
  system(*this, tick_);
  if (observer_ != nullptr) observer_->system_finished(system.name);
  arrive_if_moved();
  // Whatever is out of date now, and was not before, is this consequence's doing.
  watch();
  for (const ConsequenceJob& job : settling_.found) settling_.settlement.enqueue(job);
}

[[gnu::noinline]] void Turn::settle() {
  if (settling_.active || is_decided()) return;
  settling_.active = true;
  Journal* journal = world().journal();
  const Symbol caller = journal != nullptr ? journal->system() : Symbol();
  const Phase phase = phase_;
  if (observer_ != nullptr) observer_->settling_started();
  arrive_if_moved();
  settling_.found.clear();
  if (state_->lifecycle().settles()) watch();
  if (!settling_.found.empty() && !settling_.settlement.run(settling_.found, most_consequences(*state_),
                                                            [this](const auto& step) { resolve(step); })) {
    fail("its consequences take too long to settle");
  }
  phase_ = phase;
  if (observer_ != nullptr) observer_->settling_finished(phase);
  if (journal != nullptr) journal->set_system(caller);
  settling_.active = false;
}

int most_consequences(const State& state) {
  return kMostConsequences + kConsequencesForEachPiece * static_cast<int>(state.setup().live_origins.size());
}

void add_settling(Ruleset& rules) {
  rules.add_system({.name = std::string(kSettleSystem),
                    .help = "Works out the consequences of what has just happened, wave by wave.",
                    .run = system_function<settle_consequences>,
                    .promises = {.contained = true, .settled = true, .local = true},
                    .relax = relaxes_nothing});
}

}  // namespace gridwright
