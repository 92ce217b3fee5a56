#pragma once

#include "engine/rules/holding.hpp"

namespace gridwright {

struct Speed {
  int multiplier = 2;

  static Schema declare();
  static const Traits traits;
};

struct Immunity {
  static Schema declare();
  static const Traits traits;
};

struct Phasing {
  static Schema declare();
  static const Traits traits;
};

struct TimeLimit {
  int amount = 1;

  static Schema declare();
  static const Traits traits;
};

struct UsageLimit {
  int amount = 1;

  static Schema declare();
  static const Traits traits;
};

bool is_effect(const World& world, Entity entity);
/// Whether neither of its limits has run out.
bool is_active(const World& world, Entity effect);

/// The holder's active effect of these kinds that would be used: the first with no usage limit, else the first.
template <class... Kinds>
Entity choose_effect(const World& world, Entity holder) {
  const auto rank = [&](Entity effect) { return std::pair(world.has<UsageLimit>(effect), effect.index); };
  Entity best;
  const auto consider = [&](const auto& view) {
    for (const auto [effect, kind] : view) {
      if (!is_held_by(world, effect, holder, Pocket::status) || !is_active(world, effect)) continue;
      if (!best || rank(effect) < rank(best)) best = effect;
    }
  };
  (consider(world.view<Kinds>()), ...);
  return best;
}

/// Chooses an effect and spends one of its uses. Returns it, or no entity.
template <class... Kinds>
Entity use_effect(World& world, Entity holder) {
  const Entity effect = choose_effect<Kinds...>(world, holder);
  if (world.has<UsageLimit>(effect)) world.update<UsageLimit>(effect, [](UsageLimit& limit) { --limit.amount; });
  return effect;
}

}  // namespace gridwright
