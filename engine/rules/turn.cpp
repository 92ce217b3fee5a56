#include "engine/rules/turn.hpp"

#include <algorithm>

#include "engine/rules/damage.hpp"

namespace gridwright {

StepOutcome Turn::play_or_take_back(State& state, Action action, TurnObserver* observer) {
  World& board = state.world();
  Journal* attached = board.journal();
  if (attached == nullptr) {
    own_journal_.clear();
    board.attach(&own_journal_);
  }
  rounds_.next = Next::rest_of_round;
  const std::size_t earlier = board.journal()->size();
  settling_.active = false;
  settling_.is_first_watch = true;
  settling_.shifts.clear();
  outcome_ = {};
  // Also if a system throws.
  const auto reattach = [attached](World* world) { world->attach(attached); };
  const std::unique_ptr<World, decltype(reattach)> guard(&board, reattach);
  play(state, action, observer);
  if (outcome_.failed()) board.rollback(earlier);
  return std::exchange(outcome_, {});
}

[[gnu::flatten]] void Turn::play(State& state, Action action, TurnObserver* observer) {
  const Game game = state.game();
  if (game.status != GameStatus::playing) return;
  state_ = &state;
  observer_ = observer;
  tick_.number = game.turn;
  action_ = action;
  agent_ = state.agent();
  if (!moved_.empty() || !with_trails_.empty()) forget_history();
  if (!marks_.empty()) {
    marks_.clear();
    mark_index_.clear();
  }
  if (state.lifecycle().has_rounds()) [[unlikely]]
    return play_in_rounds();
  run(Phase::before);
  act();
  run(Phase::after);
}

inline void Turn::run(Phase phase) {
  const Scheduler<Turn>& scheduler = state_->lifecycle().scheduler(phase);
  if (observer_ != nullptr) [[unlikely]]
    observer_->phase_started(phase_ = phase);
  if (!scheduler.empty()) scheduler.run(*this, tick_, world().journal(), observer_);
}

[[gnu::noinline, gnu::flatten]] void Turn::play_in_rounds() {
  const Action chosen = action_;
  rounds_.attempt = 0;
  rounds_.is_tick = rounds_.is_opening;
  rounds_.declared = GameStatus::playing;
  rounds_.is_judged = !rounds_.is_opening;
  rounds_.is_forbidden = false;
  if (!rounds_.is_opening) run(Phase::before);
  for (;; ++rounds_.attempt) {
    run(Phase::early);
    if (!is_interrupted() && state_->setup().slot_rules == nullptr) act_on_intent();
    if (!is_interrupted()) run(Phase::late);
    action_ = chosen;
    const Next next = std::exchange(rounds_.next, Next::rest_of_round);
    if (outcome_.failed()) return;
    if (next == Next::rest_of_round || next == Next::end) break;
    rounds_.is_tick = rounds_.is_tick || next == Next::tick;
  }
  if (!rounds_.is_opening) run(Phase::after);
}

void Turn::act_on_intent() {
  const Position* position = agent_position();
  if (is_direction(action_) && position != nullptr)
    return walk(*position, kDirections[static_cast<std::size_t>(action_)]);
  // The agent has had its Arrival in the first round, and must not be poisoned or paid again.
  if (rounds_.is_tick && action_ == Action::wait) return settle();
  follow_agent();
  submove_.others_only = false;
  act_on_the_spot();
}

void Turn::act() {
  const Position* position = agent_position();
  if (is_direction(action_) && position != nullptr)
    return walk(*position, kDirections[static_cast<std::size_t>(action_)]);
  const Cell cell = position != nullptr ? *position : Position{};
  begin_submove(cell, cell, {});
  act_on_the_spot();
}

void Turn::act_on_the_spot() {
  if (action_ == Action::use_key) run(Phase::use_key);
  if (action_ == Action::pick_up) run(Phase::pick_up);
  if (is_own_action(action_)) run(Phase::own_action);
  arrive();
}

void Turn::walk(Cell from, Offset direction) {
  const Pace& pace = state_->setup().pace;
  const bool is_paced = world().live_count(pace.component) != 0 && pace.repeats != nullptr;
  for (int repeats = is_paced ? pace.repeats(*this) : 1;; from = *agent_position()) {
    path_.clear();
    state_->setup().move.plan(*state_, from, direction, path_);
    if (path_.empty()) path_.push_back({from, {}});
    if (!follow_path(from, --repeats <= 0)) return;
  }
}

/// Whether the action goes on after this path.
bool Turn::follow_path(Cell from, bool is_last) {
  for (const PathStep* next = path_.data();; ++next, from = *agent_position()) {
    begin_submove(from, next->target, next->direction);
    agent_moved_ = false;
    run(Phase::submove);
    if (is_interrupted()) [[unlikely]]
      return false;
    const bool moved = std::exchange(agent_moved_, false);
    submove_.moved = moved;
    arrive();
    const bool path_ends = next == &path_.back() || agent_moved_;
    if ((path_ends && is_last) || !moved || is_over()) return false;
    if (path_ends) return true;
  }
}

void Turn::arrive() {
  // A pad fires once a turn, so pads alone never reach this bound.
  unsigned launches = 0;
  do {
    launched_ = false;
    run(Phase::arrival);
  } while (launched_ && ++launches <= world().size().area());
  if (launched_) [[unlikely]] {
    launched_ = false;
    if (state_->lifecycle().may_fail()) fail("the agent is thrown about for ever");
  }
}

bool Turn::is_over() const {
  return state_->status() != GameStatus::playing || agent_position() == nullptr || world().has<Dead>(agent_);
}

void Turn::remember(Shift shift) {
  Track& history = track(shift.entity);
  if (state_->lifecycle().settles()) {
    if (shift.direction == Offset{}) shift.direction = direction_between(shift.from, shift.to);
    history.last_shift = settling_.shifts.size();
    settling_.shifts.push_back(shift);
  }
  if (history.moved) return;
  history.moved = true;
  history.previous = shift.from;
  moved_.push_back(shift.entity);
}

void Turn::launch_agent(Cell to) {
  const Cell from = world().cell_of(agent_);
  if (from == to) return;
  move(agent_, to);
  submove_ = {from, to, submove_.direction, true};
  launched_ = true;
}

void Turn::add_score(std::int64_t amount) const {
  if (amount == 0) return;
  world().update<Game>(State::kGameEntity, [&](Game& game) {
    game.score = std::clamp(game.score + amount, -kLargestScore, kLargestScore);
  });
}

void Turn::set_status(GameStatus status) const {
  world().update<Game>(State::kGameEntity, [&](Game& game) { game.status = status; });
}

void Turn::forget_previous() {
  for (const Entity entity : moved_) tracks_[entity.index].moved = false;
  moved_.clear();
}

void Turn::add_to_trail(Entity entity, Cell cell) {
  std::vector<Cell>& cells = track(entity).trail;
  if (cells.empty()) with_trails_.push_back(entity);
  if (cells.empty() || cells.back() != cell) cells.push_back(cell);
}

bool Turn::marked(ComponentId kind, Entity first, Entity second) const {
  const Mark wanted{kind, first, second};
  return mark_index_.find(wanted.key(), [&](std::uint32_t i) { return marks_[i] == wanted; }).has_value();
}

void Turn::mark(ComponentId kind, Entity first, Entity second) {
  marks_.push_back({kind, first, second});
  mark_index_.add(marks_.back().key(), static_cast<std::uint32_t>(marks_.size() - 1));
}

void Turn::forget_history() {
  forget_previous();
  for (const Entity entity : with_trails_) tracks_[entity.index].trail.clear();
  with_trails_.clear();
}

StepOutcome step(State& state, Action action, TurnObserver* observer) {
  thread_local Turn turn;
  return turn.step(state, action, observer);
}

}  // namespace gridwright
