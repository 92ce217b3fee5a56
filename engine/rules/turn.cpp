#include "engine/rules/turn.hpp"

#include <algorithm>

#include "engine/rules/damage.hpp"
#include "engine/rules/effects.hpp"

namespace gridwright {

void Turn::step(State& state, Action action, TurnObserver* observer) {
  const Game game = state.game();
  if (game.status != GameStatus::playing) return;
  state_ = &state;
  observer_ = observer;
  tick_.number = game.turn;
  action_ = action;
  agent_ = state.agent();
  forget_last_turn();
  run(Phase::before);
  act();
  run(Phase::after);
}

inline void Turn::run(Phase phase) {
  if (observer_ != nullptr) observer_->phase_started(phase);
  state_->lifecycle().scheduler(phase).run(*this, tick_, world().journal(), observer_);
}

void Turn::act() {
  const Position* position = agent_position();
  submove_ = position != nullptr ? Submove{*position, *position, {}} : Submove{};
  if (is_direction(action_) && position != nullptr) {
    walk(kDirections[static_cast<std::size_t>(action_)]);
    return;
  }
  if (action_ == Action::use_key) run(Phase::use_key);
  if (action_ == Action::pick_up) run(Phase::pick_up);
  arrive();
}

void Turn::walk(Offset direction) {
  int repeats = 1;
  if (world().count<Speed>() != 0) {
    // The effect is used before any submove, so its write is put down to the system that it serves.
    static const Symbol movement("movement");
    if (Journal* journal = world().journal()) journal->set_system(movement);
    if (const Entity boots = use_effect<Speed>(world(), agent_)) repeats = world().get<Speed>(boots).multiplier;
  }
  for (; repeats > 0; --repeats) {
    const Cell from = *agent_position();
    path_.clear();
    state_->setup().move.plan(*state_, from, direction, path_);
    if (path_.empty()) path_.push_back({from, {}});
    if (!follow_path()) return;
  }
}

/// Whether the action goes on after this path.
bool Turn::follow_path() {
  for (const PathStep& next : path_) {
    submove_ = {*agent_position(), next.target, next.direction};
    agent_moved_ = false;
    run(Phase::submove);
    const bool moved = std::exchange(agent_moved_, false);
    submove_.moved = moved;
    arrive();
    if (!moved || is_over()) return false;
    if (agent_moved_) break;
  }
  return true;
}

void Turn::arrive() {
  launched_ = false;
  run(Phase::arrival);
  // A pad fires once a turn, so pads alone never reach this bound.
  for (unsigned launches = 0; launched_ && launches < world().size().area(); ++launches) {
    launched_ = false;
    run(Phase::arrival);
  }
}

bool Turn::is_over() const {
  return state_->status() != GameStatus::playing || agent_position() == nullptr || world().has<Dead>(agent_);
}

void Turn::move(Entity entity, Cell to) {
  const Cell from = world().cell_of(entity);
  if (from == to) return;
  world().emplace_or_replace(entity, Position{to});
  agent_moved_ |= entity == agent_;
  Track& history = track(entity);
  if (history.moved) return;
  history.moved = true;
  history.previous = from;
  moved_.push_back(entity);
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
  return std::ranges::find(marks_, Mark{kind, first, second}) != marks_.end();
}

void Turn::mark(ComponentId kind, Entity first, Entity second) { marks_.push_back({kind, first, second}); }

void Turn::forget_last_turn() {
  forget_previous();
  for (const Entity entity : with_trails_) tracks_[entity.index].trail.clear();
  with_trails_.clear();
  marks_.clear();
}

void step(State& state, Action action, TurnObserver* observer) {
  thread_local Turn turn;
  turn.step(state, action, observer);
}

}  // namespace gridwright
