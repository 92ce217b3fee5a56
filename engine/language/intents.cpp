#include "engine/language/intents.hpp"

namespace gridwright::language {

[[gnu::noinline]] void Intents::tell(const Entry& entry) const {
  observer_->intent_changed(
      {static_cast<std::size_t>(&entry - entries_.data()), entry.slot.piece, entry.slot.cell,
       is_action(entry.intent) ? std::optional(static_cast<Action>(entry.intent)) : std::nullopt});
}

}  // namespace gridwright::language
