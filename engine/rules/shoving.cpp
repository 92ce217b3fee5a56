#include "engine/rules/shoving.hpp"

#include "engine/rules/ruleset.hpp"

namespace gridwright {

Schema Strength::declare() {
  return describe<Strength>("strength", "Pushes a row of boxes at once.", {.still = true, .unordered = true},
                            {field("boxes", &Strength::boxes, "The longest row that it can push.").range(0, 1000)});
}

void add_shoving(Ruleset& rules) { rules.add_components<Strength>(); }

}  // namespace gridwright
