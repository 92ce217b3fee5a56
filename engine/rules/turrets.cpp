#include "engine/rules/turrets.hpp"

#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

constexpr int kFastestShot = 1000;

}  // namespace

Schema Turret::declare() {
  return with_facing<Turret>(
      describe<Turret>(
          "turret", "Fires a shot every few turns.", {},
          {field("period", &Turret::period, "Turns from one shot to the next.").range(1, kLargestAmount),
           field("countdown", &Turret::countdown, "Turns until the next shot.").range(1, kLargestAmount),
           field("speed", &Turret::speed, "Cells a turn that its shots fly.").range(1, kFastestShot),
           field("amount", &Turret::amount, "Health taken by one of its shots.").range(0, kLargestAmount)}),
      "The way that it fires.");
}

Schema Shot::declare() {
  return with_facing<Shot>(
      describe<Shot>("shot", "Flies straight on after each action, and hurts what stops it.", {.unordered = true},
                     {field("speed", &Shot::speed, "Cells a turn.").range(1, kFastestShot),
                      field("amount", &Shot::amount, "Health taken by a hit.").range(0, kLargestAmount)}),
      "The way that it flies.");
}

void add_turrets(Ruleset& rules) { rules.add_components<Turret, Shot>(); }

}  // namespace gridwright
