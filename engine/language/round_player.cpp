#include "engine/language/round_player.hpp"

#include "engine/language/conditions.hpp"
#include "engine/rules/damage.hpp"

namespace gridwright::language {
namespace {

GameStatus decision_of_lines(State& state) {
  PieceIndex::of(state);
  if (first_loss(state) != nullptr) return GameStatus::lost;
  const bool is_won = !state.setup().program->wins.empty() && state.setup().objective.is_met(state);
  return is_won ? GameStatus::won : GameStatus::playing;
}

}  // namespace

template <class Pieces>
void RoundPlayer<Pieces>::begin_action() {
  const State& state = turn().state();
  action_ = turn().action();
  cause_ = turn().rounds().is_opening ? Cause::start_turn : Cause::input;
  is_retry_ = is_restarting_ = is_unsure_ = false;
  ticks_ = 0;
  message_ = {};
  if (past_ != state.past) past_ = state.past;
  pieces().matcher().budget = matching_budget(state.world().size());
  if (program().has_chance) pieces().round.chance.start(turn());
}

template <class Pieces>
[[gnu::noinline, gnu::flatten]] void RoundPlayer<Pieces>::begin_round(Turn& turn) {
  auto& player = turn.cache<RoundPlayer>();
  turn.rounds().player = &player;
  player.give_intents(turn);
}

template <class Pieces>
void RoundPlayer<Pieces>::give_intents(Turn& turn) {
  pieces().begin_round(turn);
  if (turn.rounds().attempt == 0) begin_action();
  is_tick_ = turn.rounds().is_tick || (program().settings().as_puzzlescript && is_still(intent_of(action_)));
  if (!std::exchange(is_retry_, false)) {
    groups_.banned = 0;
    was_forbidden_ = turn.rounds().is_forbidden;
    if (past_ != nullptr && (!is_tick_ || program().commands.restart)) before_ = pieces().save();
  }
  start_ = pieces().moment();
  groups_.queue = {};
  if (turn.is_observed()) turn.observer()->round_started();
  if (is_tick_) return;
  if (action_ == program().undo_key) [[unlikely]]
    return undo();
  if (action_ == program().restart_key) [[unlikely]]
    return restart(Cause::start_turn);
  pieces().give_to_players(intent_of(action_));
}

template <class Pieces>
void RoundPlayer<Pieces>::run_early_rules() {
  if (turn().is_interrupted()) return;
  groups_.run(0, program().early.size());
  if (groups_.is_cancelled_for_good()) cancel(groups_.queue.line);
}

template <class Pieces>
[[gnu::flatten]] void RoundPlayer<Pieces>::sweep() {
  if (!turn().is_interrupted() && pieces().move()) finish_moving();
}

template <class Pieces>
void RoundPlayer<Pieces>::finish_moving() {
  const std::uint32_t failed = pieces().finish_moving();
  if ((failed & ~groups_.banned) == 0 || turn().is_interrupted()) return;
  groups_.banned |= failed;
  is_retry_ = true;
  take_back();
  turn().rounds().next = Turn::Next::same_round;
}

template <class Pieces>
[[gnu::flatten]] void RoundPlayer<Pieces>::run_late_rules() {
  // `again` and `require_player_movement` go by the board before the round too.
  if (cause_ == Cause::input && !program().commands.again && program().settings().require_player_movement == 0 &&
      !commands().cancel && !commands().restart && !commands().win && !commands().checkpoint && skips_known_ending()) {
    return;
  }
  pieces().refresh();
  groups_.run(program().early.size(), program().group_count());
  pieces().clear_intents();
}

template <class Pieces>
bool RoundPlayer<Pieces>::skips_known_ending() {
  if (!pieces().is_ending_known()) return false;
  turn().abandon({.fault = "its ending is known", .is_cancelled = true});
  return true;
}

template <class Pieces>
[[gnu::noinline]] void RoundPlayer<Pieces>::take_back() {
  pieces().take_back(start_);
  turn().rounds().is_forbidden = was_forbidden_;
}

template <class Pieces>
void RoundPlayer<Pieces>::go_on(Cause cause) {
  if (cause != Cause::trial && ++ticks_ > kMostAgain)
    return turn().abandon({.fault = "again never ends", .line = groups_.queue.line});
  if (pieces().matcher().is_exhausted())
    return turn().abandon({.fault = "its rules keep too many boards to go back to", .line = groups_.queue.line});
  cause_ = cause;
  turn().rounds().next = Turn::Next::tick;
}

/// The undo stack and the random numbers outlast rounds that are taken back.
template <class Pieces>
void RoundPlayer<Pieces>::end_action() {
  if (past_ != nullptr) turn().state().past = std::exchange(past_, nullptr);
  if (program().has_chance) pieces().round.chance.store(turn().world());
  turn().rounds().next = Turn::Next::end;
}

template <class Pieces>
[[gnu::noinline]] void RoundPlayer<Pieces>::cancel(int line) {
  pieces().clear_intents();
  if (turn().is_interrupted()) return;
  if (ticks_ == 0 && !(program().has_chance && pieces().round.chance.has_advanced())) {
    return turn().abandon(
        {.fault = "a rule cancelled it", .line = line, .is_cancelled = true, .message = commands().message});
  }
  if (message_.empty()) message_ = commands().message;
  take_back();
  if (cause_ == Cause::input) turn().rounds().is_judged = false;
  if (cause_ == Cause::restart) end_restart();
  end_action();
}

template <class Pieces>
[[gnu::noinline]] void RoundPlayer<Pieces>::end_trial() {
  Commands others = commands();
  others.cancel = false;
  const bool is_due = commands().cancel ? others.any() : others.win || others.restart || pieces().has_changed(start_);
  take_back();
  if (is_due) return go_on(Cause::again);
  if (others.checkpoint) set_checkpoint();
  end_action();
}

template <class Pieces>
[[gnu::noinline]] void RoundPlayer<Pieces>::set_checkpoint() {
  if (!program().commands.restart && past_ == nullptr) return;
  SavedBoard board = pieces().save();
  pieces().matcher().budget -= std::ssize(board.bytes);
  if (const int number = turn().state().setup().checkpoints->add(std::move(board)); number != 0) {
    turn().world().emplace_or_replace(State::kGameEntity, Checkpoint{number});
  } else {
    turn().world().template remove<Checkpoint>(State::kGameEntity);
  }
}

template <class Pieces>
[[gnu::noinline]] void RoundPlayer<Pieces>::push(SavedBoard board) {
  if (past_ != nullptr && is_tick_) pieces().matcher().budget -= std::ssize(board.bytes);
  if (past_ != nullptr && !program().settings().noundo)
    past_ = std::make_shared<const PastBoard>(std::move(board), past_);
}

template <class Pieces>
[[gnu::noinline]] void RoundPlayer<Pieces>::undo() {
  turn().rounds().is_judged = false;
  while (past_ != nullptr && past_->below != nullptr && past_->board.bytes == before_.bytes) past_ = past_->below;
  if (past_ != nullptr && past_->below != nullptr) {
    pieces().restore(past_->board);
    past_ = past_->below;
  }
  end_action();
}

/// By the key, whose start turn cannot win, or by a rule.
template <class Pieces>
[[gnu::noinline]] void RoundPlayer<Pieces>::restart(Cause cause) {
  if (cause == Cause::start_turn && !turn().rounds().is_opening) {
    turn().rounds().is_judged = false;
    if (past_ == nullptr || program().settings().norestart) return end_action();
  }
  push(before_);
  before_restart_ = past_ != nullptr && !is_tick_ ? std::optional(before_) : std::nullopt;
  pieces().restore(turn().state().setup().checkpoints->of(turn().state()));
  if (program().settings().run_rules_on_level_start != 0) {
    is_restarting_ = true;
    return go_on(cause);
  }
  if (cause == Cause::restart) end_restart();
  end_action();
}

/// The round that has asked for the restart goes on from the new board.
template <class Pieces>
[[gnu::noinline]] void RoundPlayer<Pieces>::end_restart() {
  if (before_restart_ && before_restart_->bytes != pieces().save().bytes) push(*std::move(before_restart_));
  judge(false);
}

/// The After phase does the judging, but none follows the level's start turn and its `again` rounds.
template <class Pieces>
void RoundPlayer<Pieces>::judge(bool has_win) {
  Turn::Rounds& rounds = turn().rounds();
  if (!rounds.is_opening) {
    rounds.is_judged = true;
    if (has_win) rounds.declared = GameStatus::won;
    return;
  }
  const GameStatus decision = decision_of_lines(turn().state());
  turn().set_status(has_win && decision == GameStatus::playing ? GameStatus::won : decision);
}

template <class Pieces>
[[gnu::noinline]] void RoundPlayer<Pieces>::go_again(bool has_changed) {
  State& state = turn().state();
  Turn::Rounds& rounds = turn().rounds();
  if (rounds.declared != GameStatus::playing || state.status() != GameStatus::playing ||
      state.world().has<Dead>(turn().agent())) {
    return end_action();
  }
  if (!has_changed) {
    // A second tick on the same board would do as little as the first, unless that was not allowed to win.
    if ((is_tick_ && cause_ != Cause::restart) || !pieces().is_partial()) return end_action();
    is_unsure_ = true;
  }
  if (rounds.is_judged && !rounds.is_opening) rounds.declared = decision_of_lines(state);
  if (rounds.declared != GameStatus::playing) return end_action();
  if (cause_ == Cause::input && !is_unsure_ && skips_known_ending()) return;
  go_on(program().draws_in_a_row() ? Cause::trial : Cause::again);
}

template <class Pieces>
void RoundPlayer<Pieces>::obey_commands() {
  if (turn().is_interrupted()) return;
  if (cause_ == Cause::trial) return end_trial();
  if (commands().cancel) return cancel(groups_.queue.line);
  if (const int line = program().settings().require_player_movement; line != 0 && !is_still(intent_of(action_))) {
    pieces().refresh();
    if (!pieces().has_player_moved()) return cancel(line);
  }
  const bool is_asked = cause_ == Cause::again || commands().again || past_ != nullptr;
  const bool has_changed = is_asked && pieces().has_changed(start_);
  // Without a trial, an `again` round is played at once. One that does nothing was not due.
  const bool is_due =
      cause_ != Cause::again || program().draws_in_a_row() || commands().win || commands().restart || has_changed;
  if (std::exchange(is_unsure_, false) && (is_due || commands().checkpoint)) pieces().doubt();
  if (message_.empty() && (is_due || !program().settings().as_puzzlescript)) message_ = commands().message;
  const bool is_nested = std::exchange(is_restarting_, false);
  if (commands().restart && !is_nested) return restart(cause_ == Cause::start_turn ? cause_ : Cause::restart);
  if (commands().restart || (past_ != nullptr && !is_tick_ && has_changed)) push(before_);
  if (cause_ == Cause::restart) end_restart();
  if (is_due && (cause_ == Cause::input || cause_ == Cause::again)) judge(commands().win);
  if (commands().checkpoint) set_checkpoint();
  commands().again ? go_again(has_changed) : end_action();
}

template <class Pieces>
void RoundPlayer<Pieces>::announce() {
  if (message_.empty()) {
    turn().world().template remove<Announcement>(State::kGameEntity);
  } else {
    turn().world().emplace_or_replace(State::kGameEntity, Announcement{message_});
  }
}

template class RoundPlayer<EntityPieces>;
template class RoundPlayer<SlotPieces>;

}  // namespace gridwright::language
