#include "engine/rules/basics.hpp"

#include "engine/rules/turn.hpp"

namespace gridwright {
namespace {

constexpr Promises kFixture{.still = true, .unordered = true};

void remember_positions(Turn& turn) { turn.forget_previous(); }

void extend_trail(Turn& turn) {
  if (const Position* position = turn.agent_position()) turn.add_to_trail(turn.agent(), *position);
}

}  // namespace

Schema Agent::declare() { return describe<Agent>("agent", "The player. Of several, the first acts."); }

Schema Blocking::declare() { return describe<Blocking>("blocking", "Nothing walks into its cell.", kFixture); }

Schema Collidable::declare() {
  return describe<Collidable>("collidable", "Has a body: it stops pushed boxes and goes through portals.", kFixture);
}

Schema Pushable::declare() {
  return describe<Pushable>("pushable", "The agent pushes it into a free cell.",
                            {.unordered = true, .only_moved = true});
}

Schema Exit::declare() { return describe<Exit>("exit", "A goal for the agent, or for boxes.", kFixture); }

Schema Order::declare() {
  return describe<Order>("order", "Overrides entity order, as a level taken from a game in progress may need to.",
                         kInert, {field("rank", &Order::rank, "Lower ranks go first. Entities without one have 0.")});
}

void add_basics(Ruleset& rules) {
  constexpr SystemPromises kBookkeeping{.contained = true, .settled = true, .forgetful = true, .local = true};
  rules.add_components<Agent, Blocking, Collidable, Pushable, Exit, Order>();
  rules.add_system({.name = "position",
                    .help = "Each entity's previous cell becomes its cell.",
                    .run = system_function<remember_positions>,
                    .promises = kBookkeeping,
                    .keeps_history = true,
                    .relax = relaxes_nothing,
                    .makes_routes = true});
  rules.add_system({.name = "trail",
                    .help = "The agent's cell joins its trail.",
                    .run = system_function<extend_trail>,
                    .promises = kBookkeeping,
                    .keeps_history = true,
                    .relax = relaxes_nothing});
}

}  // namespace gridwright
