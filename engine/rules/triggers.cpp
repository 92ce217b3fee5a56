#include "engine/rules/triggers.hpp"

#include <cmath>

#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

constexpr double kFarthestSpawn = 2048;

std::optional<std::string> check_trigger(const Word* row) {
  const Vec2 offset = from_row<Trigger>(row).spawn_offset;
  if (offset.x != std::trunc(offset.x) || offset.y != std::trunc(offset.y)) return "spawn_offset must be whole cells";
  return std::nullopt;
}

}  // namespace

Schema Trigger::declare() {
  Schema schema = describe<Trigger>(
      "trigger", "Opens, removes, spawns or says something, the first time that its condition holds.", {},
      {field("when", &Trigger::when,
             "The agent or any body is on its cell; it is powered; `watched` is gone; `counter` is at least or at most "
             "`amount`.")
           .named({"agent", "body", "powered", "gone", "at_least", "at_most"}),
       field("watched", &Trigger::watched, "For `gone`: what must be taken, destroyed or dead."),
       field("counter", &Trigger::counter, "For `at_least` and `at_most`: the counter's name."),
       field("amount", &Trigger::amount, "For `at_least` and `at_most`: what the counter must reach."),
       field("open", &Trigger::open, "A gate, door or wall that stops blocking for good.").changing_target(),
       field("remove", &Trigger::remove, "What it destroys.").changing_target(),
       field("spawn", &Trigger::spawn, "The prefab that it puts on the board.").naming_prefab(),
       field("spawn_offset", &Trigger::spawn_offset, "Where that appears, in cells from the trigger.")
           .range(-kFarthestSpawn, kFarthestSpawn),
       field("message", &Trigger::message, "What it tells the player."),
       field("fired", &Trigger::fired, "Whether it has gone off."),
       field("spawning", &Trigger::spawning, "Whether its spawn is waiting for room. The game keeps it up."),
       field("showing", &Trigger::showing, "Whether its message is up. The game keeps it up.")});
  schema.defaults = to_row(Trigger{.counter = Symbol("energy")});
  schema.check = check_trigger;
  return schema;
}

std::vector<std::string> messages_of(const State& state) {
  std::vector<std::string> messages;
  state.world().each_live<Trigger>([&](Entity entity) {
    const auto trigger = state.world().get<Trigger>(entity);
    if (trigger.showing && !trigger.message.empty()) messages.push_back(trigger.message.text());
  });
  return messages;
}

void add_triggers(Ruleset& rules) { rules.add_components<Trigger>(); }

}  // namespace gridwright
