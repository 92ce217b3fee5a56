#include "engine/language/rewriter.hpp"

#include "engine/language/effects.hpp"
#include "engine/rules/holding.hpp"
#include "engine/rules/identity.hpp"
#include "engine/rules/precedence.hpp"

namespace gridwright::language {
namespace {

// In the units of `matching_budget`, by what they add to the journal.
constexpr int kCostOfWrite = 8;
constexpr int kCostOfPiece = 48;

bool fits_on_board(Size size, Cell anchor, Footprint footprint) {
  return size.contains(anchor) && size.contains(anchor + Offset{footprint.width - 1, footprint.height - 1});
}

}  // namespace

const Blueprint& blueprint_of(const Setup& setup, int kind) {
  return *std::ranges::find(setup.blueprints, setup.program->vocabulary.kinds[static_cast<std::size_t>(kind)].name,
                            &Blueprint::prefab);
}

Entity make_piece(Turn& turn, const Blueprint& blueprint, Cell cell) {
  State& state = turn.state();
  World& world = state.world();
  const auto first_made = static_cast<std::uint32_t>(state.setup().live_origins.size());
  const Entity made = blueprint.is_loose ? world.create(first_made) : create_last(state);
  for (const auto& [schema, row] : blueprint.components) world.write(made, *schema, row.data());
  world.emplace(made, Position{cell});
  turn.enter(made);
  return made;
}

bool Rewriter::is_here(Entity piece) const {
  const World& world = round_->world();
  const auto* position = world.try_get<Position>(piece);
  return position != nullptr && round_->index->entry(piece).size.covers(*position, cell_) && !is_carried(piece);
}

Entity Rewriter::one_here(const Put& put, bool is_exact) {
  const State& state = round_->turn->state();
  Entity found;
  round_->index->each_piece(state.world(), put.selector, cell_, [&](Entity piece) {
    if (is_carried(piece) || (is_exact && round_->index->entry(piece).piece.kind != put.kind)) return;
    if (!found || goes_before(state, piece, found)) found = piece;
  });
  return found;
}

/// What the left side removes and the right would make again stays as it is.
Entity Rewriter::survivor_of(const Put& put) {
  if (put.kept >= 0 && is_here(round_->matcher.piece(put.kept))) return round_->matcher.piece(put.kept);
  return put.carried < 0 && put.kind >= 0 ? one_here(put, true) : Entity{};
}

void Rewriter::remove_doomed() {
  for (const Entity piece : doomed_) {
    if (piece.is_scenery() || !is_here(piece) || std::ranges::count(survivors_, piece) > 0) continue;
    if (const Slot slot = round_->slot_of(piece, cell_); slot.piece) round_->intents.set(slot, Intent::none);
    destroy_holder(round_->world(), piece);
    round_->matcher.budget -= kCostOfPiece;
    has_changed_ = has_written_ = true;
  }
  doomed_.clear();
}

void Rewriter::take(const Take& take) {
  const Entity piece = round_->matcher.piece(take.binding);
  const bool is_left = is_here(piece);
  if (is_left && !take.is_carried) {
    doomed_.push_back(piece);
  } else if (take.layer >= 0 && (may_overlap_ || !is_carried(piece))) {
    // An overlapping bracket has rewritten the slot. It is emptied of whatever it now holds.
    round_->index->each_on_layer(round_->world(), take.layer, cell_, [&](Entity other) { doomed_.push_back(other); });
  }
  if (take.keeps_intent || std::ranges::count(survivors_, piece) > 0) return;
  const Slot slot = is_left || is_carried(piece) ? round_->slot_of(piece, cell_) : Slot{{}, cell_, take.layer};
  if (slot.piece || slot.layer < 0) return;
  has_changed_ |= round_->intents.set(slot, Intent::none);
  marked_.push_back(slot);
}

Entity Rewriter::carry(const Put& put) {
  const auto found = std::ranges::find(carried_, put.carried, &Carried::binding);
  if (found == carried_.end()) return {};
  const Carried carried = *found;
  std::erase_if(carried_, [&](const Carried& other) { return other.piece == carried.piece; });
  const World& world = round_->world();
  const Cell from = world.cell_of(carried.piece);
  const Cell to = from + (cell_ - carried.from);
  if (carried.piece.is_scenery() || !fits_on_board(world.size(), to, footprint_of(world, carried.piece))) return {};
  round_->turn->move(carried.piece, to);
  round_->intents.follow(carried.piece, to);
  round_->matcher.budget -= kCostOfWrite;
  has_changed_ |= from != to;
  has_written_ = true;
  return carried.piece;
}

Entity Rewriter::make(int kind) {
  State& state = round_->turn->state();
  World& world = state.world();
  const Blueprint& blueprint = blueprint_of(state.setup(), kind);
  for (const auto& [schema, row] : blueprint.components) {
    if (schema->id == component_id<Footprint> && !fits_on_board(world.size(), cell_, from_row<Footprint>(row.data())))
      return {};
  }
  const Entity made = make_piece(*round_->turn, blueprint, cell_);
  round_->index->refresh(world);
  round_->matcher.budget -= kCostOfPiece;
  has_changed_ = has_written_ = true;
  return made;
}

void Rewriter::put(const Put& put, Entity piece, bool leaves_intent) {
  if (!round_->world().alive(piece)) {
    piece = put.carried >= 0 ? carry(put) : Entity{};
    bool is_new = static_cast<bool>(piece);
    if (!piece && (put.kind >= 0 || put.kept >= 0)) piece = one_here(put, false);
    if (!piece && put.kind >= 0) is_new = static_cast<bool>(piece = make(put.kind));
    if (!piece) return;
    if (const int layer = round_->index->entry(piece).layer; is_new && layer >= 0) {
      round_->index->each_on_layer(round_->world(), layer, cell_, [&](Entity other) {
        if (other != piece) doomed_.push_back(other);
      });
      // What an earlier term has kept is evicted too.
      std::ranges::replace_if(
          survivors_, [&](Entity kept) { return std::ranges::count(doomed_, kept) > 0; }, Entity{});
      remove_doomed();
    }
  }
  if (put.braces >= 0 && !piece.is_scenery() &&
      assign(*round_->program, round_->program->braces[static_cast<std::size_t>(put.braces)], round_->world(), piece,
             round_->matcher.variables())) {
    round_->matcher.budget -= kCostOfWrite;
    has_changed_ = has_written_ = true;
  }
  const Slot slot = round_->slot_of(piece, cell_);
  if (put.marks && !slot.piece.is_scenery()) marked_.push_back(slot);
  if (put.intent == Intent::random) {
    undrawn_.push_back(slot);
  } else if (put.intent != Intent::unstated && !leaves_intent) {
    has_changed_ |= round_->intents.set(slot, put.intent);
  }
}

/// Where only some of them have marks, PuzzleScript mixes the numbers' bits.
void Rewriter::mark_slots(int mark) {
  Intents& intents = round_->intents;
  if (std::ranges::all_of(marked_, [&](const Slot& slot) { return intents.entry_for(slot).mark != 0; })) return;
  for (const Slot& slot : marked_) intents.entry_for(slot).mark |= mark;
  has_changed_ = true;
}

void Rewriter::rewrite(const CellPattern& pattern) {
  const Put* drawn = nullptr;
  survivors_.clear();
  for (const Put& each : pattern.puts) survivors_.push_back(survivor_of(each));
  if (!pattern.pool.empty()) {
    drawn = &pattern.pool[round_->chance.below(static_cast<std::uint32_t>(pattern.pool.size()))];
    survivors_.push_back(survivor_of(*drawn));
  }
  for (const int selector : pattern.bans)
    round_->index->each_piece(round_->world(), selector, cell_, [&](Entity piece) { doomed_.push_back(piece); });
  // `no` comes first, and a group cannot put back the member that it has removed.
  for (std::size_t i = 0; i < pattern.puts.size() && !doomed_.empty(); ++i) {
    const Put& each = pattern.puts[i];
    if (each.layer >= 0 && each.kind < 0 && std::ranges::count(doomed_, survivors_[i]) > 0) survivors_[i] = {};
  }
  for (const Take& each : pattern.takes) take(each);
  if (!doomed_.empty()) remove_doomed();
  // `stationary` on both sides must not swallow the `pick_up` that it has matched.
  const auto stays_still = [&](const Put& each, Entity piece) {
    return each.intent == Intent::none && each.kept >= 0 && piece &&
           std::ranges::find(pattern.needs, each.kept, &Need::binding)->intent == Intent::none &&
           is_still(round_->matcher.intent_of(piece, cell_));
  };
  for (std::size_t i = 0; i < pattern.puts.size(); ++i)
    put(pattern.puts[i], survivors_[i], stays_still(pattern.puts[i], survivors_[i]));
  if (drawn != nullptr) {
    const auto draws_direction = [&](const Put& each) {
      return each.intent == Intent::random && each.layer >= 0 && each.layer == drawn->layer;
    };
    put(*drawn, survivors_.back(), std::ranges::any_of(pattern.puts, draws_direction));
  }
  for (const Slot& slot : undrawn_)
    has_changed_ |= round_->intents.set(slot, static_cast<Intent>(round_->chance.below(4)));
  undrawn_.clear();
}

[[gnu::noinline]] bool Rewriter::rewrite(Round& round, const Variant& variant, std::span<const Cell> cells, int mark) {
  round_ = &round;
  may_overlap_ = variant.brackets.size() > 1;
  has_changed_ = has_written_ = false;
  carried_.clear();
  const Cell* cell = cells.data();
  each_cell(variant, [&](const CellPattern& pattern) {
    for (const Take& each : pattern.takes) {
      if (each.is_carried) carried_.push_back({round.matcher.piece(each.binding), each.binding, *cell});
    }
    ++cell;
  });
  cell = cells.data();
  each_cell(variant, [&](const CellPattern& pattern) {
    cell_ = *cell++;
    if (!pattern.rewrites()) return;
    marked_.clear();
    rewrite(pattern);
    if (mark != 0) mark_slots(mark);
  });
  if (has_written_) {
    round.index->refresh(round.world());
    round.turn->look_afresh();
  }
  if (has_changed_) round.index->wake_readers_of_intents();
  return has_changed_;
}

}  // namespace gridwright::language
