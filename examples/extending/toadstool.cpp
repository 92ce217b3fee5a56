#include "engine/level/traits.hpp"
#include "engine/rules/bodies.hpp"
#include "engine/rules/turn.hpp"
#include "examples/extending/marsh.hpp"

namespace marsh {

using namespace gridwright;

namespace {

void hop(Turn& turn) {
  const Offset ahead = turn.submove().direction;
  if (!turn.submove().moved || ahead == Offset{} || turn.is_over()) return;
  const Cell from = *turn.agent_position();
  turn.state().find_at<Toadstool>(from, turn.scratch());
  if (turn.scratch().empty()) return;
  const Entity toadstool = turn.scratch().front();
  // Once a turn each, or a toadstool and a portal could pass the agent round for ever.
  if (turn.marked(component_id<Toadstool>, toadstool)) return;
  turn.mark(component_id<Toadstool>, toadstool);

  const int cells = turn.world().get<Toadstool>(toadstool).hop;
  const Cell to = from + Offset{ahead.x * cells, ahead.y * cells};
  if (is_solid(turn.world(), to, turn.agent())) return;
  turn.tell(toadstool, "bounces", turn.agent(), from);
  turn.launch_agent(to);
}

}  // namespace

Schema Toadstool::declare() {
  return describe<Toadstool>("toadstool", "Bounces the agent on, over whatever is between.", {.still = true},
                             {field("hop", &Toadstool::hop, "How many cells on the agent lands.").range(1, 9)});
}

const Traits Toadstool::traits{.shelf = {"Marsh", "Fungi"}, .glyph = {'m'}};

void add_toadstools(Ruleset& rules) {
  rules.add_components<Toadstool>();
  rules.add_system({.name = "hop",
                    .help = "A toadstool bounces the agent that has come onto it.",
                    .run = system_function<hop>,
                    .needs = schemas_of<Toadstool>(),
                    .promises = {.contained = true, .settled = true, .forgetful = true}});
  rules.place_last(Phase::arrival, {"hop"});
}

}  // namespace marsh
