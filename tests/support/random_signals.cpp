#include "engine/level/pieces.hpp"
#include "tests/support/strewing.hpp"

namespace gridwright::testing {
namespace {

EntitySpec on_any_channel(Strewing& dice, EntitySpec spec, const char* component) {
  return spec.set(component, "channel", dice.any_channel());
}

/// Seldom inverted, since a circuit that feeds on its own output fails every turn, and slowly.
EntitySpec powered(Strewing& dice, const EntitySpec& base) {
  EntitySpec spec = on_any_channel(dice, base, "powered");
  if (dice.one_in(4)) spec.set("powered", "needs", "all");
  if (dice.one_in(8)) spec.set("powered", "inverted", true);
  return spec;
}

EntitySpec perhaps_powered(Strewing& dice, const EntitySpec& spec) {
  return dice.one_in(4) ? powered(dice, spec) : spec;
}

/// Gives it an id that nothing else has.
EntitySpec named(Strewing& dice, EntitySpec spec) { return spec.named("signal" + std::to_string(dice.random.next())); }

/// Seldom under a gate, which would press its own plate for ever.
void strew_sensor(Strewing& dice) {
  const EntitySpec sensor = on_any_channel(dice, EntitySpec::of(dice.among({"plate", "plate", "switch"})), "source");
  if (dice.one_in(12)) {
    dice.place(sensor);
  } else {
    dice.place_apart(sensor);
  }
}

void strew_gate(Strewing& dice) {
  dice.place_apart(powered(dice, EntitySpec::of(dice.among({"gate", "gate", "latching_gate"}))));
}

void strew_gates(Strewing& dice) {
  for (int count = dice.between(1, 2); count > 0; --count) strew_sensor(dice);
  strew_gate(dice);
  if (dice.one_in(2)) dice.place_apart(pieces::box());
  for (int count = dice.among({0, 0, 2, 4}); count > 0; --count) {
    EntitySpec wire = EntitySpec::of("wire");
    if (dice.one_in(6)) wire.set("lifetime", "turns", dice.between(1, 4));
    dice.place(wire);
  }
}

void strew_lasers(Strewing& dice) {
  const auto facing = static_cast<std::size_t>(dice.between(0, 3));
  EntitySpec laser =
      EntitySpec::of("laser").set("laser", "facing", std::array{"up", "down", "left", "right"}.at(facing));
  laser.set("laser", "amount", dice.between(0, 2));
  if (dice.one_in(4)) laser.add("pushable");
  // Pieces put anywhere are seldom in the beam, so some are put on the cells that it crosses.
  const Offset heading = kDirections.at(facing);
  Cell lit = dice.place_apart(perhaps_powered(dice, laser)) + heading;
  if (dice.level.size().contains(lit) && !dice.one_in(3)) {
    dice.level.board.add(lit, EntitySpec::of("mirror").set("mirror", "slant", "falling"));
    lit = lit + Offset{heading.y, heading.x};
  }
  for (int count = dice.between(0, 1); count > 0; --count) {
    EntitySpec mirror = EntitySpec::of(dice.among({"mirror", "mirror_box", "mirror_box"}));
    dice.place_apart(mirror.set("mirror", "slant", dice.among({"rising", "falling"})));
  }
  if (dice.one_in(3)) return;
  const EntitySpec receiver = on_any_channel(dice, EntitySpec::of("receiver"), "source");
  if (dice.level.size().contains(lit) && !dice.one_in(4)) {
    dice.level.board.add(lit, receiver);
  } else {
    dice.place_apart(receiver);
  }
  strew_gate(dice);
}

void strew_turret(Strewing& dice) {
  EntitySpec turret = EntitySpec::of("turret").set("turret", "facing", dice.any_facing());
  for (const char* field : {"period", "countdown", "speed", "amount"}) turret.set("turret", field, dice.between(1, 3));
  if (dice.one_in(5)) turret.add("pushable");
  dice.place_apart(perhaps_powered(dice, turret));
}

void strew_bombs(Strewing& dice) {
  for (int count = dice.between(1, 2); count > 0; --count) {
    EntitySpec bomb = EntitySpec::of("bomb");
    for (const char* field : {"radius", "fuse", "amount"}) bomb.set("bomb", field, dice.between(0, 3));
    if (dice.one_in(4)) bomb.add("lit");
    dice.place_apart(perhaps_powered(dice, bomb));
  }
  dice.place_apart(dice.one_in(3) ? pieces::box().add("breakable") : EntitySpec::of("cracked_wall"));
}

void strew_counter(Strewing& dice) {
  EntitySpec energy = EntitySpec::of("energy").set("counter", "max", 6).set("counter", "amount", dice.between(0, 6));
  dice.place(energy.set("counter", "move_cost", dice.between(0, 1)));
  dice.place(EntitySpec::of("toll").set("toll", "amount", dice.between(1, 3)));
  if (dice.one_in(2)) dice.place(EntitySpec::of("refill").set("refill", "amount", dice.between(1, 4)));
}

void strew_trigger(Strewing& dice) {
  const std::string when = dice.among({"agent", "agent", "body", "powered", "gone", "at_least", "at_most"});
  EntitySpec trigger = EntitySpec::of("trigger").set("trigger", "when", when);
  const auto link = [&](const char* field, const char* prefab) {
    const EntitySpec target = named(dice, EntitySpec::of(prefab));
    dice.place_apart(target);
    trigger.set("trigger", field, target.id);
  };
  if (when == "powered") {
    trigger = powered(dice, trigger);
    strew_sensor(dice);
  }
  if (when == "gone") link("watched", dice.among({"coin", "refill", "bomb"}));
  if (when.starts_with("at_")) {
    trigger.set("trigger", "amount", dice.between(0, 6));
    strew_counter(dice);
  }
  if (dice.one_in(3)) link("open", dice.among({"wall", "door", "gate"}));
  if (dice.one_in(3)) link("remove", dice.among({"wall", "box", "exit", "spike", "core"}));
  if (dice.one_in(3)) trigger.set("trigger", "message", "Click");
  if (dice.one_in(2)) {
    trigger.set("trigger", "spawn", dice.among({"box", "wall", "exit", "core", "ghost", "bomb", "turret", "plate"}));
    trigger.set("trigger", "spawn_offset", Value::list({dice.between(-1, 1), dice.between(-1, 1)}));
  }
  dice.place(trigger);
}

}  // namespace

void strew_signals(Strewing& strewing) {
  for (int groups = strewing.among({1, 1, 2}); groups > 0; --groups) {
    strewing.among({strew_gates, strew_gates, strew_lasers, strew_turret, strew_bombs, strew_counter, strew_trigger,
                    strew_trigger})(strewing);
  }
}

}  // namespace gridwright::testing
