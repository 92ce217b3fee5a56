#pragma once

#include "engine/language/piece_index.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright::language {

/// What has an intent. As in PuzzleScript it is one layer of one cell, so an intent can outlive a piece and pass to the
/// next. A piece with no layer, or a large one, has a slot of its own.
struct Slot {
  Entity piece;
  Cell cell;
  int layer = -1;

  static Slot of(Entity piece, const PieceIndex::Entry& entry, Cell cell) {
    return {entry.layer >= 0 && !entry.is_large() ? Entity{} : piece, cell, entry.layer};
  }
};

/// The intents of one round. Like trails, they are no part of a state.
class Intents {
 public:
  struct Entry {
    Slot slot;
    Intent intent = Intent::none;
    int mark = 0;  ///< The number of the rigid group that wrote it.
    int next = kNone;
  };

  /// Clears them, which an observer is told of unless it is a new one.
  void start(Size size, TurnObserver* observer) {
    observer_ = nullptr;
    clear();
    size_ = size;
    observer_ = observer;
  }
  void clear() {
    for (Entry& entry : entries_) {
      if (observer_ != nullptr) [[unlikely]]
        set(entry, Intent::none);
      head(entry.slot) = kNone;
    }
    entries_.clear();
    present_ = 0;
  }

  Intent of(const Slot& slot) const {
    const int found = find(slot);
    return found != kNone ? entries_[static_cast<std::size_t>(found)].intent : Intent::none;
  }
  /// Returns whether that is a change. Scenery takes none.
  bool set(const Slot& slot, Intent intent) {
    if (intent == Intent::none && find(slot) == kNone) return false;
    return !slot.piece.is_scenery() && set(entry_for(slot), intent);
  }
  bool set(Entry& entry, Intent intent) {
    if (entry.intent == intent) return false;
    entry.intent = intent;
    if (is_action(intent)) present_ |= Word{1} << static_cast<unsigned>(intent);
    if (observer_ != nullptr) [[unlikely]]
      tell(entry);
    return true;
  }
  /// Not for scenery. Valid until the next call.
  Entry& entry_for(const Slot& slot) {
    if (const int found = find(slot); found != kNone) return entries_[static_cast<std::size_t>(found)];
    std::vector<int>& heads = slot.piece ? by_piece_ : by_cell_;
    const std::size_t needed = slot.piece ? slot.piece.index + 1 : size_.area();
    if (heads.size() < needed) [[unlikely]]
      heads.resize(needed, kNone);
    entries_.push_back({slot, Intent::none, 0, std::exchange(head(slot), static_cast<int>(entries_.size()))});
    return entries_.back();
  }

  /// Call when a rule has put a piece on another cell.
  void follow(Entity piece, Cell to) {
    if (const int found = find({piece, to}); found != kNone) entries_[static_cast<std::size_t>(found)].slot.cell = to;
  }

  std::span<Entry> entries() { return entries_; }
  std::span<const Entry> entries() const { return entries_; }
  /// A bit for each intent that has been given in this round.
  Word present() const { return present_; }

 private:
  static constexpr int kNone = -1;

  int& head(const Slot& slot) { return slot.piece ? by_piece_[slot.piece.index] : by_cell_[size_.number(slot.cell)]; }
  int find(const Slot& slot) const {
    const std::vector<int>& heads = slot.piece ? by_piece_ : by_cell_;
    const std::size_t number = slot.piece ? slot.piece.index : size_.number(slot.cell);
    int found = number < heads.size() ? heads[number] : kNone;
    for (; found != kNone; found = entries_[static_cast<std::size_t>(found)].next) {
      const Slot& other = entries_[static_cast<std::size_t>(found)].slot;
      if (slot.piece ? other.piece == slot.piece : other.layer == slot.layer) break;
    }
    return found;
  }
  void tell(const Entry& entry) const;

  Size size_;
  TurnObserver* observer_ = nullptr;
  std::vector<Entry> entries_;
  std::vector<int> by_piece_;
  std::vector<int> by_cell_;
  Word present_ = 0;
};

}  // namespace gridwright::language
