#include "engine/play/playthrough.hpp"

#include <algorithm>
#include <utility>

#include "engine/language/checkpoints.hpp"
#include "engine/language/program.hpp"
#include "engine/play/game_keys.hpp"
#include "engine/play/offered_actions.hpp"

namespace gridwright {
namespace {

constexpr std::size_t kMostRecentWrites = 1U << 16U;
constexpr std::size_t kMostSnapshots = 256;
constexpr std::size_t kMostSnapshotEntities = 2'000'000;

std::uint64_t scrambled(std::uint64_t bits) {
  bits = (bits ^ (bits >> 30U)) * 0xBF58476D1CE4E5B9ULL;
  bits = (bits ^ (bits >> 27U)) * 0x94D049BB133111EBULL;
  return bits ^ (bits >> 31U);
}

std::uint64_t row_hash(const Schema& schema, const Word* row) {
  if (row == nullptr) return 0;
  std::uint64_t hash = scrambled(schema.id + 1U);
  for (const Field& field : schema.fields) {
    for (const unsigned char byte : std::span(reinterpret_cast<const unsigned char*>(row) + field.offset, field.size))
      hash = (hash ^ byte) * 0x100000001B3ULL;
  }
  return scrambled(hash);
}

/// What the writes add to a sum over the pieces. Objects have no identity, so one is as good as another of its kind.
std::uint64_t board_hash_change(const World& world, const Journal& journal, std::size_t first) {
  std::vector<std::pair<std::uint32_t, std::uint64_t>> writes;
  for (const Change& change : journal.changes().subspan(first)) {
    if (change.schema == nullptr || change.entity == State::kGameEntity) continue;
    writes.emplace_back(change.entity.index, row_hash(*change.schema, journal.after(change)) -
                                                 row_hash(*change.schema, journal.before(change)));
  }
  std::ranges::sort(writes);
  std::uint64_t total = 0;
  for (std::size_t i = 0; i < writes.size();) {
    const Entity entity{writes[i].first, world.slot_version(writes[i].first)};
    std::uint64_t now = 0;
    for (ComponentId id = 0; id < static_cast<ComponentId>(world.table_count()); ++id) {
      if (const Word* row = world.row(entity, id)) now += row_hash(*world.schema(id), row);
    }
    std::uint64_t before = now;
    for (; i < writes.size() && writes[i].first == entity.index; ++i) before -= writes[i].second;
    total += scrambled(now) - scrambled(before);
  }
  return total;
}

class CheckpointWatcher : public TurnObserver {
 public:
  explicit CheckpointWatcher(const language::Program* program) : program_(program) {}

  bool has_seen_one() const { return is_earlier_ || is_in_round_; }

  void system_started(Symbol /*name*/) override {}
  void system_finished(Symbol /*name*/) override {}
  void phase_started(Phase /*phase*/) override {}
  void rule_fired(const RuleMatch& match, Symbol /*system*/) override {
    is_in_round_ = is_in_round_ || program_->rule_at(match.line)->commands.checkpoint;
  }
  void round_started() override { is_earlier_ = std::exchange(is_in_round_, false) || is_earlier_; }
  void round_taken_back() override { is_in_round_ = false; }

 private:
  const language::Program* program_;
  bool is_earlier_ = false;
  bool is_in_round_ = false;
};

}  // namespace

Playthrough::Playthrough(Play start)
    : start_(std::make_shared<const State>(start.state)),
      thresholds_(start.thresholds),
      compares_boards_(plays_as_puzzlescript(*start_) && !keys_are_turns(*start_)),
      snapshot_interval_(
          static_cast<std::uint32_t>(std::clamp<std::size_t>(start_->world().live_count() / 16, 32, 256))),
      state_(std::move(start.state)) {}

bool Playthrough::step(Action action) { return is_on_offer(state_, action) && play(action); }

bool Playthrough::tick() { return tick_seconds(state_) && play(Action::wait); }

bool Playthrough::undo() {
  if (!can_undo()) return false;
  if (takes_keys_as_turns()) return play(*state_.setup().program->undo_key);
  const std::uint32_t target = undo_target();
  forget_latest_turn();
  const bool is_recent = top() - target <= recent_.size();
  while (is_recent && top() > target) {
    roll_back();
    entries_.pop_back();
  }
  entries_.resize(target + 1);
  snapshots_.erase(snapshots_.upper_bound(target), snapshots_.end());
  if (!is_recent) rebuild(target);
  return true;
}

bool Playthrough::restart() {
  const language::Program* program = state_.setup().program.get();
  if (program != nullptr && program->settings().norestart) return false;
  if (takes_keys_as_turns()) return play(*program->restart_key);
  const std::uint32_t target = entries_.back().checkpoint;
  if (resolved(top()) == target) return false;
  Entry entry = entries_[target];
  entry.from = target;
  entry.action.reset();
  push(entry, true);
  forget_latest_turn();
  rebuild(top());
  return true;
}

Result<bool> Playthrough::apply(std::string_view input) {
  if (input == kTick) return tick();
  if (input == kUndo) return undo();
  if (input == kRestart) return restart();
  const ActionTable& table = state_.actions();
  for (const Action action : table.all()) {
    if (table.name(action) == input) return step(action);
  }
  const Result<Action> action = table.parse(input);
  if (!action) return action.error();
  return step(*action);
}

std::vector<Action> Playthrough::actions() const {
  std::vector<Action> standing(entries_.back().actions_used);
  for (std::uint32_t at = resolved(top()); at != 0; at = entries_[at].from)
    standing[entries_[at].actions_used - 1] = *entries_[at].action;
  return standing;
}

std::optional<int> Playthrough::stars() const {
  if (state_.status() != GameStatus::won || !thresholds_ || !is_plain()) return std::nullopt;
  return stars_for(actions_used(), *thresholds_);
}

bool Playthrough::can_undo() const {
  if (state_.setup().program != nullptr && state_.setup().program->settings().noundo) return false;
  if (takes_keys_as_turns()) return state_.past != nullptr && state_.past->below != nullptr;
  return undo_target() != top();
}

std::vector<std::string_view> Playthrough::inputs() const {
  const language::Program* program = state_.setup().program.get();
  std::vector<std::string_view> names;
  for (const Entry& entry : std::span(entries_).subspan(1)) {
    if (!entry.action || (program != nullptr && entry.action == program->restart_key)) {
      names.push_back(kRestart);
    } else if (program != nullptr && entry.action == program->undo_key) {
      names.push_back(kUndo);
    } else {
      names.emplace_back(state_.actions().name(*entry.action));
    }
  }
  return names;
}

Readout Playthrough::readout() const {
  Readout shown = read_out(state_);
  if (!outcome_.is_cancelled) return shown;
  shown.messages.clear();
  if (!outcome_.message.empty()) shown.messages.push_back(outcome_.message.text());
  return shown;
}

void Playthrough::observe_latest_turn(TurnObserver& observer) {
  if (!latest_) return;
  if (!outcome_.failed()) roll_back();
  run(*latest_, &observer);
}

bool Playthrough::takes_keys_as_turns() const {
  return keys_are_turns(state_) && state_.status() == GameStatus::playing;
}

std::uint32_t Playthrough::undo_target() const {
  const Entry& last = entries_.back();
  if (!compares_boards_) return last.before_key != kNone ? last.before_key : 0;
  for (const std::uint32_t before : {last.before_key, last.before_other_key}) {
    if (before != kNone && entries_[before].board != last.board) return before;
  }
  // Keys that led nowhere need not count.
  return last.board == entries_.front().board ? 0 : top();
}

bool Playthrough::play(Action action) {
  if (state_.status() != GameStatus::playing) return false;
  const language::Program* program = state_.setup().program.get();
  const bool has_checkpoints = program != nullptr && program->commands.checkpoint && !plays_as_puzzlescript(state_);
  CheckpointWatcher watcher(program);
  latest_ = action;
  outcome_ = run(action, has_checkpoints ? &watcher : nullptr);
  outcome_.loop = {};
  if (outcome_.failed()) return false;

  Entry entry = entries_.back();
  entry.from = resolved(top());
  entry.action = action;
  ++entry.actions_used;
  entry.is_plain = entry.is_plain && are_plain_moves(state_, {&action, 1});
  if (watcher.has_seen_one() && state_.status() == GameStatus::playing) entry.checkpoint = top() + 1;
  bool is_key = action != Action::wait || !tick_seconds(state_);
  if (compares_boards_) {
    entry.board += board_hash_change(state_.world(), journal_, first_write());
    is_key = is_key && entry.board != entries_.back().board;
  }
  push(entry, is_key);
  keep_snapshot(top());
  return true;
}

void Playthrough::push(Entry entry, bool is_key) {
  const Entry& last = entries_.back();
  const bool is_other = is_key && last.before_key != kNone && entries_[last.before_key].board != last.board;
  entry.before_key = is_key ? top() : last.before_key;
  entry.before_other_key = is_other ? last.before_key : last.before_other_key;
  entries_.push_back(entry);
}

StepOutcome Playthrough::run(Action action, TurnObserver* observer) {
  if (journal_.size() > kMostRecentWrites) {
    journal_.clear();
    recent_.clear();
  }
  Recent recent{journal_.size(), state_.past};
  state_.world().attach(&journal_);
  const StepOutcome outcome = gridwright::step(state_, action, observer);
  state_.world().attach(nullptr);
  // The game's own stack is read only by an undo that is a turn, and would keep a board for each move.
  if (compares_boards_ || outcome.failed()) state_.past = recent.past;
  if (!outcome.failed()) recent_.push_back(std::move(recent));
  return outcome;
}

void Playthrough::roll_back() {
  state_.world().undo(journal_, recent_.back().writes, journal_.size());
  journal_.truncate(recent_.back().writes);
  state_.past = std::move(recent_.back().past);
  recent_.pop_back();
}

void Playthrough::keep_snapshot(std::uint32_t entry) {
  if (entries_[entry].actions_used % snapshot_interval_ != 0) return;
  snapshots_[entry] = std::make_shared<const State>(state_);
  const std::size_t most =
      std::clamp<std::size_t>(kMostSnapshotEntities / state_.world().live_count(), 8, kMostSnapshots);
  if (snapshots_.size() <= most) return;
  // Every other one of the older half. `rebuild` makes them again if they are needed.
  auto older = snapshots_.begin();
  for (std::size_t i = 0; i < most / 4; ++i) older = snapshots_.erase(std::next(older));
}

void Playthrough::rebuild(std::uint32_t entry) {
  std::vector<std::uint32_t> turns;
  std::uint32_t at = resolved(entry);
  for (; at != 0 && !snapshots_.contains(at); at = entries_[at].from) turns.push_back(at);
  std::ranges::reverse(turns);
  state_ = at != 0 ? *snapshots_[at] : *start_;
  journal_.clear();
  recent_.clear();
  for (const std::uint32_t turn : turns) {
    // Undo must not roll back over a restart.
    if (entries_[turn].from != turn - 1) recent_.clear();
    run(*entries_[turn].action, nullptr);
    keep_snapshot(turn);
  }
  if (resolved(entry) != entry) recent_.clear();
}

void Playthrough::forget_latest_turn() {
  latest_.reset();
  outcome_ = {};
}

}  // namespace gridwright
