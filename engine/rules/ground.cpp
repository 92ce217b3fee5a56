#include "engine/rules/ground.hpp"

#include "engine/rules/ruleset.hpp"

namespace gridwright {

Schema Ice::declare() {
  return describe<Ice>("ice", "What comes onto it slides on.", {.still = true, .unordered = true});
}

Schema Pit::declare() { return describe<Pit>("pit", "A box fills it. Whatever else comes onto it dies."); }

Schema Crumbling::declare() {
  return describe<Crumbling>(
      "crumbling", "Wears each time that it is left empty, and then becomes a pit.", {.unordered = true},
      {field("steps", &Crumbling::steps, "How many more times it can be crossed.").range(1, kLargestAmount)});
}

Schema Launcher::declare() {
  return with_facing<Launcher>(
      describe<Launcher>("launcher", "Throws what comes onto it over whatever is in the way.", {.still = true},
                         {field("distance", &Launcher::distance, "The most cells that a piece flies.").range(1, 1000)}),
      "The way that it throws.");
}

void add_ground(Ruleset& rules) { rules.add_components<Ice, Pit, Crumbling, Launcher>(); }

}  // namespace gridwright
