#pragma once

#include "engine/language/slot_board.hpp"
#include "engine/solver/slot_key.hpp"
#include "engine/solver/state_store.hpp"

namespace gridwright {

/// Remembers what the late rules, or the `again` rounds, have lately made of a board. Most boards are come to in
/// several ways, and are then played out once. Keys are compared whole, so it changes no result. One for each thread.
class EndingCache final : public language::EndingMemo {
 public:
  /// Before each step, with the key of the state that it starts from.
  EndingMemo* begin(const SlotKey& layout, std::span<const Word> parent) {
    layout_ = &layout;
    parent_ = parent;
    entry_ = nullptr;
    was_known_ = false;
    return this;
  }
  bool knows_ending(State& state) override;

  // After the step.
  bool was_known() const { return was_known_; }
  /// False if the action is cancelled.
  bool recall(std::span<Word> child) const {
    copy_key(entry_ + 1 + board_.size(), child.size(), child.data());
    return entry_[0] == kLeadsOn;
  }
  void remember(std::span<const Word> child) {
    if (entry_ != nullptr) copy_key(child.data(), child.size(), fill(kLeadsOn));
  }
  void remember_dead_end() {
    if (entry_ != nullptr) fill(kCancelled);
  }

 private:
  static constexpr Word kLeadsOn = 1;
  static constexpr Word kCancelled = 2;

  /// Returns where the ending goes.
  Word* fill(Word outcome) {
    entry_[0] = outcome;
    copy_key(board_.data(), board_.size(), entry_ + 1);
    return entry_ + 1 + board_.size();
  }

  const SlotKey* layout_ = nullptr;
  std::span<const Word> parent_;
  std::vector<Word> board_;    ///< The key that was asked about.
  std::vector<Word> entries_;  ///< Each is an outcome or 0, a board's key, and its ending's.
  std::uint64_t mask_ = 0;
  std::uint64_t misses_ = 0;
  Word* entry_ = nullptr;
  bool was_known_ = false;
};

}  // namespace gridwright
