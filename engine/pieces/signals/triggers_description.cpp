#include <fmt/core.h>

#include "engine/level/from_state.hpp"
#include "engine/pieces/items/counters.hpp"
#include "engine/pieces/kit.hpp"
#include "engine/pieces/signals/power.hpp"
#include "engine/pieces/signals/triggers.hpp"

namespace gridwright {
namespace {

/// What the triggers that fired in the latest turn have to say, in entity order.
void read_out_messages(const State& state, Readout& readout) {
  state.world().each_live<Trigger>([&](Entity entity) {
    const auto trigger = state.world().get<Trigger>(entity);
    if (trigger.showing && !trigger.message.empty()) readout.messages.push_back(trigger.message.text());
  });
}

void lint_trigger(const Piece& piece, Linter& linter) {
  const Trigger trigger = *piece.get<Trigger>();
  const std::string opened = link_of<Trigger>(piece, "open");
  const std::string removed = link_of<Trigger>(piece, "remove");
  if (!opened.empty()) linter.supply("opens " + opened);
  if (!opened.empty() && !linter.is_spawned()) linter.supply("opens from the start " + opened);
  if (trigger.fired) return;
  if (opened.empty() && removed.empty() && trigger.spawn.empty() && trigger.message.empty() && !piece.has<Source>()) {
    linter.warn("this trigger does nothing: give it something to open, remove, spawn or say");
  }
  if (trigger.when == When::powered && !piece.has<Powered>()) {
    linter.warn("this trigger waits for power, but has no powered component");
  }
  if (trigger.when == When::gone && link_of<Trigger>(piece, "watched").empty()) {
    linter.warn("this trigger has nothing watched, so it fires at once");
  }
  if (trigger.when == When::at_least || trigger.when == When::at_most) need_counter(trigger.counter, linter);
  if (!trigger.spawn.empty() && !linter.level().size().contains(trigger.spawn_cell(linter.cell()))) {
    linter.warn("this trigger's spawn_offset is off the board, so nothing appears");
  }
  if (!trigger.message.empty() && !removed.empty() && removed == piece.id) {
    linter.warn("this trigger removes itself, and its message with it");
  }
}

/// A trigger first needs what it waits for. Then it opens what stands fast, removes other pieces and spawns on floor.
LinkMade aim_trigger(Linker& linker, Spot from, Spot to) {
  const Piece& target = linker.piece(to);
  const Trigger trigger = *linker.piece(from).get<Trigger>();
  if (is_ground(target)) {
    if (trigger.spawn.empty()) return {};
    const Offset offset = to.cell - from.cell;
    linker.set(from, schema_of<Trigger>(), "spawn_offset", Value::list({offset.x, offset.y}));
    return {"Spawn here"};
  }
  std::string field = target.has<Blocking>() && !target.has<Pushable>() ? "open" : "remove";
  if (trigger.when == When::gone && link_of<Trigger>(linker.piece(from), "watched").empty()) field = "watched";
  linker.set(from, schema_of<Trigger>(), field, linker.id_of(to));
  return {"Set trigger." + field};
}

std::optional<LinkMade> link_trigger(Linker& linker, Spot from, Spot to) {
  const bool from_trigger = linker.piece(from).has<Trigger>();
  const bool to_trigger = linker.piece(to).has<Trigger>();
  if (!from_trigger && !to_trigger) return std::nullopt;
  std::optional<LinkMade> wired = share_channel(linker, from, to);
  if (wired && to_trigger) linker.set(to, schema_of<Trigger>(), "when", "powered");
  return wired || !from_trigger ? wired : aim_trigger(linker, from, to);
}

std::string awaited_by(const State& state, const Trigger& trigger) {
  switch (trigger.when) {
    case When::agent: return "the agent to stand on it";
    case When::body: return "something solid or collidable to stand on it";
    case When::powered: return "power";
    case When::gone:
      if (!state.world().alive(trigger.watched)) return "consequences to settle";
      return entity_label(state, trigger.watched) + " to be taken, destroyed or dead";
    case When::at_least:
    case When::at_most: break;
  }
  const auto* counter = state.world().try_get<Counter>(find_counter(state.world(), trigger.counter));
  return fmt::format("{} to be at {} {}, and {}", trigger.counter.text(),
                     trigger.when == When::at_least ? "least" : "most", trigger.amount,
                     counter != nullptr ? fmt::format("it is {}", counter->amount) : "there is no such counter");
}

void why_trigger_waits(const State& state, Entity entity, std::vector<Lack>& lacks) {
  const auto trigger = state.world().get<Trigger>(entity);
  if (!trigger.fired) return lacks.push_back({entity, "has not fired: it waits for " + awaited_by(state, trigger)});
  const Cell cell = trigger.spawn_cell(state.world().cell_of(entity));
  lacks.push_back({entity, trigger.spawning ? fmt::format("has fired, but has no room for its {} at ({}, {})",
                                                          trigger.spawn.text(), cell.x, cell.y)
                                            : "has fired already, and fires only once"});
}

}  // namespace

const Traits Trigger::traits{.placing = Placing::marker,
                             .shelf = kSignalsShelf,
                             .glyph = {'?', 420},
                             .link_role = kPowerRole,
                             .read_out = read_out_messages,
                             .why_not = why_trigger_waits};

void add_triggers(Kit& kit) {
  add_trigger_rules(kit.rules);
  kit.add_prefabs(R"({
    "trigger": {"appearance": {"name": "trigger", "priority": 8}, "trigger": {}}})");
  kit.lints.push_back({"trigger", &schema_of<Trigger>(), lint_trigger});
  kit.link_roles.push_back({.name = "trigger", .starts_at = has_any<Trigger>, .connect = link_trigger});
}

}  // namespace gridwright
