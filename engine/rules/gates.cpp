#include "engine/rules/gates.hpp"

#include "engine/rules/turn.hpp"

namespace gridwright {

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

void add_gates(Ruleset& rules) { rules.add_components<Plate, Switch, Gate>(); }

}  // namespace gridwright
