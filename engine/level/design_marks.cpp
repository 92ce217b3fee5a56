#include "engine/level/design_marks.hpp"

#include "engine/rules/ruleset.hpp"

namespace gridwright {

Schema MustUse::declare() {
  return describe<MustUse>("must_use", "Analysis looks for a win that does not use it. No built-in rule reads it.",
                           kInert);
}

Schema Vary::declare() {
  return describe<Vary>("vary", "Marks a cell of a template that the generator may change. No built-in rule reads it.",
                        kInert);
}

void add_intent(Ruleset& rules) { rules.add_components<MustUse, Vary>(); }

}  // namespace gridwright
