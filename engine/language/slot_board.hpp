#pragma once

#include <algorithm>
#include <bit>

#include "engine/language/slot_rules.hpp"
#include "engine/rules/fwd.hpp"

namespace gridwright::language {

/// A search's memory of how actions have ended. It is asked at most once in an action, at a point from which the rest
/// depends on the board alone.
class EndingMemo {
 public:
  /// If so, the action is cancelled, and the search takes the ending that it knows.
  virtual bool knows_ending(State& state) = 0;

 protected:
  ~EndingMemo() = default;
};

/// The slots of one state, with their bit planes and the variants that may match.
///
/// A variant sleeps from when it has found no match until a slot gains what it needs or loses what it forbids. It is
/// also not tried while the rarest kind that it needs, or an intent, is nowhere on the board.
class SlotBoard {
 public:
  /// A slot, and what it held before a write.
  struct Change {
    std::uint32_t slot = 0;
    Occupant before = kVacant;
  };

  /// Empty. With null it is not used.
  explicit SlotBoard(std::shared_ptr<const SlotRules> rules);

  bool is_used() const { return rules_ != nullptr; }
  const SlotRules& rules() const { return *rules_; }
  /// Takes one of the program's layers. Nothing if there is no such slot.
  std::optional<std::uint32_t> slot_at(Cell cell, int layer) const {
    if (!is_used() || layer < 0 || !rules_->size.contains(cell)) return std::nullopt;
    const int place = rules_->outline->layer_places[static_cast<std::size_t>(layer)];
    if (place < 0) return std::nullopt;
    return rules_->number_of(cell) << layer_bits_ | static_cast<std::uint32_t>(place);
  }

  Occupant occupant(std::uint32_t slot) const { return slots_[slot].occupant; }
  /// Without a record.
  void put(std::uint32_t slot, Occupant occupant) {
    const Occupant before = std::exchange(slots_[slot].occupant, occupant);
    if (before != kVacant) lose(marks_[before], slot, open_[0]);
    if (occupant != kVacant) gain(marks_[occupant], slot, open_[0]);
  }
  void write(std::uint32_t slot, Occupant occupant) {
    Change& change = changes_.emplace_back();
    change.slot = slot;
    change.before = slots_[slot].occupant;
    put(slot, occupant);
  }

  std::span<const Change> changes() const { return changes_; }
  /// Calls `visit(Change)` once for each slot that differs from when there were `first` changes, until it returns
  /// false.
  template <class Visit>
  bool all_differences(std::size_t first, Visit visit) {
    if (++stamp_ == 0) [[unlikely]]
      restamp();
    return std::ranges::all_of(changes().subspan(first), [&](Change change) {
      Slot& slot = slots_[change.slot];
      return std::exchange(slot.stamp, stamp_) == stamp_ || slot.occupant == change.before || visit(change);
    });
  }
  void rollback(std::size_t first = 0) {
    all_differences(first, [this](Change change) {
      put(change.slot, change.before);
      return true;
    });
    changes_.resize(first);
    checked_ = std::min(checked_, first);
  }
  void forget_changes() {
    changes_.clear();
    checked_ = 0;
  }

  /// The entities may have been changed from outside, as by a rollback.
  void doubt(std::uint32_t slot) { doubted_.push_back(slot); }
  /// Calls `read(slot)` for all that may differ from the entities.
  template <class Read>
  void check(Read read) {
    if (!is_used() || rules_->is_bare) return;
    for (; checked_ < changes_.size(); ++checked_) read(changes_[checked_].slot);
    for (const std::uint32_t slot : doubted_) read(slot);
    doubted_.clear();
  }

  Intent intent(std::uint32_t slot) const { return slots_[slot].intent; }
  /// It must be a change.
  void set_intent(std::uint32_t slot, Intent intent) {
    const Intent before = std::exchange(slots_[slot].intent, intent);
    const std::uint32_t* marks = &intent_marks_[(slot & ((1U << layer_bits_) - 1)) * SlotRules::kIntents];
    if (before == Intent::none) {
      busy_.push_back(slot);
    } else if (const std::uint32_t mark = marks[static_cast<std::size_t>(before)]; mark != kVacant) {
      lose(marks_[mark], slot, open_[1]);
    }
    if (intent == Intent::none) return;
    if (const std::uint32_t mark = marks[static_cast<std::size_t>(intent)]; mark != kVacant)
      gain(marks_[mark], slot, open_[1]);
  }
  /// The number of the rigid group that has written to it.
  std::uint8_t rigid_mark(std::uint32_t slot) const { return slots_[slot].rigid_mark; }
  void add_rigid_mark(std::uint32_t slot, int mark) {
    slots_[slot].rigid_mark |= static_cast<std::uint8_t>(mark);
    busy_.push_back(slot);
  }
  /// Those that have had an intent or a mark in this round, some perhaps twice.
  std::span<const std::uint32_t> busy() const { return busy_; }
  void clear_intents() {
    for (const std::uint32_t slot : busy_) {
      if (intent(slot) != Intent::none) set_intent(slot, Intent::none);
      slots_[slot].rigid_mark = 0;
    }
    busy_.clear();
  }

  const Word* planes() const { return planes_.data(); }
  /// The cells of one word that have all the terms.
  Word cells_with(const std::vector<SlotRules::Term>& terms, std::uint32_t word) const {
    Word cells = ~Word{0};
    for (const SlotRules::Term& term : terms) {
      Word any = planes_[term.first + word];
      for (const std::uint32_t start : term.more) any |= planes_[start + word];
      cells &= any ^ term.flip;
    }
    return cells;
  }
  bool meets(const SlotRules::Goal& goal) const {
    using Quantifier = ConditionSyntax::Quantifier;
    const Word flip = goal.quantifier == Quantifier::all ? ~Word{0} : 0;
    for (std::uint32_t word = 0; word < rules_->words; ++word) {
      if ((cells_with(goal.subject, word) & (cells_with(goal.ground, word) ^ flip)) != 0)
        return goal.quantifier == Quantifier::some;
    }
    return goal.quantifier != Quantifier::some;
  }
  bool is_won() const {
    return !rules_->wins.empty() &&
           std::ranges::all_of(rules_->wins, [this](const SlotRules::Goal& goal) { return meets(goal); });
  }

  /// The first variant from here on that may match, or `last`.
  std::uint32_t next_candidate(std::uint32_t first, std::uint32_t last) const {
    std::uint32_t word = first / 64;
    Word bits = awake_[word] & open_[0][word] & open_[1][word] & (~Word{0} << (first % 64));
    while (bits == 0) {
      if (++word * 64 >= last) return last;
      bits = awake_[word] & open_[0][word] & open_[1][word];
    }
    return std::min(last, word * 64 + static_cast<std::uint32_t>(std::countr_zero(bits)));
  }
  void wake(std::uint32_t variant) { awake_[variant / 64] |= Word{1} << (variant % 64); }
  void put_to_sleep(std::uint32_t variant) { awake_[variant / 64] &= ~(Word{1} << (variant % 64)); }

  /// Set in a search that has left something out, once that may have made a difference.
  bool is_in_doubt = false;
  EndingMemo* memo = nullptr;

 private:
  struct Slot {
    Occupant occupant = kVacant;
    Intent intent = Intent::none;
    std::uint8_t rigid_mark = 0;
    std::uint32_t stamp = 0;
  };

  template <class Combine>
  static void combine(std::vector<Word>& words, const VariantSet& set, Combine with) {
    std::array<Word, VariantSet::kNearWords> near{};
    for (std::size_t i = 0; i < near.size(); ++i) near[i] = with(words[i], set.near[i]);
    std::ranges::copy(near, words.begin());
    for (const auto& [word, bits] : set.far) words[word] = with(words[word], bits);
  }
  void gain(const SlotRules::Mark& mark, std::uint32_t slot, std::vector<Word>& open) {
    const std::uint32_t cell = slot >> layer_bits_;
    for (const SlotRules::Plane& plane : mark.planes) {
      planes_[plane.word + cell / 64] |= Word{1} << (cell % 64);
      if (plane.gated != nullptr && counts_[plane.number]++ == 0) combine(open, *plane.gated, std::bit_xor());
    }
    combine(awake_, mark.woken_by_gain, std::bit_or());
  }
  void lose(const SlotRules::Mark& mark, std::uint32_t slot, std::vector<Word>& open) {
    const std::uint32_t cell = slot >> layer_bits_;
    for (const SlotRules::Plane& plane : mark.planes) {
      planes_[plane.word + cell / 64] &= ~(Word{1} << (cell % 64));
      if (plane.gated != nullptr && --counts_[plane.number] == 0) combine(open, *plane.gated, std::bit_xor());
    }
    combine(awake_, mark.woken_by_loss, std::bit_or());
  }
  void restamp();

  std::shared_ptr<const SlotRules> rules_;
  const SlotRules::Mark* marks_ = nullptr;
  const std::uint32_t* intent_marks_ = nullptr;
  std::uint32_t layer_bits_ = 0;
  std::vector<Slot> slots_;
  std::vector<Word> planes_;
  std::vector<std::uint32_t> counts_;  ///< Of the cells in each plane that gates.
  std::vector<Word> awake_;
  std::array<std::vector<Word>, 2> open_;  ///< The variants whose gate is not empty, as in `SlotRules::ungated`.
  std::vector<Change> changes_;
  std::size_t checked_ = 0;
  std::vector<std::uint32_t> doubted_;
  std::vector<std::uint32_t> busy_;
  std::uint32_t stamp_ = 0;
};

/// Equal for equal boards of one level. Runs of slots that are as the cell before has them take no room.
std::string slot_bytes(const SlotBoard& board);
/// The reverse, by slot.
std::vector<Occupant> occupants_in(const SlotRules& rules, std::string_view bytes);

}  // namespace gridwright::language
