#pragma once

#include <vector>

namespace gridwright {

/// One pass over triggers that fire once each. Later ones see the effects of earlier ones, which get no second look.
/// A trigger has an `id` and a list of `effects`. `host` stores the latches, and has `is_latched(id)`,
/// `holds(trigger)`, `latch(id)` and `apply(trigger, effect)`. `fired` is replaced by the ids that fired, in order.
template <class Triggers, class Host, class Id>
void fire_triggers(const Triggers& triggers, Host&& host, std::vector<Id>& fired) {
  fired.clear();
  for (const auto& trigger : triggers) {
    if (host.is_latched(trigger.id) || !host.holds(trigger)) continue;
    host.latch(trigger.id);
    for (const auto& effect : trigger.effects) host.apply(trigger, effect);
    fired.push_back(trigger.id);
  }
}

}  // namespace gridwright
