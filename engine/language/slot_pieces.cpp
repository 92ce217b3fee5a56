#include "engine/language/slot_pieces.hpp"

#include <algorithm>

#include "engine/language/sweeps.hpp"

namespace gridwright::language {
namespace {

/// In the units of `matching_budget`.
constexpr int kCostOfSlot = 8;

}  // namespace

[[gnu::noinline]] void SlotMatcher::sort_by_rows() {
  std::ranges::sort(firsts_, [this](int a, int b) { return reads_before(cell_at(a), cell_at(b)); });
}

void SlotPieces::begin_round(Turn& turn) {
  round.turn = &turn;
  round.program = turn.state().setup().program.get();
  round.index = &PieceIndex::of(turn.state());
  board_ = &round.index->slots();
  rules_ = &board_->rules();
  is_observed_ = turn.is_observed();
  matcher_.look_at(*board_);
  board_->clear_intents();
  player_cells_.clear();
  if (is_observed_) round.intents.start(rules_->size, turn.observer());
  if (turn.rounds().attempt == 0) board_->forget_changes();
}

void SlotPieces::set_intent(std::uint32_t slot, Intent intent) {
  board_->set_intent(slot, intent);
  if (is_observed_) [[unlikely]]
    SlotMirror::tell_intent(round, slot, intent);
}

void SlotPieces::give_to_players(Intent intent) {
  const bool is_aggregate = rules_->player.size() > 1;
  const bool must_move = round.program->settings().require_player_movement != 0;
  for (const auto& [start, layer] : rules_->player_planes) {
    for (std::uint32_t word = 0; word < rules_->words; ++word) {
      Word cells = board_->planes()[start + word];
      if (is_aggregate) cells &= board_->cells_with(rules_->player, word);
      for (; cells != 0; cells &= cells - 1) {
        const std::uint32_t cell = word * 64 + static_cast<std::uint32_t>(std::countr_zero(cells));
        const std::uint32_t slot = cell << rules_->layer_bits | layer;
        if (must_move) player_cells_.push_back(cell);
        if (!is_still(intent) && board_->intent(slot) != intent) set_intent(slot, intent);
      }
    }
  }
}

bool SlotPieces::has_player_moved() const {
  const auto is_left = [this](std::uint32_t cell) {
    Word any = 0;
    for (const auto& [start, layer] : rules_->player_planes) any |= board_->planes()[start + cell / 64];
    return ((any >> (cell % 64)) & 1U) == 0;
  };
  return player_cells_.empty() || std::ranges::any_of(player_cells_, is_left);
}

[[gnu::noinline]] RuleMatch SlotPieces::match_of(const Rule& rule, const SlotVariant& variant) {
  told_cells_.clear();
  for (const int cell : matcher_.cells()) told_cells_.push_back(matcher_.cell_at(cell));
  return {rule.line, variant.direction.offset, told_cells_};
}

[[gnu::noinline]] void SlotPieces::tell_tried(std::size_t group, const Rule* last) {
  for (const std::vector<int>& numbers = round.program->group(group).rules; told_ < numbers.size(); ++told_) {
    const Rule& rule = round.program->rules[static_cast<std::size_t>(numbers[told_])];
    if (last != nullptr && &rule > last) return;
    round.turn->observer()->rule_tried(*round.turn, rule.line);
  }
}

/// The pattern's writes, with what is random decided.
[[gnu::noinline]] std::span<const SlotWrite> SlotPieces::draw(const SlotPattern& pattern) {
  drawn_.assign(pattern.writes.begin(), pattern.writes.end());
  if (!pattern.pool.empty()) {
    const SlotWrite& chosen = pattern.pool[round.chance.below(static_cast<std::uint32_t>(pattern.pool.size()))];
    const auto known = std::ranges::find(drawn_, chosen.layer, &SlotWrite::layer);
    SlotWrite& write = known != drawn_.end() ? *known : drawn_.emplace_back(chosen);
    write.occupant = chosen.occupant;
    write.banned = nullptr;
    if (write.intent != Intent::random) write.intent = chosen.intent;
  }
  for (SlotWrite& write : drawn_) {
    if (write.intent == Intent::random) write.intent = static_cast<Intent>(round.chance.below(4));
  }
  return drawn_;
}

std::uint32_t SlotPieces::slot_of(const SlotWrite& write) const {
  return static_cast<std::uint32_t>(matcher_.cells()[write.cell]) << rules_->layer_bits | write.layer;
}

bool SlotPieces::rewrite(std::span<const SlotWrite> writes) {
  bool has_changed = false;
  for (const SlotWrite& write : writes) {
    const std::uint32_t slot = slot_of(write);
    const Occupant before = board_->occupant(slot);
    const Occupant after = write.banned != nullptr && write.banned[before] != 0 ? kVacant : write.occupant;
    if (after != SlotWrite::kKept && after != before) {
      board_->write(slot, after);
      matcher_.budget -= kCostOfSlot;
      has_changed = true;
    }
    if (write.intent != Intent::unstated && write.intent != board_->intent(slot)) {
      set_intent(slot, write.intent);
      --matcher_.budget;
      has_changed = true;
    }
  }
  return has_changed;
}

[[gnu::noinline]] bool SlotPieces::rewrite_cell_by_cell(const SlotVariant& variant, int mark) {
  const auto lacks_mark = [this](const SlotWrite& write) {
    return write.marks && board_->rigid_mark(slot_of(write)) == 0;
  };
  bool has_changed = false;
  for (const SlotBracket& bracket : variant.brackets) {
    for (const SlotPattern& pattern : bracket.cells) {
      has_changed |= rewrite(draw(pattern));
      // Where only some of them have marks, PuzzleScript mixes the numbers' bits.
      if (mark == 0 || std::ranges::none_of(pattern.writes, lacks_mark)) continue;
      for (const SlotWrite& write : pattern.writes) {
        if (write.marks) board_->add_rigid_mark(slot_of(write), mark);
      }
      has_changed = true;
    }
  }
  return has_changed;
}

bool SlotPieces::rewrite(const Rule& rule, const SlotVariant& variant, int mark) {
  const std::size_t first = board_->changes().size();
  const bool has_changed = variant.is_simple ? rewrite(variant.writes) : rewrite_cell_by_cell(variant, mark);
  if (!rules_->is_bare) mirror_.follow(round, first, rule.system);
  return has_changed;
}

bool SlotPieces::try_to_move(std::uint32_t slot) {
  const Offset step = kDirections[static_cast<std::size_t>(board_->intent(slot))];
  const Cell to = rules_->cell_of(slot) + step;
  if (!rules_->size.contains(to)) return false;
  const std::uint32_t target = rules_->number_of(to) << rules_->layer_bits | rules_->layer_of(slot);
  if (board_->occupant(target) != kVacant) return false;
  if (const Occupant mover = board_->occupant(slot); mover != kVacant) {
    // It arrives before it leaves, so that no plane is empty in between.
    board_->write(target, mover);
    board_->write(slot, kVacant);
    if (!rules_->is_bare) mirror_.follow(round, board_->changes().size() - 2, {}, step);
  }
  set_intent(slot, Intent::none);
  return true;
}

[[gnu::flatten]] bool SlotPieces::move() {
  waiting_.clear();
  for (const std::uint32_t slot : board_->busy()) {
    if (is_heading(board_->intent(slot))) waiting_.push_back(slot);
  }
  if (waiting_.size() > 1) {
    std::ranges::sort(waiting_);
    waiting_.erase(std::unique(waiting_.begin(), waiting_.end()), waiting_.end());
  }
  for (std::size_t before = 0; !waiting_.empty() && std::exchange(before, waiting_.size()) != waiting_.size();) {
    if ((matcher_.budget -= std::ssize(waiting_)) < 0) [[unlikely]] {
      round.turn->abandon({.fault = Sweeper::kJam});
      break;
    }
    std::size_t kept = 0;
    for (const std::uint32_t slot : waiting_) {
      if (!try_to_move(slot)) waiting_[kept++] = slot;
    }
    waiting_.resize(kept);
  }
  return true;
}

std::uint32_t SlotPieces::finish_moving() {
  if (is_observed_) [[unlikely]] {
    round.index->refresh(round.world());
    Sweeper::note_stuck(round);
  }
  std::uint32_t failed = 0;
  // Of a cell's slots, only the lowest counts.
  std::uint32_t last_cell = ~0U;
  for (const std::uint32_t slot : waiting_) {
    const std::uint32_t cell = slot >> rules_->layer_bits;
    if (board_->rigid_mark(slot) != 0 && std::exchange(last_cell, cell) != cell)
      failed |= 1U << board_->rigid_mark(slot);
  }
  clear_intents();
  return failed;
}

void SlotPieces::clear_intents() {
  board_->clear_intents();
  if (is_observed_) round.intents.clear();
}

[[gnu::noinline]] void SlotPieces::take_back(const Moment& moment) {
  round.turn->take_back(moment.turn);
  board_->rollback(moment.changes);
}

bool SlotPieces::has_changed(const Moment& since) {
  return !board_->all_differences(since.changes, [](SlotBoard::Change /*change*/) { return false; });
}

[[gnu::noinline]] void SlotPieces::restore(const SavedBoard& saved) {
  const std::size_t first = board_->changes().size();
  if (const std::pair shape(rules_->size, rules_->layer_bits);
      restored_bytes_ != saved.bytes || restored_shape_ != shape) {
    restored_ = occupants_in(*rules_, restored_bytes_ = saved.bytes);
    restored_shape_ = shape;
  }
  for (std::uint32_t slot = 0; slot < restored_.size(); ++slot) {
    if (board_->occupant(slot) != restored_[slot]) board_->write(slot, restored_[slot]);
  }
  if (!rules_->is_bare) mirror_.follow(round, first);
}

}  // namespace gridwright::language
