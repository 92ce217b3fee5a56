#include "engine/pieces/signals/power.hpp"

#include "engine/pieces/signals/supply.hpp"
#include "engine/rules/relaxation.hpp"
#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

void watch_power(Turn& turn) {
  if (!turn.is_first_watch() && turn.changes().empty()) return;
  const World& world = turn.world();
  auto& supply = turn.cache<Supply>();
  const auto check = [&](Entity entity) {
    const auto* position = world.try_get<Position>(entity);
    const auto* powered = world.try_get<Powered>(entity);
    if (position != nullptr && powered != nullptr && supply.feeds(*position, *powered) != powered->on)
      turn.wake({entity, *position});
  };
  if (turn.is_first_watch()) {
    supply.survey(turn.state());
    return world.each_live<Powered>(check);
  }
  for (const std::uint32_t slot : supply.follow(world, turn.changes(), turn.changed_cells()))
    check({slot, world.slot_version(slot)});
}

void update_power(Turn& turn) {
  World& world = turn.world();
  const Entity entity = turn.consequence().subject;
  if (!world.has<Position>(entity)) return;
  auto powered = world.get<Powered>(entity);
  if (turn.cache<Supply>().feeds(world.cell_of(entity), powered) == powered.on) return;
  powered.on = !powered.on;
  world.emplace_or_replace(entity, powered);
  turn.tell(entity, powered.on ? "gets power" : "loses power", {}, world.cell_of(entity));
}

/// Wires join what is beside them.
void relax_power(const State& start, Relaxation& relaxation) {
  const World& world = start.world();
  const Entity agent = start.agent();
  relaxation.is_agent_watched |= world.has<Source>(agent) || world.has<Powered>(agent) || world.has<Wire>(agent);
}

}  // namespace

Schema Source::declare() {
  return describe<Source>(
      "source", "Sends power, while it is on, to what shares its channel or its wire.", {},
      {field("channel", &Source::channel, "Away from wires, it feeds all that is powered on the same channel."),
       field("on", &Source::on, "Whether it is sending.")});
}

Schema Powered::declare() {
  return describe<Powered>(
      "powered", "Works only while its sources are on.", {},
      {field("channel", &Powered::channel, "Away from wires, it listens to the sources on the same channel."),
       field("needs", &Powered::needs, "How many of its sources must be on.").named({"any", "all"}),
       field("inverted", &Powered::inverted, "Whether it works while they are not, instead."),
       field("on", &Powered::on, "Whether it has power now.")});
}

Schema Wire::declare() {
  return describe<Wire>("wire", "Joins the wires beside it. What is on or beside one uses it in place of a channel.",
                        {.still = true, .unordered = true});
}

std::vector<Cell> live_wires(const State& state) {
  Supply supply;
  supply.survey(state);
  std::vector<Cell> cells = supply.wiring().wires();
  std::erase_if(cells, [&](Cell cell) { return !supply.feeds(cell, {}); });
  return cells;
}

bool set_source(World& world, Entity entity, bool on) {
  const auto* source = world.try_get<Source>(entity);
  if (source == nullptr || source->on == on) return false;
  world.emplace_or_replace(entity, Source{source->channel, on});
  return true;
}

void add_power_rules(Ruleset& rules) {
  rules.add_components<Source, Powered, Wire>();

  rules.add_system({.name = "power",
                    .help = "What is powered follows its sources.",
                    .run = system_function<update_power>,
                    .needs = schemas_of<Powered, Source, Wire>(),
                    .promises = {.contained = true, .settled = true, .forgetful = true, .local = true},
                    .watch = watch_power,
                    .relax = relax_power});
}

}  // namespace gridwright
