#include "engine/level/design_marks.hpp"
#include "engine/pieces/kit.hpp"

namespace gridwright {
namespace {

void lint_agent(const Piece& /*piece*/, Linter& linter) {
  if (linter.count<Agent>() > 1 && !linter.has_own_player()) linter.warn("a second agent: only the first one acts");
}

/// Only pushing it alone is judged, since a strong agent may push a row.
void why_box_is_stuck(const State& state, Entity box, std::vector<Lack>& lacks) {
  const World& world = state.world();
  for (std::size_t i = 0; i < kDirections.size(); ++i) {
    const Offset way = kDirections.at(i);
    if (const auto obstacle = find_obstacle(world, {box, world.cell_of(box) + way, way, Room::own})) {
      lacks.push_back({box, "has no room to go " + std::string(action_name(kActions.at(i))) + ": " +
                                obstacle_label(state, *obstacle) + " is in the way"});
    }
  }
}

void why_exit_does_not_win(const State& state, Entity exit, std::vector<Lack>& lacks) {
  const Objective& objective = state.setup().objective;
  const World& world = state.world();
  if (state.status() != GameStatus::playing || !state.agent() || world.cell_of(state.agent()) != world.cell_of(exit) ||
      objective.is_met(state))
    return;
  lacks.push_back({exit, "is not enough for a win. " + objective.help});
}

}  // namespace

const Traits Agent::traits{.placing = Placing::actor, .glyph = {'@', 10, '+'}, .linkable = true};
const Traits Blocking::traits{.glyph = {'#', 170}};
const Traits Collidable::traits{.glyph = {'x', 430}};
const Traits Pushable::traits{.placing = Placing::actor, .glyph = {'$', 100, '*'}, .why_not = why_box_is_stuck};
const Traits Exit::traits{.glyph = {'.', 310}, .why_not = why_exit_does_not_win};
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
