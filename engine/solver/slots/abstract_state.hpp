#pragma once

#include <algorithm>

#include "engine/base/hash_index.hpp"
#include "engine/solver/slots/slot_ranges.hpp"

namespace gridwright::slots {

/// What one slot holds.
struct Piece {
  std::uint32_t bits = 0;

  static Piece of(std::uint32_t slot, Code code, std::uint32_t intent = kStill) {
    return {slot << 9U | code << 3U | intent};
  }
  std::uint32_t slot() const { return bits >> 9U; }
  Code code() const { return (bits >> 3U) & 63U; }
  std::uint32_t intent() const { return bits & 7U; }
  Piece with(std::uint32_t other_intent) const { return {(bits & ~7U) | other_intent}; }

  friend auto operator<=>(Piece, Piece) = default;
};

/// A few pieces, in the order of their slots. It stands for every board that has them.
class AbstractState {
 public:
  static constexpr std::uint32_t kMostPieces = 11;

  std::span<const Piece> pieces() const { return {pieces_.data(), count_}; }
  /// Null if the slot is not known.
  const Piece* at(std::uint32_t slot) const {
    for (const Piece& piece : pieces()) {
      if (piece.slot() == slot) return &piece;
    }
    return nullptr;
  }
  /// To a slot that is not known. False if there is no room.
  bool add(Piece piece) {
    if (count_ == kMostPieces) return false;
    std::uint32_t place = count_++;
    for (; place > 0 && pieces_[place - 1] > piece; --place) pieces_[place] = pieces_[place - 1];
    pieces_[place] = piece;
    return true;
  }
  void forget(std::uint32_t slot) {
    const Piece* piece = at(slot);
    if (piece == nullptr) return;
    for (auto place = static_cast<std::uint32_t>(piece - pieces_.data()); place + 1 < count_; ++place)
      pieces_[place] = pieces_[place + 1];
    pieces_[--count_] = {};
  }
  void set_intent(std::size_t index, std::uint32_t intent) { pieces_[index] = pieces_[index].with(intent); }

  std::uint64_t hash() const {
    std::uint64_t mixed = 0;
    for (const Piece piece : pieces()) mixed = std::rotl(mixed, 23) * 0x9E3779B97F4A7C15U + piece.bits;
    return mixed;
  }
  friend bool operator==(const AbstractState&, const AbstractState&) = default;

 private:
  std::array<Piece, kMostPieces> pieces_{};
  std::uint32_t count_ = 0;
};

/// Numbers abstract states as they come.
class AbstractStates {
 public:
  std::optional<std::uint32_t> find(const AbstractState& state) const {
    return index_.find(state.hash(), [&](std::uint32_t number) { return states_[number] == state; });
  }
  std::uint32_t add(const AbstractState& state) {
    if (const std::optional<std::uint32_t> known = find(state)) return *known;
    index_.add(state.hash(), size());
    states_.push_back(state);
    return size() - 1;
  }
  void clear() {
    states_.clear();
    index_.clear();
  }

  std::uint32_t size() const { return static_cast<std::uint32_t>(states_.size()); }
  std::span<const AbstractState> all() const { return states_; }
  const AbstractState& operator[](std::uint32_t number) const { return states_[number]; }
  std::uint64_t bytes() const { return states_.capacity() * (sizeof(AbstractState) + 20); }

 private:
  std::vector<AbstractState> states_;
  HashIndex index_;
};

/// Says which pieces an abstract state has. Every other slot may hold anything of its range but a tracked kind, and
/// something else each time that it is looked at.
struct Abstraction {
  const RuleModel* model = nullptr;
  const SlotRanges* ranges = nullptr;
  KindSet tracked{};   ///< All pieces of these kinds.
  KindSet followed{};  ///< And at most one of these, for as long as it can be told what has become of it.

  Codes unknown(std::uint32_t slot, std::uint32_t intent = kStill) const {
    return ranges->codes(slot, intent) & ~tracked[model->layer_of(slot)];
  }
  bool is_among(const KindSet& kinds, Piece piece) const {
    return has_bit(kinds[model->layer_of(piece.slot())], piece.code());
  }
};

/// What can be told of all the boards that an abstract state stands for. `std::min` is "and", and `std::max` is "or".
enum class Truth : std::uint8_t { no, maybe, yes };

constexpr Truth truth_of(Codes possible, Codes passing) {
  if ((possible & passing) == 0) return Truth::no;
  return (possible & ~passing) == 0 ? Truth::yes : Truth::maybe;
}
constexpr Truth opposite(Truth truth) { return static_cast<Truth>(2 - static_cast<int>(truth)); }

}  // namespace gridwright::slots
