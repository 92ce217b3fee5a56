#include "engine/language/round_player.hpp"

#include <fmt/core.h>

#include "engine/language/checkpoints.hpp"
#include "engine/language/conditions.hpp"
#include "engine/rules/damage.hpp"

namespace gridwright::language {
namespace {

[[gnu::noinline]] Mulberry32 chance_of(Turn& turn) {
  const std::string event = turn.rounds().is_opening ? "rules:start" : fmt::format("rules:{}", turn.state().turn());
  return Mulberry32(turn.state().setup().seed ^ fnv1a(event));
}

GameStatus decision_of_lines(State& state) {
  PieceIndex::of(state);
  if (first_loss(state) != nullptr) return GameStatus::lost;
  const bool is_won = !state.setup().program->wins.empty() && state.setup().objective.is_met(state);
  return is_won ? GameStatus::won : GameStatus::playing;
}

}  // namespace

void RoundPlayer::begin_action() {
  Turn& turn = *round_.turn;
  const State& state = turn.state();
  action_ = turn.action();
  is_retry_ = false;
  ticks_ = 0;
  message_ = {};
  round_.matcher.budget = matching_budget(state.world().size());
  if (round_.program->has_chance) round_.chance = chance_of(turn);
}

bool RoundPlayer::is_player_at(Cell cell, bool wholly) const {
  const std::vector<int>& parts = round_.program->player;
  const auto is_there = [&](int selector) { return round_.index->has(selector, cell); };
  if (parts.empty()) return round_.world().any_at<Agent>(cell);
  return wholly ? std::ranges::all_of(parts, is_there) : std::ranges::any_of(parts, is_there);
}

[[gnu::noinline]] void RoundPlayer::give_to_players(Intent intent) {
  const std::vector<int>& parts = round_.program->player;
  const PieceIndex& index = *round_.index;
  const World& world = round_.world();
  index.all_words(parts.front(), [&](std::size_t word) {
    for (Word cells = index.bits(parts.front())[word]; cells != 0; cells &= cells - 1) {
      const Cell cell =
          world.size().cell(static_cast<unsigned>(word * 64) + static_cast<unsigned>(std::countr_zero(cells)));
      if (!is_player_at(cell, true)) continue;
      player_cells_.push_back(cell);
      for (const int part : parts) {
        index.each_piece(world, part, cell, [&](Entity piece) {
          if (!world.has<Dead>(piece)) round_.intents.set(round_.slot_of(piece, cell), intent);
        });
      }
    }
    return true;
  });
}

[[gnu::noinline, gnu::flatten]] void RoundPlayer::begin_round(Turn& turn) {
  RoundPlayer& player = of(turn);
  turn.rounds().player = &player;
  player.give_intents(turn);
}

void RoundPlayer::give_intents(Turn& turn) {
  State& state = turn.state();
  round_.turn = &turn;
  round_.program = state.setup().program.get();
  round_.index = &PieceIndex::of(state);
  round_.intents.start(state.world().size(), turn.observer());
  round_.matcher.look_at(state, *round_.index, round_.intents, &turn);
  round_.index->wake_readers_of_intents();
  if (turn.rounds().attempt == 0) begin_action();
  if (!std::exchange(is_retry_, false)) {
    groups_.banned = 0;
    was_forbidden_ = turn.rounds().is_forbidden;
  }
  if (round_.program->has_rigid || round_.program->commands.again) start_ = turn.moment();
  groups_.queue = {};
  agent_slot_.reset();
  player_cells_.clear();
  if (turn.is_observed()) turn.observer()->round_started();
  if (turn.rounds().is_tick) return;
  if (!round_.program->player.empty()) return give_to_players(intent_of(action_));
  if (const Position* position = turn.agent_position()) {
    if (round_.program->settings().require_player_movement != 0) player_cells_.push_back(*position);
    round_.intents.set(round_.slot_of(turn.agent(), *position), intent_of(action_));
  }
}

void RoundPlayer::run_early_rules() {
  groups_.run(round_, round_.program->early);
  if (groups_.queue.commands.cancel && !round_.program->has_rigid) cancel(groups_.queue.line);
}

[[gnu::flatten]] void RoundPlayer::sweep() {
  Turn& turn = *round_.turn;
  if (turn.is_interrupted()) return;
  Intent intent = Intent::none;
  if (const Position* position = turn.agent_position()) {
    const Slot slot = round_.slot_of(turn.agent(), *position);
    intent = round_.intents.of(slot);
    if (is_heading(intent)) agent_slot_ = slot;
  }
  const auto action = static_cast<Action>(intent);
  turn.steer(is_action(intent) && turn.state().actions().contains(action) ? action : Action::wait);
  if (round_.intents.entries().size() > (agent_slot_ ? 1U : 0U)) sweeper_.sweep(round_);
  if (!agent_slot_) finish_moving();
}

void RoundPlayer::keep_agent_to_its_layer() {
  Turn& turn = *round_.turn;
  World& world = turn.world();
  round_.index->refresh(world);
  const Cell target = turn.submove().target;
  if (turn.agent_position() == nullptr || round_.index->entry(turn.agent()).layer < 0) return;
  // Whether a box gives way is for `push` to say.
  Entity obstacle;
  each_cell_under(world, turn.agent(), target, [&](Cell cell) {
    round_.index->each_on_layer(world, round_.index->entry(turn.agent()).layer, cell, [&](Entity other) {
      if (other != turn.agent() && !world.has<Pushable>(other)) obstacle = other;
    });
  });
  if (!obstacle) return;
  turn.note({Note::Kind::blocked, turn.agent(), obstacle, target});
  turn.halt_submove();
}

[[gnu::flatten]] void RoundPlayer::follow_agent() {
  if (!agent_slot_) return;
  const Turn& turn = *round_.turn;
  const Position* position = turn.agent_position();
  if (position == nullptr || Cell(*position) != turn.submove().from) round_.intents.set(*agent_slot_, Intent::none);
  agent_slot_.reset();
  const auto is_waiting = [&](const Intents::Entry& entry) {
    return is_heading(entry.intent) && entry.slot.piece != turn.agent();
  };
  if (std::ranges::any_of(round_.intents.entries(), is_waiting)) {
    round_.index->refresh(turn.world());
    sweeper_.sweep(round_);
  }
  finish_moving();
}

void RoundPlayer::finish_moving() {
  Turn& turn = *round_.turn;
  if (turn.is_observed()) Sweeper::note_stuck(round_);
  const std::uint32_t failed = round_.program->has_rigid ? Sweeper::failed_groups(round_) : 0;
  round_.intents.clear();
  if ((failed & ~groups_.banned) == 0 || turn.is_interrupted()) return;
  groups_.banned |= failed;
  is_retry_ = true;
  turn.take_back(start_);
  turn.rounds().is_forbidden = was_forbidden_;
  turn.rounds().next = Turn::Next::same_round;
}

void RoundPlayer::run_late_rules() {
  round_.index->refresh(round_.world());
  groups_.run(round_, round_.program->late);
  round_.intents.clear();
}

void RoundPlayer::cancel(int line) {
  Turn& turn = *round_.turn;
  round_.intents.clear();
  if (turn.is_interrupted()) return;
  if (ticks_ == 0) {
    return turn.abandon({.fault = "a rule cancelled it",
                         .line = line,
                         .is_cancelled = true,
                         .message = groups_.queue.commands.message});
  }
  if (message_.empty()) message_ = groups_.queue.commands.message;
  turn.take_back(start_);
  turn.rounds().is_forbidden = was_forbidden_;
  turn.rounds().next = Turn::Next::end;
}

bool RoundPlayer::has_player_moved() const {
  return player_cells_.empty() ||
         std::ranges::any_of(player_cells_, [&](Cell cell) { return !is_player_at(cell, false); });
}

void RoundPlayer::go_again() {
  Turn& turn = *round_.turn;
  State& state = turn.state();
  Turn::Rounds& rounds = turn.rounds();
  if (rounds.declared != GameStatus::playing || state.status() != GameStatus::playing ||
      state.world().has<Dead>(turn.agent()) || !has_board_changed(state.world(), start_.writes)) {
    return;
  }
  if (!rounds.is_opening) rounds.declared = decision_of_lines(state);
  if (rounds.declared != GameStatus::playing) return;
  if (++ticks_ > kMostAgain) {
    turn.abandon({.fault = "again never ends", .line = groups_.queue.line});
  } else {
    rounds.next = Turn::Next::tick;
  }
}

void RoundPlayer::obey_commands() {
  Turn& turn = *round_.turn;
  if (turn.is_interrupted()) return;
  State& state = turn.state();
  World& world = state.world();
  const Commands& commands = groups_.queue.commands;
  if (commands.cancel) return cancel(groups_.queue.line);
  if (const int line = round_.program->settings().require_player_movement; line != 0 && !is_still(intent_of(action_))) {
    round_.index->refresh(world);
    if (!has_player_moved()) return cancel(line);
  }
  if (message_.empty()) message_ = commands.message;
  Checkpoints* checkpoints = state.setup().checkpoints.get();
  if (commands.restart) {
    // Before the first action there is nothing to go back to.
    if (checkpoints == nullptr) return;
    const auto* last = world.try_get<Checkpoint>(State::kGameEntity);
    checkpoints->restore(state, last != nullptr ? last->number : 0);
    return turn.forget_moves();
  }
  if (commands.win && !turn.rounds().is_opening) turn.rounds().declared = GameStatus::won;
  if (commands.checkpoint && checkpoints != nullptr) {
    if (const int number = checkpoints->add(state); number != 0) {
      world.emplace_or_replace(State::kGameEntity, Checkpoint{number});
    } else {
      world.remove<Checkpoint>(State::kGameEntity);
    }
  }
  // The start turn decides nothing, but its `again` rounds may. No After phase follows to judge them.
  if (turn.rounds().is_opening && ticks_ > 0 && (commands.win || has_board_changed(world, start_.writes))) {
    const GameStatus decision = decision_of_lines(state);
    turn.set_status(commands.win && decision == GameStatus::playing ? GameStatus::won : decision);
  }
  if (commands.again) go_again();
}

void RoundPlayer::announce() {
  if (message_.empty()) {
    round_.world().remove<Announcement>(State::kGameEntity);
  } else {
    round_.world().emplace_or_replace(State::kGameEntity, Announcement{message_});
  }
}

}  // namespace gridwright::language
