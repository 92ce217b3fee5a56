#include "engine/rules/guards.hpp"

#include "engine/rules/ruleset.hpp"

namespace gridwright {

void add_guards(Ruleset& rules) { rules.add_components<Guard, GuardMemory>(); }

}  // namespace gridwright
