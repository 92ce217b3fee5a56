#include "engine/language/entity_pieces.hpp"

#include <algorithm>

#include "engine/rules/damage.hpp"

namespace gridwright::language {

void EntityPieces::begin_round(Turn& turn) {
  State& state = turn.state();
  round.turn = &turn;
  round.program = state.setup().program.get();
  round.index = &PieceIndex::of(state);
  round.intents.start(state.world().size(), turn.observer());
  round.matcher.look_at(state, *round.index, round.intents, &turn);
  round.index->wake_readers_of_intents();
  agent_slot_.reset();
  player_cells_.clear();
}

bool EntityPieces::is_player_at(Cell cell, bool wholly) const {
  const std::vector<int>& parts = round.program->player;
  const auto is_there = [&](int selector) { return round.index->has(selector, cell); };
  if (parts.empty()) return round.world().any_at<Agent>(cell);
  return wholly ? std::ranges::all_of(parts, is_there) : std::ranges::any_of(parts, is_there);
}

[[gnu::noinline]] void EntityPieces::give_to_named_players(Intent intent) {
  const std::vector<int>& parts = round.program->player;
  const PieceIndex& index = *round.index;
  const World& world = round.world();
  index.all_words(parts.front(), [&](std::size_t word) {
    for (Word cells = index.bits(parts.front())[word]; cells != 0; cells &= cells - 1) {
      const Cell cell =
          world.size().cell(static_cast<unsigned>(word * 64) + static_cast<unsigned>(std::countr_zero(cells)));
      if (!is_player_at(cell, true)) continue;
      player_cells_.push_back(cell);
      for (const int part : parts) {
        index.each_piece(world, part, cell, [&](Entity piece) {
          if (!world.has<Dead>(piece)) round.intents.set(round.slot_of(piece, cell), intent);
        });
      }
    }
    return true;
  });
}

void EntityPieces::give_to_players(Intent intent) {
  if (!round.program->player.empty()) return give_to_named_players(intent);
  if (const Position* position = round.turn->agent_position()) {
    if (round.program->settings().require_player_movement != 0) player_cells_.push_back(*position);
    round.intents.set(round.slot_of(round.turn->agent(), *position), intent);
  }
}

bool EntityPieces::has_player_moved() const {
  return player_cells_.empty() ||
         std::ranges::any_of(player_cells_, [&](Cell cell) { return !is_player_at(cell, false); });
}

bool EntityPieces::move() {
  Turn& turn = *round.turn;
  Intent intent = Intent::none;
  if (const Position* position = turn.agent_position()) {
    const Slot slot = round.slot_of(turn.agent(), *position);
    intent = round.intents.of(slot);
    if (is_heading(intent)) agent_slot_ = slot;
  }
  const auto action = static_cast<Action>(intent);
  turn.steer(is_action(intent) && turn.state().actions().contains(action) ? action : Action::wait);
  if (round.intents.entries().size() > (agent_slot_ ? 1U : 0U)) sweeper_.sweep(round);
  return !agent_slot_;
}

void EntityPieces::keep_agent_to_its_layer() {
  Turn& turn = *round.turn;
  World& world = turn.world();
  round.index->refresh(world);
  const Cell target = turn.submove().target;
  if (turn.agent_position() == nullptr || round.index->entry(turn.agent()).layer < 0) return;
  // Whether a box gives way is for `push` to say.
  Entity obstacle;
  each_cell_under(world, turn.agent(), target, [&](Cell cell) {
    round.index->each_on_layer(world, round.index->entry(turn.agent()).layer, cell, [&](Entity other) {
      if (other != turn.agent() && !world.has<Pushable>(other)) obstacle = other;
    });
  });
  if (!obstacle) return;
  turn.note({Note::Kind::blocked, turn.agent(), obstacle, target});
  turn.halt_submove();
}

bool EntityPieces::follow_agent() {
  if (!agent_slot_) return false;
  const Turn& turn = *round.turn;
  const Position* position = turn.agent_position();
  if (position == nullptr || Cell(*position) != turn.submove().from) round.intents.set(*agent_slot_, Intent::none);
  agent_slot_.reset();
  const auto is_waiting = [&](const Intents::Entry& entry) {
    return is_heading(entry.intent) && entry.slot.piece != turn.agent();
  };
  if (std::ranges::any_of(round.intents.entries(), is_waiting)) {
    round.index->refresh(turn.world());
    sweeper_.sweep(round);
  }
  return true;
}

std::uint32_t EntityPieces::finish_moving() {
  if (round.turn->is_observed()) Sweeper::note_stuck(round);
  const std::uint32_t failed = round.program->has_rigid ? Sweeper::failed_groups(round) : 0;
  round.intents.clear();
  return failed;
}

[[gnu::noinline]] void EntityPieces::restore(const SavedBoard& saved) const {
  restore_entities(round.turn->state(), saved);
  round.turn->forget_moves();
}

}  // namespace gridwright::language
