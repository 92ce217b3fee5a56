#include "engine/rules/bombs.hpp"

#include "engine/rules/turn.hpp"

namespace gridwright {

Schema Bomb::declare() {
  return describe<Bomb>(
      "bomb", "Is lit by being moved, shot, burnt or powered. Its blast sets off other bombs at once.", {},
      {field("radius", &Bomb::radius, "Cells that the blast reaches along its row and column.")
           .range(0, kLargestAmount),
       field("fuse", &Bomb::fuse, "Turns that it burns, counting the one in which it is lit.").range(0, kLargestAmount),
       field("amount", &Bomb::amount, "Health taken by the blast.").range(0, kLargestAmount)});
}

Schema Lit::declare() { return describe<Lit>("lit", "Its bomb's fuse is burning.", {.unordered = true}); }

Schema Breakable::declare() { return describe<Breakable>("breakable", "A blast destroys it.", {.unordered = true}); }

void blast_of(const State& /*state*/, Entity /*bomb*/, std::vector<Cell>& cells) { cells.clear(); }

void add_bombs(Ruleset& rules) { rules.add_components<Bomb, Lit, Breakable>(); }

}  // namespace gridwright
