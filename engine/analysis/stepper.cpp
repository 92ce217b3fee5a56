#include "engine/analysis/stepper.hpp"

#include <algorithm>
#include <bit>

#include "engine/play/players.hpp"
#include "engine/solver/bare_slots.hpp"
#include "engine/solver/state_store.hpp"

namespace gridwright {
namespace {

std::variant<StateKey, SlotKey> layout_for(const SearchSpace& space, State& start) {
  if (is_bare(start)) return SlotKey(start);
  return StateKey(space);
}

}  // namespace

Stepper::Stepper(const SearchSpace& space, const Pruner& pruner)
    : space_(&space),
      pruner_(pruner),
      state_(space.start),
      slots_(is_bare(state_) ? &slots_of(state_) : nullptr),
      layout_(layout_for(space, state_)) {
  if (slots_ == nullptr) filter_.emplace(space);
  state_.world().attach(&journal_);
}

Stepper::Stepper(const Stepper& other)
    : space_(other.space_),
      pruner_(other.pruner_),
      state_(space_->start),
      slots_(is_bare(state_) ? &slots_of(state_) : nullptr),
      layout_(other.layout_),
      filter_(other.filter_) {
  state_.world().attach(&journal_);
}

std::size_t Stepper::key_words() const {
  return std::visit([](const auto& layout) { return layout.words(); }, layout_);
}

std::uint32_t Stepper::key_bits() const {
  return std::visit([](const auto& layout) { return layout.bits(); }, layout_);
}

std::uint32_t Stepper::key_revision() const {
  return slots_ != nullptr ? key_bits() : std::get<StateKey>(layout_).revision();
}

std::uint64_t Stepper::bytes() const {
  return pruner_.bytes() + (slots_ != nullptr ? 0 : std::get<StateKey>(layout_).bytes());
}

inline void Stepper::roll_back() {
  state_.world().rollback();
  if (slots_ != nullptr) slots_->rollback();
}

inline bool Stepper::pack() {
  if (slots_ != nullptr) return std::get<SlotKey>(layout_).pack(state_, current_.data(), child_.data());
  copy_key(current_.data(), current_.size(), child_.data());
  return std::get<StateKey>(layout_).pack(state_.world(), journal_, child_.data());
}

void Stepper::load(std::span<const Word> key, int depth) {
  roll_back();
  current_.resize(key_words());
  child_.resize(current_.size());
  std::fill(std::ranges::copy(key, child_.begin()).out, child_.end(), 0);
  if (slots_ != nullptr) {
    std::get<SlotKey>(layout_).unpack(state_, current_.data(), child_.data());
  } else {
    std::get<StateKey>(layout_).unpack(state_.world(), current_.data(), child_.data());
  }
  if (space_->counts_turns) restore_turn(state_, space_->start.turn() + depth);
}

GameStatus Stepper::step(Action action) {
  roll_back();
  if (turn_.step(state_, action).failed()) [[unlikely]]
    roll_back();
  const GameStatus status = state_.status();
  if (status != GameStatus::playing) return status;
  while (!pack()) {
    current_.resize(key_words());
    child_.resize(current_.size());
  }
  has_changed_ = !is_same_key(child_, current_);
  return status;
}

std::uint32_t Stepper::player_cell() const {
  const Size size = state_.world().size();
  if (slots_ == nullptr) {
    const std::optional<Cell> cell = first_player_cell(state_);
    return cell ? size.number(*cell) : kNoCell;
  }
  const language::SlotRules& rules = slots_->rules();
  std::uint32_t first = kNoCell;
  for (std::uint32_t word = 0; word < rules.words; ++word) {
    for (Word cells = slots_->cells_with(rules.player, word); cells != 0; cells &= cells - 1)
      first = std::min(first, size.number(rules.cells[word * 64 + static_cast<unsigned>(std::countr_zero(cells))]));
  }
  return first;
}

}  // namespace gridwright
