#include "engine/rules/conveyors.hpp"

#include "engine/rules/ruleset.hpp"

namespace gridwright {

Schema Conveyor::declare() {
  return with_facing<Conveyor>(
      describe<Conveyor>("conveyor", "Carries what stands on it one cell after each action.", {.still = true}),
      "The way that it runs.");
}

void add_conveyors(Ruleset& rules) { rules.add_components<Conveyor>(); }

}  // namespace gridwright
