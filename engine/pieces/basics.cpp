#include "engine/level/design_marks.hpp"
#include "engine/pieces/kit.hpp"

namespace gridwright {
namespace {

void lint_agent(const Piece& /*piece*/, Linter& linter) {
  if (linter.count<Agent>() > 1) linter.warn("a second agent: only the first one acts");
}

}  // namespace

const Traits Agent::traits{.placing = Placing::actor, .glyph = {'@', 10, '+'}, .linkable = true};
const Traits Blocking::traits{.glyph = {'#', 170}};
const Traits Collidable::traits{.glyph = {'x', 430}};
const Traits Pushable::traits{.placing = Placing::actor, .glyph = {'$', 100, '*'}};
const Traits Exit::traits{.glyph = {'.', 310}};
const Traits Vary::traits{.placing = Placing::marker};

/// The components of these are the turn's own, and the tools'.
void add_basic_pieces(Kit& kit) {
  kit.add_prefabs(R"({
    "wall": {"appearance": {"name": "wall", "priority": 9, "background": true}, "blocking": {}},
    "agent": {"appearance": {"name": "human", "priority": 0}, "agent": {}, "collidable": {},
              "health": {"health": 5, "max_health": 5}, "inventory": {}, "status": {}},
    "exit": {"appearance": {"name": "exit", "priority": 9}, "exit": {}},
    "box": {"appearance": {"name": "box", "priority": 2}, "blocking": {}, "collidable": {}, "pushable": {}},
    "vary": {"appearance": {"name": "vary", "priority": 8}, "vary": {}}})");
  kit.map_characters.insert({{"wall", "#"}, {"exit", "E"}});
  kit.lints.push_back({"agent", &schema_of<Agent>(), lint_agent});
  kit.lints.push_back({"settings", nullptr, nullptr, lint_settings});
}

}  // namespace gridwright
