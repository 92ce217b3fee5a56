#include "engine/debug/recording.hpp"

#include <algorithm>
#include <atomic>
#include <stdexcept>

#include "engine/debug/replay.hpp"
#include "engine/language/program.hpp"
#include "engine/level/to_state.hpp"
#include "engine/rules/damage.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

/// A kept state costs memory by its live entities, so crowded levels keep fewer. The upper bound limits a jump.
int turns_between_checkpoints(const State& start) {
  return static_cast<int>(std::clamp<std::size_t>(start.world().live_count() / 4, 64, 256));
}

void add_marks(Branch& branch, int turn, Marks marks) {
  for (std::size_t mark = 0; mark < kMarkCount; ++mark) {
    if (marks[mark]) branch.marked_turns[mark].push_back(turn);
  }
}

/// Calls `visit(branch, last turn)` for the branch and each ancestor, with the last of its turns that lead here.
template <class Visit>
void each_ancestor(const std::vector<Branch>& branches, std::size_t index, int turn, Visit visit) {
  for (;; index = branches[index].parent) {
    if (!visit(branches[index], turn) || index == 0) return;
    turn = std::min(turn, branches[index].fork);
  }
}

/// A checkpoint at the game's end is left out, since there would be nothing to go back to.
bool makes_checkpoint(const TurnRecord& record, const State& after) {
  const language::Program* program = after.setup().program.get();
  if (program == nullptr || !program->commands.checkpoint || after.status() != GameStatus::playing) return false;
  return std::ranges::any_of(record.matches, [&](const RecordedMatch& match) {
    return !match.is_taken_back && program->rule_at(match.line)->commands.checkpoint;
  });
}

Marks marks_of_turn(const TurnRecord& record, const State& after) {
  const auto bit = [](Mark mark) { return static_cast<std::size_t>(mark); };
  if (record.fault != nullptr) return Marks().set(bit(record.is_cancelled ? Mark::cancel : Mark::fault));
  return marks_of(record.events())
      .set(bit(Mark::checkpoint), makes_checkpoint(record, after))
      .set(bit(Mark::cap), record.capped_line != 0);
}

}  // namespace

std::uint64_t fresh_revision() {
  static std::atomic<std::uint64_t> last = 0;
  return ++last;
}

Marks marks_of(const Events& events) {
  Marks marks;
  const auto set = [&](Mark mark) { marks.set(static_cast<std::size_t>(mark)); };
  for (const Note& note : events.notes) {
    if (note.kind == Note::Kind::picked_up) set(Mark::pick_up);
    if (note.kind == Note::Kind::teleported) set(Mark::teleport);
  }
  for (const Change& change : events.changes) {
    if (change.kind != Change::Kind::changed) continue;
    const Word* before = events.journal->before(change);
    const Word* after = events.journal->after(change);
    if (change.schema->id == component_id<Health>) {
      if (from_row<Health>(after).health < from_row<Health>(before).health) set(Mark::damage);
    } else if (change.schema->id == component_id<Game>) {
      const GameStatus status = from_row<Game>(after).status;
      if (status != GameStatus::playing && status != from_row<Game>(before).status) {
        set(status == GameStatus::won ? Mark::win : Mark::loss);
      }
    }
  }
  return marks;
}

Result<Recording> Recording::of(const Level& level, const Catalog& catalog) {
  const Result<State> start = to_state(level, catalog);
  if (!start) return start.error();
  return Recording(level, catalog, *start);
}

Recording::Recording(Level level, const Catalog& catalog, const State& start)
    : level_(std::move(level)),
      catalog_(&catalog),
      components_(known_components(start, catalog)),
      checkpoint_turns_(turns_between_checkpoints(start)),
      identity_(fresh_revision()),
      revision_(identity_),
      branches_(1),
      tip_(start) {
  branches_.front().name = "first play";
  branches_.front().checkpoints.push_back({0, std::make_shared<const State>(start)});
}

Point Recording::clamped(Point point) const {
  point.branch = std::min(point.branch, branches_.size() - 1);
  point.turn = std::clamp(point.turn, 0, branches_[point.branch].last_turn());
  return point;
}

std::size_t Recording::owner(std::size_t branch, int turn) const {
  for (; branch != 0; branch = branches_[branch].parent) {
    const Branch& candidate = branches_[branch];
    if (turn > candidate.fork || (turn == candidate.fork && candidate.starts_with_edits)) break;
  }
  return branch;
}

int Recording::shared_turns(std::size_t a, std::size_t b) const {
  int shared = std::min(branch(a).last_turn(), branch(b).last_turn());
  while (a != b) {
    std::size_t& later = a > b ? a : b;
    shared = std::min(shared, branches_[later].fork);
    later = branches_[later].parent;
  }
  return shared;
}

std::vector<Action> Recording::actions_to(Point point) const {
  point = clamped(point);
  std::vector<Action> actions(static_cast<std::size_t>(point.turn));
  each_ancestor(branches_, point.branch, point.turn, [&](const Branch& each, int last) {
    if (last > each.fork) std::copy_n(each.actions.begin(), last - each.fork, actions.begin() + each.fork);
    return true;
  });
  return actions;
}

void Recording::restore(State& state, std::size_t branch, int turn) const {
  std::vector<std::span<const Action>> stretches;
  each_ancestor(branches_, owner(branch, turn), turn, [&](const Branch& each, int last) {
    const auto later = std::ranges::upper_bound(each.checkpoints, last, {}, &Branch::Checkpoint::turn);
    const bool found = later != each.checkpoints.begin();
    const int first = found ? std::prev(later)->turn : each.fork;
    stretches.emplace_back(each.actions.begin() + (first - each.fork), each.actions.begin() + (last - each.fork));
    if (found) state = *std::prev(later)->state;
    return !found;
  });
  std::ranges::reverse(stretches);
  for (const std::span<const Action> stretch : stretches) {
    for (const Action action : stretch) step(state, action);
  }
}

State Recording::state_at(Point point) const {
  point = clamped(point);
  return Replay(*this, point.branch, point.turn).wind_to(point.systems);
}

std::vector<Marks> Recording::marks(std::size_t branch, std::size_t slices) const {
  const int last_turn = branches_.at(branch).last_turn();
  const auto turns = static_cast<std::size_t>(last_turn) + 1;
  std::vector<Marks> sliced(std::min(slices, turns));
  if (sliced.empty()) return sliced;
  each_ancestor(branches_, branch, last_turn, [&](const Branch& each, int last) {
    for (std::size_t mark = 0; mark < kMarkCount; ++mark) {
      const std::vector<int>& marked = each.marked_turns[mark];
      for (auto turn = marked.begin(); turn != marked.end() && *turn <= last;) {
        const std::size_t slice = static_cast<std::size_t>(*turn) * sliced.size() / turns;
        sliced[slice].set(mark);
        const std::size_t next_slice_turn = ((slice + 1) * turns + sliced.size() - 1) / sliced.size();
        turn = std::lower_bound(turn, marked.end(), static_cast<int>(next_slice_turn));
      }
    }
    return true;
  });
  return sliced;
}

std::optional<int> Recording::last_marked(std::size_t branch, int turn, Mark mark) const {
  std::optional<int> found;
  each_ancestor(branches_, branch, turn, [&](const Branch& each, int last) {
    const std::vector<int>& marked = each.marked_turns[static_cast<std::size_t>(mark)];
    const auto later = std::ranges::upper_bound(marked, last);
    if (later != marked.begin()) found = *std::prev(later);
    return !found;
  });
  return found;
}

int Recording::actions_used(std::size_t branch, int turn) const {
  int used = turn;
  each_ancestor(branches_, branch, turn, [&](const Branch& each, int last) {
    for (const Mark mark : {Mark::fault, Mark::cancel}) {
      const std::vector<int>& failed = each.marked_turns[static_cast<std::size_t>(mark)];
      used -= static_cast<int>(std::ranges::upper_bound(failed, last) - failed.begin());
    }
    return true;
  });
  return used;
}

std::size_t Recording::fork(Point from, std::string name) {
  from = clamped(from);
  Branch made;
  made.name = name.empty() ? "branch " + std::to_string(branches_.size()) : std::move(name);
  made.parent = owner(from.branch, from.turn);
  made.fork = from.turn;
  made.what_if = branches_[made.parent].what_if;
  branches_.push_back(std::move(made));
  revision_ = fresh_revision();
  return branches_.size() - 1;
}

std::size_t Recording::fork_what_if(Point from, std::string name) {
  const std::size_t index = fork(from, std::move(name));
  Branch& made = branches_[index];
  auto state = std::make_shared<State>(start());
  restore(*state, made.parent, made.fork);
  made.checkpoints.push_back({made.fork, std::move(state)});
  made.starts_with_edits = made.what_if = true;
  return index;
}

bool Recording::takes_edits(std::size_t branch) const {
  const auto later = std::span(branches_).subspan(branch + 1);
  return branches_[branch].starts_with_edits && branches_[branch].actions.empty() &&
         std::ranges::find(later, branch, &Branch::parent) == later.end();
}

Result<Done> Recording::add_edit(std::size_t branch, const Edit& edit) {
  if (!takes_edits(branch)) throw std::logic_error("edit of a branch that others build on");
  Branch& edited = branches_[branch];
  auto state = std::make_shared<State>(*edited.checkpoints.front().state);
  if (Result<Done> applied = apply_edit(*state, components_, edit, edited.edit_journal); !applied) return applied;
  edited.checkpoints.front().state = std::move(state);
  edited.edits.push_back(edit);
  edited.marked_turns = {};
  add_marks(edited, edited.fork, marks_of({&edited.edit_journal, edited.edit_journal.changes(), {}}));
  tip_branch_.reset();
  revision_ = fresh_revision();
  return Done{};
}

const State& Recording::append(std::size_t branch, Action action) {
  Branch& grown = branches_.at(branch);
  if (tip_branch_ != branch) restore(tip_, branch, grown.last_turn());
  tip_branch_ = branch;
  tip_record_.play(tip_, action);
  grown.actions.push_back(action);
  const int turn = grown.last_turn();
  add_marks(grown, turn, marks_of_turn(tip_record_, tip_));
  if (turn % checkpoint_turns_ == 0) grown.checkpoints.push_back({turn, std::make_shared<const State>(tip_)});
  revision_ = fresh_revision();
  return tip_;
}

}  // namespace gridwright
