#include "engine/language/intents.hpp"

namespace gridwright::language {

Intents::Entry& Intents::entry_for(const Slot& slot) {
  if (const int found = find(slot); found != kNone) return entries_[static_cast<std::size_t>(found)];
  std::vector<int>& heads = slot.piece ? by_piece_ : by_cell_;
  const std::size_t needed = slot.piece ? slot.piece.index + 1 : size_.area();
  if (heads.size() < needed) [[unlikely]]
    heads.resize(needed, kNone);
  entries_.push_back({slot, Intent::none, 0, std::exchange(head(slot), static_cast<int>(entries_.size()))});
  return entries_.back();
}

void Intents::tell(const Entry& entry) const {
  observer_->intent_changed(
      {static_cast<std::size_t>(&entry - entries_.data()), entry.slot.piece, entry.slot.cell,
       is_action(entry.intent) ? std::optional(static_cast<Action>(entry.intent)) : std::nullopt});
}

}  // namespace gridwright::language
