#include "engine/pieces/signals/gates.hpp"

#include "engine/mechanisms/gate_logic.hpp"
#include "engine/pieces/hazards/contact.hpp"
#include "engine/pieces/kit.hpp"
#include "engine/pieces/signals/power.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

void watch_plates(Turn& turn) {
  const World& world = turn.world();
  each_disturbed<Plate>(turn, [&](Entity plate, Cell cell) {
    const auto* source = world.try_get<Source>(plate);
    if (source != nullptr && source->on != static_cast<bool>(upright_at(world, cell, plate))) turn.wake({plate, cell});
  });
}

void weigh_plate(Turn& turn) {
  World& world = turn.world();
  const Entity plate = turn.consequence().subject;
  if (!world.has<Position>(plate)) return;
  const Cell cell = world.cell_of(plate);
  const Entity weight = upright_at(world, cell, plate);
  if (!set_source(world, plate, static_cast<bool>(weight))) return;
  if (weight) return turn.tell(weight, "presses", plate, cell);
  turn.tell(plate, "is released", {}, cell);
}

void watch_switches(Turn& turn) {
  const World& world = turn.world();
  for (const Shift& shift : turn.shifts()) {
    if (!is_body(world, shift.entity) || !is_upright(world, shift.entity)) continue;
    each_cell_under(world, shift.entity, shift.to, [&](Cell cell) {
      if (!world.any_at<Switch>(cell) || footprint_of(world, shift.entity).covers(shift.from, cell)) return;
      world.each_at(cell, [&](Entity entity) {
        if (entity != shift.entity && world.has<Switch>(entity)) turn.wake({entity, cell});
      });
    });
  }
}

void flip_switch(Turn& turn) {
  World& world = turn.world();
  const Consequence& flip = turn.consequence();
  if (!world.has<Source>(flip.subject)) return;
  const bool on = !world.get<Source>(flip.subject).on;
  set_source(world, flip.subject, on);
  if (const Entity walker = upright_at(world, flip.cell, flip.subject)) {
    return turn.tell(walker, on ? "turns on" : "turns off", flip.subject, flip.cell);
  }
  turn.tell(flip.subject, on ? "goes on" : "goes off", {}, flip.cell);
}

GateTransition next_move_of(const World& world, Entity gate, Cell anchor) {
  const auto* powered = world.try_get<Powered>(gate);
  GateInputs inputs{.active = powered != nullptr && powered->on};
  const GateState state = world.has<Blocking>(gate) ? GateState::closed : GateState::open;
  if (state == GateState::open && !inputs.active) {
    each_cell_under(world, gate, anchor, [&](Cell cell) {
      each_body_at(world, cell, [&](Entity body) { inputs.occupied |= body != gate && is_upright(world, body); });
    });
  }
  const bool latches = world.get<Gate>(gate).mode == Closing::latch;
  return update_gate(latches ? GateClosing::latch : GateClosing::automatic, state, inputs).transition;
}

void watch_gates(Turn& turn) {
  each_disturbed<Gate>(turn, [&](Entity gate, Cell cell) {
    if (next_move_of(turn.world(), gate, cell) != GateTransition::none) turn.wake({gate, cell});
  });
}

void swing_gate(Turn& turn) {
  World& world = turn.world();
  const Entity gate = turn.consequence().subject;
  if (!world.has<Position>(gate)) return;
  const Cell cell = world.cell_of(gate);
  const GateTransition transition = next_move_of(world, gate, cell);
  if (transition == GateTransition::none) return;
  if (!world.remove<Blocking>(gate)) world.emplace<Blocking>(gate);
  turn.tell(gate, transition == GateTransition::opened ? "opens" : "closes", {}, cell);
}

Glyph switch_glyph(const World& world, Entity entity) {
  const auto* source = world.try_get<Source>(entity);
  return source != nullptr ? Glyph{source->on ? 'I' : 'i', 380} : Glyph{};
}

Glyph gate_glyph(const World& world, Entity entity) {
  return world.has<Blocking>(entity) ? Glyph{'H', 140} : Glyph{'h', 330};
}

void draw_latch(const Piece& piece, DrawList& list) {
  if (piece.get<Gate>()->mode != Closing::latch) return;
  list.push_back(disc({0.83, 0.17}, 0.16, kMarkEdge));
  list.push_back({.points = {{0.79, 0.08}, {0.79, 0.24}, {0.9, 0.24}}, .line_width = 0.05});
}

void lint_gate(const Piece& piece, Linter& linter) {
  if (!piece.has<Powered>()) linter.warn("nothing opens this gate: it is not powered", "opens " + piece.id);
}

void why_plate_is_off(const State& state, Entity plate, std::vector<Lack>& lacks) {
  const World& world = state.world();
  if (!is_source_off(world, plate)) return;
  lacks.push_back({plate, upright_at(world, world.cell_of(plate), plate)
                              ? "goes on when consequences next settle"
                              : "is off: nothing solid or collidable stands on it"});
}

void why_switch_is_off(const State& state, Entity entity, std::vector<Lack>& lacks) {
  if (is_source_off(state.world(), entity))
    lacks.push_back({entity, "is off: it flips each time that something moves onto it"});
}

void why_gate_stays(const State& state, Entity gate, std::vector<Lack>& lacks) {
  const World& world = state.world();
  const bool has_power = world.has<Powered>(gate) && is_running(world, gate);
  if (next_move_of(world, gate, world.cell_of(gate)) != GateTransition::none) {
    lacks.push_back({gate, has_power ? "opens when consequences next settle" : "closes when consequences next settle"});
  } else if (world.has<Blocking>(gate)) {
    lacks.push_back({gate, world.has<Powered>(gate) ? "is closed until it has power"
                                                    : "is closed, and has no powered component to open it"});
  } else if (!has_power) {
    lacks.push_back({gate, world.get<Gate>(gate).mode == Closing::latch ? "stays open: it is a latch"
                                                                        : "cannot close: something stands in it"});
  }
}

}  // namespace

Schema Plate::declare() {
  return describe<Plate>("plate", "Its source is on while something stands on it.", {.still = true, .unordered = true});
}

Schema Switch::declare() {
  return describe<Switch>("switch", "Its source goes on or off each time that something steps onto it.",
                          {.still = true, .unordered = true});
}

Schema Gate::declare() {
  return describe<Gate>("gate", "Stops blocking while it is powered. It never closes on what stands in it.", {},
                        {field("mode", &Gate::mode, "Whether it closes again without power, or stays open for good.")
                             .named({"automatic", "latch"})});
}

const Traits Plate::traits{.glyph = {'_', 370}, .why_not = why_plate_is_off};
const Traits Switch::traits{.glyph_of = switch_glyph, .why_not = why_switch_is_off};
const Traits Gate::traits{.glyph_of = gate_glyph, .link_role = kPowerRole, .why_not = why_gate_stays};

void add_gates(Kit& kit) {
  kit.rules.add_components<Plate, Switch, Gate>();

  constexpr SystemPromises kPromises{.contained = true, .settled = true, .local = true};
  kit.rules.add_system({.name = "plate",
                        .help = "A plate is on while something stands on it.",
                        .run = system_function<weigh_plate>,
                        .needs = schemas_of<Plate>(),
                        .promises = kPromises,
                        .watch = watch_plates,
                        .relax = relaxes_nothing});
  kit.rules.add_system({.name = "switch",
                        .help = "What steps onto a switch turns it on or off.",
                        .run = system_function<flip_switch>,
                        .needs = schemas_of<Switch>(),
                        .promises = kPromises,
                        .watch = watch_switches,
                        .relax = relaxes_nothing});
  kit.rules.add_system({.name = "gate",
                        .help = "A gate opens with power, and closes without once it is clear.",
                        .run = system_function<swing_gate>,
                        .needs = schemas_of<Gate>(),
                        .promises = kPromises,
                        .watch = watch_gates,
                        .relax = relaxes_nothing});
  kit.add_prefabs(R"({
    "plate": {"appearance": {"name": "plate", "priority": 7}, "plate": {}, "source": {"channel": "a"}},
    "switch": {"appearance": {"name": "switch", "priority": 7}, "switch": {}, "source": {"channel": "a"}},
    "gate": {"appearance": {"name": "gate", "priority": 6}, "blocking": {}, "gate": {},
             "powered": {"channel": "a"}},
    "latching_gate": {"appearance": {"name": "gate", "priority": 6}, "blocking": {}, "gate": {"mode": "latch"},
                      "powered": {"channel": "a"}}})");
  kit.add_overlay<Gate, draw_latch>("latch");
  kit.lints.push_back({"plate", &schema_of<Plate>(), lint_sensor<Plate>});
  kit.lints.push_back({"switch", &schema_of<Switch>(), lint_sensor<Switch>});
  kit.lints.push_back({"gate", &schema_of<Gate>(), lint_gate});
}

}  // namespace gridwright
